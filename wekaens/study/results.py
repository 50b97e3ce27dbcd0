"""The predictions of one ensemble's members in one fold."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekaens.analysis.arrays import Floats, Labels
from wekaens.analysis.voting import combine, one_hot, progressive
from wekaens.core.vocabulary import Vote, check_vote, pool_of


@dataclass(frozen=True, kw_only=True, eq=False)
class Predictions:
    """The predictions of one ensemble's members for some rows of the dataset."""

    rows: Labels
    """``(rows,)``: indices into the dataset, from 0."""
    truth: NDArray[Any]
    """``(rows,)``: class indices, or the values of a numeric class."""
    row_weights: Floats | None
    """``(rows,)``, or None when all are 1."""
    beliefs: Floats
    """``(members, rows, classes)`` probabilities; ``(members, rows)`` for a numeric class."""
    labels: Labels | None
    """``(members, rows)``: each member's own prediction. None for a numeric class."""
    variances: Floats | None
    """``(members, rows)``, if the members predict a variance beside a numeric class's mean."""
    member_weights: Floats | None
    """``(members,)``, or None when all are equal."""
    own: Floats | None = None
    """``(rows, classes)``: the ensemble's distribution, where it is not its members' mean."""

    def alone(self, vote: Vote) -> Floats:
        """Return each member's probabilities under this vote; one-hot for a majority vote."""
        check_vote(vote)
        if self.labels is None:
            return self.beliefs
        if vote == "majority":
            return one_hot(self.labels, self.beliefs.shape[-1])
        return progressive(self.beliefs, vote)

    def cast(self, vote: Vote) -> Floats:
        """Return the members' probabilities in a form whose mean is this vote's outcome.

        For a vote that is no mean, every member gets the outcome itself.
        """
        members = self.alone(vote)
        if self.labels is None or pool_of(vote) == "mean":
            return members
        return np.broadcast_to(self.distribution(vote), members.shape)

    def distribution(self, vote: Vote) -> Floats:
        """Return the ensemble's ``(rows, classes)`` probabilities."""
        if self.own is not None and vote == "probabilistic":
            return self.own
        return combine(self.alone(vote), member_weights=self.member_weights, pool=pool_of(vote))


@dataclass(frozen=True, kw_only=True, eq=False)
class Fold:
    """One ensemble, trained in one fold of one run; both count from 1."""

    run: int
    fold: int
    train_size: int
    test: Predictions
    training: Predictions | None
    """The predictions on the training rows, if the run was asked to keep them."""
    in_bag: NDArray[np.bool_] | None
    """The boolean in-bag mask, shape ``(members, training rows)``. Kept with ``training``."""
    chosen: str = ""
    """The scheme that ``auto`` chose here, in a study of format 2; otherwise ''."""
    no_vote: str = ""
    """Why an ensemble is saved as one model, without its members; '' for any other method."""
    prior: Floats | None = None
    """What the training rows' classes alone predict. None in imported and in older studies."""
    measures: dict[str, float] = field(default_factory=dict)
    """The classifier's own measures, or its members' means. Recorded wherever ``prior`` is."""
    approximate: bool = False
    """Whether the fast grower's probabilities may differ from J48's in their last bits."""
    training_seconds: float = math.nan
    testing_seconds: float = math.nan
    """The elapsed time of all members, where it is known."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Trials:
    """One fold's predictions from many trainings on bootstrap samples: labels, or numbers."""

    fold: int
    rows: Labels
    truth: NDArray[Any]
    row_weights: Floats | None
    members: NDArray[Any]
    """``(trainings, members, rows)``."""
    ensemble: NDArray[Any]
    """``(trainings, rows)``, by the probabilistic vote or the mean."""
