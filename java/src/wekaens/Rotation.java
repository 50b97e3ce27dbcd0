package wekaens;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * One member's axes in a Rotation Forest (Rodriguez, Kuncheva and Alonso 2006). Immutable.
 *
 * <p>All arithmetic is strict and in a fixed order, so that every JVM gives the same bits.
 */
@SuppressWarnings("strictfp") // Needless only from Java 17 on.
public final strictfp class Rotation implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final int GROUP_SIZE = 3;
  private static final double SAMPLE_SIZE = 0.75;

  /** Without a limit, an identifier would make as many columns as there are rows. */
  private static final int MOST_LABELS = 32;

  /** Shuffled, so that each run of GROUP_SIZE is a group. */
  private final Column[] columns;

  /** For each new attribute, its coefficients on the columns of its group. */
  private final double[][] axes;

  private final Instances header;

  /** For each group, the rows whose principal components it has. */
  public final transient int[][] samples;

  /** Draws the groups and finds their axes. Every row has a class, and some have weight. */
  public Rotation(Instances data, long seed) {
    Random random = new Random(seed);
    double[][] table = table(data);
    double[] weights = data.stream().mapToDouble(Instance::weight).toArray();
    int[] rows = IntStream.range(0, weights.length).filter(row -> weights[row] > 0).toArray();
    List<Column> all = columnsOf(data, table, weights);
    int[] order = Sampling.permute(Sampling.range(all.size()), random);
    columns = Arrays.stream(order).mapToObj(all::get).toArray(Column[]::new);
    axes = new double[columns.length][];
    samples = new int[(columns.length + GROUP_SIZE - 1) / GROUP_SIZE][];
    for (int group = 0; group < samples.length; group++) {
      int[] some =
          data.classAttribute().isNominal()
              ? ofSomeClasses(table[data.classIndex()], data.numClasses(), rows, random)
              : rows;
      samples[group] = Sampling.bootstrap(some, (int) Math.ceil(SAMPLE_SIZE * some.length), random);
      double[][] found =
          eigenvectors(covariance(table, weights, samples[group], group * GROUP_SIZE));
      System.arraycopy(found, 0, axes, group * GROUP_SIZE, found.length);
    }
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int axis = 1; axis <= axes.length; axis++) {
      attributes.add(new Attribute("axis" + axis));
    }
    attributes.add(data.classAttribute().copy("class"));
    header = new Instances("rotated", attributes, 0);
    header.setClassIndex(axes.length);
  }

  /** Returns a row's place on each axis, from its values in Weka's internal coding. */
  public double[] coordinates(double[] row) {
    double[] coordinates = new double[axes.length];
    for (int column = 0; column < columns.length; column++) {
      double value = columns[column].scaled(row[columns[column].attribute]);
      int first = column - column % GROUP_SIZE;
      for (int axis = first; axis < first + axes[first].length; axis++) {
        coordinates[axis] += axes[axis][column - first] * value;
      }
    }
    return coordinates;
  }

  /** Returns the same for all rows at once, as [axis][row]. */
  public double[][] coordinates(Instances data) {
    double[][] table = table(data);
    double[][] coordinates = new double[axes.length][data.size()];
    double[] values = new double[data.size()];
    for (int column = 0; column < columns.length; column++) {
      for (int row = 0; row < values.length; row++) {
        values[row] = columns[column].scaled(table[columns[column].attribute][row]);
      }
      int first = column - column % GROUP_SIZE;
      for (int axis = first; axis < first + axes[first].length; axis++) {
        addMultiple(coordinates[axis], axes[axis][column - first], values);
      }
    }
    return coordinates;
  }

  /** Returns the new attributes, and the class. */
  public Instances header() {
    return header;
  }

  /** Returns the row on the new axes, with its class and weight. */
  public Instance apply(Instance row) {
    double[] values = Arrays.copyOf(coordinates(row.toDoubleArray()), axes.length + 1);
    values[axes.length] = row.classValue();
    Instance rotated = new DenseInstance(row.weight(), values);
    rotated.setDataset(header);
    return rotated;
  }

  /** Returns all the rows on the new axes. */
  public Instances apply(Instances data) {
    Instances rotated = new Instances(header, data.size());
    data.forEach(row -> rotated.add(apply(row)));
    return rotated;
  }

  /** Returns the columns' names, group after group. */
  public String[] columnNames() {
    return Arrays.stream(columns).map(column -> column.name).toArray(String[]::new);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("Axes, of attributes scaled to [0, 1]\n");
    for (int axis = 0; axis < axes.length; axis++) {
      text.append('\n').append(header.attribute(axis).name()).append(" =");
      for (int i = 0; i < axes[axis].length; i++) {
        text.append(axes[axis][i] < 0 ? " - " : i > 0 ? " + " : " ");
        text.append(Utils.doubleToString(Math.abs(axes[axis][i]), 3));
        text.append(' ').append(columns[axis - axis % GROUP_SIZE + i].name);
      }
    }
    return text.toString();
  }

  /** Returns the values as [attribute][row]. */
  private static double[][] table(Instances data) {
    double[][] table = new double[data.numAttributes()][];
    Arrays.setAll(table, data::attributeToDoubleArray);
    return table;
  }

  private static void addMultiple(double[] sums, double factor, double[] values) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += factor * values[i];
    }
  }

  /** Returns the columns that vary, or all if none does. */
  private static List<Column> columnsOf(Instances data, double[][] table, double[] weights) {
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < data.numAttributes(); index++) {
      Attribute attribute = data.attribute(index);
      if (!attribute.isNumeric() && !attribute.isNominal()) {
        throw new IllegalArgumentException(
            "rotation needs numbers or labels, and " + attribute.name() + " has neither.");
      }
      if (index != data.classIndex()) {
        for (int label : indicated(attribute, table[index], weights)) {
          columns.add(new Column(attribute, label, table[index], weights));
        }
      }
    }
    if (columns.stream().anyMatch(column -> column.range > 0)) {
      columns.removeIf(column -> column.range == 0);
    }
    return columns;
  }

  /** Returns the labels that get a column: the first of two, or the commonest; -1 for a number. */
  private static int[] indicated(Attribute attribute, double[] values, double[] weights) {
    if (attribute.numValues() <= 2) {
      return new int[] {attribute.isNominal() ? 0 : -1};
    }
    double[] counts = new double[attribute.numValues()];
    for (int row = 0; row < values.length; row++) {
      counts[(int) values[row]] += Double.isNaN(values[row]) ? 0 : weights[row];
    }
    return IntStream.range(0, counts.length)
        .boxed()
        .sorted(Comparator.comparingDouble(label -> -counts[label]))
        .limit(MOST_LABELS)
        .mapToInt(label -> label)
        .toArray();
  }

  /** Returns the rows of a random subset of the classes that occur, which is never empty. */
  private static int[] ofSomeClasses(double[] classes, int numClasses, int[] rows, Random random) {
    int[] some = new int[rows.length];
    int count = 0;
    while (count == 0 && rows.length > 0) {
      int[] chosen = new int[numClasses];
      Arrays.setAll(chosen, label -> random.nextBoolean() ? 1 : 0);
      for (int row : rows) {
        some[count] = row;
        count += chosen[(int) classes[row]];
      }
    }
    return Arrays.copyOf(some, count);
  }

  /** Returns the weighted covariance, over these rows, of the group that starts at a column. */
  private double[][] covariance(double[][] table, double[] weights, int[] rows, int first) {
    int size = Math.min(GROUP_SIZE, columns.length - first);
    double[] shares = new double[rows.length];
    Arrays.setAll(shares, i -> weights[rows[i]]);
    Utils.normalize(shares);
    double[][] centred = new double[size][rows.length];
    double[][] covariance = new double[size][size];
    for (int a = 0; a < size; a++) {
      Column column = columns[first + a];
      double mean = 0;
      for (int i = 0; i < rows.length; i++) {
        centred[a][i] = column.scaled(table[column.attribute][rows[i]]);
        mean += shares[i] * centred[a][i];
      }
      for (int i = 0; i < rows.length; i++) {
        centred[a][i] -= mean;
      }
      for (int b = 0; b <= a; b++) {
        double sum = 0;
        for (int i = 0; i < rows.length; i++) {
          sum += shares[i] * centred[a][i] * centred[b][i];
        }
        covariance[a][b] = sum;
        covariance[b][a] = sum;
      }
    }
    return covariance;
  }

  /** Jacobi's method. The largest eigenvalue's comes first, and each starts with a plus. */
  private static double[][] eigenvectors(double[][] matrix) {
    int size = matrix.length;
    double[][] vectors = new double[size][size];
    double negligible = 1e-24; // Rounding errors must not turn axes along which nothing varies.
    for (int i = 0; i < size; i++) {
      vectors[i][i] = 1;
      negligible += 1e-14 * matrix[i][i];
    }
    for (int sweep = 0; sweep < 20; sweep++) { // Five or so are enough.
      for (int p = 0; p < size; p++) {
        for (int q = p + 1; q < size; q++) {
          if (Math.abs(matrix[p][q]) > negligible) {
            double angle = StrictMath.atan2(2 * matrix[p][q], matrix[p][p] - matrix[q][q]) / 2;
            turn(vectors, p, q, angle);
            turn(matrix, p, q, angle);
            transpose(matrix);
            turn(matrix, p, q, angle);
          }
        }
      }
    }
    for (double[] vector : vectors) {
      double lead = Arrays.stream(vector).filter(x -> Math.abs(x) > 1e-6).findFirst().orElse(1);
      Arrays.setAll(vector, i -> Math.signum(lead) * vector[i]);
    }
    return IntStream.range(0, size)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -matrix[i][i]))
        .map(i -> vectors[i])
        .toArray(double[][]::new);
  }

  private static void turn(double[][] rows, int p, int q, double angle) {
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    for (int i = 0; i < rows.length; i++) {
      double before = rows[p][i];
      rows[p][i] = cos * before + sin * rows[q][i];
      rows[q][i] = cos * rows[q][i] - sin * before;
    }
  }

  private static void transpose(double[][] matrix) {
    for (int a = 0; a < matrix.length; a++) {
      for (int b = 0; b < a; b++) {
        double before = matrix[a][b];
        matrix[a][b] = matrix[b][a];
        matrix[b][a] = before;
      }
    }
  }

  /** A numeric attribute or one label's indicator, scaled to [0, 1]. Missing is the mean. */
  private static final class Column implements Serializable {
    private static final long serialVersionUID = 1L;

    final String name;
    final int attribute;
    final int label;
    final double least;
    final double range;
    final double mean;

    Column(Attribute source, int label, double[] values, double[] weights) {
      name = label < 0 ? source.name() : source.name() + "=" + source.value(label);
      attribute = source.index();
      this.label = label;
      double lowest = Double.POSITIVE_INFINITY;
      double highest = Double.NEGATIVE_INFINITY;
      double total = 0;
      for (int row = 0; row < values.length; row++) {
        if (weights[row] > 0 && Double.isFinite(values[row])) {
          lowest = Math.min(lowest, halved(values[row]));
          highest = Math.max(highest, halved(values[row]));
          total += weights[row];
        }
      }
      least = lowest;
      range = Math.max(0, highest - lowest);
      double sum = 0;
      for (int row = 0; row < values.length; row++) {
        if (weights[row] > 0 && Double.isFinite(values[row])) {
          sum += weights[row] * scaled(values[row]);
        }
      }
      mean = range > 0 ? sum / total : 0;
    }

    double scaled(double value) {
      return range > 0 && Double.isFinite(value) ? (halved(value) - least) / range : mean;
    }

    /** No difference of halves overflows. */
    private double halved(double value) {
      return (label < 0 ? value : value == label ? 1 : 0) / 2;
    }
  }
}
