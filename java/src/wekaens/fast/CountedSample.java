package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;

import wekaens.Sampling;

/**
 * A sample of rows that all weigh 1 and lack no value, so that every sum is a count.
 *
 * <p>Only the rows on a split's smaller side are added up; the other side's cells are what remains.
 * The inner loops use masks in place of branches, which the processor could not predict.
 */
final class CountedSample extends Sample {
  private static final long CELL_BITS = -1L << 32;

  private final EntropyTable table;

  // Shared by all the samples of a tree. The sums are all 0 between uses.
  private final int[] cellSums;
  private final int[] classSums;
  private final int[] classTotals;

  private int[] rows = new int[0];
  private int numRows;

  /** The cells that have weight, in order: the cell in the upper half, its weight in the lower. */
  private long[] entries = new long[0];

  private CountedSample spare;

  CountedSample(Columns columns, Referee referee, int[] repeats, EntropyTable table) {
    super(columns, referee, repeats);
    this.table = table;
    cellSums = new int[columns.cellValue.length];
    classSums = new int[columns.numClasses];
    classTotals = new int[columns.numClasses];
  }

  private CountedSample(CountedSample larger) {
    super(larger.columns, larger.referee, larger.repeats);
    table = larger.table;
    cellSums = larger.cellSums;
    classSums = larger.classSums;
    classTotals = larger.classTotals;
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
    node = takeSums(classSums, Sampling.range(columns.numClasses));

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
    int total = (int) node.total;
    for (int i = 0; i < node.classes.length; i++) {
      classTotals[node.classes[i]] = (int) node.weights[i];
    }
    // An entropy has a term for each class and side. Each is rounded, here and in J48.
    double noise = (3 * node.classes.length + 8) * (table.unit + Referee.ROUNDING * table.bits[total]);
    contest.startNode(total, noise);
    int least = Math.max(1, (int) Math.ceil(contest.leastSide(total) - TOLERANCE));
    for (int slot = 0; slot < numLive; slot++) {
      if (columns.numLabels[live[slot]] > 0) {
        offerLabels(contest, slot, total);
      } else {
        offerCuts(contest, slot, total, least, (long) (noise / table.unit));
      }
    }
  }

  private void offerCuts(Contest contest, int slot, int total, int least, long noise) {
    long[] terms = table.fixed;
    int[] cellClass = columns.cellClass;
    int[] firstApart = columns.firstApart;
    long tolerance = (long) (TOLERANCE * total / table.unit);
    int most = total - least;

    long classChange = terms[total];
    long toBeat = tolerance;
    int best = 0;
    int bestLeft = 0;
    int left = 0;
    int cuts = 0;
    int last = ends[slot] - 1;
    for (int i = start(slot); i < last; i++) {
      int cell = cell(entries[i]);
      int weight = (int) entries[i];
      int label = cellClass[cell];
      int classLeft = classSums[label];
      int classRight = classTotals[label] - classLeft;
      classSums[label] = classLeft + weight;
      classChange +=
          terms[classLeft + weight] - terms[classLeft] + terms[classRight - weight] - terms[classRight];
      left += weight;

      int isCut = ~((left - least) | (most - left) | (cell(entries[i + 1]) - firstApart[cell])) >> 31;
      cuts -= isCut;
      long drop = (classChange - terms[left] - terms[total - left]) & isCut;
      long shortfall = toBeat - drop;
      if (shortfall + noise >= 0 == shortfall - noise <= 0) {
        referee.inDoubt = true;
      }
      long wins = shortfall >> 63;
      toBeat += (tolerance - shortfall) & wins;
      best += (i - best) & (int) wins;
      bestLeft += (left - bestLeft) & (int) wins;
    }
    for (int label : node.classes) {
      classSums[label] = 0;
    }
    if (bestLeft > 0) {
      double gain = (toBeat - tolerance) * table.unit / total;
      contest.offerCut(
          live[slot], cell(entries[best]), cell(entries[best + 1]), gain, spread(bestLeft, total), cuts);
    }
  }

  private void offerLabels(Contest contest, int slot, int total) {
    double[] terms = table.bits;
    Split best = contest.enter(live[slot]);
    int end = ends[slot];
    for (int i = start(slot); i < end; ) {
      int first = cell(entries[i]);
      int nextLabel = columns.firstApart[first];
      int left = 0;
      double classChange = 0;
      do {
        int weight = (int) entries[i];
        int classTotal = classTotals[columns.cellClass[cell(entries[i])]];
        classChange += terms[weight] + terms[classTotal - weight] - terms[classTotal];
        left += weight;
      } while (++i < end && cell(entries[i]) < nextLabel);
      double spread = spread(left, total);
      contest.offerLabel(best, first, contest.gain(spread + classChange, total), spread);
    }
  }

  private double spread(int left, int total) {
    return table.bits[total] - table.bits[left] - table.bits[total - left];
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
      classSums[columns.cellClass[cell]] += cell < split.from ? 0 : (int) entries[i];
    }
    for (int label : node.classes) {
      classTotals[label] -= classSums[label];
    }
    node.left = takeSums(classSums, node.classes);
    node.right = takeSums(classTotals, node.classes);
    node.leftShare = node.left.total / node.total;
    node.rightShare = node.right.total / node.total;
  }

  /** Returns a node with these classes' sums, and clears them. */
  private static Node takeSums(int[] sums, int[] candidates) {
    int count = 0;
    for (int label : candidates) {
      count += isPositive(sums[label]);
    }
    int[] classes = new int[count];
    double[] weights = new double[count];
    for (int i = 0, found = 0; found < count; i++) {
      int label = candidates[i];
      classes[found] = label;
      weights[found] = sums[label];
      found += isPositive(sums[label]);
      sums[label] = 0;
    }
    return new Node(classes, weights, 0);
  }

  private void moveRows(Split split, int leftMoves) {
    int[] cells = columns.byColumn[split.column];
    int[] movedRows = spare.rows;
    int from = split.from;
    int last = split.to - 1;
    int moved = 0;
    for (int i = 0; i < numRows; i++) {
      int row = rows[i];
      int goesRight = ((cells[row] - from) | (last - cells[row])) >>> 31;
      movedRows[moved] = row;
      rows[i - moved] = row;
      moved += goesRight ^ leftMoves;
    }
    spare.numRows = moved;
    numRows -= moved;
  }

  /** Adds the weight of each row to its cells in the first {@code count} of these columns. */
  private void addRows(int[] used, int count) {
    int[] cells = columns.byRow;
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
        movedEntries[moved] = entry & CELL_BITS | weight;
        moved += isPositive(weight);
        entries[kept] = entry - weight;
        kept += isPositive((int) entry - weight);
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

  private static int cell(long entry) {
    return (int) (entry >>> 32);
  }

  /** Returns 1 for a count above 0, and 0 for 0. */
  private static int isPositive(int count) {
    return -count >>> 31;
  }
}
