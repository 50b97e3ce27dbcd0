package wekaens;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import weka.core.Instances;

/** What one member of an ensemble learns from. Immutable. */
public final class Bag implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[] rows;
  private final int[] attributes;
  private final Integer seed;
  private final double[] weights;
  private final Noise noise;

  /** The seed of the member's rotation, if any. Not saved: the member holds the rotation itself. */
  private final transient Long rotation;

  /** A bag of the given rows, in order and with repeats, and all attributes. */
  public Bag(int[] rows) {
    this(rows.clone(), null, null, null, null, null);
  }

  private Bag(
      int[] rows, int[] attributes, Integer seed, double[] weights, Noise noise, Long rotation) {
    this.rows = rows;
    this.attributes = attributes;
    this.seed = seed;
    this.weights = weights;
    this.noise = noise;
    this.rotation = rotation;
  }

  /** Gives each bag a seed of its own, for base learners that draw random numbers. */
  public static Bag[] seeded(Bag[] bags, int seed) {
    Random random = new Random(seed);
    Bag[] seeded = new Bag[bags.length];
    for (int i = 0; i < bags.length; i++) {
      Bag bag = bags[i];
      seeded[i] =
          new Bag(bag.rows, bag.attributes, random.nextInt(), bag.weights, bag.noise, bag.rotation);
    }
    return seeded;
  }

  /** Returns this bag with only the given attributes, numbered from 0 without the class. */
  public Bag withAttributes(int[] kept) {
    return new Bag(rows, kept.clone(), seed, weights, noise, rotation);
  }

  /** Returns this bag with a factor on the weight of each of its rows. */
  public Bag withWeights(double[] factors) {
    return new Bag(rows, attributes, seed, factors.clone(), noise, rotation);
  }

  /** Returns this bag with noise on its rows. */
  public Bag withNoise(Noise added) {
    return new Bag(rows, attributes, seed, weights, added, rotation);
  }

  /** Returns this bag for a member that sees all rows on axes drawn from this seed. */
  public Bag withRotation(long drawnFrom) {
    return new Bag(rows, attributes, seed, weights, noise, drawnFrom);
  }

  /** Returns the member's rotation, fitted to this bag's sample of the data, or null for none. */
  public Rotation rotation(Instances data) {
    return rotation == null ? null : new Rotation(sample(data), rotation);
  }

  /** Returns a copy of this bag's rows of the data, in order, with their weights and noise. */
  public Instances sample(Instances data) {
    Instances sample = Batches.subset(data, rows);
    for (int i = 0; weights != null && i < weights.length; i++) {
      sample.get(i).setWeight(sample.get(i).weight() * weights[i]);
    }
    if (noise != null) {
      noise.addTo(sample);
    }
    return sample;
  }

  /** Returns whether the sample differs from the data's own rows. */
  public boolean altersRows() {
    return weights != null || noise != null;
  }

  /** Returns the bag that takes each row of this one's sample once, as it is. */
  public Bag ofSample() {
    return new Bag(Sampling.range(rows.length), attributes, seed, null, null, null);
  }

  /** Returns this bag with at most so many of its rows, taken at even steps. */
  public Bag thinned(int most) {
    int step = (rows.length - 1) / most + 1;
    int[] kept = IntStream.range(0, rows.length).filter(i -> i % step == 0).toArray();
    int[] fewer = Arrays.stream(kept).map(i -> rows[i]).toArray();
    double[] factors =
        weights == null ? null : Arrays.stream(kept).mapToDouble(i -> weights[i]).toArray();
    return new Bag(fewer, attributes, seed, factors, noise, rotation);
  }

  /** Reads this bag's rows as positions in {@code population}, and returns the rows there. */
  public Bag within(int[] population) {
    int[] chosen = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      chosen[i] = population[rows[i]];
    }
    return new Bag(chosen, attributes, seed, weights, noise, rotation);
  }

  /** Returns the row indices, from 0. */
  public int[] rows() {
    return rows.clone();
  }

  /** Returns the attributes kept, numbered from 0 without the class, or null for all. */
  public int[] attributes() {
    return attributes == null ? null : attributes.clone();
  }

  /** Returns the factor on the weight of each of the rows, or null for none. */
  public double[] weights() {
    return weights == null ? null : weights.clone();
  }

  /** Returns the member's seed, or null if the base learner keeps its own. */
  public Integer seed() {
    return seed;
  }
}
