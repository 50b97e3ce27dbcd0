package wekaens;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.core.BatchPredictor;
import weka.core.Instance;
import weka.core.Instances;

/** Work on many rows for a whole classifier, in one call from Python. */
public final class Batches {
  private Batches() {}

  /** Returns these rows of the data, in order and with their weights. */
  public static Instances subset(Instances data, int[] rows) {
    Instances subset = new Instances(data, rows.length);
    Arrays.stream(rows).mapToObj(data::instance).forEachOrdered(subset::add);
    return subset;
  }

  /** Returns the row indices in the order that Instances.randomize leaves so many rows in. */
  public static int[] shuffled(int numRows, int seed) {
    List<Integer> rows = IntStream.range(0, numRows).boxed().collect(Collectors.toList());
    Collections.shuffle(rows, new Random(seed));
    return rows.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Returns the model's distribution for each row, whose class it does not see. */
  public static double[][] distributions(Classifier model, Instances data) throws Exception {
    Instances questions = new Instances(data);
    questions.forEach(Instance::setClassMissing);
    if (model instanceof BatchPredictor
        && ((BatchPredictor) model).implementsMoreEfficientBatchPrediction()) {
      return ((BatchPredictor) model).distributionsForInstances(questions);
    }
    double[][] distributions = new double[data.numInstances()][];
    for (int row = 0; row < distributions.length; row++) {
      Trainer.stopIfInterrupted();
      distributions[row] = model.distributionForInstance(questions.instance(row));
    }
    return distributions;
  }

  /** Adds the predictions to both evaluations, from a flat (rows, classes) array. */
  public static void score(
      Evaluation evaluation, DecompositionMetric terms, double[] distributions, Instances data)
      throws Exception {
    int width = data.numClasses();
    for (int row = 0; row < data.numInstances(); row++) {
      double[] distribution = Arrays.copyOfRange(distributions, row * width, (row + 1) * width);
      evaluation.evaluationForSingleInstance(distribution, data.instance(row), true);
      if (data.classAttribute().isNominal()) {
        terms.updateStatsForClassifier(distribution, data.instance(row));
      }
    }
  }
}
