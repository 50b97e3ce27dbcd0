package wekaens.fast;

import java.io.Serializable;
import java.util.function.IntToDoubleFunction;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.Instance;
import weka.core.Instances;

/** A grown tree, without its training rows. Public only for FastJ48. */
public final class Tree implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Instances header;
  private final Node root;

  Tree(Instances header, Node root) {
    this.header = header;
    this.root = root;
  }

  /** Returns the row's class probabilities. */
  public double[] distribution(Instance row) {
    double[] distribution = new double[header.numClasses()];
    int classIndex = header.classIndex();
    predict(root, column -> row.value(column < classIndex ? column : column + 1), 1, distribution, 0);
    return distribution;
  }

  /** Returns the tree in J48's classes, which print and draw it. */
  public ClassifierTree display() {
    return new DisplayedTree(header, root);
  }

  /**
   * Adds the probabilities for a part of a row to those that start at {@code offset}.
   *
   * @return whether they are J48's to the last bit
   */
  static boolean predict(
      Node start, IntToDoubleFunction row, double part, double[] sums, int offset) {
    Node node = start;
    while (!node.isLeaf()) {
      double value = row.applyAsDouble(node.column);
      if (Double.isNaN(value)) {
        predict(node.left, row, part * node.leftShare, sums, offset);
        predict(node.right, row, part * node.rightShare, sums, offset);
        return false;
      }
      node = node.branch(value);
    }
    for (int i = 0; i < node.classes.length; i++) {
      sums[offset + node.classes[i]] += part * (node.weights[i] / node.total);
    }
    return node.noise == 0 || node.classes.length == 1;
  }
}
