package weka.classifiers.meta;

import java.util.Random;
import weka.core.OptionMetadata;
import wekaens.Bag;
import wekaens.Noise;
import wekaens.Sampling;

/** Smearing(p; r): Bagging(1; r) with noise of p standard deviations on numeric attributes. */
public class InputSmearing extends SizedEnsemble {
  private static final long serialVersionUID = 1L;

  private double noise = 0.1;

  public InputSmearing() {
    super("smearing", 1);
  }

  public String globalInfo() {
    return "Bagging with Gaussian noise added to the numeric attributes of each bag.";
  }

  @Override
  protected Bag sampleOne(int numRows, int numAttributes, Random random) {
    if (!(noise > 0 && Double.isFinite(noise))) {
      throw new IllegalArgumentException(notation() + " needs noise above 0.");
    }
    Bag bag = new Bag(Sampling.bootstrap(Sampling.range(numRows), bagSize(numRows), random));
    return bag.withNoise(Noise.smearing(noise, random.nextLong()));
  }

  @Override
  protected double[] settings() {
    return new double[] {noise};
  }

  @OptionMetadata(
      displayName = "noise",
      description = "The noise, in standard deviations of each attribute. (default: 0.1)",
      commandLineParamName = "noise",
      commandLineParamSynopsis = "-noise <number>",
      displayOrder = 3)
  public double getNoise() {
    return noise;
  }

  public void setNoise(double value) {
    noise = value;
  }

  public static void main(String[] arguments) {
    runClassifier(new InputSmearing(), arguments);
  }
}
