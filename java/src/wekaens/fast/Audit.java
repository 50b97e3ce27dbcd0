package wekaens.fast;

import weka.classifiers.Classifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.trees.ThesisJ48;
import weka.classifiers.trees.j48.BinC45Split;
import weka.classifiers.trees.j48.C45Split;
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

  /** Fails unless the trees are the same. {@code member} is Weka's, maybe behind a filter. */
  static void compare(Instances header, Node root, Classifier member) {
    Instances stockHeader = header;
    Classifier stock = member;
    if (member instanceof FilteredClassifier) {
      stockHeader = ((FilteredClassifier) member).getFilter().getOutputFormat();
      stock = ((FilteredClassifier) member).getClassifier();
    }
    ClassifierTree stockRoot =
        stock instanceof ThesisJ48 ? ((ThesisJ48) stock).root() : ((StockJ48) stock).root();
    new Audit(header, stockHeader).compare(root, stockRoot, 0);
  }

  private void compare(Node node, ClassifierTree stock, int depth) {
    ClassifierSplitModel model = stock.getLocalModel();
    String ours = node.isLeaf() ? "a leaf" : test(node);
    String theirs = stock.isLeaf() ? "a leaf" : test(model);
    if (!ours.equals(theirs)) {
      throw differs(depth, ours, theirs);
    }
    Distribution weights = model.distribution();
    if (!node.isLeaf()) {
      for (int branch = 0; branch < node.children.length; branch++) {
        Node child = node.children[branch];
        compare("a share of ", child.share, weights.perBag(branch) / weights.total(), depth);
        compare(child, stock.getSons()[branch], depth + 1);
      }
      return;
    }
    double[] all = node.allWeights(header.numClasses());
    for (int label = 0; label < all.length; label++) {
      double probability = node.isEmpty() ? 0 : all[label] / node.total;
      compare("a probability of ", probability, weights.prob(label), depth);
      // Every close call rests on this bound.
      if (!(Math.abs(all[label] - weights.perClass(label)) <= node.noise)) {
        throw differs(depth, "a weight of " + all[label], "a weight of " + weights.perClass(label));
      }
    }
  }

  private void compare(String what, double ours, double theirs, int depth) {
    if (!(Math.abs(ours - theirs) <= SAME_PROBABILITY)) {
      throw differs(depth, what + ours, what + theirs);
    }
  }

  private String test(Node node) {
    Attribute attribute = Columns.attribute(header, node.column);
    return node.test == Test.EACH_LABEL ? attribute.name() : test(attribute, node.point);
  }

  private String test(ClassifierSplitModel model) {
    if (model instanceof TolerantSplit) {
      TolerantSplit split = (TolerantSplit) model;
      return test(stockHeader.attribute(split.attribute()), split.threshold());
    }
    if (model instanceof BinC45Split) {
      BinC45Split split = (BinC45Split) model;
      return test(stockHeader.attribute(split.attIndex()), split.splitPoint());
    }
    C45Split split = (C45Split) model;
    Attribute attribute = stockHeader.attribute(split.attIndex());
    return attribute.isNominal() ? attribute.name() : test(attribute, split.splitPoint());
  }

  private static String test(Attribute attribute, double point) {
    return attribute.name()
        + (attribute.isNominal() ? " = " + attribute.value((int) point) : " <= " + point);
  }

  private IllegalStateException differs(int depth, String ours, String theirs) {
    return new IllegalStateException(
        "The fast grower grew another tree than J48 on " + header.relationName() + ": at depth "
            + depth + " it has " + ours + " where J48 has " + theirs + "."
            + " Leave out `--fast`, and please report this.");
  }
}
