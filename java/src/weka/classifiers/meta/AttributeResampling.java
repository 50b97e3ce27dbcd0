package weka.classifiers.meta;

import java.util.Arrays;
import java.util.Random;
import weka.core.OptionMetadata;
import wekaens.Bag;
import wekaens.Sampling;

/** Attributes(s; r): r members, each on all rows and a share s of the attributes. */
public class AttributeResampling extends ResamplingEnsemble {
  private static final long serialVersionUID = 1L;

  private double relativeSize = 0.5;
  private int numMembers = 30;

  public String globalInfo() {
    return "Each member learns from all rows, but sees only a random share of the attributes.";
  }

  @Override
  protected Bag[] sample(int numRows, int numAttributes, Random random) {
    checkMembers(numMembers);
    checkShare(relativeSize);
    int size = Math.min(numAttributes, Math.max(1, (int) (relativeSize * numAttributes)));
    Bag everyRow = new Bag(Sampling.range(numRows));
    Bag[] bags = new Bag[numMembers];
    for (int member = 0; member < numMembers; member++) {
      int[] kept = Arrays.copyOf(Sampling.deal(Sampling.range(numAttributes), random), size);
      Arrays.sort(kept);
      bags[member] = everyRow.withAttributes(kept);
    }
    return bags;
  }

  @Override
  protected String notation() {
    return "attributes(" + plain(relativeSize) + ";" + numMembers + ")";
  }

  @OptionMetadata(
      displayName = "relativeSize",
      description = "The share of the attributes that each member sees, above 0 and at most 1."
          + " Rounded down, but never to none. (default: 0.5)",
      commandLineParamName = "size",
      commandLineParamSynopsis = "-size <number>",
      displayOrder = 1)
  public double getRelativeSize() {
    return relativeSize;
  }

  public void setRelativeSize(double value) {
    relativeSize = value;
  }

  @OptionMetadata(
      displayName = "numMembers",
      description = "The number of members. (default: 30)",
      commandLineParamName = "I",
      commandLineParamSynopsis = "-I <count>",
      displayOrder = 2)
  public int getNumMembers() {
    return numMembers;
  }

  public void setNumMembers(int value) {
    numMembers = value;
  }

  public static void main(String[] arguments) {
    runClassifier(new AttributeResampling(), arguments);
  }
}
