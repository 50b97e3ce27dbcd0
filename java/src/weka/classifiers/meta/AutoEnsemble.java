package weka.classifiers.meta;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import wekaens.FamilyWeights;
import wekaens.Trainer;

/** Bagged, patched and rotated members, with a weight for each family from out-of-bag rows. */
public class AutoEnsemble extends Mixture {
  private static final long serialVersionUID = 1L;

  private static final int[] SIZES = {50, 100, 30};

  /** The share of the rows in a patch or a rotation. The rest are out of its bag. */
  private static final double ROWS = 0.7;

  /** Each family's share of the vote. */
  private double[] shares;

  public String globalInfo() {
    return "An ensemble that needs no tuning: 50 members by bagging, 100 on random patches and 30"
        + " by rotation. Each family's share of the vote is chosen to give the least squared error"
        + " on the out-of-bag rows.";
  }

  @Override
  protected List<ResamplingEnsemble> schemes() {
    SizedEnsemble[] families = {new VariableBagging(), new RandomPatches(), new RotationEnsemble()};
    for (int family = 0; family < families.length; family++) {
      families[family].setNumMembers(SIZES[family]);
      families[family].setRelativeSize(family == 0 ? 1 : ROWS);
      families[family].setSeed(1 + family); // With one seed, two would draw the same rows.
    }
    return Arrays.asList(families);
  }

  @Override
  protected double[] weigh(Classifier[] trained, BitSet[] inBag, Instances data) throws Exception {
    FamilyWeights weights = new FamilyWeights(familyOfEach(SIZES));
    int step = FamilyWeights.step(data.size());
    for (int row = 0; row < data.size(); row += step) {
      Trainer.stopIfInterrupted();
      Instance question = (Instance) data.get(row).copy();
      question.setClassMissing();
      double[][] predicted = new double[trained.length][];
      for (int member = 0; member < trained.length; member++) {
        if (!inBag[member].get(row)) {
          predicted[member] = trained[member].distributionForInstance(question);
        }
      }
      weights.add(data.get(row), predicted);
    }
    shares = weights.shares();
    return weights.ofMembers();
  }

  @Override
  protected String notation() {
    return "auto";
  }

  @Override
  protected String details() {
    String format = "Shares of the vote: bagging %.2f, patches %.2f, rotation %.2f\n";
    return String.format(Locale.ROOT, format, shares[0], shares[1], shares[2]);
  }

  public static void main(String[] arguments) {
    runClassifier(new AutoEnsemble(), arguments);
  }
}
