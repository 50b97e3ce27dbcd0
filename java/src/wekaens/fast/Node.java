package wekaens.fast;

import java.io.Serializable;
import wekaens.TolerantSplit;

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

  Node(int[] classes, double[] weights, double noise) {
    this.classes = classes;
    this.weights = weights;
    this.noise = noise;
    double sum = 0;
    for (double weight : weights) {
      sum += weight;
    }
    total = sum;
  }

  boolean isLeaf() {
    return left == null;
  }

  /** Returns the branch for a value that is not missing. */
  Node branch(double value) {
    return (nominal ? value == point : TolerantSplit.atMost(value, point)) ? left : right;
  }

  /** Returns the weight outside the class that J48 would name for this node. */
  double errors(Referee referee) {
    double most = 0;
    for (int i = 0; i < weights.length; i++) {
      if (referee.beats(weights[i], most, noise)) {
        most = weights[i];
      }
    }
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
