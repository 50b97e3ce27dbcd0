package wekaens.fast;

/** A stable bucket sort of rows, which takes two or three passes on most data. */
final class Sorting {
  private static final int FEW = 24;
  private static final int MOST_BUCKET_BITS = 12;

  private final long[] keys;
  private final int[] rows;
  private final long[] oldKeys;
  private final int[] oldRows;

  private Sorting(double[] values, int[] order) {
    rows = order.clone();
    keys = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      long bits = Double.doubleToLongBits(values[rows[i]]);
      keys[i] = bits ^ (bits >> 63 >>> 1); // These sort as the values do.
    }
    oldKeys = new long[rows.length];
    oldRows = new int[rows.length];
  }

  /** Returns the rows in the order of their values, NaN last. Equal values keep their order. */
  static int[] byValue(double[] values, int[] rows) {
    Sorting sorting = new Sorting(values, rows);
    sorting.distribute(0, rows.length);
    sorting.insertEach();
    return sorting.rows;
  }

  /** Moves each key of a range to within a few places of where it belongs. */
  private void distribute(int start, int end) {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int i = start; i < end; i++) {
      least = Math.min(least, keys[i]);
      most = Math.max(most, keys[i]);
    }
    if (least >= most) {
      return;
    }
    int bucketBits = Math.min(MOST_BUCKET_BITS, bitsOf(end - start));
    int shift = Math.max(0, bitsOf(most - least) - bucketBits);
    int[] next = new int[(int) (most - least >>> shift) + 1];
    for (int i = start; i < end; i++) {
      next[(int) (keys[i] - least >>> shift)]++;
    }
    for (int bucket = 0, place = start; bucket < next.length; bucket++) {
      int size = next[bucket];
      next[bucket] = place;
      place += size;
    }
    System.arraycopy(keys, start, oldKeys, start, end - start);
    System.arraycopy(rows, start, oldRows, start, end - start);
    for (int i = start; i < end; i++) {
      int place = next[(int) (oldKeys[i] - least >>> shift)]++;
      keys[place] = oldKeys[i];
      rows[place] = oldRows[i];
    }
    int from = start;
    for (int to : next) {
      if (to - from > FEW) {
        distribute(from, to);
      }
      from = to;
    }
  }

  private void insertEach() {
    for (int i = 1; i < keys.length; i++) {
      long key = keys[i];
      int row = rows[i];
      int place = i;
      for (; place > 0 && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
        rows[place] = rows[place - 1];
      }
      keys[place] = key;
      rows[place] = row;
    }
  }

  /** Returns the length of an unsigned number. */
  private static int bitsOf(long number) {
    return Long.SIZE - Long.numberOfLeadingZeros(number);
  }
}
