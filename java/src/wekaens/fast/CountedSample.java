package wekaens.fast;

import java.util.Arrays;
import wekaens.Sampling;

/**
 * A sample of rows that all weigh 1 and lack no value, so that every sum is an exact count.
 *
 * <p>Only the rows on a split's smaller side are counted; the other side's cells are what remains.
 * Where a branch could not be predicted, loops write every item and advance by 0 or 1.
 */
final class CountedSample extends Sample {
  // Shared by all the samples of a tree. The sums are all 0 between uses.
  private final CountedScan scan;
  private final int[] cellSums;
  private final double[] classSums;

  private int[] rows = new int[0];
  private int numRows;

  /** The list of cells: each in the upper half of a long, with its count in the lower. */
  private long[] entries = new long[0];

  private CountedSample spare;

  CountedSample(Columns columns, int[] repeats, CountedScan scan) {
    super(columns, repeats);
    this.scan = scan;
    cellSums = new int[columns.cellValue.length];
    classSums = new double[columns.numClasses];
  }

  private CountedSample(CountedSample larger) {
    super(larger.columns, larger.repeats);
    scan = larger.scan;
    cellSums = larger.cellSums;
    classSums = larger.classSums;
  }

  static int cell(long entry) {
    return (int) (entry >>> 32);
  }

  static int count(long entry) {
    return (int) entry;
  }

  @Override
  void fill(int[] used) {
    reserve(repeats.length, cellSums.length);
    int[] classCounts = new int[columns.numClasses];
    numRows = 0;
    for (int row = 0; row < repeats.length; row++) {
      classCounts[columns.rowClass[row]] += repeats[row];
      rows[numRows] = row;
      numRows += oneIfAny(repeats[row]);
    }
    double[] classWeights = Arrays.stream(classCounts).asDoubleStream().toArray();
    node = Node.of(Sampling.range(columns.numClasses), classWeights, 0);

    addRows(used, used.length);
    numLive = 0;
    for (int column : used) {
      int end = start(numLive);
      for (int cell = columns.firstCell[column]; cell < columns.firstCell[column + 1]; cell++) {
        entries[end] = (long) cell << 32 | cellSums[cell];
        end += oneIfAny(cellSums[cell]);
        cellSums[cell] = 0;
      }
      keepIfVaried(column, end);
    }
  }

  @Override
  int cellAt(int index) {
    return cell(entries[index]);
  }

  @Override
  void offerSplits() {
    scan.startNode(node);
    for (int slot = 0; slot < numLive; slot++) {
      if (columns.numLabels[live[slot]] > 0) {
        scan.offerLabels(live[slot], entries, start(slot), ends[slot]);
      } else {
        scan.offerCuts(live[slot], entries, start(slot), ends[slot]);
      }
    }
  }

  @Override
  Sample divide(Split split) {
    Node parent = node;
    makeChildren(split);
    boolean leftIsSmaller = parent.left.total < parent.right.total;
    if (spare == null) {
      spare = new CountedSample(this);
    }
    spare.node = leftIsSmaller ? parent.left : parent.right;
    node = leftIsSmaller ? parent.right : parent.left;
    if (node.classes.length > 1 || spare.node.classes.length > 1) {
      spare.reserve(Math.min(numRows, (int) spare.node.total), start(numLive));
      moveRows(split, leftIsSmaller ? 1 : 0);
      spare.addRows(live, numLive);
      moveCells();
    }
    return spare;
  }

  private void makeChildren(Split split) {
    int slot = 0;
    while (live[slot] != split.column) {
      slot++;
    }
    for (int i = start(slot); i < ends[slot] && cellAt(i) < split.to; i++) {
      classSums[columns.cellClass[cellAt(i)]] += cellAt(i) < split.from ? 0 : count(entries[i]);
    }
    node.left = Node.of(node.classes, classSums, 0);
    for (int i = 0; i < node.classes.length; i++) {
      classSums[node.classes[i]] = node.weights[i] - classSums[node.classes[i]];
    }
    node.right = Node.of(node.classes, classSums, 0);
    for (int label : node.classes) {
      classSums[label] = 0;
    }
    node.leftShare = node.left.total / node.total;
    node.rightShare = node.right.total / node.total;
  }

  /** Moves the left side's rows to the spare if {@code leftMoves} is 1, or the right's if 0. */
  private void moveRows(Split split, int leftMoves) {
    int[] cells = columns.columnCells[split.column];
    int[] movedRows = spare.rows;
    int first = split.from;
    int last = split.to - 1;
    int moved = 0;
    for (int i = 0; i < numRows; i++) {
      int row = rows[i];
      int cell = cells[row];
      int goesRight = ((cell - first) | (last - cell)) >>> 31;
      movedRows[moved] = row;
      rows[i - moved] = row;
      moved += goesRight ^ leftMoves;
    }
    spare.numRows = moved;
    numRows -= moved;
  }

  /** Counts the rows into {@link #cellSums}, for the first {@code slots} of these columns. */
  private void addRows(int[] used, int slots) {
    for (int i = 0; i < numRows; i++) {
      int row = rows[i];
      int times = repeats[row];
      for (int slot = 0; slot < slots; slot++) {
        cellSums[columns.cell(row, used[slot])] += times;
      }
    }
  }

  /** Moves the counts in {@link #cellSums} from this sample's cells to the spare's. */
  private void moveCells() {
    long[] movedEntries = spare.entries;
    int slots = numLive;
    numLive = 0;
    spare.numLive = 0;
    int i = 0;
    for (int slot = 0; slot < slots; slot++) {
      int column = live[slot];
      int kept = start(numLive);
      int moved = spare.start(spare.numLive);
      for (int end = ends[slot]; i < end; i++) {
        long entry = entries[i];
        int leaving = cellSums[cell(entry)];
        cellSums[cell(entry)] = 0;
        movedEntries[moved] = entry - count(entry) + leaving;
        moved += oneIfAny(leaving);
        entries[kept] = entry - leaving;
        kept += oneIfAny(count(entry) - leaving);
      }
      keepIfVaried(column, kept);
      spare.keepIfVaried(column, moved);
    }
  }

  /** Makes room, and one place more for an item that is written but not kept. */
  private void reserve(int rowCount, int entryCount) {
    if (rows.length <= rowCount) {
      rows = new int[rowCount + 1];
    }
    if (entries.length <= entryCount) {
      entries = new long[entryCount + 1];
    }
  }

  private static int oneIfAny(int count) {
    return -count >>> 31;
  }
}
