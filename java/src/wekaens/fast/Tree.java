package wekaens.fast;

import java.io.Serializable;
import java.util.concurrent.Callable;
import weka.classifiers.Classifier;
import weka.classifiers.trees.ThesisJ48;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.Instance;
import weka.core.Instances;

/** A grown tree, as a classifier holds it. Public only for FastJ48 and FastC45. */
public final class Tree implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Instances header;
  private final Node root;
  private final boolean laplace;

  /** Grows J48's tree, where rounding could decide a prediction. Not saved: it holds rows. */
  private final transient Callable<Classifier> growTwin;

  private volatile Classifier twin;

  Tree(Instances header, Node root, boolean laplace, Callable<Classifier> grow) {
    this.header = header;
    this.root = root;
    this.laplace = laplace;
    growTwin = grow;
  }

  /** Returns the row's class probabilities. Where two tie, J48 decides which leads. */
  public double[] distribution(Instance row) throws Exception {
    return distribution(row, twin != null);
  }

  /** Returns whether any probability could differ from J48's in its last bits. */
  public boolean mayDiffer() {
    return twin == null && root.hasFractions();
  }

  /** From now on, gives exactly J48's probabilities for this row, if J48 can still be trained. */
  public void makeExactFor(Instance row) throws Exception {
    distribution(row, true);
  }

  /** Returns J48's choice of class, which takes no notice of Laplace's correction. */
  public double classify(Instance row) throws Exception {
    double[] distribution = new double[header.numClasses()];
    boolean exact = root.predict(values(row), 1, false, distribution);
    boolean asksJ48 = !exact && CloseVotes.choiceIsClose(distribution);
    return asksJ48 && hasTwin() ? twin.classifyInstance(row) : ThesisJ48.prediction(distribution);
  }

  /** Returns the tree in J48's classes, which print and draw it. */
  public ClassifierTree display(boolean thresholdsInFull) {
    return new DisplayedTree(header, root, thresholdsInFull);
  }

  /** Returns the root with which a J48 gives this tree's probabilities, and prints it. */
  public ClassifierTree asRoot(boolean thresholdsInFull) {
    return new PredictingRoot(this, display(thresholdsInFull));
  }

  private double[] distribution(Instance row, boolean mustBeExact) throws Exception {
    double[] distribution = new double[header.numClasses()];
    boolean exact = root.predict(values(row), 1, laplace, distribution);
    boolean asksJ48 = !exact && (mustBeExact || CloseVotes.isClose(distribution));
    return asksJ48 && hasTwin() ? twin.distributionForInstance(row) : distribution;
  }

  private synchronized boolean hasTwin() throws Exception {
    if (twin == null && growTwin != null) {
      twin = growTwin.call();
    }
    return twin != null;
  }

  /** Returns the row's value in each column, and one more that is never read. */
  private double[] values(Instance row) {
    double[] values = row.toDoubleArray();
    int target = header.classIndex();
    System.arraycopy(values, target + 1, values, target, values.length - target - 1);
    return values;
  }
}
