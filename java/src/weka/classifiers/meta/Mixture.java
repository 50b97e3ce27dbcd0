package weka.classifiers.meta;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import weka.core.Instances;
import wekaens.Bag;
import wekaens.RowHashes;

/** The members of several schemes, its <em>families</em>, over one learner. */
public abstract class Mixture extends ResamplingEnsemble {
  private static final long serialVersionUID = 1L;

  /** Returns a new ensemble for each family, with the seed that it has when this one's is 1. */
  protected abstract List<ResamplingEnsemble> schemes();

  /** Returns an untrained ensemble for each family, with its learner and seed. */
  public final List<ResamplingEnsemble> families() {
    List<ResamplingEnsemble> families = schemes();
    for (ResamplingEnsemble family : families) {
      family.setSeed(family.getSeed() + getSeed() - 1);
      family.setClassifier(m_Classifier);
    }
    return families;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    for (ResamplingEnsemble family : families()) {
      family.getCapabilities().testWithFail(data);
    }
    super.buildClassifier(data);
  }

  @Override
  protected final Bag[] sample(int numRows, int numAttributes, Random random) {
    return interleaved(family -> family.drawBags(numRows, numAttributes));
  }

  @Override
  final Bag[] draw(double[] classes, int numAttributes, RowHashes data, int[] train) {
    return interleaved(family -> family.draw(classes, numAttributes, data, train));
  }

  /**
   * Returns each member's family, given the families' sizes. Member i of a family of n comes at
   * (i + 1/2) / n, so the first few are a mixture too.
   */
  static int[] familyOfEach(int[] sizes) {
    checkMembers(Arrays.stream(sizes).sum());
    List<int[]> members = new ArrayList<>();
    for (int family = 0; family < sizes.length; family++) {
      for (int i = 0; i < sizes[family]; i++) {
        members.add(new int[] {family, i});
      }
    }
    members.sort(Comparator.comparingDouble(member -> (member[1] + 0.5) / sizes[member[0]]));
    return members.stream().mapToInt(member -> member[0]).toArray();
  }

  private Bag[] interleaved(Function<ResamplingEnsemble, Bag[]> draw) {
    Bag[][] own = families().stream().map(draw).toArray(Bag[][]::new);
    int[] taken = new int[own.length];
    return Arrays.stream(familyOfEach(Arrays.stream(own).mapToInt(bags -> bags.length).toArray()))
        .mapToObj(family -> own[family][taken[family]++])
        .toArray(Bag[]::new);
  }
}
