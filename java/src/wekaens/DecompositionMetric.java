package wekaens;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.evaluation.AbstractEvaluationMetric;
import weka.classifiers.evaluation.StandardEvaluationMetric;
import weka.core.Instance;
import weka.core.Utils;

/**
 * The decomposition of 0-1 loss (Goebel 2004, chapter 5), in percent, as a plug-in metric.
 *
 * <p>Every term is a function of the classifier's own distribution p, its prediction h and the
 * truth y: a row has Lbar = 1 - p[y] and D = 1 - p[h]. So no member is needed.
 */
public final class DecompositionMetric extends AbstractEvaluationMetric
    implements StandardEvaluationMetric {
  private static final long serialVersionUID = 1L;

  /** The metric's name among those that an evaluation displays. */
  public static final String NAME = "Decomposition";

  /** The words are those of "wekaens evaluate". */
  private enum Term {
    L("Ensemble's loss"),
    Lbar("Members' mean loss"),
    D("Diversity"),
    DT("Diversity where it is right"),
    DF("Diversity where it is wrong"),
    DP("Right votes where it is wrong");

    final String words;

    Term(String words) {
      this.words = words;
    }
  }

  private final double[] sums = new double[Term.values().length];
  private final double[] weights = new double[sums.length];

  @Override
  public void updateStatsForClassifier(double[] distribution, Instance row) {
    int prediction = Utils.maxIndex(distribution);
    if (row.classIsMissing() || !(distribution[prediction] > 0)) {
      return;
    }
    double onTruth = distribution[(int) row.classValue()];
    double diversity = 1 - distribution[prediction];
    boolean wrong = prediction != row.classValue();
    add(Term.L, wrong ? 1 : 0, row);
    add(Term.Lbar, 1 - onTruth, row);
    add(Term.D, diversity, row);
    add(wrong ? Term.DF : Term.DT, diversity, row);
    if (wrong) {
      add(Term.DP, onTruth, row);
    }
  }

  private void add(Term term, double value, Instance row) {
    sums[term.ordinal()] += row.weight() * value;
    weights[term.ordinal()] += row.weight();
  }

  @Override
  public void updateStatsForPredictor(double prediction, Instance row) {}

  /** Returns the term. A mean over no rows is 0, as in the thesis. */
  @Override
  public double getStatistic(String name) {
    int term = getStatisticNames().indexOf(name);
    if (term < 0) {
      throw new UnknownStatisticException(name + " is none of " + getStatisticNames() + ".");
    }
    return weights[term] > 0 ? 100 * (sums[term] / weights[term]) : 0;
  }

  @Override
  public String toSummaryString() {
    StringBuilder text = new StringBuilder();
    for (Term term : Term.values()) {
      // Rounded twice, as in Python, so that the order of summing decides no last digit.
      BigDecimal value = rounded(rounded(getStatistic(term.name()), 9).doubleValue(), 4);
      String label = term.words + " (" + term + ")";
      text.append(String.format("%-36s%12s %%\n", label, value.toPlainString()));
    }
    return text.toString();
  }

  private static BigDecimal rounded(double value, int decimals) {
    return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN);
  }

  @Override
  public List<String> getStatisticNames() {
    return Arrays.asList(Arrays.stream(Term.values()).map(Term::name).toArray(String[]::new));
  }

  @Override
  public boolean statisticIsMaximisable(String name) {
    return !name.equals(Term.L.name()) && !name.equals(Term.Lbar.name());
  }

  @Override
  public String getMetricName() {
    return NAME;
  }

  @Override
  public String getMetricDescription() {
    return "Splits the 0-1 loss L into the members' mean loss Lbar and their diversity D.";
  }

  @Override
  public boolean appliesToNominalClass() {
    return true;
  }

  /** A numeric prediction does not tell how far the members were apart. */
  @Override
  public boolean appliesToNumericClass() {
    return false;
  }
}
