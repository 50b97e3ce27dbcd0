/**
 * The grower behind FastJ48 and FastC45. No class here is part of the public interface.
 *
 * <p>FastTrainer codes a dataset as Columns. At each Node a Grower has a Scan search the Histogram
 * of its Rows, and offer every column's best Split to the SplitSelection; a Partition then divides
 * the rows. The Pruner shrinks the grown tree. Comparisons and CloseVotes notice where rounding
 * could set a result apart from J48's, and an Audit checks a whole tree against it.
 */
package wekaens.fast;
