package weka.classifiers.meta;

import java.util.Random;
import wekaens.Bag;
import wekaens.Sampling;

/** Bagging(s; r): r members, each on a bootstrap sample s times the size of the training data. */
public class VariableBagging extends SizedEnsemble {
  private static final long serialVersionUID = 1L;

  public VariableBagging() {
    super("bagging", 1);
  }

  public String globalInfo() {
    return "Bagging with bags of any size, larger than the training data too. Smaller bags make"
        + " members more diverse and less accurate.\n\n"
        + "Michael Goebel (2004). Ensemble Learning by Data Resampling. PhD thesis, Auckland.";
  }

  @Override
  protected Bag sampleOne(int numRows, int numAttributes, Random random) {
    return new Bag(Sampling.bootstrap(Sampling.range(numRows), bagSize(numRows), random));
  }

  public static void main(String[] arguments) {
    runClassifier(new VariableBagging(), arguments);
  }
}
