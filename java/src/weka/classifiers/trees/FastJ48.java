package weka.classifiers.trees;

import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import weka.classifiers.Classifier;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.Instance;
import weka.core.Instances;
import wekaens.Approximate;
import wekaens.Bag;
import wekaens.Trainer;
import wekaens.UnprunedTree;
import wekaens.fast.FastTrainer;
import wekaens.fast.Tree;

/** The tree of {@link ThesisJ48}, grown many times faster. */
public class FastJ48 extends UnprunedTree implements Trainer.Source, Approximate {
  private static final long serialVersionUID = 1L;

  private Tree tree;

  /** Stands in for the tree in the rare case that rounding could decide its shape. */
  private ThesisJ48 stock;

  /** Grows a member's twin for a vote that turns on the last bit. Not saved: it holds the rows. */
  private transient Callable<Classifier> growTwin;

  private transient volatile Classifier twin;

  public FastJ48() {}

  /** A member that is already trained, and the way to grow it with ThesisJ48. */
  public FastJ48(Tree tree, Callable<Classifier> growTwin) {
    this.tree = tree;
    this.growTwin = growTwin;
  }

  public String globalInfo() {
    return "The same tree as ThesisJ48, grown many times faster. It gains most as the base learner"
        + " of Cragging or VariableBagging, which let it prepare the data once for all members.";
  }

  @Override
  public Trainer prepare(Instances data) {
    return new FastTrainer(data, FastJ48::new);
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    int[] labelled =
        IntStream.range(0, data.numInstances())
            .filter(row -> !data.instance(row).classIsMissing())
            .toArray();
    tree = new FastTrainer(data, FastJ48::new).grow(new Bag(labelled));
    stock = null;
    growTwin = null;
    twin = null;
    if (tree == null) {
      stock = new ThesisJ48();
      stock.buildClassifier(data);
    }
  }

  @Override
  public double[] distributionForInstance(Instance instance) throws Exception {
    if (tree == null && stock == null) {
      throw notBuilt();
    }
    if (twin != null) {
      return twin.distributionForInstance(instance);
    }
    return tree == null ? stock.distributionForInstance(instance) : tree.distribution(instance);
  }

  @Override
  public void makeExactFor(Instance row) throws Exception {
    if (twin == null && growTwin != null && !tree.isExactFor(row)) {
      twin = growTwin.call();
    }
  }

  @Override
  public double classifyInstance(Instance instance) throws Exception {
    return ThesisJ48.prediction(distributionForInstance(instance));
  }

  @Override
  protected ClassifierTree built() {
    return tree != null ? tree.display() : stock != null ? stock.root() : null;
  }

  public static void main(String[] arguments) {
    runClassifier(new FastJ48(), arguments);
  }
}
