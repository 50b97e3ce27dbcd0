"""The ten diversity measures that Kuncheva and Whitaker (2003) compare."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from wekaens.analysis.arrays import Floats, checked_predictions, checked_truth, shares
from wekaens.analysis.pairs import paired_members
from wekaens.core.errors import InputError


@dataclass(frozen=True, kw_only=True)
class DiversityMeasures:
    """Measures of where M members are right and wrong.

    The first four are means over pairs: a is the share of rows that both get right, d neither, and
    b and c only one. For the rest, r members are right on a row, and P is their mean accuracy.
    """

    q_statistic: float
    """``(ad - bc) / (ad + bc)``. 0/0 is 1 for a pair that is right on the same rows, else 0."""
    correlation: float
    """``(ad - bc) / sqrt((a + b)(c + d)(a + c)(b + d))``, with 0/0 as for Q."""
    disagreement: float
    """``b + c``."""
    double_fault: float
    """``d``."""
    entropy: float
    """The mean of ``min(r, M - r) / floor(M / 2)``."""
    kohavi_wolpert: float
    """The mean of ``r (M - r) / M^2``."""
    interrater_kappa: float
    """``1 - mean r (M - r) / (M (M - 1) P (1 - P))``; 1 where P is 0 or 1."""
    difficulty: float
    """The variance of ``r / M`` over rows."""
    generalised_diversity: float
    """``1 - P(two members fail) / P(one fails)``; 0 where none ever does."""
    coincident_failure: float
    """The mean of ``r / (M - 1)`` over the rows that some member fails; 0 where none does."""


def diversity_measures(
    predictions: ArrayLike, truth: ArrayLike, *, row_weights: ArrayLike | None = None
) -> DiversityMeasures:
    """Return the ten measures. They count members, so members have no weights here.

    Of more than 500 members, Q and the correlation come from a seeded sample of 500.

    Shapes: ``(members, rows)`` and ``(rows,)`` class indices.
    """
    predicted = checked_predictions(predictions, "members", "rows")
    members, rows = predicted.shape
    if members < 2:
        raise InputError("Diversity measures compare members: give at least two.")
    mass = shares(row_weights, rows, "rows")
    right = np.asarray(predicted == checked_truth(truth, rows), dtype=np.float64)
    wrong = 1 - right

    chosen = paired_members(members)
    pairs, outcomes = np.triu_indices(len(chosen), 1), (right[chosen], wrong[chosen])
    a, b, c, d = (
        np.einsum("ir,jr->ij", one * mass, other)[pairs] for one in outcomes for other in outcomes
    )

    def association(scale: Floats) -> float:
        undefined = np.asarray(b + c == 0, dtype=np.float64)
        return float(np.divide(a * d - b * c, scale, out=undefined, where=scale > 0).mean())

    hits, misses = right.sum(axis=0), wrong.sum(axis=0)
    accuracy, error = float(mass @ hits) / members, float(mass @ misses) / members
    disagreement = 2 * float(mass @ (hits * misses)) / (members * (members - 1))
    double_fault = float(mass @ (misses * (misses - 1))) / (members * (members - 1))
    failed = mass * (misses > 0)
    return DiversityMeasures(
        q_statistic=association(a * d + b * c),
        correlation=association(np.sqrt((a + b) * (c + d) * (a + c) * (b + d))),
        disagreement=disagreement,
        double_fault=double_fault,
        entropy=float(mass @ np.minimum(hits, misses)) / (members // 2),
        kohavi_wolpert=float(mass @ (hits * misses)) / members**2,
        interrater_kappa=1 - disagreement / (2 * accuracy * error) if disagreement else 1.0,
        difficulty=float(mass @ np.square(hits / members - accuracy)),
        generalised_diversity=1 - double_fault / error if disagreement else 0.0,
        coincident_failure=float(failed @ hits / failed.sum()) / (members - 1) if error else 0.0,
    )
