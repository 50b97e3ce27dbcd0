package wekaens;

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
}
