"""The corrected resampled t-test (Nadeau and Bengio 2003), as in Weka's Experimenter."""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike

from wekaens.analysis.arrays import checked_numbers
from wekaens.core.errors import InputError


@dataclass(frozen=True, kw_only=True)
class TTest:
    """A two-sided test of whether paired scores differ."""

    difference: float
    """The mean of first less second."""
    low: float
    """The lower end of its confidence interval, at ``1 - alpha``."""
    high: float
    """The upper end."""
    t: float
    degrees_of_freedom: int
    p: float
    significant: bool
    """Whether ``p <= alpha``."""


def corrected_t_test(
    first: ArrayLike, second: ArrayLike, *, test_train_ratio: float, alpha: float = 0.05
) -> TTest:
    """Test two learners' scores on the same splits, allowing for overlapping training sets.

    For n differences d, ``t = mean(d) / sqrt((1 / n + test_train_ratio) var(d))``, with n - 1
    degrees of freedom. The ratio is test rows over training rows: 1/9 for ten folds. Where d does
    not vary, p is 1 if it is 0, and otherwise 0.

    Shapes: ``(splits,)`` twice.
    """
    from scipy.special import stdtr, stdtrit

    ours, theirs = (checked_numbers(scores, "Scores", "splits") for scores in (first, second))
    if len(ours) != len(theirs) or len(ours) < 2:
        raise InputError(
            f"Give both learners' scores on the same two or more splits, "
            f"not {len(ours)} and {len(theirs)}."
        )
    if not 0 <= test_train_ratio < math.inf:
        raise InputError(f"test_train_ratio={test_train_ratio} must be a number of at least 0.")
    if not 0 < alpha < 1:
        raise InputError(f"alpha={alpha} must lie between 0 and 1, such as 0.05.")

    differences = ours - theirs
    mean, freedom = float(differences.mean()), len(differences) - 1
    error = math.sqrt((1 / len(differences) + test_train_ratio) * differences.var(ddof=1))
    without_spread = math.copysign(math.inf, mean) if mean else 0.0
    t = mean / error if error else without_spread
    p = float(2 * stdtr(freedom, -abs(t)))
    reach = float(stdtrit(freedom, 1 - alpha / 2)) * error
    return TTest(
        difference=mean,
        low=mean - reach,
        high=mean + reach,
        t=t,
        degrees_of_freedom=freedom,
        p=p,
        significant=p <= alpha,
    )
