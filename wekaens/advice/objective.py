"""What the candidates are judged by: a loss, on weighted and perhaps grouped rows."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from wekaens.advice.moments import Moments, NumberMoments
from wekaens.advice.votes import CostMoments, ErrorMoments
from wekaens.analysis.arrays import Floats, Labels, row_mean
from wekaens.analysis.losses import best_constant, cost_matrix
from wekaens.core.vocabulary import PERCENT, UNITS, Loss, loss_name, scale

UNEQUAL = 3
"""How many times as common as the rarest the commonest class must be, to speak of it."""


class Baseline(NamedTuple):
    """The best constant prediction, a class's index or a number, and its loss."""

    prediction: float
    loss: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Objective:
    """Its arrays have an entry for each row that takes part. Losses come out in its ``units``."""

    truth: Floats
    row_weights: Floats
    groups: Labels
    """Numbered from 0. Rows of different groups are independent."""
    labels: tuple[str, ...]
    """The classes, or none for a number."""
    loss: Loss
    balanced: bool
    """Whether each class counts equally, whatever its size."""

    @property
    def plain(self) -> bool:
        """Whether this is 0-1 loss, on the classes as they come."""
        return self.loss == "zero-one" and not self.balanced

    @property
    def units(self) -> str:
        """What a loss is, in words."""
        balanced = "100 less balanced accuracy, in percent"
        return balanced if self.balanced else UNITS[loss_name(self.loss)]

    @cached_property
    def classes(self) -> Labels:
        """The truth of a nominal class."""
        return self.truth.astype(np.int64)

    @cached_property
    def class_sizes(self) -> Floats:
        """Each class's weight."""
        return np.bincount(self.classes, self.row_weights, len(self.labels)).astype(np.float64)

    @property
    def imbalance(self) -> float:
        """How many times as common as the rarest the commonest class is; 1 for a number."""
        sizes = self.class_sizes[self.class_sizes > 0] if self.labels else np.ones(1)
        return float(sizes.max() / sizes.min())

    @cached_property
    def weights(self) -> Floats:
        """How much each row counts."""
        return self.row_weights / (self.class_sizes[self.classes] if self.balanced else 1)

    @cached_property
    def group_weights(self) -> Floats:
        """How much each group counts."""
        return np.bincount(self.groups, self.weights).astype(np.float64)

    def mean(self, losses: Floats) -> float:
        """Return the mean of the rows' losses."""
        return row_mean(scale(self.loss) * losses, self.weights)

    def by_group(self, losses: Floats) -> Floats:
        """Return each group's mean of the rows' losses."""
        totals = np.bincount(self.groups, self.weights * scale(self.loss) * losses)
        return totals / self.group_weights

    def moments(self) -> Moments:
        """Return empty sums for one candidate."""
        if not self.labels:
            return NumberMoments(self.truth)
        kind = ErrorMoments if self.loss == "zero-one" else CostMoments
        return kind(self.classes, cost_matrix(self.loss, len(self.labels)))

    @cached_property
    def baseline(self) -> Baseline:
        """What a candidate has to beat."""
        truth = self.classes if self.labels else self.truth
        constant, losses = best_constant(
            truth, self.loss, classes=len(self.labels), row_weights=self.weights
        )
        return Baseline(constant, self.mean(losses))

    @cached_property
    def point(self) -> float:
        """A hundredth of what being wrong on every row loses; of the variance, for a number."""
        if not self.labels:
            return self.baseline.loss / PERCENT
        costs = cost_matrix(self.loss, len(self.labels))
        wrong = np.abs(costs - costs.diagonal()[:, None]).sum(axis=1) / (len(costs) - 1)
        return self.mean(wrong[self.classes]) / PERCENT

    @property
    def limits(self) -> tuple[float, float]:
        """The least and the greatest loss there can be."""
        if not self.labels:
            return 0, math.inf
        costs = cost_matrix(self.loss, len(self.labels))[self.classes]
        return self.mean(costs.min(axis=1)), self.mean(costs.max(axis=1))

    def confusion(self, predictions: Floats) -> pd.DataFrame:
        """Return the rows of each truth and prediction, from each row's chances of the latter."""
        counts = np.zeros((len(self.labels),) * 2)
        if self.labels:
            np.add.at(counts, self.classes, self.row_weights[:, None] * predictions)
        cells = pd.MultiIndex.from_product([self.labels] * 2, names=["truth", "prediction"])
        return cells.to_frame(index=False).assign(rows=counts.ravel())
