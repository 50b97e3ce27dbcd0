package weka.classifiers.meta;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Random;
import java.util.stream.IntStream;
import weka.classifiers.Classifier;
import weka.classifiers.RandomizableSingleClassifierEnhancer;
import weka.classifiers.trees.ThesisJ48;
import weka.core.AdditionalMeasureProducer;
import weka.core.Capabilities;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.SelectedTag;
import weka.core.Tag;
import weka.core.Utils;
import weka.core.WeightedInstancesHandler;
import wekaens.Approximate;
import wekaens.Bag;
import wekaens.Parallel;
import wekaens.RowHashes;
import wekaens.Sampling;
import wekaens.Trainer;

/** An ensemble whose members each train on their own bag. A subclass only draws the bags. */
public abstract class ResamplingEnsemble extends RandomizableSingleClassifierEnhancer
    implements WeightedInstancesHandler, AdditionalMeasureProducer {
  private static final long serialVersionUID = 1L;

  /** The vote that adds the members' class distributions. */
  public static final int PROBABILISTIC = 0;

  /** The vote that counts each member's own prediction. */
  public static final int MAJORITY = 1;

  /** The votes, for {@link #setVote}. */
  public static final Tag[] TAGS_VOTE = {
    new Tag(PROBABILISTIC, "probabilistic"), new Tag(MAJORITY, "majority")
  };

  /** The most members that an ensemble may have. */
  public static final int MAX_MEMBERS = 10_000;

  /** Far more than an approximate member can move a share of the vote. */
  private static final double CLOSE = 1e-10;

  private static final String OUT_OF_BAG = "measureOutOfBagError";

  private int vote = PROBABILISTIC;
  private Bag[] bags = new Bag[0];
  private Classifier[] members = new Classifier[0];

  /** Each member's weight in the vote, or null if all count the same. */
  private double[] weights;

  private transient Instances training;
  private transient int threads;

  protected ResamplingEnsemble() {
    m_Classifier = new ThesisJ48();
  }

  /** Draws one bag for each member, from rows and attributes numbered from 0. */
  protected abstract Bag[] sample(int numRows, int numAttributes, Random random);

  /** Draws the bags for rows of these classes. Most schemes need only their number. */
  protected Bag[] sample(double[] classes, int numAttributes, Random random) {
    return sample(classes.length, numAttributes, random);
  }

  /** Draws the attributes that the next member sees, or returns null to leave its bag as it is. */
  protected int[] sampleAttributes(int numAttributes, Random random) {
    return null;
  }

  /** Returns the next member's bag with what it sees of the attributes: some, or new ones. */
  protected Bag withView(Bag bag, int numAttributes, Random random) {
    int[] kept = sampleAttributes(numAttributes, random);
    return kept == null ? bag : bag.withAttributes(kept);
  }

  /** Returns each trained member's weight in the vote, or null if all count the same. */
  protected double[] weigh(Classifier[] trained, BitSet[] inBag, Instances data) throws Exception {
    return null;
  }

  /** Names the scheme in the thesis's notation, such as "bagging(0.5;30)". */
  protected abstract String notation();

  /** Returns any lines that the trained ensemble prints after its learner. */
  protected String details() {
    return "";
  }

  /** Returns the bags for so many training rows, before {@link #drawAttributes}. */
  public final Bag[] drawBags(int numRows, int numAttributes) {
    return Bag.seeded(sample(numRows, numAttributes, new Random(getSeed())), getSeed());
  }

  /** Returns the bags for training rows of these classes, before {@link #drawAttributes}. */
  public final Bag[] drawBags(double[] classes, int numAttributes) {
    return Bag.seeded(sample(classes, numAttributes, new Random(getSeed())), getSeed());
  }

  /**
   * Returns the bags with the attributes that each member sees, the class not counted.
   *
   * <p>A position holds another row in each fold, but the same attribute. A draw from the seed alone
   * would therefore be equally lucky in all folds, and a significance test would be misled. So this
   * draw depends on the training rows too.
   */
  public final Bag[] drawAttributes(Bag[] drawn, int numAttributes, RowHashes data, int[] train) {
    Random random = data.generator(getSeed(), train);
    Bag[] restricted = new Bag[drawn.length];
    for (int i = 0; i < drawn.length; i++) {
      restricted[i] = withView(drawn[i], numAttributes, random);
    }
    return restricted;
  }

  /** Returns the finished bags for these training rows, which have these classes. */
  Bag[] draw(double[] classes, int numAttributes, RowHashes data, int[] train) {
    return drawAttributes(drawBags(classes, numAttributes), numAttributes, data, train);
  }

  /** Trains so many members at once. It is no option, since it changes no result. */
  public void useThreads(int count) {
    threads = count;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    bags = new Bag[0];
    members = new Classifier[0];
    getCapabilities().testWithFail(data);
    int[] labelled =
        IntStream.range(0, data.numInstances())
            .filter(row -> !data.instance(row).classIsMissing())
            .toArray();
    training = new Instances(data); // Members may keep it.
    Trainer trainer = Trainer.of(m_Classifier, training);
    double[] classes = Arrays.stream(labelled).mapToDouble(i -> data.get(i).classValue()).toArray();
    Bag[] positions = draw(classes, data.numAttributes() - 1, new RowHashes(data), labelled);
    Bag[] drawn = trainer.locate(positions, labelled);
    Classifier[] trained = new Classifier[drawn.length];
    Parallel.forEach(drawn.length, threads, i -> trained[i] = trainer.train(drawn[i]));
    bags = drawn;
    weights = weigh(trained, inBag(), training);
    members = trained;
  }

  @Override
  public double[] distributionForInstance(Instance instance) throws Exception {
    if (members.length == 0) {
      throw new IllegalStateException("No model built yet.");
    }
    return combine(Sampling.range(members.length), instance);
  }

  /** Returns the vote of the members with these numbers. */
  private double[] combine(int[] voters, Instance instance) throws Exception {
    if (instance.classAttribute().isNumeric()) {
      return mean(voters, instance);
    }
    double[] votes = tally(voters, instance);
    boolean again = vote == PROBABILISTIC && isClose(votes) && madeExact(voters, instance);
    return again ? tally(voters, instance) : votes;
  }

  private static boolean isClose(double[] votes) {
    double most = votes[Utils.maxIndex(votes)];
    return Arrays.stream(votes).filter(share -> most - share < CLOSE).count() > 1;
  }

  /** Makes approximate members predict the row exactly, and returns whether there are any. */
  private boolean madeExact(int[] voters, Instance instance) throws Exception {
    boolean any = false;
    for (int member : voters) {
      if (members[member] instanceof Approximate) {
        ((Approximate) members[member]).makeExactFor(instance);
        any = true;
      }
    }
    return any;
  }

  private double weight(int member) {
    return weights == null ? 1 : weights[member];
  }

  private double[] mean(int[] voters, Instance instance) throws Exception {
    double sum = 0;
    double total = 0;
    for (int member : voters) {
      sum += weight(member) * members[member].classifyInstance(instance);
      total += weight(member);
    }
    return new double[] {sum / total};
  }

  /** Adds in member order and divides last: another order rounds ties another way. */
  private double[] tally(int[] voters, Instance instance) throws Exception {
    double[] votes = new double[instance.numClasses()];
    for (int member : voters) {
      double weight = weight(member);
      if (vote == MAJORITY) {
        double label = members[member].classifyInstance(instance);
        if (!Utils.isMissingValue(label)) {
          votes[(int) label] += weight;
        }
      } else {
        double[] distribution = members[member].distributionForInstance(instance);
        for (int label = 0; label < votes.length; label++) {
          votes[label] += weight * distribution[label];
        }
      }
    }
    if (Utils.sum(votes) > 0) {
      Utils.normalize(votes);
    }
    return votes;
  }

  /**
   * Returns the out-of-bag error: the fraction of training rows misclassified,
   * or for a numeric class the mean absolute error. NaN if no member left a row out, or if the
   * model was loaded from a file, which does not hold the rows.
   */
  public double measureOutOfBagError() throws Exception {
    BitSet[] inBag = inBag();
    double errors = 0;
    double total = 0;
    for (int row = 0; training != null && row < training.size(); row++) {
      int unseen = row;
      int[] voters = IntStream.range(0, members.length).filter(i -> !inBag[i].get(unseen)).toArray();
      Instance instance = training.get(row);
      if (voters.length > 0 && !instance.classIsMissing()) {
        errors += instance.weight() * error(voters, instance);
        total += instance.weight();
      }
    }
    return errors / total;
  }

  private BitSet[] inBag() {
    BitSet[] inBag = new BitSet[bags.length];
    for (int member = 0; member < bags.length; member++) {
      inBag[member] = new BitSet();
      for (int row : bags[member].rows()) {
        inBag[member].set(row);
      }
    }
    return inBag;
  }

  private double error(int[] voters, Instance instance) throws Exception {
    Instance unlabelled = (Instance) instance.copy();
    unlabelled.setClassMissing();
    double[] combined = combine(voters, unlabelled);
    if (instance.classAttribute().isNumeric()) {
      return Math.abs(combined[0] - instance.classValue());
    }
    return Utils.maxIndex(combined) == instance.classValue() ? 0 : 1;
  }

  @Override
  public Enumeration<String> enumerateMeasures() {
    return Collections.enumeration(Collections.singleton(OUT_OF_BAG));
  }

  @Override
  public double getMeasure(String name) {
    if (!name.equalsIgnoreCase(OUT_OF_BAG)) {
      throw new IllegalArgumentException(name + " is not a measure of " + notation() + ".");
    }
    try {
      return measureOutOfBagError();
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** Returns the trained members, in order. */
  public Classifier[] members() {
    return members.clone();
  }

  /** Returns each member's weight in the vote, or null if all count the same. */
  public double[] memberWeights() {
    return weights == null ? null : weights.clone();
  }

  /** Returns each member's bag; its rows index the data given to {@link #buildClassifier}. */
  public Bag[] bags() {
    return bags.clone();
  }

  @OptionMetadata(
      displayName = "vote",
      description =
          "How members vote on a nominal class: probabilistic adds their distributions, majority"
              + " counts their predictions. A numeric class takes the mean. (default: probabilistic)",
      commandLineParamName = "vote",
      commandLineParamSynopsis = "-vote <probabilistic|majority>",
      displayOrder = 10)
  public SelectedTag getVote() {
    return new SelectedTag(vote, TAGS_VOTE);
  }

  public void setVote(SelectedTag value) {
    vote = value.getSelectedTag().getID();
  }

  @Override
  protected String defaultClassifierString() {
    return ThesisJ48.class.getName();
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = super.getCapabilities();
    capabilities.setMinimumNumberInstances(Math.max(1, capabilities.getMinimumNumberInstances()));
    return capabilities;
  }

  @Override
  public String toString() {
    if (members.length == 0) {
      return getClass().getSimpleName() + ": No model built yet.";
    }
    StringBuilder text = new StringBuilder();
    text.append(notation()).append(": ").append(members.length).append(" members, ");
    text.append(TAGS_VOTE[vote].getReadable()).append(" vote, seed ").append(getSeed());
    text.append("\nBase learner: ").append(getClassifierSpec().trim()).append('\n');
    text.append(details());
    if (!getDebug()) {
      return text.append("Set debug (-output-debug-info) to print the members.\n").toString();
    }
    for (int i = 0; i < members.length; i++) {
      text.append("\nMember ").append(i + 1).append(", trained on ");
      text.append(bags[i].rows().length).append(" rows\n\n").append(members[i]);
    }
    return text.toString();
  }

  /** Fails unless an ensemble can have so many members. */
  protected static void checkMembers(long count) {
    if (count < 1 || count > MAX_MEMBERS) {
      throw new IllegalArgumentException(
          "An ensemble has 1 to " + MAX_MEMBERS + " members, not " + count + ".");
    }
  }
}
