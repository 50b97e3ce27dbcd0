package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;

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

  /** A bound on the slope of x log2 x, from J48's tolerance up to any likely weight. */
  private static final double STEEPEST = 32;

  private final EntropyTable table;

  // Shared by all the samples of a tree.
  private final double[] cellSums;
  private final double[] classSums;
  private final double[] classKnown;
  private final double[] classTerms;

  private int[] rows = new int[0];
  private double[] rowWeights = new double[0];
  private int numRows;

  /** The cells that the rows have, in order. Those of missing values are left out. */
  private int[] cells = new int[0];

  private double[] cellWeights = new double[0];

  /** How far a sum of weights here may lie from J48's. */
  private double noise;

  /** The same for what J48 has added up at this node, and for the fraction of a row, relatively. */
  private double sumNoise;

  private double drift;
  private int size;

  /** The weight of the rows that have a value for the node's split. */
  private double knownWeight;

  private WeightedSample spare;

  WeightedSample(Columns columns, Referee referee, int[] repeats, EntropyTable table) {
    super(columns, referee, repeats);
    this.table = table;
    cellSums = new double[columns.cellValue.length];
    Arrays.fill(cellSums, UNTOUCHED);
    classSums = new double[columns.numClasses];
    classKnown = new double[columns.numClasses];
    classTerms = new double[columns.numClasses];
  }

  private WeightedSample(WeightedSample larger) {
    super(larger.columns, larger.referee, larger.repeats);
    table = larger.table;
    cellSums = larger.cellSums;
    classSums = larger.classSums;
    classKnown = larger.classKnown;
    classTerms = larger.classTerms;
  }

  @Override
  void fill(int[] used, boolean[] cellsSeen) {
    reserve(repeats.length, cellSums.length);
    numRows = 0;
    for (int row = 0; row < repeats.length; row++) {
      if (repeats[row] > 0) {
        rows[numRows] = row;
        rowWeights[numRows++] = Math.abs(repeats[row] * columns.rowWeight[row]);
        referee.inDoubt |= columns.rowWeight[row] < 0;
      }
    }
    drift = 0;
    makeNode(Sampling.range(columns.numClasses));

    numLive = 0;
    for (int column : used) {
      int end = start(numLive);
      for (int cell = columns.firstCell[column]; cell < columns.firstMissing[column]; cell++) {
        cellsSeen[cell] = false;
        cells[end++] = cell;
      }
      keep(column, end);
    }
    addRows(this);
    for (int i = 0; i < start(numLive); i++) {
      cellsSeen[cells[i]] = true;
    }
  }

  @Override
  void offerSplits(Contest contest) {
    double entropyNoise =
        STEEPEST * (noise + Referee.ROUNDING * (node.classes.length + 4) * node.total);
    contest.startNode(node.total, entropyNoise);
    for (int slot = 0; slot < numLive; slot++) {
      double known = 0;
      for (int i = start(slot); i < ends[slot]; i++) {
        classKnown[columns.cellClass[cells[i]]] += cellWeights[i];
        known += cellWeights[i];
      }
      for (int label : node.classes) {
        classTerms[label] = term(classKnown[label]);
      }
      if (columns.numLabels[live[slot]] > 0) {
        offerLabels(contest, slot, known);
      } else {
        offerCuts(contest, slot, known, entropyNoise / node.total);
      }
      for (int label : node.classes) {
        classKnown[label] = 0;
        classSums[label] = 0;
        classTerms[label] = 0;
      }
    }
  }

  private void offerCuts(Contest contest, int slot, double known, double gainNoise) {
    double least = contest.leastSide(known);
    if (numRowsKnownIsBelow(live[slot], 2 * least)) {
      return;
    }
    double classChange = term(known);
    double left = 0;
    double bestGain = 0;
    double bestLeft = 0;
    int best = -1;
    int cuts = 0;
    for (int i = start(slot); i < ends[slot] - 1; i++) {
      int label = columns.cellClass[cells[i]];
      classSums[label] += cellWeights[i];
      double terms = term(classSums[label]) + term(classKnown[label] - classSums[label]);
      classChange += terms - classTerms[label];
      classTerms[label] = terms;
      left += cellWeights[i];
      if (cells[i + 1] >= columns.firstApart[cells[i]]
          && !referee.beats(least, Math.min(left, known - left), noise)) {
        cuts++;
        double drop = classChange - term(left) - term(known - left);
        if (referee.beats(drop / node.total, bestGain, 2 * gainNoise)
            && contest.gain(drop, known) > 0) {
          bestGain = drop / node.total;
          bestLeft = left;
          best = i;
        }
      }
    }
    if (best >= 0) {
      double spread = unknownSpread(known) - term(bestLeft) - term(known - bestLeft);
      double drop = bestGain * node.total - term(cuts) / cuts;
      contest.offerCut(live[slot], cells[best], cells[best + 1], drop, spread);
    }
  }

  private boolean numRowsKnownIsBelow(int column, double needed) {
    int count = 0;
    for (int i = 0; i < numRows && count < needed; i++) {
      count += columns.cell(rows[i], column) < columns.firstMissing[column] ? repeats[rows[i]] : 0;
    }
    return referee.beats(needed, count, noise);
  }

  private void offerLabels(Contest contest, int slot, double known) {
    Split best = contest.enter(live[slot]);
    double knownTerm = term(known);
    double unknownSpread = unknownSpread(known);
    int nextDeclared = 0;
    for (int i = start(slot); i < ends[slot]; ) {
      int first = cells[i];
      double left = 0;
      double classChange = 0;
      for (; i < ends[slot] && cells[i] < columns.firstApart[first]; i++) {
        int label = columns.cellClass[cells[i]];
        classChange +=
            term(cellWeights[i]) + term(classKnown[label] - cellWeights[i]) - classTerms[label];
        left += cellWeights[i];
      }
      if (columns.cellValue[first] > nextDeclared) {
        contest.offerAbsentLabel(best);
      }
      nextDeclared = (int) columns.cellValue[first] + 1;
      double sides = term(left) + term(known - left);
      double gain = contest.gain(knownTerm - sides + classChange, known);
      contest.offerLabel(best, first, gain, unknownSpread - sides);
    }
    if (nextDeclared < columns.numLabels[live[slot]]) {
      contest.offerAbsentLabel(best);
    }
  }

  /** Returns a split's spread before the terms of its two sides are taken off. */
  private double unknownSpread(double known) {
    return term(node.total) - term(node.total - known);
  }

  /** Returns x log2 x, which J48 takes as 0 below its tolerance. */
  private double term(double x) {
    int whole = (int) x;
    if (whole == x && whole < table.bits.length) {
      return table.bits[whole];
    }
    return referee.positive(x - TOLERANCE, noise) ? x * Math.log(x) * EntropyTable.BITS_PER_NAT : 0;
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
      if (cell >= split.from && cell < split.to) {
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
    double shareNoise = parent.sumNoise / parent.knownWeight + share * parent.size * Referee.ROUNDING;
    boolean takesMissing = referee.beats(share, 0, shareNoise + share * parent.drift);
    boolean tookMissing = false;
    int count = 0;
    for (int i = 0; i < parent.numRows; i++) {
      int cell = columns.cell(parent.rows[i], split.column);
      boolean missing = cell >= columns.firstMissing[split.column];
      if (missing ? takesMissing : left == (cell >= split.from && cell < split.to)) {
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

  private void makeNode(int[] candidates) {
    double total = 0;
    double fractions = 0;
    int roundings = 0;
    size = 0;
    for (int i = 0; i < numRows; i++) {
      int row = rows[i];
      classSums[columns.rowClass[row]] += rowWeights[i];
      total += rowWeights[i];
      size += repeats[row];
      if (!columns.wholeWeights || rowWeights[i] != repeats[row] * columns.rowWeight[row]) {
        fractions += rowWeights[i];
        roundings += repeats[row];
      }
    }
    // Adding a whole number rounds only as the sum passes a power of 2: all told, about twice.
    sumNoise = roundings == 0 ? 0 : Referee.ROUNDING * (roundings / 2 + 4) * total;
    noise = sumNoise + drift * fractions;
    int[] classes = new int[candidates.length];
    double[] weights = new double[candidates.length];
    int count = 0;
    for (int label : candidates) {
      if (classSums[label] > 0) {
        classes[count] = label;
        weights[count++] = classSums[label];
      }
      classSums[label] = 0;
    }
    node = new Node(Arrays.copyOf(classes, count), Arrays.copyOf(weights, count), noise);
  }

  /** Adds up this sample's rows in the parent's cells, and keeps the columns that vary. */
  private void addRows(WeightedSample parent) {
    int slots = parent.numLive;
    for (int i = 0; i < numRows; i++) {
      int offset = rows[i] * columns.width;
      for (int slot = 0; slot < slots; slot++) {
        cellSums[columns.rowCells[offset + parent.live[slot]]] += rowWeights[i];
      }
    }
    numLive = 0;
    int i = 0;
    for (int slot = 0; slot < slots; slot++) {
      int first = start(numLive);
      int end = first;
      for (; i < parent.ends[slot]; i++) {
        int cell = parent.cells[i];
        cells[end] = cell;
        cellWeights[end] = cellSums[cell];
        end += Double.compare(cellSums[cell], UNTOUCHED) == 0 ? 0 : 1;
        cellSums[cell] = UNTOUCHED;
      }
      if (end > first && cells[end - 1] >= columns.firstApart[cells[first]]) {
        keep(parent.live[slot], end);
      }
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
