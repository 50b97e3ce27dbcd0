package wekaens;

import weka.core.Instance;

/** A member whose probabilities may differ in their last bits from the learner's it stands for. */
public interface Approximate {
  /** From now on, gives that learner's own bits for this row, if it can still consult it. */
  void makeExactFor(Instance row) throws Exception;
}
