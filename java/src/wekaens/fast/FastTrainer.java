package wekaens.fast;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import weka.classifiers.Classifier;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.ThesisJ48;
import weka.core.Instance;
import weka.core.Instances;
import wekaens.Bag;
import wekaens.MemberPredictions;
import wekaens.Rotation;
import wekaens.Sampling;
import wekaens.Trainer;

/**
 * Grows J48's trees on bags of one dataset, and turns to J48 itself wherever rounding could matter.
 *
 * <p>Public only for FastJ48 and FastC45.
 */
public final class FastTrainer extends Trainer {
  private final Trainer stock;
  private final Function<Tree, Classifier> asMember;
  private final Settings settings;
  private final Columns columns;
  private final Instances header;
  private final long[] terms;

  /**
   * Prepares the data, which nobody may change afterwards.
   *
   * @param learner the ThesisJ48 or StockJ48 whose trees to grow
   * @param asMember makes a classifier of a tree
   */
  public FastTrainer(Classifier learner, Instances data, Function<Tree, Classifier> asMember)
      throws Exception {
    super(learner, data);
    stock = Trainer.of(learner, data);
    this.asMember = asMember;
    settings = new Settings(learner);
    columns = new Columns(data);
    header = new Instances(data, 0);
    terms = Entropy.tabulate(2 * data.numInstances() + 1); // Bags are seldom larger.
  }

  /** Returns a fast member, or the J48 that had to stand in for it. */
  @Override
  public Classifier train(Bag bag, Rotation rotation) throws Exception {
    Tree tree = grow(bag, rotation);
    return tree == null ? stock.train(bag, rotation) : asMember.apply(tree);
  }

  /**
   * Returns the tree of all the rows, for use by itself, or null if J48 must grow it.
   *
   * <p>No vote of ours looks after such a tree's ties, so it needs J48's very bits. Missing values
   * and fractional weights make sums whose bits only J48 can tell.
   *
   * @param boosted whether fractional weights are those of boosting, which needs only the class
   */
  public static Tree growAlone(Classifier learner, Instances data, boolean boosted)
      throws Exception {
    boolean wholeWeights = data.stream().mapToDouble(Instance::weight).allMatch(Columns::isWhole);
    if (wholeWeights ? data.stream().anyMatch(Instance::hasMissingValue) : !boosted) {
      return null;
    }
    Bag all = new Bag(Sampling.range(data.numInstances()));
    return new FastTrainer(learner, new Instances(data), null).grow(all, null);
  }

  @Override
  public MemberPredictions fitPredict(Bag[] bags, int[] rows) throws Exception {
    MemberPredictions predictions = new MemberPredictions(data, bags.length, rows);
    Grower grower = new Grower(columns, settings, terms);
    double[][] testRows = Arrays.stream(rows).mapToObj(columns::values).toArray(double[][]::new);
    BitSet[] inexactRows = new BitSet[bags.length];
    for (int member = 0; member < bags.length; member++) {
      stopIfInterrupted();
      inexactRows[member] = new BitSet();
      Rotation rotation = bags[member].rotation(data);
      Node root = root(grower, bags[member], rotation);
      double[][] seen = rotation == null ? testRows : coordinates(rotation, rows);
      if (root == null || !record(predictions, member, root, seen, inexactRows[member])) {
        predictions.record(member, stock.train(bags[member]));
        inexactRows[member] = new BitSet();
      }
    }
    settleCloseVotes(predictions, bags, rows.length, inexactRows);
    predictions.approximate = !Arrays.stream(inexactRows).allMatch(BitSet::isEmpty);
    return predictions;
  }

  @Override
  public void audit(Bag bag) throws Exception {
    Rotation rotation = bag.rotation(data);
    Node root = root(new Grower(columns, settings, terms), bag, rotation);
    if (root != null) {
      Audit.compare(header(rotation), root, stock.train(bag, rotation));
    }
  }

  private Instances header(Rotation rotation) {
    return rotation == null ? header : rotation.header();
  }

  /** The prepared columns serve every bag but one with weights, noise or axes of its own. */
  private Node root(Grower grower, Bag bag, Rotation rotation) throws InterruptedException {
    if (rotation == null && !bag.altersRows()) {
      return grower.grow(bag);
    }
    Instances sample = bag.sample(data);
    Columns own =
        rotation == null ? new Columns(sample) : new Columns(sample, rotation.coordinates(sample));
    return new Grower(own, settings, terms).grow(bag.ofSample());
  }

  private double[][] coordinates(Rotation rotation, int[] rows) {
    return Arrays.stream(rows)
        .mapToObj(row -> rotation.coordinates(data.get(row).toDoubleArray()))
        .toArray(double[][]::new);
  }

  /** Returns the bag's tree, or null if only J48 can tell how it grows or prints. */
  private Tree grow(Bag bag, Rotation rotation) throws InterruptedException {
    Node root = root(new Grower(columns, settings, terms), bag, rotation);
    if (root == null || !DisplayedTree.printsAlike(root, 0)) {
      return null;
    }
    Trainer twins = stock; // The tree should not keep the columns alive.
    Callable<Classifier> twin = () -> twins.train(bag, rotation);
    return new Tree(header(rotation), root, settings.laplace, twin);
  }

  /** Records a member's predictions, and returns whether its classes are surely J48's. */
  private boolean record(
      MemberPredictions predictions, int member, Node root, double[][] rows, BitSet inexactRows) {
    long start = System.nanoTime();
    int numClasses = columns.numClasses;
    boolean certain = true;
    for (int i = 0; i < rows.length; i++) {
      double[] values = rows[i];
      int index = member * rows.length + i;
      Node node = root.descend(values);
      if (node.classes.length == 1 && !settings.laplace) { // Most rows end in a pure leaf.
        predictions.values[index * numClasses + node.classes[0]] = 1;
        predictions.labels[index] = node.classes[0];
        continue;
      }
      double[] distribution = new double[numClasses];
      boolean exact = node.predict(values, 1, false, distribution);
      predictions.labels[index] = ThesisJ48.prediction(distribution);
      certain &= exact || !CloseVotes.choiceIsClose(distribution);
      if (settings.laplace) {
        Arrays.fill(distribution, 0);
        exact = node.predict(values, 1, true, distribution);
      }
      inexactRows.set(i, !exact);
      System.arraycopy(distribution, 0, predictions.values, index * numClasses, numClasses);
    }
    predictions.nanoseconds += System.nanoTime() - start;
    predictions.measure(member, measures(root));
    return certain;
  }

  /** Returns the learner's own measures of this tree, without putting it into J48's classes. */
  private Map<String, Double> measures(Node root) {
    Map<String, Double> measures = new LinkedHashMap<>();
    double leaves = count(root, 0);
    measures.put("measureTreeSize", (double) count(root, 1));
    measures.put("measureNumLeaves", leaves);
    if (learner instanceof J48) {
      measures.put("measureNumRules", leaves);
    }
    return measures;
  }

  /** Returns the number of leaves, plus {@code perTest} for each other node. */
  private static int count(Node node, int perTest) {
    if (node.isLeaf()) {
      return 1;
    }
    int count = perTest;
    for (Node child : node.children) {
      count += count(child, perTest);
    }
    return count;
  }

  /** Replaces members by J48's until no vote depends on bits that may not be its own. */
  private void settleCloseVotes(
      MemberPredictions predictions, Bag[] bags, int numRows, BitSet[] inexactRows)
      throws Exception {
    BitSet rows = new BitSet();
    Arrays.stream(inexactRows).forEach(rows::or);
    CloseVotes votes = new CloseVotes(predictions.values, numRows, columns.numClasses, inexactRows);
    int row = rows.nextSetBit(0);
    while (row >= 0) {
      int member = votes.memberInDoubt(row);
      if (member >= 0) {
        stopIfInterrupted();
        predictions.record(member, stock.train(bags[member]));
        inexactRows[member].clear();
      }
      // New bits can unsettle a tied vote on an earlier row.
      row = rows.nextSetBit(member >= 0 ? 0 : row + 1);
    }
  }
}
