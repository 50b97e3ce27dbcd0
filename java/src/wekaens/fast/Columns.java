package wekaens.fast;

import java.util.Arrays;
import java.util.BitSet;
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
    width = data.numAttributes() - 1;
    numClasses = data.numClasses();
    classBits = Integer.SIZE - Integer.numberOfLeadingZeros(numClasses);
    rowClass = data.stream().mapToInt(row -> (int) row.classValue()).toArray();
    rowWeight = data.stream().mapToDouble(row -> row.weight()).toArray();
    wholeWeights = Arrays.stream(rowWeight).allMatch(w -> w > 0 && w == (int) w);
    hasHeavyRows = Arrays.stream(rowWeight).anyMatch(w -> w > 1);
    for (int row = 0; row < rowClass.length; row++) {
      unlabelled.set(row, data.instance(row).classIsMissing());
    }

    rowCells = new int[Math.multiplyExact(rowClass.length, width)];
    columnCells = new int[width][rowClass.length];
    numLabels = new int[width];
    firstCell = new int[width + 1];
    firstMissing = new int[width];
    double[][] values = new double[width][];
    int[] byClass = sortedBy(rowClass, numClasses, Sampling.range(rowClass.length));
    for (int column = 0; column < width; column++) {
      numLabels[column] = attribute(data, column).numValues();
      values[column] = numberCells(data, column, byClass);
      firstCell[column + 1] = firstCell[column] + values[column].length;
    }

    cellValue = new double[firstCell[width]];
    cellKey = new long[cellValue.length];
    for (int column = 0; column < width; column++) {
      describeCells(column, values[column]);
    }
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
  private double[] numberCells(Instances data, int column, int[] byClass) {
    double[] values = data.attributeToDoubleArray(attribute(data, column).index());
    double[] cellValues = new double[values.length];
    int count = 0;
    int previous = -1;
    for (int row : sortedBy(values, byClass)) {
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

  /** Sorts the rows by their values, NaN last, a byte at a time. Equal values keep their order. */
  private static int[] sortedBy(double[] values, int[] rows) {
    long[] keys = new long[values.length];
    long varying = 0;
    for (int row = 0; row < keys.length; row++) {
      long bits = Double.doubleToLongBits(values[row]);
      keys[row] = bits < 0 ? ~bits : bits | Long.MIN_VALUE; // Unsigned, these sort as the values.
      varying |= keys[row] ^ keys[0];
    }
    int[] sorted = rows;
    int[] digits = new int[keys.length];
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      if ((varying >>> shift & 0xFF) != 0) {
        for (int row = 0; row < keys.length; row++) {
          digits[row] = (int) (keys[row] >>> shift & 0xFF);
        }
        sorted = sortedBy(digits, 0x100, sorted);
      }
    }
    return sorted;
  }

  /** Sorts the rows by their keys, all below {@code limit}. Equal keys keep their order. */
  private static int[] sortedBy(int[] keys, int limit, int[] rows) {
    int[] next = new int[limit + 1];
    for (int key : keys) {
      next[key + 1]++;
    }
    for (int key = 0; key < limit; key++) {
      next[key + 1] += next[key];
    }
    int[] sorted = new int[rows.length];
    for (int row : rows) {
      sorted[next[keys[row]]++] = row;
    }
    return sorted;
  }
}
