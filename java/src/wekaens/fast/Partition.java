package wekaens.fast;

import static wekaens.TolerantSplit.TOLERANCE;
import static wekaens.fast.Comparisons.ROUNDING;

import java.util.Arrays;
import wekaens.Sampling;

/** Sends a bag's rows down the tests of a tree, and makes the nodes that they reach. */
final class Partition {
  private final Columns columns;
  private final Comparisons compare;

  /** For each row of the data: how often it is in the bag. */
  final int[] repeats;

  /** The most noise of any node of the tree so far, relative to its weight. */
  double worstNoise;

  private final double[] classSums;

  // Room for the rows of any node, on their way to its children.
  private final Rows left;
  private final Rows right;
  private final Rows missing;

  Partition(Columns columns, Comparisons compare) {
    this.columns = columns;
    this.compare = compare;
    repeats = new int[columns.rowClass.length];
    left = new Rows(repeats.length + 1);
    right = new Rows(repeats.length + 1);
    missing = new Rows(repeats.length);
    classSums = new double[columns.numClasses];
  }

  /** Starts a tree, and returns the rows at its root. They all have a class. */
  Rows root(int[] bag) {
    Arrays.fill(classSums, 0);
    Arrays.fill(repeats, 0);
    for (int row : bag) {
      repeats[row]++;
    }
    int count = 0;
    for (int row = 0; row < repeats.length; row++) {
      left.indices[count] = row;
      count += -repeats[row] >>> 31;
    }
    Rows root = new Rows(count);
    for (int i = 0; i < count; i++) {
      int row = left.indices[i];
      root.add(row, repeats[row] * columns.rowWeight[row]);
    }
    boolean whole = columns.wholeWeights;
    root.numWhole = whole ? count : 0;
    compare.doubtIf(!whole && !Arrays.stream(root.weights).allMatch(w -> w >= 0 && w < 1e100));
    worstNoise = 0;
    makeNode(root, Sampling.range(columns.numClasses));
    compare.doubtIf(whole && root.node.total >= 0x1p53);
    return root;
  }

  /** Divides the rows by their node's test, gives it its children, and returns the rows of each. */
  Rows[] divide(Rows rows) {
    missing.size = 0;
    Rows[] parts = rows.node.test == Test.EACH_LABEL ? divideByLabel(rows) : divideInTwo(rows);
    for (Rows part : parts) {
      part.drift = rows.drift;
    }
    rows.missing = missing.size > 0 ? missing.copy(0) : null;
    rows.node.children = new Node[parts.length];
    if (rows.areWhole() && rows.missing == null) {
      countChildren(rows.node, parts);
    } else {
      weighChildren(rows, parts);
    }
    return parts;
  }

  private Rows[] divideInTwo(Rows rows) {
    left.size = 0;
    right.size = 0;
    divideInTwo(rows, 0, rows.numWhole);
    left.numWhole = left.size;
    right.numWhole = right.size;
    divideInTwo(rows, rows.numWhole, rows.size);
    Rows larger = !rows.disposable ? null : left.size > right.size ? left : right;
    return new Rows[] {
      left == larger ? left.copyOver(rows) : left.copy(missing.size),
      right == larger ? right.copyOver(rows) : right.copy(missing.size)
    };
  }

  /** Writes each row to both sides, and advances one: the processor could not predict which. */
  private void divideInTwo(Rows rows, int start, int end) {
    Node node = rows.node;
    int[] cells = columns.columnCells[node.column];
    int firstMissing = columns.firstMissing[node.column];
    int first = node.from;
    int last = node.to - 1;
    int lefts = left.size;
    int rights = right.size;
    for (int i = start; i < end; i++) {
      int row = rows.indices[i];
      double weight = rows.weights[i];
      int cell = cells[row];
      if (cell >= firstMissing) {
        missing.add(row, weight);
        continue;
      }
      int goesRight = ((cell - first) | (last - cell)) >>> 31;
      left.indices[lefts] = row;
      left.weights[lefts] = weight;
      right.indices[rights] = row;
      right.weights[rights] = weight;
      lefts += 1 - goesRight;
      rights += goesRight;
    }
    left.size = lefts;
    right.size = rights;
  }

  private Rows[] divideByLabel(Rows rows) {
    int column = rows.node.column;
    int[] labels = left.indices;
    int[] counts = new int[columns.numLabels[column] + 1]; // The last is for no value.
    for (int i = 0; i < rows.size; i++) {
      double value = columns.cellValue[columns.columnCells[column][rows.indices[i]]];
      labels[i] = Double.isNaN(value) ? counts.length - 1 : (int) value;
      counts[labels[i]]++;
    }
    Rows[] parts = new Rows[counts.length - 1];
    for (int label = 0; label < parts.length; label++) {
      parts[label] = new Rows(counts[label] == 0 ? 0 : counts[label] + counts[parts.length]);
    }
    for (int i = 0; i < rows.size; i++) {
      Rows part = labels[i] < parts.length ? parts[labels[i]] : missing;
      part.add(rows.indices[i], rows.weights[i]);
      part.numWhole += i < rows.numWhole ? 1 : 0;
    }
    return parts;
  }

  /** Where sums are exact, the largest child has what the others leave. */
  private void countChildren(Node node, Rows[] parts) {
    Node[] children = node.children;
    int largest = 0;
    for (int branch = 1; branch < children.length; branch++) {
      largest = parts[branch].size > parts[largest].size ? branch : largest;
    }
    for (int branch = 0; branch < children.length; branch++) {
      if (branch != largest) {
        children[branch] = makeNode(parts[branch], node.classes);
      }
    }
    node.addTo(classSums, 1);
    for (int branch = 0; branch < children.length; branch++) {
      if (branch != largest) {
        children[branch].addTo(classSums, -1);
      }
    }
    children[largest] = Node.of(node.classes, classSums);
    parts[largest].node = children[largest];
    for (Node child : children) {
      child.share = child.total / node.total;
    }
  }

  /** Gives each branch its share of the rows without a value, and adds it up. */
  private void weighChildren(Rows rows, Rows[] parts) {
    Node node = rows.node;
    double[] known = new double[node.children.length];
    double allKnown = 0;
    for (int branch = 0; branch < known.length; branch++) {
      for (int i = 0; i < parts[branch].size; i++) {
        known[branch] += parts[branch].weights[i];
      }
      allKnown += known[branch];
    }
    compare.doubtIf(!(allKnown > 2 * TOLERANCE)); // J48 would share equally.
    int roundings = rows.roundings + countRepeats(missing, 0);
    for (int branch = 0; branch < known.length; branch++) {
      Rows part = parts[branch];
      double share = known[branch] / allKnown;
      double drift = ROUNDING * (roundings + 8);
      if (node.test == Test.LABEL && branch == 1) { // J48 finds this side by subtraction.
        drift += rows.sumNoise() / known[branch];
      }
      boolean isDue = missing.size > 0 && share > 0;
      boolean takes = isDue && compare.beats(share, 0, share * (drift + rows.drift));
      if (takes) {
        part.drift += drift;
        for (int i = 0; i < missing.size; i++) {
          part.add(missing.indices[i], share * missing.weights[i]);
        }
      }
      Node child = makeNode(part, node.classes);
      child.share = share;
      node.children[branch] = child;
      if (isDue && !takes) {
        child.addTo(classSums, 1);
        addUp(missing, share);
        child.asCounted = Node.of(node.classes, classSums);
        child.asCounted.noise = (drift + rows.drift) * child.asCounted.total;
      }
      // It must be certain which leaves J48 takes to be empty.
      compare.beats(child.total, 0, child.noise);
      compare.beats(child.asCounted.total, 0, child.asCounted.noise);
    }
  }

  private Node makeNode(Rows rows, int[] possibleClasses) {
    addUp(rows, 1);
    Node node = Node.of(possibleClasses, classSums);
    rows.node = node;
    if (!rows.areWhole()) {
      double fractions = 0;
      for (int i = rows.numWhole; i < rows.size; i++) {
        fractions += rows.weights[i];
      }
      rows.roundings = countRepeats(rows, rows.numWhole);
      node.noise = rows.sumNoise() + rows.drift * fractions;
      worstNoise = node.noise > worstNoise * node.total ? node.noise / node.total : worstNoise;
    }
    return node;
  }

  private void addUp(Rows rows, double factor) {
    for (int i = 0; i < rows.size; i++) {
      classSums[columns.rowClass[rows.indices[i]]] += factor * rows.weights[i];
    }
  }

  private int countRepeats(Rows rows, int from) {
    int count = 0;
    for (int i = from; i < rows.size; i++) {
      count += repeats[rows.indices[i]];
    }
    return count;
  }
}
