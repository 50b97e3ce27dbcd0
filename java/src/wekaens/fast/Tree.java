package wekaens.fast;

import java.io.Serializable;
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
    predict(row, distribution);
    return distribution;
  }

  /** Tells whether the row's probabilities are certain to be J48's, to the bit. */
  public boolean isExactFor(Instance row) {
    return predict(row, new double[header.numClasses()]);
  }

  /** Returns the tree in J48's classes, which print and draw it. */
  public ClassifierTree display() {
    return new DisplayedTree(header, root);
  }

  private boolean predict(Instance row, double[] sums) {
    int classIndex = header.classIndex();
    return root.predict(column -> row.value(column < classIndex ? column : column + 1), 1, sums);
  }
}
