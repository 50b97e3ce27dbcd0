package wekaens.fast;

/**
 * The training rows at one node, with their weight in each cell.
 *
 * <p>Dividing a sample moves its smaller side to a spare sample and keeps the larger in place. The
 * smaller side is grown first, so few samples are alive at once, even in a chain-shaped tree.
 */
abstract class Sample {
  final Columns columns;
  final Referee referee;

  /** How often each row of the data is in the tree's bag. */
  final int[] repeats;

  /** The node that these rows have reached. */
  Node node;

  /** The columns that still vary, and where each one's cells end in the sample's list of cells. */
  final int[] live;

  final int[] ends;
  int numLive;

  Sample(Columns columns, Referee referee, int[] repeats) {
    this.columns = columns;
    this.referee = referee;
    this.repeats = repeats;
    live = new int[columns.width];
    ends = new int[columns.width];
  }

  /** Becomes the root of a tree on these columns, and notes which of their cells the bag has. */
  abstract void fill(int[] used, boolean[] cellsSeen);

  /** Enters each live column's best split. */
  abstract void offerSplits(Contest contest);

  /** Gives the node its two children; becomes the sample of one, and returns that of the other. */
  abstract Sample divide(Split split);

  /** Returns where the cells of a live column start. */
  final int start(int slot) {
    return slot == 0 ? 0 : ends[slot - 1];
  }

  /** Lists a column whose cells end at {@code end}. */
  final void keep(int column, int end) {
    live[numLive] = column;
    ends[numLive++] = end;
  }
}
