package wekaens.fast;

/** One column's best split of a node. Reused from node to node. */
final class Split {
  int column;

  /** For a label, one of its cells; for a cut, the node's cells just below and above it. */
  int cell;

  int above;

  double gain;
  double ratio;
  double ratioNoise;
}
