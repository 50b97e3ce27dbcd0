package weka.classifiers.meta;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import weka.core.OptionMetadata;
import wekaens.Bag;

/** An ensemble of so many members, each with an independent sample of some relative size. */
public abstract class SizedEnsemble extends ResamplingEnsemble {
  private static final long serialVersionUID = 1L;

  private final String family;
  private double relativeSize;
  private int numMembers = 30;

  protected SizedEnsemble(String family, double defaultSize) {
    this.family = family;
    relativeSize = defaultSize;
  }

  /** Draws the next member's bag. */
  protected abstract Bag sampleOne(int numRows, int numAttributes, Random random);

  @Override
  protected final Bag[] sample(int numRows, int numAttributes, Random random) {
    return forEachMember(() -> sampleOne(numRows, numAttributes, random));
  }

  /** Returns a bag for each member, drawn in turn. */
  protected final Bag[] forEachMember(Supplier<Bag> draw) {
    checkMembers(numMembers);
    Bag[] bags = new Bag[numMembers];
    Arrays.setAll(bags, member -> draw.get());
    return bags;
  }

  @Override
  protected final String notation() {
    boolean whole = relativeSize == (long) relativeSize;
    String size = whole ? Long.toString((long) relativeSize) : Double.toString(relativeSize);
    return family + "(" + size + ";" + numMembers + ")";
  }

  /** Returns the relative size times the rows, rounded down, or fails if no bag can be so. */
  protected final int bagSize(int numRows) {
    double size = Math.floor(relativeSize * numRows);
    if (!(size >= 1)) {
      throw new IllegalArgumentException(
          notation() + " would draw empty bags from " + numRows + " training rows."
              + " Choose a larger size, or use more rows.");
    }
    if (size >= Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          notation() + " would draw bags of over two billion rows. Choose a smaller size.");
    }
    return (int) size;
  }

  /** Fails unless a sample of this size can be drawn without replacement. */
  protected final void checkSizeIsShare() {
    if (!(relativeSize > 0 && relativeSize <= 1)) {
      throw new IllegalArgumentException(notation() + " needs a size above 0 and at most 1.");
    }
  }

  @OptionMetadata(
      displayName = "relativeSize",
      description =
          "The size of each member's sample, as a multiple of what it is drawn from; above 0."
              + " Only VariableBagging can exceed 1. (default: 1 there, and else 0.5)",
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
}
