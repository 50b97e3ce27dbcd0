package wekaens.fast;

/** x log2 x for whole numbers, also in fixed point, where running sums never drift. Immutable. */
final class EntropyTable {
  private static final double BITS_PER_NAT = 1 / Math.log(2);

  final double[] bits;

  /** The same in units of {@link #unit}. */
  final long[] fixed;

  final double unit;

  /** Tabulates 0 to {@code largest}. */
  EntropyTable(int largest) {
    bits = new double[largest + 1];
    fixed = new long[largest + 1];
    for (int x = 2; x <= largest; x++) {
      bits[x] = compute(x);
    }
    // Leaves a long room for sums and differences of a few entries.
    unit = Math.scalb(1.0, Math.getExponent(bits[largest] + 1) - 59);
    for (int x = 2; x <= largest; x++) {
      fixed[x] = Math.round(bits[x] / unit);
    }
  }

  static double compute(double x) {
    return x * Math.log(x) * BITS_PER_NAT;
  }

  int largest() {
    return bits.length - 1;
  }
}
