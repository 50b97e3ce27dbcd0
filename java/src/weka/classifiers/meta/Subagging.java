package weka.classifiers.meta;

import java.util.Random;
import wekaens.Bag;
import wekaens.Sampling;

/** Subagging(s; r): r members, each on a share s of the rows, drawn without replacement. */
public class Subagging extends SizedEnsemble {
  private static final long serialVersionUID = 1L;

  public Subagging() {
    super("subagging", 0.5);
  }

  public String globalInfo() {
    return "Subsample aggregating: each member learns from a share of the rows, without repeats.";
  }

  @Override
  protected Bag sampleOne(int numRows, int numAttributes, Random random) {
    checkShare(getRelativeSize());
    return new Bag(Sampling.some(numRows, bagSize(numRows), random));
  }

  public static void main(String[] arguments) {
    runClassifier(new Subagging(), arguments);
  }
}
