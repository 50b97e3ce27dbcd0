package weka.classifiers.meta;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import weka.core.OptionMetadata;

/** The members of several schemes over one learner, in one equal vote. */
public class MixedEnsemble extends Mixture {
  private static final long serialVersionUID = 1L;

  private String schemes = "patches:0.7:0.5:15+rotation:15";

  public String globalInfo() {
    return "A mixture: the members of several schemes, each with an equal vote. With seed 1 they"
        + " are the members that each scheme has alone.";
  }

  @Override
  protected List<ResamplingEnsemble> schemes() {
    return Arrays.stream(schemes.split("\\+", -1)).map(this::family).collect(Collectors.toList());
  }

  private ResamplingEnsemble family(String scheme) {
    String[] words = scheme.trim().toLowerCase(Locale.ROOT).split("[:;()]");
    try {
      switch (words[0]) {
        case "bagging": return configured(new VariableBagging(), words, "-size", "-I");
        case "cragging": return configured(new Cragging(), words, "-F", "-R");
        case "subagging": return configured(new Subagging(), words, "-size", "-I");
        case "balanced": return configured(new BalancedBagging(), words, "-size", "-I");
        case "attributes": return configured(new AttributeResampling(), words, "-size", "-I");
        case "patches": return configured(new RandomPatches(), words, "-size", "-attributes", "-I");
        case "flipping": return configured(new OutputFlipping(), words, "-rate", "-I");
        case "smearing": return configured(new InputSmearing(), words, "-noise", "-I");
        case "rotation": return configured(new RotationEnsemble(), words, "-I");
        default: throw new IllegalArgumentException();
      }
    } catch (Exception unreadable) {
      throw new IllegalArgumentException(
          "'" + scheme + "' is not a scheme. Write a mixture as in patches:0.7:0.5:50+rotation:50.");
    }
  }

  private ResamplingEnsemble configured(ResamplingEnsemble family, String[] words, String... flags)
      throws Exception {
    boolean seeded = words[words.length - 1].startsWith("seed=");
    if (words.length != 1 + flags.length + (seeded ? 1 : 0)) {
      throw new IllegalArgumentException();
    }
    String[] options = new String[2 * flags.length];
    for (int i = 0; i < flags.length; i++) { // Weka would pass over a value that is no number.
      boolean count = flags[i].matches("-[IFR]");
      options[2 * i] = flags[i];
      options[2 * i + 1] =
          count ? Integer.valueOf(words[i + 1]).toString() : Double.valueOf(words[i + 1]).toString();
    }
    family.setOptions(options);
    int seed = seeded ? Integer.parseInt(words[words.length - 1].replace("seed=", "")) : 1;
    family.setSeed(seed);
    return family;
  }

  @Override
  protected String notation() {
    return "mixture " + schemes;
  }

  @OptionMetadata(
      displayName = "schemes",
      description = "The schemes, joined by +. (default: patches:0.7:0.5:15+rotation:15)",
      commandLineParamName = "schemes",
      commandLineParamSynopsis = "-schemes <scheme+scheme>",
      displayOrder = 1)
  public String getSchemes() {
    return schemes;
  }

  public void setSchemes(String value) {
    schemes = value;
  }

  public static void main(String[] arguments) {
    runClassifier(new MixedEnsemble(), arguments);
  }
}
