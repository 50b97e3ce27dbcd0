import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import weka.core.CheckOptionHandler;
import weka.core.PluginManager;
import weka.core.Utils;
import weka.core.WekaPackageClassLoaderManager;
import weka.core.WekaPackageManager;
import weka.gui.GenericObjectEditor;

/** Runs each line of a file as "java LINE" would, in one process; a form feed starts each output. */
public final class RunMany {
  public static void main(String[] arguments) throws Exception {
    WekaPackageManager.loadPackages(false, true, false);
    for (String line : Files.readAllLines(Paths.get(arguments[0]), StandardCharsets.UTF_8)) {
      System.out.println("\f");
      String[] words = Utils.splitOptions(line);
      String[] rest = Arrays.copyOfRange(words, 1, words.length);
      if (words[0].equals("chooser")) {
        GenericObjectEditor.determineClasses();
        PluginManager.getPluginNamesOfType(words[1]).forEach(System.out::println);
      } else if (words[0].equals(CheckOptionHandler.class.getName())) { // Its main would exit.
        CheckOptionHandler check = new CheckOptionHandler();
        check.setOptions(rest);
        check.doTests();
      } else {
        WekaPackageClassLoaderManager.forName(words[0])
            .getMethod("main", String[].class)
            .invoke(null, (Object) rest);
      }
    }
    System.out.flush();
    System.exit(0);
  }
}
