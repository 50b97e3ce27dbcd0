package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;

import java.util.Arrays;

/**
 * C4.5's choice among the splits of one node.
 *
 * <p>A split is offered with its <em>drop</em>: the entropy of the rows whose value is known, less
 * that of the branches. Its <em>spread</em> is the entropy of the division itself, with unknown
 * rows as one more part. J48 leaves weights under 1e-6 out of its entropies, which can make a drop
 * or a spread negative.
 */
final class SplitSelection {
  private static final double MANY_LABELS_PER_ROW = 0.3;
  private static final double BELOW_AVERAGE = 1e-3;

  private final Columns columns;
  private final Settings settings;
  private final Comparisons compare;
  private final Split[] candidates;
  private final boolean[] averaged;

  /** Without a least leaf, nominal columns count towards the average even where constant. */
  private int alwaysAveraged;

  private int count;
  private double total;
  private double noise;

  SplitSelection(Columns columns, Settings settings, Comparisons compare) {
    this.columns = columns;
    this.settings = settings;
    this.compare = compare;
    candidates = new Split[columns.width];
    Arrays.setAll(candidates, column -> new Split());
    averaged = new boolean[columns.width];
  }

  /** Decides which of a tree's columns count towards the average gain. */
  void startTree(int[] used, int sampleSize) {
    boolean any = false;
    for (int column : used) {
      int labels = columns.numLabels[column];
      averaged[column] = labels == 0 || compare.beats(MANY_LABELS_PER_ROW * sampleSize, labels, 0);
      any |= averaged[column];
    }
    alwaysAveraged = 0;
    for (int column : used) {
      averaged[column] |= !any;
      alwaysAveraged += averaged[column] && isAlwaysValid(column) ? 1 : 0;
    }
  }

  /** Starts on a node of this weight, where J48's entropies may differ from ours by the noise. */
  void startNode(double weight, double entropyNoise) {
    count = 0;
    total = weight;
    noise = entropyNoise;
  }

  /** Enters a column with a split that gains nothing. */
  Split enter(int column) {
    Split split = candidates[count++];
    split.column = column;
    split.gain = 0;
    split.ratio = 0;
    split.ratioNoise = 0;
    return split;
  }

  /** Enters the cut between two cells. Its drop comes less the penalty for the cuts tried. */
  void offerCut(int column, int below, int above, double drop, double spread) {
    if (compare.positive(drop - TOLERANCE * total, noise)) {
      Split split = enter(column);
      split.cell = below;
      split.above = above;
      score(split, drop, spread);
    }
  }

  /** Enters a branch for each label, among rows of weight {@code known}. */
  void offerEachLabel(int column, double drop, double spread, double known) {
    Split split = enter(column);
    if (counts(drop, known)) {
      score(split, drop, spread);
    }
  }

  /** Offers one label against the rest. Labels come in order; {@code cell} is one of its own. */
  void offerLabel(Split best, int cell, double drop, double spread, double known) {
    boolean firstDeclared = columns.cellValue[cell] == 0;
    double toBeat = best.ratio + TOLERANCE - best.ratioNoise;
    boolean fallsShort =
        spread > noise && toBeat > 0 && drop + noise * (2 + toBeat) < toBeat * spread;
    if (firstDeclared || !fallsShort) {
      tryLabel(best, cell, drop, spread, known, firstDeclared);
    }
  }

  private void tryLabel(
      Split best, int cell, double drop, double spread, double known, boolean firstDeclared) {
    boolean gains = counts(drop, known);
    boolean hasRatio = gains && compare.beats(Math.abs(spread), 0, noise);
    double ratio = hasRatio ? drop / spread : 0;
    double ratioNoise = hasRatio ? ratioNoise(ratio, spread) : 0;
    if (firstDeclared || compare.beats(ratio, best.ratio, ratioNoise + best.ratioNoise)) {
      best.cell = cell;
      best.gain = gains ? drop / total : 0;
      best.ratio = ratio;
      best.ratioNoise = ratioNoise;
    }
  }

  /** Offers a label that no row has. It beats only a loss, which tiny weights can make. */
  void offerAbsentLabel(Split best) {
    if (compare.beats(0, best.ratio, best.ratioNoise)) {
      best.gain = 0;
      best.ratio = 0;
      best.ratioNoise = 0;
    }
  }

  /** Returns the split to make, or null for a leaf. */
  Split best() {
    int terms = alwaysAveraged;
    double sum = 0;
    for (int i = 0; i < count; i++) {
      int column = candidates[i].column;
      if (averaged[column]) {
        sum += candidates[i].gain;
        terms += isAlwaysValid(column) ? 0 : 1;
      }
    }
    if (terms == 0) {
      return null;
    }
    double leastGain = sum / terms - BELOW_AVERAGE;
    double gainNoise = 2 * noise / total;
    Split best = null;
    double bestRatio = 0;
    double bestNoise = 0;
    for (int i = 0; i < count; i++) {
      Split split = candidates[i];
      if (compare.positive(split.gain - leastGain, gainNoise)
          && compare.beats(split.ratio, bestRatio, split.ratioNoise + bestNoise)) {
        best = split;
        bestRatio = split.ratio;
        bestNoise = split.ratioNoise;
      }
    }
    // Of two labels only the first was offered, and rounding could let the second beat it.
    compare.doubtIf(2 * bestNoise >= TOLERANCE);
    return best;
  }

  private boolean isAlwaysValid(int column) {
    return settings.leastLeaf <= 0 && columns.numLabels[column] >= (settings.binary ? 1 : 2);
  }

  /** Tells whether J48 takes a drop among rows of weight {@code known} to be more than nothing. */
  private boolean counts(double drop, double known) {
    return compare.positive(Math.abs(drop) * known - TOLERANCE * total, noise * total);
  }

  private void score(Split split, double drop, double spread) {
    split.gain = drop / total;
    if (compare.beats(Math.abs(spread), 0, noise)) {
      split.ratio = drop / spread;
      split.ratioNoise = ratioNoise(split.ratio, spread);
    }
  }

  private double ratioNoise(double ratio, double spread) {
    return noise * (1 + Math.abs(ratio)) / Math.abs(spread);
  }
}
