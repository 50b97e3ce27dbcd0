package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;

import java.util.Arrays;

/**
 * C4.5's choice among the splits of one node.
 *
 * <p>A split is offered with its <em>drop</em>: the entropy of the rows whose value is known, less
 * that of the two sides. Its <em>spread</em> is the entropy of the division itself, with unknown
 * rows as a third part. Entropies are weight times bits. J48 leaves weights under 1e-6 out of
 * its entropies, which can make a drop or a spread negative.
 */
final class SplitSelection {
  private static final double MANY_LABELS_PER_ROW = 0.3;
  private static final double BELOW_AVERAGE = 1e-3;
  private static final double LEAST_SIDE_SHARE = 0.1;
  private static final double LEAST_SIDE_CAP = 25;

  private final Columns columns;
  private final Comparisons compare;
  private final Split[] candidates;
  private final boolean[] averaged;
  private int averagedNominals;

  private int count;
  private double total;
  private double noise;

  SplitSelection(Columns columns, Comparisons compare) {
    this.columns = columns;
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
    averagedNominals = 0;
    for (int column : used) {
      averaged[column] |= !any;
      if (averaged[column] && columns.numLabels[column] > 0) {
        averagedNominals++;
      }
    }
  }

  /** Starts on a node of this weight, where J48's entropies may differ from ours by the noise. */
  void startNode(double weight, double entropyNoise) {
    count = 0;
    total = weight;
    noise = entropyNoise;
  }

  /** Returns the weight that a numeric cut must leave on each side. */
  double leastSide(double known) {
    double least = LEAST_SIDE_SHARE * known / columns.numClasses;
    if (!compare.beats(least, 0, noise)) {
      return 0;
    }
    return compare.beats(least, LEAST_SIDE_CAP, noise) ? LEAST_SIDE_CAP : least;
  }

  /** Tells whether J48 takes a drop among rows of weight {@code known} to be more than nothing. */
  boolean counts(double drop, double known) {
    return compare.beats(Math.abs(drop) * (known / total), 0, noise);
  }

  /** Enters the cut between two cells. Its drop comes less the penalty, log2 of the cuts tried. */
  void offerCut(int column, int below, int above, double drop, double spread) {
    if (compare.positive(drop - TOLERANCE * total, noise)) {
      Split split = enter(column);
      split.from = columns.firstCell[column];
      split.to = below + 1;
      split.above = above;
      split.gain = drop / total;
      if (compare.beats(Math.abs(spread), 0, noise)) {
        split.ratio = drop / spread;
        split.ratioNoise = ratioNoise(split.ratio, spread);
      }
    }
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

  /** Offers one label against the rest. Labels come in order; {@code cell} is this one's first. */
  void offerLabel(Split best, int cell, double drop, double spread, double known) {
    boolean gains = counts(drop, known);
    boolean hasRatio = gains && compare.beats(Math.abs(spread), 0, noise);
    double ratio = hasRatio ? drop / spread : 0;
    double ratioNoise = hasRatio ? ratioNoise(ratio, spread) : 0;
    boolean firstDeclared = columns.cellValue[cell] == 0;
    if (firstDeclared || compare.beats(ratio, best.ratio, ratioNoise + best.ratioNoise)) {
      best.from = cell;
      best.to = columns.firstApart[cell];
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
    // A nominal column that is constant here was not entered, but counts with a gain of 0.
    int terms = averagedNominals;
    double sum = 0;
    for (int i = 0; i < count; i++) {
      int column = candidates[i].column;
      sum += averaged[column] ? candidates[i].gain : 0;
      terms += columns.numLabels[column] == 0 ? 1 : 0;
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
      if (compare.beats(split.ratio, bestRatio, split.ratioNoise + bestNoise)
          && compare.positive(split.gain - leastGain, gainNoise)) {
        best = split;
        bestRatio = split.ratio;
        bestNoise = split.ratioNoise;
      }
    }
    return best;
  }

  private double ratioNoise(double ratio, double spread) {
    return noise * (1 + Math.abs(ratio)) / Math.abs(spread);
  }
}
