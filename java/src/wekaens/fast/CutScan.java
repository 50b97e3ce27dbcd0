package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;
import static wekaens.fast.Columns.cellOf;
import static wekaens.fast.Comparisons.STEEPEST;

/**
 * Finds a numeric column's best cut.
 *
 * <p>Along a run of entries of one class the drop in entropy is convex, so it is largest at an end
 * (Fayyad and Irani, 1992). Drops are therefore computed only at <em>stops</em>, the ends of runs.
 * J48 keeps a cut until another beats it by the tolerance; where that could make it keep another
 * than the best stop, every cut is tried.
 */
final class CutScan {
  private static final double LEAST_SIDE_SHARE = 0.1;
  private static final double LEAST_SIDE_CAP = 25;

  private final Columns columns;
  private final Settings settings;
  private final Comparisons compare;
  private final SplitSelection selection;
  private final Entropy entropy;
  private final KnownRows known;
  private final int[] repeats;

  /** For each class: its weight on the left of the cut being tried, and the terms of both sides. */
  private final long[] classLefts;

  private final long[] classTerms;

  /** For each stop, from 1: the entry before it, complemented if no cut may lie there. */
  private final int[] stops;

  /** For each stop: the weight on its left, and its drop, or 0 if no cut may lie there. */
  private final long[] lefts;

  private final long[] drops;
  private int numStops;
  private int numCuts;

  private Rows rows;
  private Histogram histogram;

  /** The weight that a cut must leave on each side, and the known weight that it is for. */
  private double least;

  private long leastUnits;
  private long preparedFor;

  // As terms: by how much a drop must beat another, how far that margin may lie from J48's, and
  // the largest drop that J48 takes for none.
  private long tolerance;
  private long slack;
  private long leastDrop;

  CutScan(
      Columns columns,
      Settings settings,
      Comparisons compare,
      SplitSelection selection,
      Entropy entropy,
      KnownRows known,
      int[] repeats) {
    this.columns = columns;
    this.settings = settings;
    this.compare = compare;
    this.selection = selection;
    this.entropy = entropy;
    this.known = known;
    this.repeats = repeats;
    classLefts = new long[columns.numClasses];
    classTerms = new long[columns.numClasses];
    stops = new int[columns.rowClass.length + 1];
    lefts = new long[stops.length];
    drops = new long[stops.length];
  }

  void startNode(Rows nodeRows, Histogram counted) {
    rows = nodeRows;
    histogram = counted;
    preparedFor = -1;
    tolerance = inTerms(TOLERANCE * rows.node.total);
    slack = inTerms(2 * entropy.noise);
  }

  /** Offers the best cut of a column whose known entries lie from start up to end. */
  void offerBest(int column, int start, int end) {
    if (preparedFor != known.total) {
      prepare();
    }
    long[] units = histogram.units;
    int first = start;
    long left = units[first];
    while (left < leastUnits && first < end - 1) {
      left += units[++first];
    }
    int last = end - 1;
    long right = units[last];
    while (right < leastUnits && last > first) {
      right += units[--last];
    }
    if (!rows.areWhole()) {
      checkSide(left, units[first]);
      checkSide(right, units[last]);
    }
    if (first == last) {
      return;
    }

    // The terms that J48 leaves out would spoil the convexity where a side may be that light.
    boolean byRuns = !entropy.tabulated && leastUnits > entropy.tiny;
    lefts[0] = left - units[first];
    long most = entropy.tabulated ? lookUpDrops(start, first, last) : computeDrops(start, first, last, byRuns);
    double penalty = settings.penaliseCuts ? entropy.log2(numCuts) : 0;
    if (numCuts == 0 || most + slack < leastDrop || (most + slack) * entropy.unit < penalty) {
      return;
    }
    int best = clearlyBest(most);
    if (byRuns && (best < 0 || !beatsItsRun(best))) {
      byRuns = false;
      best = clearlyBest(computeDrops(start, first, last, false));
    }
    best = best < 0 ? keptByJ48() : best;
    if (best > 0 && hasEnoughRows(column)) {
      int entry = byRuns ? stops[best] : first + best - 1;
      left = lefts[0];
      for (int i = first; i <= entry; i++) {
        left += units[i];
      }
      long sides = entropy.term(left) + entropy.term(known.total - left);
      double spread = (known.spreadBeforeBranches() - sides) * entropy.unit;
      double drop = drops[best] * entropy.unit - penalty;
      int below = cellOf(histogram.keys[entry]);
      selection.offerCut(column, below, cellOf(histogram.keys[entry + 1]), drop, spread);
    }
  }

  /** Works out what depends on the known weight alone. */
  private void prepare() {
    preparedFor = known.total;
    double weight = entropy.weight(known.total);
    least = LEAST_SIDE_SHARE * weight / columns.numClasses;
    if (!compare.beats(least, settings.leastLeaf, rows.node.noise)) {
      least = settings.leastLeaf;
    } else if (compare.beats(least, LEAST_SIDE_CAP, rows.node.noise)) {
      least = LEAST_SIDE_CAP;
    }
    leastUnits = (long) ((least - TOLERANCE) * histogram.scale) + 1;
    leastDrop = weight < 1 ? (long) (tolerance / Math.max(weight, TOLERANCE / STEEPEST)) : tolerance;
  }

  /** Doubts a side that is close to the least weight, with or without its innermost entry. */
  private void checkSide(long side, long innermost) {
    long margin = Math.min(Math.abs(side - leastUnits), Math.abs(side - innermost - leastUnits));
    compare.positive(entropy.weight(margin), 3 * rows.node.noise);
  }

  /** J48 also wants twice the least side in rows, whatever they weigh. */
  private boolean hasEnoughRows(int column) {
    if (!columns.hasHeavyRows) {
      return true;
    }
    int count = 0;
    for (int i = 0; i < rows.size && count < 2 * least; i++) {
      int row = rows.indices[i];
      count += columns.columnCells[column][row] < columns.firstMissing[column] ? repeats[row] : 0;
    }
    return !compare.beats(2 * least, count, rows.node.noise);
  }

  /**
   * Lists the stops after the entries from first up to last, and counts the cuts among them.
   *
   * <p>Masks of -1 stand in for tests, which the processor could not predict. {@code everywhere} is
   * such a mask.
   */
  private void findStops(int first, int last, int everywhere) {
    long[] keys = histogram.keys;
    long[] units = histogram.units;
    long tiny = entropy.tiny;
    long left = lefts[0];
    int count = 0;
    int cuts = last - first;
    int noCutBefore = -1;
    int run = -1;
    for (int i = first; i < last; i++) {
      int noCut = (cellOf(keys[i + 1]) - columns.firstApart(keys[i])) >> 31;
      cuts += noCut;
      left += units[i];
      // An entry joins a run only if it has a cut on both sides, and a weight that J48 counts.
      int alone = noCut | noCutBefore | (int) ((units[i] - tiny) >> 63) | everywhere;
      int label = columns.classOf(keys[i]) | alone;
      count += (-(label ^ run) | label | run) >>> 31;
      stops[count] = i ^ noCut;
      lefts[count] = left;
      run = label;
      noCutBefore = noCut;
    }
    numStops = count;
    numCuts = cuts;
  }

  /** Fills {@link #drops} for a stop after each entry from first up to last. Returns the largest. */
  private long lookUpDrops(int start, int first, int last) {
    long[] keys = histogram.keys;
    long[] units = histogram.units;
    long[] terms = entropy.table;
    int shift = histogram.shift;
    long[] sides = classLefts; // The left weight in the upper half, the right in the lower.
    for (int i = 0; i < known.numClasses; i++) {
      sides[known.classes[i]] = known.classUnits[known.classes[i]] >> shift;
    }
    long all = known.total >> shift;
    long classChange = known.term;
    int cuts = last - first;
    long most = 0;
    for (int i = start; i < last; i++) {
      long key = keys[i];
      long moved = (units[i] >> shift) * ((1L << 32) - 1);
      long before = sides[columns.classOf(key)];
      sides[columns.classOf(key)] = before + moved;
      all += moved;
      classChange += bothSides(terms, before + moved) - bothSides(terms, before);
      if (i >= first) {
        int noCut = (cellOf(keys[i + 1]) - columns.firstApart(key)) >> 31;
        cuts += noCut;
        long drop = (classChange - bothSides(terms, all)) & ~noCut;
        drops[i - first + 1] = drop;
        most = Math.max(most, drop);
      }
    }
    numStops = last - first;
    numCuts = cuts;
    return most;
  }

  private static long bothSides(long[] terms, long sides) {
    return terms[(int) sides] + terms[(int) (sides >> 32)];
  }

  /** Does the same for any weights, and stops only at the ends of runs if asked to. */
  private long computeDrops(int start, int first, int last, boolean byRuns) {
    findStops(first, last, byRuns ? 0 : -1);
    long[] keys = histogram.keys;
    for (int i = 0; i < known.numClasses; i++) {
      int label = known.classes[i];
      classLefts[label] = 0;
      classTerms[label] = known.classTerms[label];
    }
    long classChange = known.term;
    if (start < first) {
      for (int i = start; i < first; i++) {
        classLefts[columns.classOf(keys[i])] += histogram.units[i];
      }
      for (int i = 0; i < known.numClasses; i++) {
        classChange += move(known.classes[i], 0);
      }
    }
    long most = 0;
    for (int stop = 1; stop <= numStops; stop++) {
      int noCut = stops[stop] >> 31;
      long left = lefts[stop];
      classChange += move(columns.classOf(keys[stops[stop] ^ noCut]), left - lefts[stop - 1]);
      long drop = (classChange - entropy.compute(left) - entropy.compute(known.total - left)) & ~noCut;
      drops[stop] = drop;
      most = Math.max(most, drop);
    }
    return most;
  }

  /** Moves some of a class's weight to the left, and returns the change in its terms. */
  private long move(int label, long moved) {
    long left = classLefts[label] + moved;
    long terms = entropy.compute(left) + entropy.compute(known.classUnits[label] - left);
    long change = terms - classTerms[label];
    classLefts[label] = left;
    classTerms[label] = terms;
    return change;
  }

  /** Returns a stop that beats every cut before it and that no later one beats, or -1. */
  private int clearlyBest(long most) {
    long contending = Math.min(most, most - tolerance + slack);
    long earlier = 0;
    int best = 1;
    for (; best < numStops && drops[best] < contending; best++) {
      earlier = Math.max(earlier, drops[best]);
    }
    long toBeat = Math.max(leastDrop, earlier + tolerance) + slack;
    return drops[best] > toBeat && most - drops[best] < tolerance - slack ? best : -1;
  }

  /** Tells whether a stop beats the cuts of its own run, which lie below the line between its ends. */
  private boolean beatsItsRun(int best) {
    long rise = drops[best] - drops[best - 1];
    double lastPart = (double) histogram.units[stops[best]] / (lefts[best] - lefts[best - 1]);
    return rise * lastPart > tolerance + 2 * slack;
  }

  /** Returns the stop that J48 ends up with, or 0 for none, when every entry has a stop. */
  private int keptByJ48() {
    long ownSlack = inTerms(2 * entropy.ownNoise);
    // Two cuts share the error in all weights but those between them.
    double slackPerUnit = 2 * STEEPEST * rows.drift * entropy.weight(1) / entropy.unit;
    int best = 0;
    long toBeat = leastDrop;
    long highest = toBeat;
    long since = 0;
    boolean inDoubt = false;
    for (int stop = 1; stop <= numStops; stop++) {
      long drop = drops[stop];
      double noise = ownSlack + slackPerUnit * (lefts[stop] - since);
      if (drop > highest + noise) { // It wins however the close calls before it went.
        inDoubt = false;
        since = lefts[stop];
      } else if (Math.abs(drop - toBeat) <= noise) {
        inDoubt = true;
      }
      highest = Math.max(highest, drop + tolerance);
      if (drop > toBeat) {
        best = stop;
        toBeat = drop + tolerance;
      }
    }
    compare.doubtIf(inDoubt);
    return best;
  }

  private long inTerms(double bits) {
    return (long) (bits / entropy.unit);
  }
}
