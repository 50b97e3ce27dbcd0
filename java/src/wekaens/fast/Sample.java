package wekaens.fast;

/**
 * The training rows at one node, and an ascending list of their cells with the weight in each.
 *
 * <p>Dividing a sample moves its smaller side to a spare sample and keeps the larger in place. The
 * smaller side is grown first, so few samples are alive at once, even in a chain-shaped tree.
 */
abstract class Sample {
  final Columns columns;

  /** How often each row of the data is in the tree's bag. */
  final int[] repeats;

  /** The node that these rows have reached. */
  Node node;

  /** A slot for each column that still varies: the column, and where its cells end in the list. */
  final int[] live;

  final int[] ends;
  int numLive;

  Sample(Columns columns, int[] repeats) {
    this.columns = columns;
    this.repeats = repeats;
    live = new int[columns.width];
    ends = new int[columns.width];
  }

  /** Becomes the whole bag, at the root of a new tree on these columns. */
  abstract void fill(int[] used);

  /** Returns the cell at this place in the list. */
  abstract int cellAt(int index);

  /** Enters each live column's best split in the selection. */
  abstract void offerSplits();

  /** Gives the node its two children; becomes the sample of one, and returns that of the other. */
  abstract Sample divide(Split split);

  /** Returns where a slot's cells start in the list. */
  final int start(int slot) {
    return slot == 0 ? 0 : ends[slot - 1];
  }

  /** Gives the next slot to a column whose cells end at {@code end}. */
  final void keep(int column, int end) {
    live[numLive] = column;
    ends[numLive++] = end;
  }

  /** Does so only if its values lie far enough apart to be split, here or further down. */
  final void keepIfVaried(int column, int end) {
    int start = start(numLive);
    if (end > start && cellAt(end - 1) >= columns.firstApart[cellAt(start)]) {
      keep(column, end);
    }
  }
}
