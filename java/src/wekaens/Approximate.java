package wekaens;

import weka.core.Instance;

/** A member whose probabilities may differ in their last bits from the learner's it stands for. */
public interface Approximate {
  /** Returns whether they could differ for any row. */
  boolean mayDiffer();

  /** From now on, gives exactly that learner's probabilities for this row, if it still can. */
  void makeExactFor(Instance row) throws Exception;
}
