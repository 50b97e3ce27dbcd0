package weka.classifiers.trees;

import java.util.Enumeration;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.AdditionalMeasureProducer;
import weka.core.Capabilities;
import weka.core.Drawable;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.WeightedInstancesHandler;
import wekaens.Approximate;
import wekaens.Bag;
import wekaens.Trainer;
import wekaens.fast.FastTrainer;
import wekaens.fast.Tree;

/** The tree of {@link ThesisJ48}, grown many times faster. */
public class FastJ48 extends AbstractClassifier
    implements WeightedInstancesHandler,
        Drawable,
        AdditionalMeasureProducer,
        Trainer.Source,
        Approximate {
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
    return new FastTrainer(data);
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    int[] labelled =
        IntStream.range(0, data.numInstances())
            .filter(row -> !data.instance(row).classIsMissing())
            .toArray();
    tree = new FastTrainer(data).grow(new Bag(labelled));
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
    checkBuilt();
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
  public Capabilities getCapabilities() {
    Capabilities capabilities = new ThesisJ48().getCapabilities();
    capabilities.setOwner(this);
    return capabilities;
  }

  @Override
  public int graphType() {
    return Drawable.TREE;
  }

  @Override
  public String graph() throws Exception {
    return display().graph();
  }

  @Override
  public Enumeration<String> enumerateMeasures() {
    return new ThesisJ48().enumerateMeasures();
  }

  @Override
  public double getMeasure(String name) {
    if (name.equalsIgnoreCase("measureTreeSize")) {
      return display().numNodes();
    }
    if (name.equalsIgnoreCase("measureNumLeaves")) {
      return display().numLeaves();
    }
    throw new IllegalArgumentException(name + " is not a measure of FastJ48.");
  }

  @Override
  public String toString() {
    return tree == null && stock == null
        ? "FastJ48: No model built yet."
        : "J48 unpruned tree\n------------------\n" + display();
  }

  private ClassifierTree display() {
    checkBuilt();
    return tree == null ? stock.root() : tree.display();
  }

  private void checkBuilt() {
    if (tree == null && stock == null) {
      throw new IllegalStateException("No model built yet.");
    }
  }

  public static void main(String[] arguments) {
    runClassifier(new FastJ48(), arguments);
  }
}
