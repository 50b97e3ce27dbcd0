package weka.classifiers.trees;

import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.Instance;
import weka.core.Instances;
import wekaens.Approximate;
import wekaens.Trainer;
import wekaens.UnprunedTree;
import wekaens.fast.FastTrainer;
import wekaens.fast.Tree;

/** The tree of {@link ThesisJ48}, grown many times faster. */
public class FastJ48 extends UnprunedTree implements Trainer.Source, Approximate {
  private static final long serialVersionUID = 1L;

  private Tree tree;

  /** Stands in for the tree where rounding could decide its shape or its probabilities. */
  private ThesisJ48 stock;

  public FastJ48() {}

  private FastJ48(Tree tree) {
    this.tree = tree;
  }

  public String globalInfo() {
    return "The same tree as ThesisJ48, grown many times faster. It gains most as the base learner"
        + " of Cragging or VariableBagging, which let it prepare the data once for all members.";
  }

  @Override
  public Trainer prepare(Instances data) throws Exception {
    return new FastTrainer(new ThesisJ48(), data, FastJ48::new);
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    tree = FastTrainer.growAlone(new ThesisJ48(), data, false);
    stock = null;
    if (tree == null) {
      stock = new ThesisJ48();
      stock.buildClassifier(data);
    }
  }

  @Override
  public double[] distributionForInstance(Instance instance) throws Exception {
    return tree == null ? stock().distributionForInstance(instance) : tree.distribution(instance);
  }

  @Override
  public double classifyInstance(Instance instance) throws Exception {
    return tree == null ? stock().classifyInstance(instance) : tree.classify(instance);
  }

  @Override
  public boolean mayDiffer() {
    return tree != null && tree.mayDiffer();
  }

  @Override
  public void makeExactFor(Instance row) throws Exception {
    if (tree != null) {
      tree.makeExactFor(row);
    }
  }

  @Override
  protected ClassifierTree built() {
    return tree != null ? tree.display(false) : stock != null ? stock.root() : null;
  }

  private ThesisJ48 stock() {
    if (stock == null) {
      throw notBuilt();
    }
    return stock;
  }

  public static void main(String[] arguments) {
    runClassifier(new FastJ48(), arguments);
  }
}
