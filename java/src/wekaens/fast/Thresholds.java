package wekaens.fast;

import java.util.Arrays;

/** Turns a split into a node's test, whose threshold is a value from the tree's sample. */
final class Thresholds {
  private final Columns columns;
  private final Settings settings;
  private final Comparisons compare;
  private final boolean[] inSample;
  private int[] sample;

  Thresholds(Columns columns, Settings settings, Comparisons compare) {
    this.columns = columns;
    this.settings = settings;
    this.compare = compare;
    inSample = new boolean[columns.cellValue.length];
  }

  /** Takes the tree's sample, and the histogram of those of its rows that have a class. */
  void startTree(int[] rows, Histogram root, boolean anyUnlabelled) {
    sample = rows;
    Arrays.fill(inSample, false);
    for (int i = 0; i < root.start(root.numLive); i++) {
      inSample[Columns.cellOf(root.keys[i])] = true;
    }
    for (int i = 0; anyUnlabelled && i < rows.length; i++) {
      for (int column = 0; column < columns.width; column++) {
        inSample[columns.cell(rows[i], column)] = true;
      }
    }
  }

  void setTest(Node node, Split split) {
    node.column = split.column;
    if (columns.numLabels[split.column] == 0) {
      setThreshold(node, split);
    } else if (settings.binary) {
      node.test = Test.LABEL;
      node.point = columns.cellValue[split.cell];
      node.from = split.cell;
      while (node.from > columns.firstCell[split.column]
          && columns.cellValue[node.from - 1] == node.point) {
        node.from--;
      }
      node.to = columns.firstApart(columns.cellKey[split.cell]);
    } else {
      node.test = Test.EACH_LABEL;
    }
  }

  /** Chooses the middle of the cut, or the sample's largest value that is not above it. */
  private void setThreshold(Node node, Split split) {
    node.test = settings.thesis ? Test.TOLERANT_THRESHOLD : Test.THRESHOLD;
    double[] values = columns.cellValue;
    int low = split.cell;
    int high = split.above;
    double middle = (values[low] + values[high]) / 2;
    compare.doubtIf(!Double.isFinite(middle));
    if (middle == values[high]) {
      middle = values[low];
    }
    while (high - low > 1) {
      int cell = (low + high) >>> 1;
      if (node.test.branch(values[cell], middle) == 0) {
        low = cell;
      } else {
        high = cell;
      }
    }
    node.from = columns.firstCell[split.column];
    node.to = high;
    if (settings.keepMidpoints) {
      node.point = middle;
    } else {
      while (!inSample[low]) {
        low--;
      }
      node.point = values[low] == 0 ? firstZero(split.column) : values[low];
    }
  }

  /** Returns 0 or -0, whichever the sample has first: they print differently. */
  private double firstZero(int column) {
    int i = 0;
    while (columns.value(sample[i], column) != 0) {
      i++;
    }
    return columns.value(sample[i], column);
  }
}
