package wekaens.fast;

import wekaens.Bag;
import wekaens.Sampling;
import wekaens.Trainer;

/** Grows trees on bags of one dataset, one after another in the same memory. For one thread. */
final class Grower {
  /** J48 adds fractions row by row. Over more rows, its rounding can exceed the promised 1e-12. */
  private static final int MOST_ROWS_WITH_FRACTIONS = 100_000;

  private final Columns columns;
  private final Settings settings;
  private final Comparisons compare = new Comparisons();
  private final Partition partition;
  private final Scan scan;
  private final Thresholds thresholds;
  private final Pruner pruner;
  private final Histogram rootHistogram;

  /** Takes a table from {@link Entropy#tabulate}. */
  Grower(Columns columns, Settings settings, long[] terms) {
    this.columns = columns;
    this.settings = settings;
    partition = new Partition(columns, compare);
    scan = new Scan(columns, settings, compare, terms, partition.repeats);
    thresholds = new Thresholds(columns, settings, compare);
    pruner = new Pruner(columns, settings, compare, partition);
    rootHistogram = new Histogram(columns);
  }

  /** Returns the root of J48's tree for the bag's rows, or null if only J48 can tell what it is. */
  Node grow(Bag bag) throws InterruptedException {
    compare.inDoubt = false;
    int[] sample = bag.rows();
    int[] labelled = columns.labelled(sample);
    Rows rows = partition.root(labelled);
    Node root = rows.node;
    if (!compare.beats(root.total, 0, root.noise) || compare.inDoubt || !columns.fitsKeys) {
      return null;
    }
    if (canSplit(root)) {
      int[] used = bag.attributes() == null ? Sampling.range(columns.width) : bag.attributes();
      int[] seen = settings.thesis ? labelled : sample;
      rootHistogram.countRoot(rows, used);
      scan.startTree(used, seen.length);
      thresholds.startTree(seen, rootHistogram, seen.length > labelled.length);
      split(rows, rootHistogram);
    }
    compare.inDoubt |= labelled.length > MOST_ROWS_WITH_FRACTIONS && root.hasFractions();
    if (settings.collapse) {
      pruner.collapse(root);
    }
    if (settings.prune && !compare.inDoubt) {
      pruner.prune(root);
    }
    return compare.inDoubt ? null : root;
  }

  /** Splits the rows' node, and so on down. Only the smaller branches take the stack deeper. */
  private void split(Rows first, Histogram histogram) throws InterruptedException {
    Rows rows = first;
    while (rows != null && histogram.numLive > 0 && !compare.inDoubt) {
      Trainer.stopIfInterrupted();
      Split split = scan.bestSplit(rows, histogram);
      if (split == null) {
        return;
      }
      thresholds.setTest(rows.node, split);
      Rows[] branches = partition.divide(rows);
      if (settings.raise) {
        rows.node.rows = rows;
        for (Rows branch : branches) {
          branch.node.rows = branch;
        }
      }
      rows = splitSmallerBranches(rows, branches, histogram);
    }
  }

  /** Leaves the histogram to the largest branch that can be split, and returns it, or null. */
  private Rows splitSmallerBranches(Rows rows, Rows[] branches, Histogram histogram)
      throws InterruptedException {
    Rows largest = null;
    Rows second = null;
    long size = 0;
    for (Rows branch : branches) {
      size += branch.size;
      if (canSplit(branch.node)) {
        boolean leads = largest == null || branch.size > largest.size;
        Rows other = leads ? largest : branch;
        largest = leads ? branch : largest;
        if (second != null) {
          histogram.spare().count(second, histogram);
          split(second, histogram.spare());
        }
        second = other;
      }
    }
    if (largest == null) {
      return null;
    }

    boolean subtracts =
        2L * largest.size >= size
            && histogram.resolves(largest)
            && (second == null || histogram.resolves(second));
    if (subtracts) {
      if (second != null) {
        histogram.release(second, histogram.spare());
      }
      for (Rows branch : branches) {
        if (branch != largest && branch != second) {
          histogram.release(branch, null);
        }
      }
      if (rows.missing != null) {
        histogram.releaseRemainders(rows.missing, rows.node.children);
      }
      histogram.subtract();
    } else {
      if (second != null) {
        histogram.spare().count(second, histogram);
      }
      histogram.count(largest, histogram);
    }
    if (second != null) {
      second.disposable = !settings.raise;
      split(second, histogram.spare());
    }
    largest.disposable = !settings.raise;
    return largest;
  }

  private boolean canSplit(Node node) {
    return node.classes.length > 1
        && !compare.beats(2.0 * settings.leastLeaf, node.total, node.noise)
        && compare.beats(node.errors(compare), 0, node.noise);
  }
}
