package wekaens.fast;

import weka.classifiers.Classifier;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.ThesisJ48;

/** Which of J48's trees to grow. */
final class Settings {
  /** The thesis's tree has tolerant thresholds, and forgets rows without a class from the start. */
  final boolean thesis;

  final boolean binary;
  final int leastLeaf;
  final boolean penaliseCuts;
  final boolean keepMidpoints;
  final boolean collapse;
  final boolean prune;
  final boolean raise;
  final float confidence;
  final boolean laplace;

  /** Reads the settings of a J48 or a ThesisJ48. */
  Settings(Classifier stock) {
    thesis = stock instanceof ThesisJ48;
    J48 options = thesis ? thesisOptions() : (J48) stock;
    binary = options.getBinarySplits();
    leastLeaf = options.getMinNumObj();
    penaliseCuts = options.getUseMDLcorrection();
    keepMidpoints = options.getDoNotMakeSplitPointActualValue();
    collapse = options.getCollapseTree();
    prune = !options.getUnpruned();
    raise = prune && options.getSubtreeRaising();
    confidence = options.getConfidenceFactor();
    laplace = options.getUseLaplace();
  }

  private static J48 thesisOptions() {
    J48 options = new J48();
    options.setUnpruned(true);
    options.setBinarySplits(true);
    options.setMinNumObj(0);
    return options;
  }
}
