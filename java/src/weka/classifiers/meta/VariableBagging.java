package weka.classifiers.meta;

import java.util.Random;
import weka.core.OptionMetadata;
import wekaens.Bag;
import wekaens.Sampling;

/** Bagging(s; r): r members, each on a bootstrap sample s times the size of the training data. */
public class VariableBagging extends ResamplingEnsemble {
  private static final long serialVersionUID = 1L;

  private double relativeSize = 1;
  private int numMembers = 30;

  public String globalInfo() {
    return "Bagging with bags of any size, larger than the training data too. Smaller bags make"
        + " members more diverse and less accurate.\n\n"
        + "Michael Goebel (2004). Ensemble Learning by Data Resampling. PhD thesis, Auckland.";
  }

  @Override
  protected Bag[] sample(int numRows, int numAttributes, Random random) {
    checkMembers(numMembers);
    int size = bagSize(relativeSize, numRows);
    int[] rows = Sampling.range(numRows);
    Bag[] bags = new Bag[numMembers];
    for (int member = 0; member < numMembers; member++) {
      bags[member] = new Bag(Sampling.bootstrap(rows, size, random));
    }
    return bags;
  }

  @Override
  protected String notation() {
    return "bagging(" + plain(relativeSize) + ";" + numMembers + ")";
  }

  @OptionMetadata(
      displayName = "relativeSize",
      description = "Each bag's size as a multiple of the training data's, above 0. (default: 1)",
      commandLineParamName = "size",
      commandLineParamSynopsis = "-size <number>",
      displayOrder = 1)
  public double getRelativeSize() {
    return relativeSize;
  }

  public void setRelativeSize(double value) {
    relativeSize = value;
  }

  @OptionMetadata(
      displayName = "numMembers",
      description = "The number of members. (default: 30)",
      commandLineParamName = "I",
      commandLineParamSynopsis = "-I <count>",
      displayOrder = 2)
  public int getNumMembers() {
    return numMembers;
  }

  public void setNumMembers(int value) {
    numMembers = value;
  }

  public static void main(String[] arguments) {
    runClassifier(new VariableBagging(), arguments);
  }
}
