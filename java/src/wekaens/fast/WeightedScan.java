package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;

/** Finds each column's best split in a {@link WeightedSample}. */
final class WeightedScan {
  /** How many bits an entropy can change with a weight: log2 of 4e9, a ratio of two weights. */
  private static final double STEEPEST = 32;

  private final Columns columns;
  private final Comparisons compare;
  private final SplitSelection selection;
  private final EntropyTable table;

  // For each class, in the column being scanned: its weight among the known values, its weight on
  // the left of the cut being tried, and its terms in the entropy.
  private final double[] classKnown;
  private final double[] classLefts;
  private final double[] classTerms;

  private WeightedSample sample;
  private Node node;
  private double gainNoise;
  private double known;

  WeightedScan(Columns columns, Comparisons compare, SplitSelection selection, EntropyTable table) {
    this.columns = columns;
    this.compare = compare;
    this.selection = selection;
    this.table = table;
    classKnown = new double[columns.numClasses];
    classLefts = new double[columns.numClasses];
    classTerms = new double[columns.numClasses];
  }

  void offerSplits(WeightedSample rows) {
    sample = rows;
    node = rows.node;
    double ownRounding = Comparisons.ROUNDING * (node.classes.length + 4) * node.total;
    double entropyNoise = STEEPEST * (node.noise + ownRounding);
    gainNoise = entropyNoise / node.total;
    selection.startNode(node.total, entropyNoise);
    for (int slot = 0; slot < sample.numLive; slot++) {
      int column = sample.live[slot];
      addKnown(sample.start(slot), sample.ends[slot]);
      if (columns.numLabels[column] > 0) {
        offerLabels(column, sample.start(slot), sample.ends[slot]);
      } else {
        offerCuts(column, sample.start(slot), sample.ends[slot]);
      }
      for (int label : node.classes) {
        classKnown[label] = 0;
        classLefts[label] = 0;
        classTerms[label] = 0;
      }
    }
  }

  private void addKnown(int start, int end) {
    known = 0;
    for (int i = start; i < end; i++) {
      classKnown[columns.cellClass[sample.cells[i]]] += sample.cellWeights[i];
      known += sample.cellWeights[i];
    }
    for (int label : node.classes) {
      classTerms[label] = term(classKnown[label]);
    }
  }

  private void offerCuts(int column, int start, int end) {
    double least = selection.leastSide(known);
    if (compare.beats(2 * least, sample.countKnown(column, 2 * least + 1), node.noise)) {
      return;
    }
    int[] cells = sample.cells;
    double classChange = term(known);
    double left = 0;
    double bestDrop = 0;
    double bestLeft = 0;
    int best = -1;
    int cuts = 0;
    for (int i = start; i < end - 1; i++) {
      int label = columns.cellClass[cells[i]];
      left += sample.cellWeights[i];
      classLefts[label] += sample.cellWeights[i];
      double terms = term(classLefts[label]) + term(classKnown[label] - classLefts[label]);
      classChange += terms - classTerms[label];
      classTerms[label] = terms;
      if (cells[i + 1] >= columns.firstApart[cells[i]]
          && !compare.beats(least, Math.min(left, known - left), node.noise)) {
        cuts++;
        double drop = classChange - sides(left);
        if (compare.beats(drop / node.total, bestDrop / node.total, 2 * gainNoise)
            && selection.counts(drop, known)) {
          bestDrop = drop;
          bestLeft = left;
          best = i;
        }
      }
    }
    if (best >= 0) {
      double penalty = term(cuts) / cuts;
      double spread = spreadBeforeSides() - sides(bestLeft);
      selection.offerCut(column, cells[best], cells[best + 1], bestDrop - penalty, spread);
    }
  }

  private void offerLabels(int column, int start, int end) {
    Split best = selection.enter(column);
    double knownTerm = term(known);
    double spreadBeforeSides = spreadBeforeSides();
    int nextDeclared = 0;
    for (int i = start; i < end; ) {
      int first = sample.cells[i];
      double left = 0;
      double classChange = knownTerm;
      for (; i < end && sample.cells[i] < columns.firstApart[first]; i++) {
        int label = columns.cellClass[sample.cells[i]];
        double moved = sample.cellWeights[i];
        classChange += term(moved) + term(classKnown[label] - moved) - classTerms[label];
        left += moved;
      }
      if (columns.cellValue[first] > nextDeclared) {
        selection.offerAbsentLabel(best);
      }
      nextDeclared = (int) columns.cellValue[first] + 1;
      double sides = sides(left);
      selection.offerLabel(best, first, classChange - sides, spreadBeforeSides - sides, known);
    }
    if (nextDeclared < columns.numLabels[column]) {
      selection.offerAbsentLabel(best);
    }
  }

  private double sides(double left) {
    return term(left) + term(known - left);
  }

  private double spreadBeforeSides() {
    return term(node.total) - term(node.total - known);
  }

  /** Returns x log2 x, which J48 takes as 0 below its tolerance. */
  private double term(double x) {
    int whole = (int) x;
    if (whole == x && whole >= 0 && whole <= table.largest()) {
      return table.bits[whole];
    }
    return compare.positive(x - TOLERANCE, node.noise) ? EntropyTable.compute(x) : 0;
  }
}
