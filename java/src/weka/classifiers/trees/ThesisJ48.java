package weka.classifiers.trees;

import weka.classifiers.trees.j48.C45PruneableClassifierTree;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.Instance;
import weka.core.Instances;
import wekaens.TolerantSelection;
import wekaens.TolerantSplit;
import wekaens.UnprunedTree;

/**
 * The tree that {@code J48 -U -B} grew in Weka 3.1.5, grown by today's J48 classes.
 *
 * <p>It does not extend J48, whose options would reset the settings that make it this tree.
 */
public class ThesisJ48 extends UnprunedTree {
  private static final long serialVersionUID = 1L;

  private ClassifierTree root;

  public String globalInfo() {
    return "An unpruned C4.5 tree with binary splits, as J48 -U -B grew it in Weka 3.1.5: leaves"
        + " have no minimum size, numeric thresholds are compared with a tolerance of 1e-6, and"
        + " fractional weights are added in that version's order.";
  }

  /** Returns J48's own choice: in class order, a class takes the lead only by more than 1e-6. */
  public static int prediction(double[] distribution) {
    int leader = 0;
    for (int label = 1; label < distribution.length; label++) {
      if (distribution[label] - distribution[leader] > TolerantSplit.TOLERANCE) {
        leader = label;
      }
    }
    return leader;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    Instances labelled = new Instances(data);
    labelled.deleteWithMissingClass();

    boolean prune = false;
    float unusedConfidence = 0.25f;
    boolean raiseSubtrees = false;
    boolean forgetRows = true;
    boolean collapse = true;
    TolerantSelection selection = new TolerantSelection(labelled);
    ClassifierTree tree =
        new C45PruneableClassifierTree(
            selection, prune, unusedConfidence, raiseSubtrees, forgetRows, collapse);
    tree.buildClassifier(labelled);
    selection.forgetRows();
    root = tree;
  }

  @Override
  public double[] distributionForInstance(Instance instance) throws Exception {
    boolean laplace = false;
    return root.distributionForInstance(instance, laplace);
  }

  @Override
  public double classifyInstance(Instance instance) throws Exception {
    return root.classifyInstance(instance);
  }

  /** Returns the root of the trained tree. */
  public ClassifierTree root() {
    return root;
  }

  @Override
  protected ClassifierTree built() {
    return root;
  }

  public static void main(String[] arguments) {
    runClassifier(new ThesisJ48(), arguments);
  }
}
