package wekaens.fast;

/** Finds each column's best split in a {@link Histogram}. Most of a tree's time goes here. */
final class Scan {
  private final Columns columns;
  private final Settings settings;
  private final SplitSelection selection;
  private final Entropy entropy;
  private final KnownRows known;
  private final CutScan cuts;
  private final LabelScan labels;

  Scan(Columns columns, Settings settings, Comparisons compare, long[] terms, int[] repeats) {
    this.columns = columns;
    this.settings = settings;
    selection = new SplitSelection(columns, settings, compare);
    entropy = new Entropy(terms, compare);
    known = new KnownRows(columns, entropy);
    cuts = new CutScan(columns, settings, compare, selection, entropy, known, repeats);
    labels = new LabelScan(columns, settings, compare, selection, entropy, known);
  }

  void startTree(int[] used, int sampleSize) {
    selection.startTree(used, sampleSize);
  }

  /** Returns the split that J48 makes of these rows, or null for a leaf. */
  Split bestSplit(Rows rows, Histogram histogram) {
    entropy.startNode(rows, histogram);
    selection.startNode(rows.node.total, entropy.noise);
    known.startNode(rows, histogram);
    cuts.startNode(rows, histogram);
    labels.startNode(rows, histogram);
    for (int slot = 0; slot < histogram.numLive; slot++) {
      int column = histogram.live[slot];
      int start = histogram.start(slot);
      int end = histogram.knownEnds[slot];
      boolean anyMissing = end < histogram.ends[slot];
      if (anyMissing) {
        known.leaveOut(histogram, end, histogram.ends[slot]);
      }
      if (columns.numLabels[column] == 0) {
        cuts.offerBest(column, start, end);
      } else if (settings.binary) {
        labels.offerLabels(column, start, end);
      } else {
        labels.offerEachLabel(column, start, end);
      }
      if (anyMissing) {
        known.restore(histogram, end, histogram.ends[slot]);
      }
    }
    return selection.best();
  }
}
