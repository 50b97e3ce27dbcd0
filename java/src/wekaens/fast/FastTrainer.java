package wekaens.fast;

import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import weka.classifiers.Classifier;
import weka.classifiers.trees.ThesisJ48;
import weka.core.Instances;
import wekaens.Bag;
import wekaens.Beliefs;
import wekaens.Trainer;

/**
 * Trains FastJ48 on bags of one dataset, and turns to ThesisJ48 wherever rounding could matter.
 *
 * <p>The superclass is ThesisJ48's trainer. Public only for FastJ48.
 */
public final class FastTrainer extends Trainer {
  private final BiFunction<Tree, Callable<Classifier>, Classifier> asMember;
  private final Columns columns;
  private final Instances header;
  private EntropyTable table = new EntropyTable(1);

  /** Prepares the data, which nobody may change afterwards. */
  public FastTrainer(Instances data, BiFunction<Tree, Callable<Classifier>, Classifier> asMember) {
    super(new ThesisJ48(), data);
    this.asMember = asMember;
    columns = new Columns(data);
    header = new Instances(data, 0);
  }

  /** Returns a FastJ48, or the ThesisJ48 that had to stand in for it. */
  @Override
  public Classifier train(Bag bag) throws Exception {
    Tree tree = grow(bag);
    return tree == null ? super.train(bag) : asMember.apply(tree, () -> super.train(bag));
  }

  /** Returns the bag's tree, or null if only ThesisJ48 can tell how it grows or prints. */
  public Tree grow(Bag bag) throws InterruptedException {
    Node root = grower(bag).grow(bag);
    boolean certain = root != null && (columns.countable || DisplayedTree.printsAlike(root, 0));
    return certain ? new Tree(header, root) : null;
  }

  @Override
  public Beliefs consult(Bag[] bags, int[] rows) throws Exception {
    Beliefs beliefs = new Beliefs(data, bags.length, rows);
    Grower grower = grower(bags);
    BitSet[] inexactRows = new BitSet[bags.length];
    for (int member = 0; member < bags.length; member++) {
      stopIfInterrupted();
      inexactRows[member] = new BitSet();
      Node root = grower.grow(bags[member]);
      if (root == null) {
        beliefs.record(member, super.train(bags[member]));
      } else {
        record(beliefs, member, root, rows, inexactRows[member]);
      }
    }
    settleCloseVotes(beliefs, bags, rows.length, inexactRows);
    return beliefs;
  }

  @Override
  public void audit(Bag bag) throws Exception {
    Node root = grower(bag).grow(bag);
    if (root != null) {
      Audit.compare(header, root, super.train(bag));
    }
  }

  private void record(Beliefs beliefs, int member, Node root, int[] rows, BitSet inexactRows) {
    int numClasses = columns.numClasses;
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      int cell = member * rows.length + i;
      Node node = root.descend(column -> columns.value(row, column));
      if (node.classes.length == 1) { // Most rows end in a pure leaf.
        beliefs.values[cell * numClasses + node.classes[0]] = 1;
        beliefs.labels[cell] = node.classes[0];
      } else {
        double[] distribution = new double[numClasses];
        inexactRows.set(i, !node.predict(column -> columns.value(row, column), 1, distribution));
        System.arraycopy(distribution, 0, beliefs.values, cell * numClasses, numClasses);
        beliefs.labels[cell] = ThesisJ48.prediction(distribution);
      }
    }
  }

  /** Replaces members by ThesisJ48's until no vote depends on bits that may not be its own. */
  private void settleCloseVotes(Beliefs beliefs, Bag[] bags, int numRows, BitSet[] inexactRows)
      throws Exception {
    BitSet rows = new BitSet();
    Arrays.stream(inexactRows).forEach(rows::or);
    CloseVotes votes = new CloseVotes(beliefs.values, numRows, columns.numClasses, inexactRows);
    int row = rows.nextSetBit(0);
    while (row >= 0) {
      int member = votes.memberInDoubt(row);
      if (member >= 0) {
        stopIfInterrupted();
        beliefs.record(member, super.train(bags[member]));
        inexactRows[member].clear();
      }
      // New bits can unsettle a level vote on an earlier row.
      row = rows.nextSetBit(member >= 0 ? 0 : row + 1);
    }
  }

  private Grower grower(Bag... bags) {
    int largest = Arrays.stream(bags).mapToInt(bag -> bag.rows().length).max().orElse(0);
    return new Grower(columns, table(largest));
  }

  private synchronized EntropyTable table(int largest) {
    if (table.largest() < largest) {
      table = new EntropyTable(largest + largest / 8);
    }
    return table;
  }
}
