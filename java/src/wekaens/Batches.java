package wekaens;

import java.util.Arrays;
import weka.classifiers.Classifier;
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

  /** Returns the model's distribution for each row, whose class it does not see. */
  public static double[][] distributions(Classifier model, Instances data) throws Exception {
    double[][] distributions = new double[data.numInstances()][];
    for (int row = 0; row < distributions.length; row++) {
      Trainer.stopIfInterrupted();
      Instance question = (Instance) data.instance(row).copy();
      question.setClassMissing();
      distributions[row] = model.distributionForInstance(question);
    }
    return distributions;
  }
}
