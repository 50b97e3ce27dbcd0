"""Combine members' beliefs, in the thesis's order of operations."""

import numpy as np
from numpy.typing import ArrayLike

from wekaens.analysis.arrays import Floats, Labels, checked_beliefs, checked_labels, checked_weights
from wekaens.core.errors import InputError

_ROUNDING = 1e-9  # Weka's RandomTree can believe -2e-16. Clipping that might flip a tie.


def one_hot(labels: ArrayLike, classes: int) -> Floats:
    """Return beliefs that are 1 for each label: what a member casts in a majority vote.

    Shapes: ``(members, rows) -> (members, rows, classes)``.
    """
    is_label = checked_labels(labels, classes)[..., None] == np.arange(classes)
    return np.asarray(is_label, dtype=np.float64)


def combine(beliefs: ArrayLike, *, member_weights: ArrayLike | None = None) -> Floats:
    """Return the ensemble's class distribution; its first largest entry is the prediction.

    Members are added in order and the sum is divided last. Ties are common, and any other order
    of operations rounds some of them the other way.

    Shapes: ``(members, rows, classes) -> (rows, classes)``.
    """
    members = checked_beliefs(beliefs)
    weights = checked_weights(member_weights, len(members), "members")
    total = np.zeros(members.shape[1:])
    for index, member in enumerate(members):
        total += member if weights is None else weights[index] * member
    return normalise(total)


def normalise(total: Floats) -> Floats:
    """Divide summed beliefs by their sum over the last axis, added in class order as Weka does."""
    mass = np.cumsum(total, axis=-1)[..., -1:]  # np.sum would add pairwise.
    if not (np.isfinite(mass).all() and mass.min() > 0 and total.min() >= -_ROUNDING):
        raise InputError("Beliefs must be finite probabilities, and not all 0 for any row.")
    return total / mass


def tally(labels: Labels, classes: int, weights: Floats | None = None) -> Floats:
    """Return the votes for each class, without the memory that ``one_hot`` takes.

    Shapes: ``(voters, rows) -> (rows, classes)``.
    """
    rows = np.arange(labels.shape[1])
    votes = np.zeros((len(rows), classes))
    for index, voter in enumerate(labels):
        votes[rows, voter] += 1 if weights is None else weights[index]
    return votes
