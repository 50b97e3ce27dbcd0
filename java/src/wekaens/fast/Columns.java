package wekaens.fast;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instances;
import wekaens.Sampling;

/**
 * A dataset coded once for all its trees. Immutable.
 *
 * <p>A <em>column</em> is an attribute other than the class. A <em>cell</em> is a combination of
 * column, value and class that some row has. Cells are numbered in that order, missing values last
 * in their column, so a list of cells in ascending order is sorted on every column at once.
 */
final class Columns {
  /** No cut lies between values that are this close. */
  private static final double LEAST_GAP = 1e-5;

  final int width;
  final int numClasses;

  /** For each row. A row without a class gets the first, but is never counted. */
  final int[] rowClass;

  final double[] rowWeight;

  /** Each row's cells, at row * width + column. */
  private final int[] rowCells;

  /** The same as [column][row]: splitting a large node then reads far less memory. */
  final int[][] columnCells;

  /** For each column: its number of declared labels, or 0 if it is numeric. */
  final int[] numLabels;

  /** Column c has the cells from firstCell[c] up to firstCell[c + 1]. */
  final int[] firstCell;

  /** For each column: the first cell of its missing values, or its end if it has none. */
  final int[] firstMissing;

  /** For each cell: its value, or NaN. */
  final double[] cellValue;

  /**
   * For each cell: a <em>key</em> that sorts as the cell does, and spares a scan any look-up. It
   * holds the cell, how many cells on the first lies that a cut can part from it, and its class.
   */
  final long[] cellKey;

  /** False only for millions of nearly equal values together with hundreds of classes. */
  boolean fitsKeys = true;

  private final int classBits;

  /** Whether every weight is a whole number above 0, so that sums are exact in any order. */
  final boolean wholeWeights;

  /** Whether a row weighs more than 1. */
  final boolean hasHeavyRows;

  private final BitSet unlabelled = new BitSet();

  Columns(Instances data) {
    this(
        data,
        IntStream.range(0, data.numAttributes() - 1)
            .map(column -> attribute(data, column).numValues())
            .toArray(),
        column -> data.attributeToDoubleArray(attribute(data, column).index()));
  }

  /** Takes only the classes and weights from the data, and numbers as [column][row]. */
  Columns(Instances data, double[][] numbers) {
    this(data, new int[numbers.length], column -> numbers[column]);
  }

  private Columns(Instances data, int[] numLabels, IntFunction<double[]> valuesOf) {
    this.numLabels = numLabels;
    width = numLabels.length;
    numClasses = data.numClasses();
    classBits = Integer.SIZE - Integer.numberOfLeadingZeros(numClasses);
    rowClass = data.stream().mapToInt(row -> (int) row.classValue()).toArray();
    rowWeight = data.stream().mapToDouble(row -> row.weight()).toArray();
    wholeWeights = Arrays.stream(rowWeight).allMatch(Columns::isWhole);
    hasHeavyRows = Arrays.stream(rowWeight).anyMatch(w -> w > 1);
    for (int row = 0; row < rowClass.length; row++) {
      unlabelled.set(row, data.instance(row).classIsMissing());
    }

    rowCells = new int[Math.multiplyExact(rowClass.length, width)];
    columnCells = new int[width][rowClass.length];
    firstCell = new int[width + 1];
    firstMissing = new int[width];
    double[][] values = new double[width][];
    int size = rowClass.length;
    int[] byClass =
        Sorting.byValue(Arrays.stream(rowClass).asDoubleStream().toArray(), Sampling.range(size));
    for (int column = 0; column < width; column++) {
      values[column] = numberCells(valuesOf.apply(column), column, byClass);
      firstCell[column + 1] = firstCell[column] + values[column].length;
    }

    cellValue = new double[firstCell[width]];
    cellKey = new long[cellValue.length];
    for (int column = 0; column < width; column++) {
      describeCells(column, values[column]);
    }
  }

  static boolean isWhole(double weight) {
    return weight > 0 && weight == (int) weight;
  }

  static Attribute attribute(Instances header, int column) {
    return header.attribute(column < header.classIndex() ? column : column + 1);
  }

  static int cellOf(long key) {
    return (int) (key >> Integer.SIZE);
  }

  /** Returns a number that the keys of earlier cells lie below, and no others. */
  static long leastKey(int cell) {
    return (long) cell << Integer.SIZE;
  }

  int classOf(long key) {
    return (int) key & ((1 << classBits) - 1);
  }

  /** Returns the first cell far enough above this one for a cut to lie between the two. */
  int firstApart(long key) {
    return cellOf(key) + ((int) key >> classBits);
  }

  /** Returns those of the rows that have a class. */
  int[] labelled(int[] rows) {
    return unlabelled.isEmpty()
        ? rows
        : Arrays.stream(rows).filter(row -> !unlabelled.get(row)).toArray();
  }

  int cell(int row, int column) {
    return rowCells[row * width + column];
  }

  double value(int row, int column) {
    return cellValue[cell(row, column)];
  }

  /** Returns the row's value in each column. */
  double[] values(int row) {
    double[] values = new double[width];
    Arrays.setAll(values, column -> value(row, column));
    return values;
  }

  /** Gives each row its cell in this column, and returns the values of the column's cells. */
  private double[] numberCells(double[] values, int column, int[] byClass) {
    double[] cellValues = new double[values.length];
    int count = 0;
    int previous = -1;
    for (int row : Sorting.byValue(values, byClass)) {
      if (previous < 0
          || Double.compare(values[row], values[previous]) != 0
          || rowClass[row] != rowClass[previous]) {
        cellValues[count++] = values[row];
      }
      columnCells[column][row] = firstCell[column] + count - 1;
      previous = row;
    }
    return Arrays.copyOf(cellValues, count);
  }

  private void describeCells(int column, double[] values) {
    int first = firstCell[column];
    System.arraycopy(values, 0, cellValue, first, values.length);
    for (int row = 0; row < rowClass.length; row++) {
      rowCells[row * width + column] = columnCells[column][row];
      cellKey[columnCells[column][row]] = rowClass[row];
    }
    int known = values.length;
    while (known > 0 && Double.isNaN(values[known - 1])) {
      known--;
    }
    firstMissing[column] = first + known;
    int apart = 0;
    for (int i = 0; i < values.length; i++) {
      while (apart < known && !(values[i] + LEAST_GAP < values[apart])) {
        apart++;
      }
      long gap = Math.max(0, apart - i) * (1L << classBits);
      fitsKeys &= gap <= Integer.MAX_VALUE;
      cellKey[first + i] |= leastKey(first + i) | gap;
    }
  }
}
