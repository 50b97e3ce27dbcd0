package weka.classifiers.meta;

import java.util.Arrays;
import java.util.Random;
import weka.core.OptionMetadata;
import wekaens.Bag;
import wekaens.Sampling;

/** Subagging(s; r): r members, each on a share s of the rows, drawn without replacement. */
public class Subagging extends ResamplingEnsemble {
  private static final long serialVersionUID = 1L;

  private double relativeSize = 0.5;
  private int numMembers = 30;

  public String globalInfo() {
    return "Subsample aggregating: each member learns from a share of the rows, without repeats.";
  }

  @Override
  protected Bag[] sample(int numRows, int numAttributes, Random random) {
    checkMembers(numMembers);
    checkShare(relativeSize);
    int size = bagSize(relativeSize, numRows);
    int[] rows = Sampling.range(numRows);
    Bag[] bags = new Bag[numMembers];
    for (int member = 0; member < numMembers; member++) {
      bags[member] = new Bag(Arrays.copyOf(Sampling.deal(rows, random), size));
    }
    return bags;
  }

  @Override
  protected String notation() {
    return "subagging(" + plain(relativeSize) + ";" + numMembers + ")";
  }

  @OptionMetadata(
      displayName = "relativeSize",
      description = "The share of the rows in each bag, above 0 and at most 1. (default: 0.5)",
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
    runClassifier(new Subagging(), arguments);
  }
}
