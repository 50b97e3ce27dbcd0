package wekaens.fast;

import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.ClassifierTree;

/** Weka's own J48, with its tree in reach. Public only for FastC45. */
public final class StockJ48 extends J48 {
  private static final long serialVersionUID = 1L;

  public ClassifierTree root() {
    return m_root;
  }
}
