package wekaens.fast;

import weka.classifiers.Classifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.trees.ThesisJ48;
import weka.classifiers.trees.j48.BinC45Split;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.classifiers.trees.j48.Distribution;
import weka.core.Attribute;
import weka.core.Instances;
import wekaens.TolerantSplit;

/** Compares one of our trees, node by node, with the tree that J48 grew on the same bag. */
final class Audit {
  private static final double SAME_PROBABILITY = 1e-12;

  private final Instances header;
  private final Instances stockHeader;

  private Audit(Instances header, Instances stockHeader) {
    this.header = header;
    this.stockHeader = stockHeader;
  }

  /** Fails unless the trees are the same. {@code member} is a ThesisJ48, maybe behind a filter. */
  static void compare(Instances header, Node root, Classifier member) {
    Instances stockHeader = header;
    Classifier stock = member;
    if (member instanceof FilteredClassifier) {
      stockHeader = ((FilteredClassifier) member).getFilter().getOutputFormat();
      stock = ((FilteredClassifier) member).getClassifier();
    }
    new Audit(header, stockHeader).compare(root, ((ThesisJ48) stock).root(), 0);
  }

  private void compare(Node node, ClassifierTree stock, int depth) {
    ClassifierSplitModel model = stock.getLocalModel();
    String ours =
        node.isLeaf() ? "a leaf" : test(Columns.attribute(header, node.column), node.point);
    String theirs = stock.isLeaf() ? "a leaf" : test(model);
    if (!ours.equals(theirs)) {
      throw differs(depth, ours, theirs);
    }
    Distribution weights = model.distribution();
    if (node.isLeaf()) {
      double[] all = node.allWeights(header.numClasses());
      for (int label = 0; label < all.length; label++) {
        compare("a probability of ", all[label] / node.total, weights.prob(label), depth);
      }
    } else {
      compare("a left share of ", node.leftShare, weights.perBag(0) / weights.total(), depth);
      compare(node.left, stock.getSons()[0], depth + 1);
      compare(node.right, stock.getSons()[1], depth + 1);
    }
  }

  private void compare(String what, double ours, double theirs, int depth) {
    if (!(Math.abs(ours - theirs) <= SAME_PROBABILITY)) {
      throw differs(depth, what + ours, what + theirs);
    }
  }

  private String test(ClassifierSplitModel model) {
    if (model instanceof TolerantSplit) {
      TolerantSplit split = (TolerantSplit) model;
      return test(stockHeader.attribute(split.attribute()), split.threshold());
    }
    BinC45Split split = (BinC45Split) model;
    return test(stockHeader.attribute(split.attIndex()), split.splitPoint());
  }

  private static String test(Attribute attribute, double point) {
    return attribute.name()
        + (attribute.isNominal() ? " = " + attribute.value((int) point) : " <= " + point);
  }

  private IllegalStateException differs(int depth, String ours, String theirs) {
    return new IllegalStateException(
        "FastJ48 grew another tree than ThesisJ48 on " + header.relationName() + ": at depth "
            + depth + " it has " + ours + " where ThesisJ48 has " + theirs + "."
            + " Use ThesisJ48 (leave out --fast), and please report this.");
  }
}
