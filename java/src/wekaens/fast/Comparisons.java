package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;

/**
 * Makes J48's comparisons, and notes when rounding could have decided one.
 *
 * <p>Our sums are J48's in another order. Each comparison is given the <em>noise</em> by which the
 * two may differ; if that reaches the threshold, the tree is in doubt and J48 must grow it.
 */
final class Comparisons {
  /** The relative error of one operation on doubles, with room to spare. */
  static final double ROUNDING = Math.ulp(1.0);

  boolean inDoubt;

  /** Tells whether the margin is above 0. */
  boolean positive(double margin, double noise) {
    if (!(Math.abs(margin) > noise)) {
      inDoubt = true;
    }
    return margin > 0;
  }

  /** Tells whether a exceeds b by more than J48's tolerance. */
  boolean beats(double a, double b, double noise) {
    return positive(a - b - TOLERANCE, noise);
  }
}
