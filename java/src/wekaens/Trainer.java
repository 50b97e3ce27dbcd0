package wekaens;

import java.util.Arrays;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Randomizable;
import weka.filters.unsupervised.attribute.Remove;

/**
 * Trains copies of one learner on bags of one dataset. Safe to share between threads.
 *
 * <p>Every member is trained here, whether Weka's GUI or Python asks for it.
 */
public class Trainer {
  /** A learner that gains from preparing a dataset once for many bags. */
  public interface Source {
    /** Returns a trainer of this learner for the data, which nobody changes afterwards. */
    Trainer prepare(Instances data) throws Exception;
  }

  protected final Classifier learner;
  protected final Instances data;

  protected Trainer(Classifier learner, Instances data) {
    this.learner = learner;
    this.data = data;
  }

  /** Returns the learner's trainer for the data, or fails if it cannot learn from them. */
  public static Trainer of(Classifier learner, Instances data) throws Exception {
    learner.getCapabilities().testWithFail(data); // Also refuses weights that it would ignore.
    if (learner instanceof Source) {
      return ((Source) learner).prepare(data);
    }
    return new Trainer(learner, data);
  }

  /** Reads the bags' rows as positions in {@code train}, and returns bags of the data's rows. */
  public final Bag[] locate(Bag[] bags, int[] train) {
    Bag[] located = new Bag[bags.length];
    for (int member = 0; member < bags.length; member++) {
      located[member] = bags[member].within(train);
      if (Arrays.stream(located[member].rows()).allMatch(row -> data.get(row).weight() == 0)) {
        throw new IllegalArgumentException(
            "every row in the bag of member " + (member + 1) + " has weight 0."
                + " Remove such rows from the data, or draw larger bags.");
      }
    }
    return located;
  }

  /** Trains one member. */
  public final Classifier train(Bag bag) throws Exception {
    Rotation rotation = bag.rotation(data);
    Classifier member = train(bag, rotation);
    return rotation == null ? member : new Rotated(rotation, member);
  }

  /** Trains the learner on the bag's rows, as the rotation shows them if there is one. */
  public Classifier train(Bag bag, Rotation rotation) throws Exception {
    Classifier member = AbstractClassifier.makeCopy(learner);
    if (bag.seed() != null && member instanceof Randomizable) {
      ((Randomizable) member).setSeed(bag.seed());
    }
    if (bag.attributes() != null) {
      member = restricted(member, bag.attributes());
    }
    member.buildClassifier(rotation == null ? bag.sample(data) : rotation.apply(bag.sample(data)));
    return member;
  }

  /** Trains a member on each bag and returns its predictions for the rows. Keeps no model. */
  public MemberPredictions fitPredict(Bag[] bags, int[] rows) throws Exception {
    MemberPredictions predictions = new MemberPredictions(data, bags.length, rows);
    for (int member = 0; member < bags.length; member++) {
      stopIfInterrupted();
      predictions.record(member, train(bags[member]));
    }
    return predictions;
  }

  /** Fails if a shortcut changed the member for this bag. This trainer takes no shortcut. */
  public void audit(Bag bag) throws Exception {}

  /** Lets a caller stop the work between two members. */
  public static void stopIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException("Training was interrupted.");
    }
  }

  private Classifier restricted(Classifier member, int[] attributes) {
    int[] kept = new int[attributes.length + 1];
    for (int i = 0; i < attributes.length; i++) {
      kept[i] = attributes[i] < data.classIndex() ? attributes[i] : attributes[i] + 1;
    }
    kept[attributes.length] = data.classIndex();
    Remove filter = new Remove();
    filter.setAttributeIndicesArray(kept);
    filter.setInvertSelection(true);
    FilteredClassifier restricted = new Restricted();
    restricted.setFilter(filter);
    restricted.setClassifier(member);
    if (member instanceof Randomizable) {
      restricted.setSeed(((Randomizable) member).getSeed());
    }
    return restricted;
  }

  /** Keeps the member's own prediction, where Weka's class takes the largest probability. */
  private static final class Restricted extends FilteredClassifier {
    private static final long serialVersionUID = 1L;

    /** A filter passes its rows through a queue, which threads could not share. */
    @Override
    protected synchronized Instance filterInstance(Instance instance) throws Exception {
      return super.filterInstance(instance);
    }

    @Override
    public double classifyInstance(Instance instance) throws Exception {
      return m_Classifier.classifyInstance(filterInstance(instance));
    }
  }
}
