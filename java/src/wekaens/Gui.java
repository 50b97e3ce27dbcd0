package wekaens;

import java.io.IOException;
import weka.classifiers.evaluation.AbstractEvaluationMetric;
import weka.core.PluginManager;
import weka.gui.GUIChooser;
import weka.gui.explorer.Explorer;

/** Opens Weka's GUI Chooser, or the Explorer on a file, for as long as standard input is open. */
public final class Gui {
  private Gui() {}

  public static void main(String[] files) {
    Thread watcher = new Thread(Gui::exitWithParent);
    watcher.setDaemon(true);
    watcher.start();
    String metric = DecompositionMetric.class.getName();
    PluginManager.addPlugin(AbstractEvaluationMetric.class.getName(), metric, metric);
    if (files.length == 0) {
      GUIChooser.main(files);
    } else {
      Explorer.main(files);
    }
  }

  /** However the parent ends, the system closes its end of the pipe. */
  private static void exitWithParent() {
    try {
      while (System.in.read() >= 0) {}
    } catch (IOException closed) {
      // That is an end too.
    }
    System.exit(0);
  }
}
