"""The decomposition of an ensemble's loss, for any loss function (Goebel 2004, chapter 5)."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekaens.analysis.arrays import (
    Floats,
    checked_labels,
    checked_numbers,
    checked_weights,
    row_mean,
)
from wekaens.analysis.losses import (
    cheapest,
    checked_outputs,
    cost_matrix,
    is_triangular,
    numeric_loss,
    numeric_vote,
)
from wekaens.analysis.voting import combine
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import LossSource, is_numeric

_Rows: TypeAlias = tuple[NDArray[Any], Floats, Floats, Floats]


@dataclass(frozen=True, kw_only=True, eq=False)
class Decomposition:
    """The terms on one test set, in the loss's own units: their means, and each row's."""

    L: float
    """The ensemble's loss."""
    Lbar: float
    """The members' mean loss."""
    D: float
    """Diversity: the members' mean loss, were the ensemble's prediction the truth."""
    lower_bound: float | None
    """``Lbar - D``, which L cannot fall below; None without the triangle inequality."""
    upper_bound: float | None
    """``Lbar + D``, which L cannot exceed; None unless the loss is also symmetric."""
    prediction: NDArray[Any] = field(repr=False)
    """The ensemble's class index or number for each row."""
    L_by_row: Floats = field(repr=False)
    Lbar_by_row: Floats = field(repr=False)
    D_by_row: Floats = field(repr=False)


def decompose(
    beliefs: ArrayLike,
    truth: ArrayLike,
    *,
    loss: LossSource,
    variances: ArrayLike | None = None,
    member_weights: ArrayLike | None = None,
    row_weights: ArrayLike | None = None,
) -> Decomposition:
    """Split the ensemble's loss into member loss and diversity.

    With p the ensemble's distribution, y the truth and ``l(prediction, truth)`` the loss, the
    prediction h minimises ``sum_b p[b] l(h, b)``, and a row has ``L = l(h, y)``,
    ``Lbar = sum_b p[b] l(b, y)`` and ``D = sum_b p[b] l(b, h)``.

    ``loss`` is "zero-one", "squared", "absolute" or a square array of costs whose rows are the
    truth. Squared loss has no triangle inequality, hence no bounds, but there ``L = Lbar - D``.
    Under it each member may give a mean and a variance, which adds to both Lbar and D.

    Shapes: ``(members, rows, classes)`` and ``(rows,)`` class indices; for squared and absolute
    loss, ``(members, rows)`` and ``(rows,)`` numbers, with ``variances`` like the first.
    """
    if variances is not None and not (isinstance(loss, str) and loss == "squared"):
        raise InputError("Members' variances apply to squared loss only. Leave them out.")
    if is_numeric(loss):
        by_row = _of_numbers(beliefs, truth, loss, variances, member_weights)
        triangular = symmetric = loss == "absolute"
    else:
        ensemble = combine(beliefs, member_weights=member_weights)
        costs = cost_matrix(loss, ensemble.shape[1])
        by_row = _of_classes(ensemble, truth, costs)
        triangular, symmetric = is_triangular(costs), np.array_equal(costs, costs.T)

    prediction, own, members, diversity = by_row
    weights = checked_weights(row_weights, len(prediction), "rows")
    member_mean, diversity_mean = row_mean(members, weights), row_mean(diversity, weights)
    return Decomposition(
        L=row_mean(own, weights),
        Lbar=member_mean,
        D=diversity_mean,
        lower_bound=member_mean - diversity_mean if triangular else None,
        upper_bound=member_mean + diversity_mean if triangular and symmetric else None,
        prediction=prediction,
        L_by_row=own,
        Lbar_by_row=members,
        D_by_row=diversity,
    )


def _of_classes(ensemble: Floats, truth: ArrayLike, costs: Floats) -> _Rows:
    rows, classes = ensemble.shape
    labels = checked_labels(truth, classes, (rows,))
    prediction = cheapest(ensemble, costs)
    return (
        prediction,
        costs[labels, prediction],
        (ensemble * costs[labels]).sum(axis=1),
        (ensemble * costs[prediction]).sum(axis=1),
    )


def _of_numbers(
    beliefs: ArrayLike,
    truth: ArrayLike,
    loss: LossSource,
    variances: ArrayLike | None,
    member_weights: ArrayLike | None,
) -> _Rows:
    outputs, targets = checked_outputs(beliefs, truth, loss)
    weights = checked_weights(member_weights, len(outputs), "members")
    spread = np.zeros_like(outputs)
    if variances is not None:
        spread = checked_numbers(variances, "Variances", "members", "rows")
        if spread.shape != outputs.shape or spread.min() < 0:
            raise InputError(f"Variances must be at least 0, and of shape {outputs.shape}.")

    def member_loss(against: Floats) -> Floats:
        losses = numeric_loss(outputs - against, loss) + spread
        return np.asarray(np.average(losses, axis=0, weights=weights))

    prediction = numeric_vote(outputs, loss, weights)
    own = numeric_loss(prediction - targets, loss)
    return prediction, own, member_loss(targets), member_loss(prediction)
