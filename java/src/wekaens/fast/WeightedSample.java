package wekaens.fast;

import java.util.Arrays;
import wekaens.Sampling;

/**
 * A sample of any rows: with weights of their own, or in fractions because a value was missing.
 *
 * <p>Both sides of a split are added up from their rows, since subtraction would leave crumbs.
 */
final class WeightedSample extends Sample {
  /** Adding any weight, even 0, turns this into another number. Weightless rows still make cuts. */
  private static final double UNTOUCHED = -0.0;

  // Shared by all the samples of a tree.
  private final Comparisons compare;
  private final WeightedScan scan;
  private final double[] cellSums;
  private final double[] classSums;

  private int[] rows = new int[0];
  private double[] rowWeights = new double[0];
  private int numRows;

  /** The cells that the rows have, in order. Those of missing values are left out. */
  int[] cells = new int[0];

  double[] cellWeights = new double[0];

  /** The number of rows with their repeats, which J48 adds one by one. */
  private int size;

  /** How much the order of addition can move a sum of these rows' weights. */
  private double sumNoise;

  /** How far the fraction of a row may lie from J48's, relative to its size. */
  private double drift;

  /** The weight of the rows that have a value for the node's split. */
  private double knownWeight;

  private WeightedSample spare;

  WeightedSample(Columns columns, int[] repeats, Comparisons compare, WeightedScan scan) {
    super(columns, repeats);
    this.compare = compare;
    this.scan = scan;
    cellSums = new double[columns.cellValue.length];
    Arrays.fill(cellSums, UNTOUCHED);
    classSums = new double[columns.numClasses];
  }

  private WeightedSample(WeightedSample larger) {
    super(larger.columns, larger.repeats);
    compare = larger.compare;
    scan = larger.scan;
    cellSums = larger.cellSums;
    classSums = larger.classSums;
  }

  @Override
  void fill(int[] used) {
    reserve(repeats.length, cellSums.length);
    numRows = 0;
    for (int row = 0; row < repeats.length; row++) {
      if (repeats[row] > 0) {
        rows[numRows] = row;
        rowWeights[numRows++] = wholeWeight(row) + 0.0; // Never -0, which would pass as untouched.
        compare.inDoubt |= columns.rowWeight[row] < 0;
      }
    }
    drift = 0;
    makeNode(Sampling.range(columns.numClasses));

    numLive = 0;
    for (int column : used) {
      int end = start(numLive);
      for (int cell = columns.firstCell[column]; cell < columns.firstMissing[column]; cell++) {
        cells[end++] = cell;
      }
      keep(column, end);
    }
    addRows(this);
  }

  @Override
  int cellAt(int index) {
    return cells[index];
  }

  @Override
  void offerSplits() {
    scan.offerSplits(this);
  }

  /** Counts the rows that have a value in the column, repeats included, until there are enough. */
  int countKnown(int column, double enough) {
    int count = 0;
    for (int i = 0; i < numRows && count < enough; i++) {
      count += columns.cell(rows[i], column) < columns.firstMissing[column] ? repeats[rows[i]] : 0;
    }
    return count;
  }

  @Override
  Sample divide(Split split) {
    Node parent = node;
    boolean leftIsSmaller = setShares(split);
    if (spare == null) {
      spare = new WeightedSample(this);
    }
    spare.reserve(numRows, start(numLive));
    spare.takeSide(this, split, leftIsSmaller);
    takeSide(this, split, !leftIsSmaller);
    parent.left = leftIsSmaller ? spare.node : node;
    parent.right = leftIsSmaller ? node : spare.node;
    return spare;
  }

  /** Sets the node's shares, and tells whether fewer rows go left than right. */
  private boolean setShares(Split split) {
    double left = 0;
    double right = 0;
    int leftLead = 0;
    for (int i = 0; i < numRows; i++) {
      int cell = columns.cell(rows[i], split.column);
      if (split.sendsLeft(cell)) {
        left += rowWeights[i];
        leftLead++;
      } else if (cell < columns.firstMissing[split.column]) {
        right += rowWeights[i];
        leftLead--;
      }
    }
    knownWeight = left + right;
    node.leftShare = left / knownWeight;
    node.rightShare = right / knownWeight;
    return leftLead < 0;
  }

  /** Becomes one side of the parent sample, which may be this one. */
  private void takeSide(WeightedSample parent, Split split, boolean left) {
    double share = left ? parent.node.leftShare : parent.node.rightShare;
    // J48 finds one side by subtraction, and then adds the missing rows' fractions to both.
    double shareNoise =
        parent.sumNoise / parent.knownWeight + share * parent.size * Comparisons.ROUNDING;
    boolean takesMissing = compare.beats(share, 0, shareNoise + share * parent.drift);
    boolean tookMissing = false;
    int count = 0;
    for (int i = 0; i < parent.numRows; i++) {
      int cell = columns.cell(parent.rows[i], split.column);
      boolean missing = cell >= columns.firstMissing[split.column];
      if (missing ? takesMissing : left == split.sendsLeft(cell)) {
        tookMissing |= missing;
        rows[count] = parent.rows[i];
        rowWeights[count++] = missing ? share * parent.rowWeights[i] : parent.rowWeights[i];
      }
    }
    numRows = count;
    drift = parent.drift + (tookMissing ? shareNoise / share : 0);
    makeNode(parent.node.classes);
    if (node.classes.length > 1) {
      addRows(parent);
    }
  }

  private void makeNode(int[] possibleClasses) {
    double total = 0;
    double fractions = 0;
    int roundings = 0;
    size = 0;
    for (int i = 0; i < numRows; i++) {
      int row = rows[i];
      classSums[columns.rowClass[row]] += rowWeights[i];
      total += rowWeights[i];
      size += repeats[row];
      if (!columns.wholeWeights || rowWeights[i] != wholeWeight(row)) {
        fractions += rowWeights[i];
        roundings += repeats[row];
      }
    }
    // Adding whole numbers rounds only where the sum passes a power of 2: a few times in all.
    sumNoise = roundings == 0 ? 0 : Comparisons.ROUNDING * (roundings / 2 + 4) * total;
    node = Node.of(possibleClasses, classSums, sumNoise + drift * fractions);
    for (int label : possibleClasses) {
      classSums[label] = 0;
    }
  }

  private double wholeWeight(int row) {
    return repeats[row] * columns.rowWeight[row];
  }

  /** Adds up this sample's rows in the parent's cells, and keeps the columns that vary. */
  private void addRows(WeightedSample parent) {
    int slots = parent.numLive;
    for (int i = 0; i < numRows; i++) {
      for (int slot = 0; slot < slots; slot++) {
        cellSums[columns.cell(rows[i], parent.live[slot])] += rowWeights[i];
      }
    }
    numLive = 0;
    int i = 0;
    for (int slot = 0; slot < slots; slot++) {
      int end = start(numLive);
      for (; i < parent.ends[slot]; i++) {
        int cell = parent.cells[i];
        cells[end] = cell;
        cellWeights[end] = cellSums[cell];
        end += Double.compare(cellSums[cell], UNTOUCHED) == 0 ? 0 : 1;
        cellSums[cell] = UNTOUCHED;
      }
      keepIfVaried(parent.live[slot], end);
    }
  }

  private void reserve(int rowCount, int cellCount) {
    if (rows.length < rowCount) {
      rows = new int[rowCount];
      rowWeights = new double[rowCount];
    }
    if (cells.length < cellCount) {
      cells = new int[cellCount];
      cellWeights = new double[cellCount];
    }
  }
}
