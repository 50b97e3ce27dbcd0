package weka.classifiers.trees;

import java.io.IOException;
import java.io.ObjectInputStream;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.Utils;
import weka.core.Version;
import wekaens.Approximate;
import wekaens.Trainer;
import wekaens.fast.FastTrainer;
import wekaens.fast.StockJ48;
import wekaens.fast.Tree;

/** The tree of {@link J48}, with its options and defaults, grown many times faster. */
public class FastC45 extends J48 implements Trainer.Source, Approximate {
  private static final long serialVersionUID = 1L;

  private static final String BOOSTED = "boosted";

  /** The J48 of these releases compares a value with a threshold within 1e-6; ours does not. */
  private static final boolean OTHER_THRESHOLDS = Version.VERSION.matches("3\\.[89]\\.2\\b.*");

  /** Null where J48 itself has grown the tree. */
  private Tree tree;

  private boolean boosted;

  @Override
  public String globalInfo() {
    return "The same tree as J48, with the same options, grown many times faster. With"
        + " reduced-error pruning, saved instance data or a confidence above 0.5, and in Weka 3.8.2"
        + " and 3.9.2, J48 itself grows it.\n\n"
        + super.globalInfo();
  }

  @OptionMetadata(
      displayName = "boosted",
      description =
          "For use in AdaBoostM1. Where rows have fractional weights, gives J48's most probable"
              + " class, but spares the time that the last bits of its probabilities would take.",
      commandLineParamName = BOOSTED,
      commandLineParamSynopsis = "-" + BOOSTED,
      commandLineParamIsFlag = true)
  public boolean getBoosted() {
    return boosted;
  }

  public void setBoosted(boolean value) {
    boosted = value;
  }

  @Override
  public Trainer prepare(Instances data) throws Exception {
    return growsFast() ? new FastTrainer(stock(), data, this::member) : Trainer.of(stock(), data);
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    tree = growsFast() ? FastTrainer.growAlone(stock(), data, boosted) : null;
    if (tree == null) {
      super.buildClassifier(data);
    } else {
      m_root = tree.asRoot(m_binarySplits);
    }
  }

  @Override
  public double classifyInstance(Instance instance) throws Exception {
    return tree == null ? super.classifyInstance(instance) : tree.classify(instance);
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

  private boolean growsFast() {
    return !OTHER_THRESHOLDS && !m_reducedErrorPruning && !m_noCleanup && m_CF > 0 && m_CF <= 0.5;
  }

  private StockJ48 stock() throws Exception {
    StockJ48 stock = new StockJ48();
    String[] options = getOptions();
    Utils.getFlag(BOOSTED, options); // Removes it.
    stock.setOptions(options);
    return stock;
  }

  private Classifier member(Tree grown) {
    try {
      FastC45 member = (FastC45) clone();
      member.tree = grown;
      member.m_root = grown.asRoot(m_binarySplits);
      return member;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** The root in a file of an earlier release can only print the tree. */
  private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
    stream.defaultReadObject();
    if (tree != null) {
      m_root = tree.asRoot(m_binarySplits);
    }
  }

  public static void main(String[] arguments) {
    runClassifier(new FastC45(), arguments);
  }
}
