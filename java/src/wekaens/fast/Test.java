package wekaens.fast;

import static wekaens.TolerantSplit.atMost;

/** The ways in which a node divides rows. */
enum Test {
  /** Values up to the node's point take the first branch. */
  THRESHOLD,

  /** The same, within the tolerance of Weka 3.1.5. */
  TOLERANT_THRESHOLD,

  /** One label against the rest. */
  LABEL,

  /** A branch for each declared label. */
  EACH_LABEL;

  /** Returns the branch of a known value. */
  int branch(double value, double point) {
    if (this == EACH_LABEL) {
      return (int) value;
    }
    boolean first =
        this == LABEL ? value == point : this == THRESHOLD ? value <= point : atMost(value, point);
    return first ? 0 : 1;
  }
}
