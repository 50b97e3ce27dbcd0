import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/** The yardstick of benchmark_runner.py: the same trees and predictions, with no Python. */
public final class PlainLoop {
  private PlainLoop() {}

  /** Cross-validates on the Experimenter's ten folds, and returns the mean error in percent. */
  public static double error(Classifier ensemble, Instances data, int runs) throws Exception {
    double sum = 0;
    for (int run = 1; run <= runs; run++) {
      Instances shuffled = new Instances(data);
      Random random = new Random(run);
      shuffled.randomize(random);
      shuffled.stratify(10);
      for (int fold = 0; fold < 10; fold++) {
        Classifier model = AbstractClassifier.makeCopy(ensemble);
        model.buildClassifier(shuffled.trainCV(10, fold, random));
        Instances test = shuffled.testCV(10, fold);
        for (Instance row : test) {
          sum += model.classifyInstance(row) == row.classValue() ? 0 : 1.0 / test.size();
        }
      }
    }
    return 10 * sum / runs;
  }
}
