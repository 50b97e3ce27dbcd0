"""Loss functions: how each one votes, and which of the thesis's conditions it meets."""

from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from wekaens.analysis.arrays import Floats, Labels, checked_numbers
from wekaens.core.checks import check_choice
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import LossName, LossSource

_ROUNDING = 1e-12


def cost_matrix(loss: LossSource, classes: int) -> Floats:
    """Return ``costs[truth, prediction]`` for 0-1 loss or a user's array."""
    if isinstance(loss, str):
        check_choice("A loss that is not an array of costs", loss, get_args(LossName))
        return 1 - np.eye(classes)
    costs = checked_numbers(loss, "Costs", "true class", "predicted class")
    if costs.shape != (classes, classes):
        raise InputError(
            f"{classes} classes need a cost matrix of shape {(classes, classes)}, "
            f"not {costs.shape}."
        )
    return costs


def is_triangular(costs: Floats) -> bool:
    """Tell whether ``l(a, c) <= l(a, b) + l(b, c)`` for all classes, rounding aside."""
    slack = _ROUNDING * np.abs(costs).max()
    return all((costs <= costs[:, [via]] + costs[[via]] + slack).all() for via in range(len(costs)))


def cheapest(distribution: Floats, costs: Floats) -> Labels:
    """Return the first class of least expected cost.

    Shapes: ``(rows, classes) -> (rows,)``.
    """
    # As savings, 0-1 costs are the identity, so ties break exactly as in the plain vote.
    savings = costs.max(axis=1, keepdims=True) - costs
    return np.asarray(np.einsum("rt,tp->rp", distribution, savings).argmax(axis=1))


def numeric_vote(outputs: Floats, loss: LossSource, weights: Floats | None) -> Floats:
    """Return the number of least expected loss: the weighted mean or median.

    Where a whole interval is a median, take its middle, as ``numpy.median`` does.

    Shapes: ``(members, rows) -> (rows,)``.
    """
    if loss == "squared":
        return np.asarray(np.average(outputs, axis=0, weights=weights))
    if weights is None:
        return np.asarray(np.median(outputs, axis=0))
    order = outputs.argsort(axis=0)
    ranked = np.take_along_axis(outputs, order, axis=0)
    below = np.cumsum(weights[order], axis=0) / weights.sum()
    rows = np.arange(outputs.shape[1])
    lowest = ranked[(below >= 0.5 - _ROUNDING).argmax(axis=0), rows]
    highest = ranked[(below > 0.5 + _ROUNDING).argmax(axis=0), rows]
    return np.asarray((lowest + highest) / 2)


def numeric_loss(difference: NDArray[Any], loss: LossSource) -> Floats:
    """Return the squared or absolute loss of each difference."""
    return np.asarray(np.square(difference) if loss == "squared" else np.abs(difference))
