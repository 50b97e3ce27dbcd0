package wekaens.fast;

import java.util.Arrays;

/** The training rows at a node, each once and with the weight of all its repeats. */
final class Rows {
  /** Rows whose weight is a whole number, and so adds up exactly, come first. */
  final int[] indices;

  final double[] weights;
  int size;
  int numWhole;

  Node node;

  /** How many inexact additions J48 needs for a sum of these rows, whose repeats it keeps apart. */
  int roundings;

  /** How far the fraction of a row may lie from J48's, relative to its size. */
  double drift;

  /** Once they are divided: those that lacked the tested value, or null if none did. */
  Rows missing;

  /** Whether nobody needs them once they are divided, so that a branch may take their memory. */
  boolean disposable;

  Rows(int capacity) {
    this(new int[capacity], new double[capacity]);
  }

  private Rows(int[] indices, double[] weights) {
    this.indices = indices;
    this.weights = weights;
  }

  /** Returns a copy with room for so many more. */
  Rows copy(int room) {
    return in(Arrays.copyOf(indices, size + room), Arrays.copyOf(weights, size + room));
  }

  /** Returns a copy in the memory of other rows, which are lost. */
  Rows copyOver(Rows other) {
    System.arraycopy(indices, 0, other.indices, 0, size);
    System.arraycopy(weights, 0, other.weights, 0, size);
    return in(other.indices, other.weights);
  }

  private Rows in(int[] copiedIndices, double[] copiedWeights) {
    Rows copy = new Rows(copiedIndices, copiedWeights);
    copy.size = size;
    copy.numWhole = numWhole;
    return copy;
  }

  void add(int row, double weight) {
    indices[size] = row;
    weights[size++] = weight;
  }

  boolean areWhole() {
    return numWhole == size;
  }

  /** Returns how much the order of addition can move a sum of these rows' weights. */
  double sumNoise() {
    // Adding whole numbers rounds only where the sum passes a power of 2: a few times in all.
    return areWhole() ? 0 : Comparisons.ROUNDING * (roundings / 2 + 4) * node.total;
  }
}
