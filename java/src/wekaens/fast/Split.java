package wekaens.fast;

/** One column's best two-way split of a node. Reused from node to node. */
final class Split {
  int column;

  /** Known values go left if their cell lies from {@code from} up to {@code to}. */
  int from;

  int to;

  /** For a numeric column: the node's first cell on the right. */
  int above;

  double gain;
  double ratio;
  double ratioNoise;

  boolean sendsLeft(int cell) {
    return cell >= from && cell < to;
  }
}
