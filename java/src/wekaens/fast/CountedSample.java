package wekaens.fast;

import java.util.Arrays;
import wekaens.Sampling;

/**
 * A sample of rows that all weigh 1 and lack no value, so that every sum is a count.
 *
 * <p>Only the rows on a split's smaller side are added up; the other side's cells are what remains.
 * The inner loops use masks in place of branches, which the processor could not predict.
 */
final class CountedSample extends Sample {
  // Shared by all the samples of a tree. The sums are all 0 between uses.
  private final int[] cellSums;
  private final int[] classSums;
  private final CountedScan scan;

  private int[] rows = new int[0];
  private int numRows;

  /** The cells that have rows, in order: the cell in the upper half, its count in the lower. */
  private long[] entries = new long[0];

  private CountedSample spare;

  CountedSample(Columns columns, Referee referee, int[] repeats, EntropyTable table) {
    super(columns, referee, repeats);
    cellSums = new int[columns.cellValue.length];
    classSums = new int[columns.numClasses];
    scan = new CountedScan(columns, referee, table);
  }

  private CountedSample(CountedSample larger) {
    super(larger.columns, larger.referee, larger.repeats);
    cellSums = larger.cellSums;
    classSums = larger.classSums;
    scan = larger.scan;
  }

  @Override
  void fill(int[] used, boolean[] cellsSeen) {
    reserve(repeats.length, cellSums.length);
    int count = 0;
    for (int row = 0; row < repeats.length; row++) {
      classSums[columns.rowClass[row]] += repeats[row];
      rows[count] = row;
      count += isPositive(repeats[row]);
    }
    numRows = count;
    node = nodeOfClassSums(Sampling.range(columns.numClasses));
    Arrays.fill(classSums, 0);

    addRows(used, used.length);
    numLive = 0;
    for (int column : used) {
      int end = start(numLive);
      for (int cell = columns.firstCell[column]; cell < columns.firstCell[column + 1]; cell++) {
        int weight = cellSums[cell];
        cellSums[cell] = 0;
        cellsSeen[cell] = weight > 0;
        entries[end] = (long) cell << 32 | weight;
        end += isPositive(weight);
      }
      keepIfVaried(column, end);
    }
  }

  @Override
  void offerSplits(Contest contest) {
    scan.startNode(node, contest);
    for (int slot = 0; slot < numLive; slot++) {
      if (columns.numLabels[live[slot]] > 0) {
        scan.offerLabels(contest, live[slot], entries, start(slot), ends[slot]);
      } else {
        scan.offerCuts(contest, live[slot], entries, start(slot), ends[slot]);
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
      spare.reserve(Math.min(numRows, (int) spare.node.total), ends[numLive - 1]);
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
    for (int i = start(slot); i < ends[slot] && cell(entries[i]) < split.to; i++) {
      int cell = cell(entries[i]);
      classSums[columns.cellClass[cell]] += cell < split.from ? 0 : count(entries[i]);
    }
    node.left = nodeOfClassSums(node.classes);
    for (int i = 0; i < node.classes.length; i++) {
      classSums[node.classes[i]] = (int) node.weights[i] - classSums[node.classes[i]];
    }
    node.right = nodeOfClassSums(node.classes);
    for (int label : node.classes) {
      classSums[label] = 0;
    }
    node.leftShare = node.left.total / node.total;
    node.rightShare = node.right.total / node.total;
  }

  private Node nodeOfClassSums(int[] candidates) {
    int count = 0;
    for (int label : candidates) {
      count += isPositive(classSums[label]);
    }
    int[] classes = new int[count];
    double[] weights = new double[count];
    for (int i = 0, found = 0; found < count; i++) {
      int label = candidates[i];
      classes[found] = label;
      weights[found] = classSums[label];
      found += isPositive(classSums[label]);
    }
    return new Node(classes, weights, 0);
  }

  private void moveRows(Split split, int leftMoves) {
    int[] movedRows = spare.rows;
    int from = split.from;
    int last = split.to - 1;
    int moved = 0;
    for (int i = 0; i < numRows; i++) {
      int row = rows[i];
      int cell = columns.cell(row, split.column);
      int goesRight = ((cell - from) | (last - cell)) >>> 31;
      movedRows[moved] = row;
      rows[i - moved] = row;
      moved += goesRight ^ leftMoves;
    }
    spare.numRows = moved;
    numRows -= moved;
  }

  /** Adds the weight of each row to its cells in the first {@code count} of these columns. */
  private void addRows(int[] used, int count) {
    int[] cells = columns.rowCells;
    for (int i = 0; i < numRows; i++) {
      int weight = repeats[rows[i]];
      int offset = rows[i] * columns.width;
      for (int slot = 0; slot < count; slot++) {
        cellSums[cells[offset + used[slot]]] += weight;
      }
    }
  }

  /** Moves the weight in {@link #cellSums} from this sample's cells to the spare's. */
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
        int weight = cellSums[cell(entry)];
        cellSums[cell(entry)] = 0;
        movedEntries[moved] = entry - count(entry) + weight;
        moved += isPositive(weight);
        entries[kept] = entry - weight;
        kept += isPositive(count(entry) - weight);
      }
      keepIfVaried(column, kept);
      spare.keepIfVaried(column, moved);
    }
  }

  private void keepIfVaried(int column, int end) {
    if (cell(entries[end - 1]) >= columns.firstApart[cell(entries[start(numLive)])]) {
      keep(column, end);
    }
  }

  /** Makes room, and one place more: the loops write each item before they decide to keep it. */
  private void reserve(int rowCount, int entryCount) {
    if (rows.length <= rowCount) {
      rows = new int[rowCount + rowCount / 4 + 1];
    }
    if (entries.length <= entryCount) {
      entries = new long[entryCount + entryCount / 4 + 1];
    }
  }

  static int cell(long entry) {
    return (int) (entry >>> 32);
  }

  static int count(long entry) {
    return (int) entry;
  }

  /** Returns 1 for a count above 0, and 0 for 0. */
  private static int isPositive(int count) {
    return -count >>> 31;
  }
}
