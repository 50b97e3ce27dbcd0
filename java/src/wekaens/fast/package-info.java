/**
 * The grower behind FastJ48. No class here is part of the public interface.
 *
 * <p>FastTrainer codes a dataset as Columns. A Grower divides a Sample at each Node, after a scan
 * has offered every column's best Split to the SplitSelection. Comparisons and CloseVotes notice where
 * rounding could set a result apart from J48's; an Audit checks a whole tree against it.
 */
package wekaens.fast;
