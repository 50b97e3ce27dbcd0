package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;

import java.util.Arrays;
import wekaens.Bag;
import wekaens.Sampling;
import wekaens.TolerantSplit;
import wekaens.Trainer;

/** Grows trees on bags of one dataset, one after another in the same memory. For one thread. */
final class Grower {
  /** A subtree must save more training errors than this, or it collapses into a leaf. */
  private static final double LEAST_SAVING = 1e-3;

  private final Columns columns;
  private final Comparisons compare = new Comparisons();
  private final SplitSelection selection;
  private final Sample root;
  private final int[] repeats;
  private final boolean[] cellsSeen;
  private int[] bagRows;

  /** The noise in the training errors of all the leaves so far. */
  private double leafNoise;

  /** Prepares for bags with at most as many rows as the table has numbers. */
  Grower(Columns columns, EntropyTable table) {
    this.columns = columns;
    selection = new SplitSelection(columns, compare);
    repeats = new int[columns.rowClass.length];
    cellsSeen = new boolean[columns.cellValue.length];
    root =
        columns.countable
            ? new CountedSample(columns, repeats, new CountedScan(columns, compare, selection, table))
            : new WeightedSample(
                columns, repeats, compare, new WeightedScan(columns, compare, selection, table));
  }

  /** Returns the root of ThesisJ48's tree for the bag, or null if only J48 can tell what it is. */
  Node grow(Bag bag) throws InterruptedException {
    bagRows = bag.rows();
    if (bagRows.length == 0) {
      return null;
    }
    Arrays.fill(repeats, 0);
    for (int row : bagRows) {
      repeats[row]++;
    }
    int[] used = bag.attributes() == null ? Sampling.range(columns.width) : bag.attributes();
    compare.inDoubt = false;
    leafNoise = 0;
    selection.startTree(used, bagRows.length);
    root.fill(used);
    Arrays.fill(cellsSeen, false);
    for (int i = 0; i < root.start(root.numLive); i++) {
      cellsSeen[root.cellAt(i)] = true;
    }
    Node tree = root.node;
    grow(root);
    return compare.inDoubt || (!columns.countable && hasEmptyBranch(tree)) ? null : tree;
  }

  /** Grows the sample's node, and returns the training errors of its leaves before collapsing. */
  private double grow(Sample sample) throws InterruptedException {
    Node node = sample.node;
    if (node.classes.length < 2 || compare.inDoubt) {
      return 0;
    }
    Trainer.stopIfInterrupted();
    double errors = node.errors(compare);
    Split split = null;
    if (compare.beats(errors, 0, node.noise)) {
      sample.offerSplits();
      split = selection.best();
    }
    if (split == null || compare.inDoubt) {
      leafNoise += node.noise;
      return errors;
    }
    node.column = split.column;
    node.nominal = columns.numLabels[split.column] > 0;
    node.point = node.nominal ? columns.cellValue[split.from] : threshold(split);

    Sample smaller = sample.divide(split);
    double earlierNoise = leafNoise;
    double leafErrors = grow(smaller) + grow(sample);
    double noise = 2 * (node.noise + leafNoise - earlierNoise);
    if (!compare.positive(errors - leafErrors - LEAST_SAVING, noise)) {
      node.left = null;
      node.right = null;
    }
    return leafErrors;
  }

  /** Returns the bag's largest value that lies at or below the middle of the cut. */
  private double threshold(Split split) {
    double[] values = columns.cellValue;
    int low = split.to - 1;
    int high = split.above;
    double middle = (values[low] + values[high]) / 2;
    compare.inDoubt |= !Double.isFinite(middle);
    if (middle == values[high]) {
      middle = values[low];
    }
    while (high - low > 1) {
      int cell = (low + high) >>> 1;
      if (TolerantSplit.atMost(values[cell], middle)) {
        low = cell;
      } else {
        high = cell;
      }
    }
    while (!cellsSeen[low]) {
      low--;
    }
    return values[low] == 0 ? firstZero(split.column) : values[low];
  }

  /** Returns 0 or -0, whichever the bag has first: they print differently. */
  private double firstZero(int column) {
    int i = 0;
    while (columns.value(bagRows[i], column) != 0) {
      i++;
    }
    return columns.value(bagRows[i], column);
  }

  /** J48 has rules of its own for a branch of next to no weight. Collapsing leaves very few. */
  private static boolean hasEmptyBranch(Node node) {
    if (!(node.total > 2 * TOLERANCE)) {
      return true;
    }
    return !node.isLeaf()
        && (Math.min(node.leftShare, node.rightShare) < 2 * TOLERANCE
            || hasEmptyBranch(node.left)
            || hasEmptyBranch(node.right));
  }
}
