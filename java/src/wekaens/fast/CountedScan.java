package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;
import static wekaens.fast.CountedSample.cell;
import static wekaens.fast.CountedSample.count;

/** Finds each column's best split in a {@link CountedSample}. Most of a tree's time goes here. */
final class CountedScan {
  private final Columns columns;
  private final Comparisons compare;
  private final SplitSelection selection;
  private final EntropyTable table;

  /** For each class: its rows at the node, and those on the left of the cut being tried. */
  private final int[] classTotals;

  private final int[] classLefts;

  /** For each entry of a column: the drop of the cut after it, in fixed point, or 0 if none. */
  private final long[] drops;

  private int[] classes;
  private int total;
  private int leastSide;
  private double noise;
  private int cutsTried;

  CountedScan(Columns columns, Comparisons compare, SplitSelection selection, EntropyTable table) {
    this.columns = columns;
    this.compare = compare;
    this.selection = selection;
    this.table = table;
    classTotals = new int[columns.numClasses];
    classLefts = new int[columns.numClasses];
    drops = new long[columns.rowClass.length];
  }

  void startNode(Node node) {
    classes = node.classes;
    total = (int) node.total;
    for (int i = 0; i < classes.length; i++) {
      classTotals[classes[i]] = (int) node.weights[i];
    }
    // A drop has a term for each class and side. Each is rounded, here and in J48.
    noise = (3 * classes.length + 8) * (table.unit + Comparisons.ROUNDING * table.bits[total]);
    selection.startNode(total, noise);
    leastSide = (int) Math.ceil(selection.leastSide(total) - TOLERANCE);
  }

  /** Offers the best cut of a numeric column, whose entries lie from start up to end. */
  void offerCuts(int column, long[] entries, int start, int end) {
    long most = tryCuts(entries, start, end - 1);
    double penalty = table.bits[cutsTried] / Math.max(1, cutsTried);
    if (most == 0 || most * table.unit + noise < penalty) {
      return;
    }
    int best = bestCut(most, end - 1 - start);
    if (best >= 0) {
      int left = 0;
      for (int i = start; i <= start + best; i++) {
        left += count(entries[i]);
      }
      double drop = drops[best] * table.unit - penalty;
      selection.offerCut(
          column, cell(entries[start + best]), cell(entries[start + best + 1]), drop, spread(left));
    }
  }

  /**
   * Moves the entries left one by one, fills {@link #drops}, and returns the largest.
   *
   * <p>A mask stands in for the test for a cut, which the processor could not predict.
   */
  private long tryCuts(long[] entries, int start, int last) {
    long[] terms = table.fixed;
    for (int label : classes) {
      classLefts[label] = 0;
    }
    long classChange = terms[total];
    for (int i = start; i < last; i++) {
      int moved = count(entries[i]);
      int label = columns.cellClass[cell(entries[i])];
      int left = classLefts[label];
      int right = classTotals[label] - left;
      classLefts[label] = left + moved;
      classChange += terms[left + moved] - terms[left] + terms[right - moved] - terms[right];
      drops[i - start] = classChange;
    }

    int[] firstApart = columns.firstApart;
    long most = 0;
    int left = 0;
    int cuts = 0;
    for (int i = start; i < last; i++) {
      left += count(entries[i]);
      int right = total - left;
      int gap = cell(entries[i + 1]) - firstApart[cell(entries[i])];
      int cutMask = ~(gap | (left - leastSide) | (right - leastSide)) >> 31;
      cuts -= cutMask;
      long drop = (drops[i - start] - terms[left] - terms[right]) & cutMask;
      drops[i - start] = drop;
      most = Math.max(most, drop);
    }
    cutsTried = cuts;
    return most;
  }

  /** Returns J48's choice among the drops, or -1: each must beat the best before it. */
  private int bestCut(long most, int count) {
    long tolerance = (long) (TOLERANCE * total / table.unit);
    long slack = (long) (2 * noise / table.unit);
    long contending = most - tolerance - slack;
    int first = 0;
    while (drops[first] < contending) {
      first++;
    }
    if (drops[first] == most && contending > 0) {
      return first; // It beats all before it, and none after can beat it.
    }
    int best = -1;
    long toBeat = tolerance;
    long highest = 0;
    boolean inDoubt = false;
    for (int i = 0; i < count; i++) {
      // A cut that clearly beats all before it wins, however their close calls went.
      inDoubt &= drops[i] <= highest + tolerance + slack;
      inDoubt |= Math.abs(drops[i] - toBeat) <= slack;
      highest = Math.max(highest, drops[i]);
      if (drops[i] > toBeat) {
        best = i;
        toBeat = drops[i] + tolerance;
      }
    }
    compare.inDoubt |= inDoubt;
    return best;
  }

  /** Offers the labels of a nominal column, whose entries lie from start up to end. */
  void offerLabels(int column, long[] entries, int start, int end) {
    double[] terms = table.bits;
    Split best = selection.enter(column);
    for (int i = start; i < end; ) {
      int first = cell(entries[i]);
      int nextLabel = columns.firstApart[first];
      int left = 0;
      double classChange = 0;
      do {
        int moved = count(entries[i]);
        int classTotal = classTotals[columns.cellClass[cell(entries[i])]];
        classChange += terms[moved] + terms[classTotal - moved] - terms[classTotal];
        left += moved;
      } while (++i < end && cell(entries[i]) < nextLabel);
      double spread = spread(left);
      double drop = spread + classChange;
      if (drop > best.ratio * spread) { // Else it falls short by the whole tolerance.
        selection.offerLabel(best, first, drop, spread, total);
      }
    }
  }

  private double spread(int left) {
    return table.bits[total] - table.bits[left] - table.bits[total - left];
  }
}
