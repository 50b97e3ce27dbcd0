"""What one fold's training yields."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekaens.analysis.arrays import Floats, Labels
from wekaens.analysis.voting import one_hot
from wekaens.core.vocabulary import Vote, check_vote


@dataclass(frozen=True, kw_only=True, eq=False)
class Predictions:
    """What the members of one ensemble say about some rows of the dataset."""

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

    def cast(self, vote: Vote) -> Floats:
        """Return the beliefs as this vote counts them: a majority vote counts labels only."""
        check_vote(vote)
        if vote == "majority" and self.labels is not None:
            return one_hot(self.labels, self.beliefs.shape[-1])
        return self.beliefs


@dataclass(frozen=True, kw_only=True, eq=False)
class Fold:
    """One ensemble, trained in one fold of one run; both count from 1."""

    run: int
    fold: int
    train_size: int
    test: Predictions
    training: Predictions | None
    """The answers on the training rows, if the run was asked to keep them."""
    in_bag: NDArray[np.bool_] | None
    """``(members, training rows)``: who learnt from which row. Kept with ``training``."""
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
