package wekaens;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import weka.classifiers.Classifier;
import weka.classifiers.functions.GaussianProcesses;
import weka.classifiers.trees.ThesisJ48;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Each member's prediction for each row, in flat arrays that cross to NumPy in one copy. */
public final class MemberPredictions {
  /** (members, rows, classes) probabilities; (members, rows) means for a numeric class. */
  public final double[] values;

  /** (members, rows): each member's own prediction. Null for a numeric class. */
  public final int[] labels;

  /** (members, rows): null unless the members predict a variance beside their mean. */
  public double[] variances;

  /** Each member's weight in the vote, or null if all count the same. */
  public double[] weights;

  /** Whether a fast engine's probabilities may differ from Weka's in their last bits. */
  public boolean approximate;

  /** How long the members took to predict. */
  public long nanoseconds;

  private final Instances data;
  private final int[] rows;
  private final List<Map<String, Double>> measures;

  /** Allocates the predictions of {@code members} members for these rows of the data. */
  public MemberPredictions(Instances data, int members, int[] rows) {
    long size = (long) members * rows.length * data.numClasses();
    if (size >= Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          size + " probabilities do not fit in one array. Use fewer members or more folds.");
    }
    this.data = data;
    this.rows = rows;
    measures = new ArrayList<>(Collections.nCopies(members, Collections.emptyMap()));
    values = new double[(int) size];
    labels = data.classAttribute().isNominal() ? new int[members * rows.length] : null;
  }

  /** Predicts every row with the model, and stores the results for member {@code member}. */
  public void record(int member, Classifier model) throws Exception {
    approximate |= model instanceof Approximate && ((Approximate) model).mayDiffer();
    long start = System.nanoTime();
    for (int i = 0; i < rows.length; i++) {
      // As in Weka's Evaluation, the model never sees the class.
      Instance question = (Instance) data.instance(rows[i]).copy();
      question.setClassMissing();
      record(member, i, model, question);
    }
    nanoseconds += System.nanoTime() - start;
    measure(member, OwnMeasures.of(model));
  }

  /** Stores a member's own measures, by their names. */
  public void measure(int member, Map<String, Double> own) {
    measures.set(member, own);
  }

  /** Returns the members' mean of each measure that they all have. */
  public Map<String, Double> meanMeasures() {
    return OwnMeasures.mean(measures);
  }

  /** Stores the model's prediction for the row at this position, which it sees as the question. */
  void record(int member, int position, Classifier model, Instance question) throws Exception {
    int cell = member * rows.length + position;
    boolean predicted =
        labels == null ? recordNumber(cell, model, question) : recordClass(cell, model, question);
    if (!predicted) {
      throw new IllegalStateException(
          model.getClass().getName() + " gave no prediction for row " + (rows[position] + 1)
              + ". Choose a learner that predicts every row.");
    }
  }

  private boolean recordClass(int cell, Classifier model, Instance question) throws Exception {
    double[] distribution = model.distributionForInstance(question);
    System.arraycopy(distribution, 0, values, cell * distribution.length, distribution.length);
    double label =
        model instanceof ThesisJ48 // Saves a second walk down the tree.
            ? ThesisJ48.prediction(distribution)
            : model.classifyInstance(question);
    labels[cell] = (int) label;
    return !Utils.isMissingValue(label) && Utils.sum(distribution) > 0;
  }

  private boolean recordNumber(int cell, Classifier model, Instance question) throws Exception {
    values[cell] = model.classifyInstance(question);
    if (model instanceof GaussianProcesses) {
      if (variances == null) {
        variances = new double[values.length];
      }
      double deviation = ((GaussianProcesses) model).getStandardDeviation(question);
      variances[cell] = deviation * deviation;
    }
    return !Utils.isMissingValue(values[cell]);
  }
}
