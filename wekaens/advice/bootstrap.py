"""How sure a choice among candidates is, and by how much being chosen flatters the winner."""

from typing import NamedTuple

import numpy as np

from wekaens.analysis.arrays import Floats, row_mean, standard_error

_RESAMPLES = 500
_ROUNDING = 1e-14


class Stability(NamedTuple):
    """What choosing again on bootstrap samples of the rows shows."""

    chances: Floats
    """``(candidates,)``: how often each wins."""
    optimism: float
    """What to add to the winner's loss for an estimate of its loss on new rows."""


def reselect(
    losses: Floats, weights: Floats, random: np.random.Generator, handicaps: Floats | float = 0
) -> Stability:
    """Choose on each bootstrap sample, and score that choice on the rows which the sample missed.

    The score is taken relative to the overall winner's on the same rows, which has the same
    expectation as the plain score and far less noise.

    Shapes: ``(candidates, rows)`` and ``(rows,)``. Each candidate's handicap counts in the choice,
    and not in the score.
    """
    rows = losses.shape[1]
    behind = losses - losses[(np.average(losses, axis=1, weights=weights) + handicaps).argmin()]
    rounding = _ROUNDING * np.abs(losses).max()
    wins, scores = np.zeros(len(losses)), []
    for _ in range(_RESAMPLES):
        drawn = np.bincount(random.integers(rows, size=rows), minlength=rows)
        seen = np.average(behind, axis=1, weights=drawn * weights) + handicaps
        chosen = seen <= seen.min() + rounding
        wins += chosen / chosen.sum()
        if not drawn.all():
            scores.append(np.average(behind[chosen].mean(axis=0), weights=(drawn == 0) * weights))
    return Stability(wins / _RESAMPLES, max(0.0, float(np.mean(scores))))


def mean_and_margin(values: Floats, weights: Floats) -> tuple[float, float]:
    """Return the weighted mean over rows, and half the width of its 95% interval."""
    from scipy.special import stdtrit

    margin = stdtrit(len(values) - 1, 0.975) * standard_error(values, weights)
    return row_mean(values, weights), float(margin)
