package wekaens.fast;

import static wekaens.TolerantSplit.atMost;

import java.io.Serializable;
import java.util.function.IntToDoubleFunction;

/** A node of a tree: the class weights of its training rows and, unless it is a leaf, a test. */
final class Node implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The classes that have weight here, in order. */
  final int[] classes;

  final double[] weights;
  final double total;

  /** How far J48's sums of these weights may lie from ours; 0 if they are the same bits. */
  final double noise;

  int column;
  boolean nominal;

  /** The label that goes left, or the threshold. */
  double point;

  /** Null in a leaf. */
  Node left;

  Node right;

  /** The part of a row that goes left when its value is missing. */
  double leftShare;

  double rightShare;

  private Node(int[] classes, double[] weights, double noise) {
    this.classes = classes;
    this.weights = weights;
    this.noise = noise;
    double sum = 0;
    for (double weight : weights) {
      sum += weight;
    }
    total = sum;
  }

  /** Returns a leaf with those of the possible classes whose sum is above 0. */
  static Node of(int[] possibleClasses, double[] classSums, double noise) {
    int count = 0;
    for (int label : possibleClasses) {
      count += classSums[label] > 0 ? 1 : 0;
    }
    int[] classes = new int[count];
    double[] weights = new double[count];
    for (int i = 0, found = 0; found < count; i++) {
      classes[found] = possibleClasses[i];
      weights[found] = classSums[possibleClasses[i]];
      found += weights[found] > 0 ? 1 : 0;
    }
    return new Node(classes, weights, noise);
  }

  boolean isLeaf() {
    return left == null;
  }

  /** Follows a row, given as the value of each column, to a leaf or to a test that it misses. */
  Node descend(IntToDoubleFunction row) {
    Node node = this;
    while (!node.isLeaf()) {
      double value = row.applyAsDouble(node.column);
      if (Double.isNaN(value)) {
        break;
      }
      boolean goesLeft = node.nominal ? value == node.point : atMost(value, node.point);
      node = goesLeft ? node.left : node.right;
    }
    return node;
  }

  /** Adds the probabilities for a part of a row, and tells whether they are J48's to the bit. */
  boolean predict(IntToDoubleFunction row, double part, double[] sums) {
    Node end = descend(row);
    if (!end.isLeaf()) {
      end.left.predict(row, part * end.leftShare, sums);
      end.right.predict(row, part * end.rightShare, sums);
      return false;
    }
    for (int i = 0; i < end.classes.length; i++) {
      sums[end.classes[i]] += part * (end.weights[i] / end.total);
    }
    return end.noise == 0 || end.classes.length == 1;
  }

  /** Returns the weight outside the class that J48 would name for this node. */
  double errors(Comparisons compare) {
    double most = 0;
    for (int i = 0; i < weights.length; i++) {
      if (compare.beats(weights[i], most, noise)) {
        most = weights[i];
      }
    }
    // With no class above the tolerance, J48 names the first.
    boolean firstByDefault = most == 0 && classes.length > 0 && classes[0] == 0;
    return total - (firstByDefault ? weights[0] : most);
  }

  /** Returns the weight of every declared class. */
  double[] allWeights(int numClasses) {
    double[] all = new double[numClasses];
    for (int i = 0; i < classes.length; i++) {
      all[classes[i]] = weights[i];
    }
    return all;
  }
}
