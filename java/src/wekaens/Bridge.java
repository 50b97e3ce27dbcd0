package wekaens;

import java.util.Arrays;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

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

  /** Adds sparse rows to the data from a matrix in compressed sparse row (CSR) form. */
  public static void addSparseRows(
      Instances data, int[] starts, int[] columns, double[] values, double[] weights) {
    for (int row = 0; row < weights.length; row++) {
      double[] cells = Arrays.copyOfRange(values, starts[row], starts[row + 1]);
      int[] indices = Arrays.copyOfRange(columns, starts[row], starts[row + 1]);
      data.add(new SparseInstance(weights[row], cells, indices, data.numAttributes()));
    }
  }

  /** Returns {values, rows, columns} of the values that the rows store. */
  public static Object[] entries(Instances data) {
    double[] values = new double[data.stream().mapToInt(Instance::numValues).sum()];
    int[] rows = new int[values.length];
    int[] columns = new int[values.length];
    for (int row = 0, entry = 0; row < data.numInstances(); row++) {
      for (int i = 0; i < data.get(row).numValues(); i++, entry++) {
        values[entry] = data.get(row).valueSparse(i);
        rows[entry] = row;
        columns[entry] = data.get(row).index(i);
      }
    }
    return new Object[] {values, rows, columns};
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
}
