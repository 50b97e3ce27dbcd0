package wekaens;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.classifiers.IteratedSingleClassifierEnhancer;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.meta.Bagging;
import weka.classifiers.meta.RandomCommittee;
import weka.classifiers.meta.RandomSubSpace;
import weka.classifiers.meta.ResamplingEnsemble;
import weka.core.Instance;
import weka.core.Instances;

/** The members of a trained voting ensemble, Weka's or ours, and how each one's vote counts. */
public final class Members {
  /** Each member's weight, or null if all count the same. */
  public final double[] weights;

  private final Classifier[] models;
  private final boolean castLabels;

  private Members(Classifier[] models, double[] weights, boolean castLabels) {
    this.models = models;
    this.weights = weights;
    this.castLabels = castLabels;
  }

  /** Tells whether the classifier predicts by a vote that this class can take apart. */
  public static boolean votes(Classifier ensemble) throws NoSuchMethodException {
    // A subclass that predicts in its own way may not vote at all.
    Class<?> voter =
        ensemble.getClass().getMethod("distributionForInstance", Instance.class).getDeclaringClass();
    return voter == ResamplingEnsemble.class
        || voter == Bagging.class
        || voter == RandomCommittee.class
        || voter == RandomSubSpace.class
        || voter == AdaBoostM1.class;
  }

  /** Returns the most members that the ensemble trains on so many rows. */
  public static int count(Classifier ensemble, int numRows) {
    return ensemble instanceof ResamplingEnsemble
        ? ((ResamplingEnsemble) ensemble).drawBags(numRows, 1).length
        : ((IteratedSingleClassifierEnhancer) ensemble).getNumIterations();
  }

  /** Takes a trained ensemble apart. Weka has no public way to do so. */
  public static Members of(Classifier ensemble) throws ReflectiveOperationException {
    if (ensemble instanceof ResamplingEnsemble) {
      ResamplingEnsemble ours = (ResamplingEnsemble) ensemble;
      boolean majority = ours.getVote().getSelectedTag().getID() == ResamplingEnsemble.MAJORITY;
      return new Members(ours.members(), null, majority);
    }
    Classifier[] models =
        (Classifier[]) field(IteratedSingleClassifierEnhancer.class, "m_Classifiers", ensemble);
    if (ensemble instanceof AdaBoostM1) {
      return boosted(ensemble, models);
    }
    Object fallback =
        ensemble instanceof RandomSubSpace
            ? field(RandomSubSpace.class, "m_ZeroR", ensemble)
            : null;
    return fallback == null ? new Members(models, null, false) : alone(fallback);
  }

  /** Asks each member about the rows, and returns what it casts in the ensemble's vote. */
  public Beliefs consult(Instances data, int[] rows) throws Exception {
    Beliefs beliefs = new Beliefs(data, models.length, rows);
    for (int member = 0; member < models.length; member++) {
      Trainer.stopIfInterrupted();
      beliefs.record(member, models[member]);
    }
    if (castLabels && beliefs.labels != null) {
      Arrays.fill(beliefs.values, 0);
      for (int cell = 0; cell < beliefs.labels.length; cell++) {
        beliefs.values[cell * data.numClasses() + beliefs.labels[cell]] = 1;
      }
    }
    return beliefs;
  }

  /** Returns {member, row}: who learns from which of so many rows of weight 1. Null if unknown. */
  public static boolean[][] inBag(Classifier ensemble, Instances data, int numRows) {
    if (ensemble instanceof AdaBoostM1) {
      return null;
    }
    boolean[][] inBag = new boolean[count(ensemble, numRows)][numRows];
    Bag[] ours =
        ensemble instanceof ResamplingEnsemble
            ? ((ResamplingEnsemble) ensemble).drawBags(numRows, data.numAttributes() - 1)
            : null;
    Instances rows = new Instances(data, 0, numRows);
    for (int member = 0; member < inBag.length; member++) {
      if (ours != null) {
        for (int row : ours[member].rows()) {
          inBag[member][row] = true;
        }
      } else if (ensemble instanceof Bagging) {
        Bagging bagging = (Bagging) ensemble;
        Random random = new Random(bagging.getSeed() + member);
        rows.resampleWithWeights(random, inBag[member], true, bagging.getBagSizePercent());
      } else {
        Arrays.fill(inBag[member], true);
      }
    }
    return inBag;
  }

  /** Boosting may stop early. It counts labels by weight, unless at most one round was kept. */
  private static Members boosted(Classifier ensemble, Classifier[] models)
      throws ReflectiveOperationException {
    int rounds = (Integer) field(AdaBoostM1.class, "m_NumIterationsPerformed", ensemble);
    if (rounds <= 1) {
      return alone(rounds == 1 ? models[0] : field(AdaBoostM1.class, "m_ZeroR", ensemble));
    }
    double[] weights = (double[]) field(AdaBoostM1.class, "m_Betas", ensemble);
    return new Members(Arrays.copyOf(models, rounds), Arrays.copyOf(weights, rounds), true);
  }

  private static Members alone(Object model) {
    return new Members(new Classifier[] {(Classifier) model}, null, false);
  }

  private static Object field(Class<?> owner, String name, Object instance)
      throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(instance);
  }
}
