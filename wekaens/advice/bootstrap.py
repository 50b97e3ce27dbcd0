"""How sure a choice among candidates is, and by how much being chosen flatters the winner."""

import math
from typing import NamedTuple

import numpy as np

from wekaens.analysis.arrays import Floats

_RESAMPLES = 500
_ROUNDING = 1e-14


class Stability(NamedTuple):
    """What choosing again on bootstrap samples of the rows shows."""

    chances: Floats
    """``(candidates,)``: how often each wins."""
    optimism: float
    """What to add to the winner's loss for an estimate of its loss on new rows."""


def reselect(losses: Floats, weights: Floats, random: np.random.Generator) -> Stability:
    """Choose on each bootstrap sample, and score that choice on the rows which the sample missed.

    The score is taken relative to the overall winner's on the same rows, which has the same
    expectation as the plain score and far less noise.

    Shapes: ``(candidates, rows)`` and ``(rows,)``.
    """
    rows = losses.shape[1]
    behind = losses - losses[(losses @ weights).argmin()]
    rounding = _ROUNDING * np.abs(losses).max()
    wins, scores = np.zeros(len(losses)), []
    for _ in range(_RESAMPLES):
        drawn = np.bincount(random.integers(rows, size=rows), minlength=rows)
        seen = np.average(behind, axis=1, weights=drawn * weights)
        chosen = seen <= seen.min() + rounding
        wins += chosen / chosen.sum()
        if not drawn.all():
            scores.append(np.average(behind[chosen].mean(axis=0), weights=(drawn == 0) * weights))
    return Stability(wins / _RESAMPLES, max(0.0, float(np.mean(scores))))


def mean_and_margin(values: Floats, weights: Floats) -> tuple[float, float]:
    """Return the weighted mean over rows, and half the width of its 95% interval."""
    from scipy.special import stdtrit

    shares, rows = weights / weights.sum(), len(values)
    mean = shares @ values
    error = math.hypot(*shares * (values - mean)) * math.sqrt(rows / (rows - 1))
    return float(mean), float(stdtrit(rows - 1, 0.975) * error)
