package wekaens;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.Classifier;
import weka.classifiers.IteratedSingleClassifierEnhancer;
import weka.classifiers.MultipleClassifiersCombiner;
import weka.classifiers.SingleClassifierEnhancer;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.meta.AdditiveRegression;
import weka.classifiers.meta.Bagging;
import weka.classifiers.meta.BalancedBagging;
import weka.classifiers.meta.ClassificationViaRegression;
import weka.classifiers.meta.CostSensitiveClassifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.meta.LogitBoost;
import weka.classifiers.meta.Mixture;
import weka.classifiers.meta.MultiClassClassifier;
import weka.classifiers.meta.MultiScheme;
import weka.classifiers.meta.RandomCommittee;
import weka.classifiers.meta.RandomSubSpace;
import weka.classifiers.meta.ResamplingEnsemble;
import weka.classifiers.meta.SizedEnsemble;
import weka.classifiers.meta.Stacking;
import weka.classifiers.meta.Vote;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.filters.Filter;

/** The members of a trained voting ensemble, and how each one's vote counts. */
public final class Members {
  /** The size to plan for where an ensemble's settings do not tell: Weka's usual one. */
  private static final int USUAL_COUNT = 10;

  private final Classifier[] models;
  private final double[] weights;

  /** Null where the vote must be observed. The one model is then the ensemble. */
  private final VotingRule rule;

  private final List<Filter> filters = new ArrayList<>();

  private Members(Classifier[] models, double[] weights, VotingRule rule) {
    this.models = models;
    this.weights = weights;
    this.rule = rule;
  }

  /** Returns whether the classifier has members, and is not known to combine them otherwise. */
  public static boolean votes(Classifier ensemble) throws NoSuchMethodException {
    return hasMembers(ensemble) && whyNoVote(ensemble).isEmpty();
  }

  /** Returns why this is an ensemble that does not vote, or "" for any other classifier. */
  public static String whyNoVote(Classifier ensemble) throws NoSuchMethodException {
    if (ensemble instanceof CostSensitiveClassifier
        && ((CostSensitiveClassifier) ensemble).getMinimizeExpectedCost()
        && hasMembers(ensemble)) {
      return "it predicts the class of least expected cost, not the winner of its members' vote.";
    }
    if (wraps(ensemble)) {
      return whyNoVote(((SingleClassifierEnhancer) ensemble).getClassifier());
    }
    Class<?> voter = voter(ensemble);
    if (voter == Vote.class && ruleOf((Vote) ensemble) == null) {
      return "a product, minimum, maximum or median of its members is no vote.";
    }
    if (ensemble instanceof Stacking) {
      return "a further model combines its members' predictions, so they do not vote.";
    }
    if (ensemble instanceof LogitBoost || ensemble instanceof AdditiveRegression) {
      return "its members predict corrections that are added up, so they do not vote.";
    }
    if (ensemble instanceof MultiClassClassifier || voter == ClassificationViaRegression.class) {
      return "each member tells only some classes from others, so they do not vote.";
    }
    return voter == MultiScheme.class ? "it selects one member, so there is no vote." : "";
  }

  /** Returns the most members that the ensemble trains on so many rows, if its settings tell. */
  public static int count(Classifier ensemble, int numRows) {
    if (wraps(ensemble)) {
      return count(((SingleClassifierEnhancer) ensemble).getClassifier(), numRows);
    }
    if (ensemble instanceof Vote) {
      Vote vote = (Vote) ensemble;
      return vote.getClassifiers().length + vote.getPreBuiltClassifiers().length;
    }
    if (ensemble instanceof Mixture) {
      return ((Mixture) ensemble).families().stream().mapToInt(f -> count(f, numRows)).sum();
    }
    if (ensemble instanceof SizedEnsemble) {
      return ((SizedEnsemble) ensemble).getNumMembers();
    }
    if (ensemble instanceof ResamplingEnsemble) {
      return ((ResamplingEnsemble) ensemble).drawBags(numRows, 1).length;
    }
    return ensemble instanceof IteratedSingleClassifierEnhancer
        ? ((IteratedSingleClassifierEnhancer) ensemble).getNumIterations()
        : USUAL_COUNT;
  }

  /** Returns the learners of an untrained ensemble's members, as far as its settings tell. */
  static Classifier[] learners(Classifier ensemble) {
    if (ensemble instanceof SingleClassifierEnhancer) {
      Classifier inner = ((SingleClassifierEnhancer) ensemble).getClassifier();
      return wraps(ensemble) ? learners(inner) : new Classifier[] {inner};
    }
    return ensemble instanceof MultipleClassifiersCombiner
        ? ((MultipleClassifiersCombiner) ensemble).getClassifiers()
        : new Classifier[0];
  }

  /** Extracts the members of a trained ensemble. Weka has no public way to do so. */
  public static Members of(Classifier ensemble) throws ReflectiveOperationException {
    if (voter(ensemble) == FilteredClassifier.class) {
      return filtered((FilteredClassifier) ensemble);
    }
    if (!isKnown(ensemble)) {
      return new Members(new Classifier[] {ensemble}, null, null);
    }
    if (ensemble instanceof Vote) {
      return voted((Vote) ensemble);
    }
    if (ensemble instanceof ResamplingEnsemble) {
      ResamplingEnsemble ours = (ResamplingEnsemble) ensemble;
      boolean majority = ours.getVote().getSelectedTag().getID() == ResamplingEnsemble.MAJORITY;
      VotingRule rule = majority ? VotingRule.LABELS : VotingRule.AVERAGE;
      return new Members(ours.members(), ours.memberWeights(), rule);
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
    return fallback == null ? new Members(models, null, VotingRule.AVERAGE) : alone(fallback);
  }

  /** Returns each member's predictions for the rows, as they count in the ensemble's vote. */
  public MemberPredictions predict(Instances data, int[] rows) throws Exception {
    Instances fed = filters.isEmpty() ? data : throughFilters(data, rows);
    int[] asked = filters.isEmpty() ? rows : Sampling.range(rows.length);
    if (rule == null) {
      return new ObservedVote(models[0], fed, asked).predict();
    }
    MemberPredictions predictions = new MemberPredictions(fed, models.length, asked);
    predictions.weights = weights;
    for (int member = 0; member < models.length; member++) {
      Trainer.stopIfInterrupted();
      predictions.record(member, models[member]);
    }
    if (predictions.labels != null) {
      rule.cast(predictions, rows.length, data.numClasses());
    }
    return predictions;
  }

  /** Returns the in-bag mask [member][row] for rows of weight 1, or null if it is unknown. */
  public static boolean[][] inBag(Classifier ensemble, Instances data, int numRows)
      throws Exception {
    // What these draw depends on the rows themselves, not only on their number.
    if (!isKnown(ensemble)
        || ensemble instanceof AdaBoostM1
        || drawsByClass(ensemble)
        || ensemble instanceof Vote) {
      return null;
    }
    boolean[][] inBag = new boolean[count(ensemble, numRows)][numRows];
    Bag[] ours =
        ensemble instanceof ResamplingEnsemble
            ? ((ResamplingEnsemble) ensemble).drawBags(numRows, data.numAttributes() - 1)
            : null;
    WekaBags wekas = ensemble instanceof Bagging ? new WekaBags((Bagging) ensemble, numRows) : null;
    for (int member = 0; member < inBag.length; member++) {
      int[] rows =
          ours != null
              ? ours[member].rows()
              : wekas != null ? wekas.rows(member) : Sampling.range(numRows);
      for (int row : rows) {
        inBag[member][row] = true;
      }
    }
    return inBag;
  }

  private static boolean drawsByClass(Classifier ensemble) {
    return ensemble instanceof Mixture
        ? ((Mixture) ensemble).families().stream().anyMatch(Members::drawsByClass)
        : ensemble instanceof BalancedBagging;
  }

  /** Lets Bagging itself sample numbered rows, since its method differs between versions. */
  private static final class WekaBags extends Bagging {
    private static final long serialVersionUID = 1L;

    WekaBags(Bagging settings, int numRows) {
      setSeed(settings.getSeed());
      setBagSizePercent(settings.getBagSizePercent());
      m_data = new Instances("rows", new ArrayList<>(Arrays.asList(new Attribute("row"))), numRows);
      for (int row = 0; row < numRows; row++) {
        m_data.add(new DenseInstance(1, new double[] {row}));
      }
    }

    int[] rows(int member) throws Exception {
      return getTrainingSet(member).stream().mapToInt(row -> (int) row.value(0)).toArray();
    }
  }

  /** Returns the class that decides the prediction: a subclass may predict in its own way. */
  private static Class<?> voter(Classifier ensemble) throws NoSuchMethodException {
    Class<?> type = ensemble.getClass();
    return type.getMethod("distributionForInstance", Instance.class).getDeclaringClass();
  }

  /** Returns whether the members and their vote are known without observing them. */
  private static boolean isKnown(Classifier ensemble) throws NoSuchMethodException {
    Class<?> voter = voter(ensemble);
    return voter == Vote.class
        || voter == ResamplingEnsemble.class
        || voter == Bagging.class
        || voter == RandomCommittee.class
        || voter == RandomSubSpace.class
        || voter == AdaBoostM1.class;
  }

  private static boolean hasMembers(Classifier classifier) {
    return wraps(classifier)
        ? hasMembers(((SingleClassifierEnhancer) classifier).getClassifier())
        : ObservedVote.holdsMembers(classifier.getClass());
  }

  /** Returns whether the classifier holds one other, as a filter or a parameter search does. */
  private static boolean wraps(Classifier classifier) {
    return classifier instanceof SingleClassifierEnhancer
        && !ObservedVote.holdsMembers(classifier.getClass());
  }

  private Instances throughFilters(Instances data, int[] rows) throws Exception {
    Instances questions = Batches.subset(data, rows);
    questions.forEach(Instance::setClassMissing);
    for (Filter filter : filters) {
      questions = Filter.useFilter(questions, filter);
      if (questions.numInstances() != rows.length
          || !questions.classAttribute().equals(data.classAttribute())) {
        throw new IllegalStateException(
            filter.getClass().getName() + " drops test rows or changes the class.");
      }
    }
    return questions;
  }

  private static Members filtered(FilteredClassifier wrapper) throws ReflectiveOperationException {
    for (Field step : FilteredClassifier.class.getDeclaredFields()) {
      String name = step.getName();
      if (name.startsWith("m_Reorder") && field(FilteredClassifier.class, name, wrapper) != null) {
        throw new IllegalStateException("FilteredClassifier drew attributes by their weights.");
      }
    }
    Members members = of(wrapper.getClassifier());
    members.filters.add(0, wrapper.getFilter());
    return members;
  }

  private static Members voted(Vote vote) throws ReflectiveOperationException {
    List<Object> models = new ArrayList<>(Arrays.asList(vote.getClassifiers()));
    models.addAll((List<?>) field(Vote.class, "m_preBuiltClassifiers", vote));
    return new Members(models.stream().toArray(Classifier[]::new), null, ruleOf(vote));
  }

  /** Returns null for the product, minimum, maximum and median, which are no votes. */
  private static VotingRule ruleOf(Vote vote) {
    int rule = vote.getCombinationRule().getSelectedTag().getID();
    if (rule == Vote.MAJORITY_VOTING_RULE) {
      return VotingRule.LABELS_THEN_AVERAGE;
    }
    return rule == Vote.AVERAGE_RULE ? VotingRule.AVERAGE : null;
  }

  /** Boosting may stop early. It counts labels by weight, unless at most one round was kept. */
  private static Members boosted(Classifier ensemble, Classifier[] models)
      throws ReflectiveOperationException {
    int rounds = (Integer) field(AdaBoostM1.class, "m_NumIterationsPerformed", ensemble);
    if (rounds <= 1) {
      return alone(rounds == 1 ? models[0] : field(AdaBoostM1.class, "m_ZeroR", ensemble));
    }
    double[] weights = (double[]) field(AdaBoostM1.class, "m_Betas", ensemble);
    return new Members(
        Arrays.copyOf(models, rounds), Arrays.copyOf(weights, rounds), VotingRule.LABELS);
  }

  private static Members alone(Object model) {
    return new Members(new Classifier[] {(Classifier) model}, null, VotingRule.AVERAGE);
  }

  private static Object field(Class<?> owner, String name, Object instance)
      throws ReflectiveOperationException {
    return Fields.value(owner.getDeclaredField(name), instance);
  }
}
