package wekaens.fast;

import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.classifiers.trees.j48.Distribution;
import weka.classifiers.trees.j48.NoSplit;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** One of our trees in J48's classes, so that their code prints, draws and counts it. */
final class DisplayedTree extends ClassifierTree {
  private static final long serialVersionUID = 1L;

  DisplayedTree(Instances header, Node node) {
    super(null);
    int numClasses = header.numClasses();
    m_train = header;
    m_isLeaf = node.isLeaf();
    if (m_isLeaf) {
      m_localModel = new NoSplit(new Distribution(new double[][] {node.allWeights(numClasses)}));
    } else {
      m_localModel = new Test(header, node);
      m_sons =
          new ClassifierTree[] {
            new DisplayedTree(header, node.left), new DisplayedTree(header, node.right)
          };
    }
  }

  /** Tells whether the leaves' weights are sure to print as J48's do, to two decimals. */
  static boolean printsAlike(Node node, double parentNoise) {
    if (!node.isLeaf()) {
      return printsAlike(node.left, node.noise) && printsAlike(node.right, node.noise);
    }
    double noise = Math.max(node.noise, parentNoise); // J48 prints the parent's sums.
    Comparisons compare = new Comparisons();
    double errors = node.errors(compare);
    compare.beats(errors, 0, noise);
    for (double printed : new double[] {node.total, errors}) {
      compare.positive(printed * 100 % 1 - 0.5, 100 * noise);
    }
    return !compare.inDoubt;
  }

  private static final class Test extends ClassifierSplitModel {
    private static final long serialVersionUID = 1L;

    private final Attribute attribute;
    private final double point;

    Test(Instances header, Node node) {
      attribute = Columns.attribute(header, node.column);
      point = node.point;
      int numClasses = header.numClasses();
      m_numSubsets = 2;
      m_distribution =
          new Distribution(
              new double[][] {node.left.allWeights(numClasses), node.right.allWeights(numClasses)});
    }

    @Override
    public String leftSide(Instances header) {
      return attribute.name();
    }

    @Override
    public String rightSide(int subset, Instances header) {
      return attribute.isNominal()
          ? (subset == 0 ? " = " : " != ") + attribute.value((int) point)
          : (subset == 0 ? " <= " : " > ") + Utils.doubleToString(point, 6);
    }

    @Override
    public int whichSubset(Instance instance) {
      throw onlyForDisplay();
    }

    @Override
    public double[] weights(Instance instance) {
      throw onlyForDisplay();
    }

    @Override
    public String sourceExpression(int subset, Instances header) {
      throw onlyForDisplay();
    }

    @Override
    public void buildClassifier(Instances rows) {
      throw onlyForDisplay();
    }

    @Override
    public String getRevision() {
      return "1";
    }

    private static UnsupportedOperationException onlyForDisplay() {
      return new UnsupportedOperationException("This copy of a tree is only for display.");
    }
  }
}
