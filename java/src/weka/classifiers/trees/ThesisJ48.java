package weka.classifiers.trees;

import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.trees.j48.C45PruneableClassifierTree;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.AdditionalMeasureProducer;
import weka.core.Capabilities;
import weka.core.Drawable;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.WeightedInstancesHandler;
import wekaens.TolerantSelection;
import wekaens.TolerantSplit;

/**
 * The tree that {@code J48 -U -B} grew in Weka 3.1.5, grown by today's J48 classes.
 *
 * <p>It does not extend J48, whose options would reset the settings that make it this tree.
 */
public class ThesisJ48 extends AbstractClassifier
    implements WeightedInstancesHandler, Drawable, AdditionalMeasureProducer {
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
  public Capabilities getCapabilities() {
    Capabilities capabilities = super.getCapabilities();
    capabilities.disableAll();
    capabilities.enable(Capabilities.Capability.NOMINAL_ATTRIBUTES);
    capabilities.enable(Capabilities.Capability.NUMERIC_ATTRIBUTES);
    capabilities.enable(Capabilities.Capability.DATE_ATTRIBUTES);
    capabilities.enable(Capabilities.Capability.MISSING_VALUES);
    capabilities.enable(Capabilities.Capability.NOMINAL_CLASS);
    capabilities.enable(Capabilities.Capability.MISSING_CLASS_VALUES);
    capabilities.setMinimumNumberInstances(0);
    return capabilities;
  }

  @Override
  public int graphType() {
    return Drawable.TREE;
  }

  @Override
  public String graph() throws Exception {
    return root.graph();
  }

  @Override
  public Enumeration<String> enumerateMeasures() {
    return Collections.enumeration(Arrays.asList("measureTreeSize", "measureNumLeaves"));
  }

  @Override
  public double getMeasure(String name) {
    if (name.equalsIgnoreCase("measureTreeSize")) {
      return root.numNodes();
    }
    if (name.equalsIgnoreCase("measureNumLeaves")) {
      return root.numLeaves();
    }
    throw new IllegalArgumentException(name + " is not a measure of ThesisJ48.");
  }

  @Override
  public String toString() {
    return root == null
        ? "ThesisJ48: No model built yet."
        : "J48 unpruned tree\n------------------\n" + root;
  }

  public static void main(String[] arguments) {
    runClassifier(new ThesisJ48(), arguments);
  }
}
