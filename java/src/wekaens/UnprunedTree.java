package wekaens;

import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.AdditionalMeasureProducer;
import weka.core.Capabilities;
import weka.core.Drawable;
import weka.core.WeightedInstancesHandler;

/** What the thesis's tree accepts and how it shows itself, whichever code grows it. */
public abstract class UnprunedTree extends AbstractClassifier
    implements WeightedInstancesHandler, Drawable, AdditionalMeasureProducer {
  private static final long serialVersionUID = 1L;

  /** Returns the tree in J48's classes, or null before training. */
  protected abstract ClassifierTree built();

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
    return tree().graph();
  }

  @Override
  public Enumeration<String> enumerateMeasures() {
    return Collections.enumeration(Arrays.asList("measureTreeSize", "measureNumLeaves"));
  }

  @Override
  public double getMeasure(String name) {
    if (name.equalsIgnoreCase("measureTreeSize")) {
      return tree().numNodes();
    }
    if (name.equalsIgnoreCase("measureNumLeaves")) {
      return tree().numLeaves();
    }
    throw new IllegalArgumentException(name + " is not a measure of " + name() + ".");
  }

  @Override
  public String toString() {
    ClassifierTree root = built();
    return root == null
        ? name() + ": No model built yet."
        : "J48 unpruned tree\n------------------\n" + root;
  }

  protected static IllegalStateException notBuilt() {
    return new IllegalStateException("No model built yet.");
  }

  private ClassifierTree tree() {
    ClassifierTree root = built();
    if (root == null) {
      throw notBuilt();
    }
    return root;
  }

  private String name() {
    return getClass().getSimpleName();
  }
}
