package wekaens;

import java.util.Random;
import weka.core.DenseInstance;
import weka.core.Instances;

/** Bulk calls for Python, which would otherwise cross into Java once for every row. */
public final class Bridge {
  private Bridge() {}

  /** Adds rows to the data from a flat (rows, attributes) array in Weka's internal coding. */
  public static void addRows(Instances data, double[] values, double[] weights) {
    int width = data.numAttributes();
    for (int row = 0; row < weights.length; row++) {
      double[] cells = new double[width];
      System.arraycopy(values, row * width, cells, 0, width);
      data.add(new DenseInstance(weights[row], cells));
    }
  }

  /** Returns the data as a flat (rows, attributes) array in Weka's internal coding. */
  public static double[] values(Instances data) {
    int width = data.numAttributes();
    double[] values = new double[Math.multiplyExact(data.numInstances(), width)];
    for (int row = 0; row < data.numInstances(); row++) {
      System.arraycopy(data.instance(row).toDoubleArray(), 0, values, row * width, width);
    }
    return values;
  }

  /** Returns each row's weight. */
  public static double[] weights(Instances data) {
    return data.stream().mapToDouble(row -> row.weight()).toArray();
  }

  /** Trains on bags of positions in {@code train}, and asks the members about {@code rows}. */
  public static Beliefs consult(Trainer trainer, Bag[] bags, int[] train, int[] rows)
      throws Exception {
    Bag[] located = new Bag[bags.length];
    for (int member = 0; member < bags.length; member++) {
      located[member] = bags[member].within(train);
    }
    return trainer.consult(located, rows);
  }

  /**
   * Returns the folds of Weka's Experimenter and Explorer as {fold, {training rows, test rows}}.
   *
   * <p>Weka shuffles each training part with the generator that made the folds.
   */
  public static int[][][] wekaFolds(Instances data, int folds, int seed) {
    Instances numbered = numbered(data, Sampling.range(data.numInstances()));
    Random random = new Random(seed);
    numbered.randomize(random);
    if (numbered.classAttribute().isNominal()) {
      numbered.stratify(folds);
    }
    int[][][] splits = new int[folds][][];
    for (int fold = 0; fold < folds; fold++) {
      int[] train = numbers(numbered.trainCV(folds, fold, random));
      splits[fold] = new int[][] {train, numbers(numbered.testCV(folds, fold))};
    }
    return splits;
  }

  /** Returns the rows in the order that Weka's stratify leaves them in. */
  public static int[] stratify(Instances data, int[] rows, int folds) {
    Instances numbered = numbered(data, rows);
    numbered.stratify(folds);
    return numbers(numbered);
  }

  /** Copies the rows with their index as their weight, which Weka's shuffles carry along. */
  private static Instances numbered(Instances data, int[] rows) {
    Instances numbered = new Instances(data, rows.length);
    for (int row : rows) {
      numbered.add(data.instance(row));
      numbered.lastInstance().setWeight(row);
    }
    return numbered;
  }

  private static int[] numbers(Instances numbered) {
    return numbered.stream().mapToInt(row -> (int) row.weight()).toArray();
  }
}
