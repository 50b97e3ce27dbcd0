package wekaens;

import java.util.Arrays;
import weka.core.Instance;

/**
 * Three families' shares of a vote, chosen for the least squared error out of bag: for a nominal
 * class, that is Brier loss.
 *
 * <p>The error of shares w is w'Gw, where G holds the products of the families' residuals.
 */
public final class FamilyWeights {
  /**
   * Shares are whole twentieths, at least one each. Finer ones gain nothing, and would depend on
   * the last bits of the members' probabilities, which the fast grower does not keep.
   */
  private static final int PARTS = 20;

  /** Enough to settle two free numbers. */
  private static final int MOST_ROWS = 2000;

  private final int[] families;
  private final int[] sizes = new int[3];
  private final double[][] products = new double[3][3];

  /** Takes each member's family: 0, 1 or 2. */
  public FamilyWeights(int[] families) {
    this.families = families.clone();
    Arrays.stream(families).forEach(family -> sizes[family]++);
  }

  /** Returns n such that every nth of so many training rows is enough. */
  public static int step(int numRows) {
    return (numRows - 1) / MOST_ROWS + 1;
  }

  /**
   * Adds a training row, with each member's prediction, or null where the member has seen the row.
   * It counts if it has a class, and two predictions from every family.
   */
  public void add(Instance labelled, double[][] predicted) {
    if (labelled.classIsMissing()) {
      return;
    }
    double[] truth = new double[labelled.numClasses()];
    boolean nominal = labelled.classAttribute().isNominal();
    truth[nominal ? (int) labelled.classValue() : 0] = nominal ? 1 : labelled.classValue();

    int[] voters = new int[3];
    double[][] sums = new double[3][truth.length];
    double[] squares = new double[3];
    for (int member = 0; member < predicted.length; member++) {
      if (predicted[member] != null) {
        int family = families[member];
        voters[family]++;
        for (int label = 0; label < truth.length; label++) {
          double residual = predicted[member][label] - truth[label];
          sums[family][label] += residual;
          squares[family] += residual * residual;
        }
      }
    }
    if (Math.min(voters[0], Math.min(voters[1], voters[2])) < 2) {
      return;
    }
    for (int a = 0; a < 3; a++) {
      for (int b = 0; b < 3; b++) {
        products[a][b] += labelled.weight() * dot(sums[a], sums[b]) / (voters[a] * voters[b]);
      }
      // Only some members vote here. Their mean is noisier than the whole family's, by this much.
      double variance = (squares[a] - dot(sums[a], sums[a]) / voters[a]) / (voters[a] - 1);
      products[a][a] -= labelled.weight() * variance * (1.0 / voters[a] - 1.0 / sizes[a]);
    }
  }

  /** Returns each family's share. Where the rows do not tell, they are 0.2, 0.4 and 0.4. */
  public double[] shares() {
    double[] best = shares(PARTS / 5, 2 * PARTS / 5);
    for (int first = 1; first < PARTS; first++) {
      for (int second = 1; first + second < PARTS; second++) {
        if (error(shares(first, second)) < error(best) - 1e-9 * Math.abs(error(best))) {
          best = shares(first, second);
        }
      }
    }
    return best;
  }

  /** Returns each member's weight: an equal part of its family's share. */
  public double[] ofMembers() {
    double[] shares = shares();
    return Arrays.stream(families).mapToDouble(family -> shares[family] / sizes[family]).toArray();
  }

  private double error(double[] shares) {
    double error = 0;
    for (int family = 0; family < shares.length; family++) {
      error += shares[family] * dot(products[family], shares);
    }
    return error;
  }

  private static double[] shares(double first, double second) {
    return new double[] {first / PARTS, second / PARTS, (PARTS - first - second) / PARTS};
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
