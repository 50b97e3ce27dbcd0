package wekaens;

import weka.classifiers.trees.j48.BinC45ModelSelection;
import weka.classifiers.trees.j48.BinC45Split;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.ModelSelection;
import weka.core.Instance;
import weka.core.Instances;

/** Lets J48 choose each split, with the leaf size, row order and thresholds of Weka 3.1.5. */
public final class TolerantSelection extends ModelSelection {
  private static final long serialVersionUID = 1L;

  private final BinC45ModelSelection j48;
  private transient Instances sample;
  private final transient boolean orderMatters;

  /** Prepares to choose the splits of one tree, whose whole training sample is given. */
  public TolerantSelection(Instances sample) {
    int minimumLeafSize = 0; // With -B, Weka 3.1.5 never stored its default of 2.
    boolean penaliseCuts = true;
    boolean keepMidpoints = true;
    j48 = new BinC45ModelSelection(minimumLeafSize, sample, penaliseCuts, keepMidpoints);
    this.sample = sample;
    orderMatters = QuicksortedRows.canMatter(sample);
  }

  @Override
  public ClassifierSplitModel selectModel(Instances rows) throws Exception {
    ClassifierSplitModel model = orderMatters ? selectWithOldSort(rows) : j48.selectModel(rows);
    if (model instanceof BinC45Split) {
      BinC45Split split = (BinC45Split) model;
      if (rows.attribute(split.attIndex()).isNumeric()) {
        return new TolerantSplit(split, threshold(split.attIndex(), split.splitPoint()));
      }
    }
    return model;
  }

  @Override
  public String getRevision() {
    return j48.getRevision();
  }

  /** Releases the training sample once the tree is grown. */
  public void forgetRows() {
    j48.cleanup();
    sample = null;
  }

  private ClassifierSplitModel selectWithOldSort(Instances rows) throws Exception {
    QuicksortedRows sortable = new QuicksortedRows(rows);
    ClassifierSplitModel model = j48.selectModel(sortable);
    sortable.copyOrderTo(rows); // The children inherit this order.
    return model;
  }

  /** Returns the largest value in the sample that lies at or below the midpoint. */
  private double threshold(int attribute, double midpoint) {
    double threshold = -Double.MAX_VALUE;
    for (int i = 0; i < sample.numInstances(); i++) {
      Instance row = sample.instance(i);
      double value = row.value(attribute);
      if (value > threshold && TolerantSplit.atMost(value, midpoint)) {
        threshold = value;
      }
    }
    return threshold;
  }
}
