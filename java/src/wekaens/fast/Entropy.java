package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;
import static wekaens.fast.Comparisons.ROUNDING;
import static wekaens.fast.Comparisons.STEEPEST;

/**
 * The terms x log2 x of one node's entropies, which are weight times bits.
 *
 * <p>Weights come in a {@link Histogram}'s units. Terms are in fixed point too, so that a running
 * sum of them never drifts.
 */
final class Entropy {
  /** More than the size of a term that J48 leaves out, which is that of a weight under 1e-6. */
  static final double LARGEST_OMITTED = 1e-4;

  private static final double BITS_PER_NAT = 1 / Math.log(2);

  /** A mantissa's leading bits choose an interval, whose middle has a known logarithm. */
  private static final int INTERVAL_BITS = 9;

  private static final int MANTISSA_BITS = 52;
  private static final double[] INVERSES = new double[1 << INTERVAL_BITS];
  private static final double[] LOGS = new double[1 << INTERVAL_BITS];

  static {
    for (int i = 0; i < LOGS.length; i++) {
      INVERSES[i] = 1 / (1 + (i + 0.5) / LOGS.length);
      LOGS[i] = -Math.log(INVERSES[i]) * BITS_PER_NAT;
    }
  }

  private final Comparisons compare;

  /** The terms of whole numbers. */
  final long[] table;

  private final double tableUnit;

  /** Whether the node's weights are all whole, and in the table. */
  boolean tabulated;

  /** The bits in one unit of a term. */
  double unit;

  /** How far an entropy may lie from J48's. */
  double noise;

  /** The part of that which comes from this node's arithmetic, not from its rows' weights. */
  double ownNoise;

  /** Twice the tolerance, in units of weight. Below the tolerance, J48 takes a term as 0. */
  long tiny;

  private Rows rows;
  private int shift;
  private double weightUnit;
  private double termScale;

  /** Takes a table that {@link #tabulate} made. */
  Entropy(long[] table, Comparisons compare) {
    this.table = table;
    this.compare = compare;
    tableUnit = unitFor(table.length);
  }

  /** Returns the terms of the whole numbers below {@code limit}. */
  static long[] tabulate(int limit) {
    long[] table = new long[limit];
    double unit = unitFor(limit);
    for (int x = 2; x < limit; x++) {
      table[x] = (long) (x * log2(x, 0) / unit);
    }
    return table;
  }

  void startNode(Rows nodeRows, Histogram histogram) {
    rows = nodeRows;
    Node node = rows.node;
    shift = histogram.shift;
    weightUnit = 1 / histogram.scale;
    tiny = (long) (2 * TOLERANCE * histogram.scale);
    tabulated = rows.areWhole() && node.total < table.length;
    unit = tabulated ? tableUnit : unitFor(node.total);
    termScale = weightUnit / unit;
    // An entropy has a term for each class and side. Each is rounded, here and in J48.
    double largestTerm = node.total * (Math.abs(Math.getExponent(node.total)) + 2);
    double termNoise = (3 * node.classes.length + 8) * (unit + ROUNDING * largestTerm);
    ownNoise = termNoise + STEEPEST * 2 * rows.sumNoise();
    noise = ownNoise + STEEPEST * node.noise;
  }

  /** Returns the weight that so many units stand for. */
  double weight(long units) {
    return units * weightUnit;
  }

  long term(long units) {
    return tabulated ? table[(int) (units >> shift)] : compute(units);
  }

  /** Returns log2 of a count, or some finite number for 0. */
  static double log2(int count) {
    return log2(count, 0);
  }

  /** Returns a term without the table. */
  long compute(long units) {
    // Above 0 and below tiny, in one test that the processor can predict.
    if (((units - tiny) & -units) < 0) {
      double weight = weight(units);
      if (!compare.beats(weight, 0, 2 * rows.sumNoise() + rows.drift * weight)) {
        return 0;
      }
    }
    double x = units;
    return (long) (x * termScale * log2(x, shift));
  }

  /** Returns log2(x) - shift, or some finite number for 0, in half of Math.log's time. */
  private static double log2(double x, int shift) {
    long bits = Double.doubleToRawLongBits(x);
    int exponent = (int) (bits >>> MANTISSA_BITS) - Double.MAX_EXPONENT;
    int interval = (int) (bits >>> (MANTISSA_BITS - INTERVAL_BITS)) & (LOGS.length - 1);
    double mantissa = Double.longBitsToDouble(bits - ((long) exponent << MANTISSA_BITS));
    double r = mantissa * INVERSES[interval] - 1;
    double tail = r * (BITS_PER_NAT / 3 - r * (BITS_PER_NAT / 4));
    double series = r * (BITS_PER_NAT - r * (BITS_PER_NAT / 2 - tail));
    return exponent - shift + LOGS[interval] + series;
  }

  /** Leaves a long room for sums and differences of a few terms of weights up to the total. */
  private static double unitFor(double total) {
    int termExponent = Math.getExponent(total) + 6; // A logarithm here is below 2^6.
    return Math.scalb(1.0, termExponent - 59);
  }
}
