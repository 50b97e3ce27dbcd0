"""Estimate a whole ensemble's loss from pairs of members, each pair trained in another fold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekaens.analysis.arrays import Floats, Labels

_ROUNDING = 1e-9
# Below the first, Gamma quantiles underflow; above the second, the vote is as good as fixed.
_LEAST_CONCENTRATION, _MOST_CONCENTRATION = 0.05, 1e4
_NODES, _NODE_WEIGHTS = np.polynomial.legendre.leggauss(12)


class OutOfBag(NamedTuple):
    """One member's beliefs, ``(rows, classes)``, on the rows that it did not learn from."""

    rows: NDArray[np.intp]
    beliefs: Floats


class Moments:
    """The running sums of one scheme's votes. Its memory does not grow with their number."""

    def __init__(self, truth: Labels, classes: int) -> None:
        self.members = 0
        self._truth = truth
        self._beliefs = np.zeros((len(truth), classes))
        self._votes, self._squares, self._pairs, self._pair_spread = np.zeros((4, len(truth)))
        self._errors = np.zeros(len(truth))

    def add(self, votes: Sequence[OutOfBag]) -> None:
        """Count the member, or the pair of members, of one fold."""
        self.members += len(votes)
        for rows, beliefs in votes:
            self._votes[rows] += 1
            self._beliefs[rows] += beliefs
            self._errors[rows] += beliefs.argmax(axis=1) != self._truth[rows]
            self._squares[rows] += np.square(beliefs).sum(axis=1)
        if len(votes) == 2:
            one, other = votes
            both, here, there = np.intersect1d(
                one.rows, other.rows, assume_unique=True, return_indices=True
            )
            self._pairs[both] += 1
            apart = one.beliefs[here] - other.beliefs[there]
            self._pair_spread[both] += np.square(apart).sum(axis=1) / 2

    def member_loss(self) -> Floats:
        """Return each row's Lbar: the members' mean belief in the wrong classes."""
        return 1 - _at(self._mean(), self._truth)

    def member_error(self) -> Floats:
        """Return each row's mean loss of the members' own predictions."""
        return self._errors / self._votes

    def correlation(self) -> float:
        """Return the share of the members' variance that is due to their fold.

        Members of one ensemble have one training set, so no vote averages this share away.
        """
        total = self._pairs @ self._variance()
        return float(np.clip(1 - self._pair_spread.sum() / total, 0, 1)) if total > 0 else 0.0

    def loss(self, members: int) -> Floats:
        """Return each row's chance that an ensemble of this size gets it wrong."""
        if members == 1:
            return self.member_error()
        return chance_of_error(self._mean(), self._truth, self._concentration(members))

    def bad_diversity(self, members: int) -> Floats:
        """Return each row's expected share of right votes that such an ensemble overrules."""
        mean, concentration = self._mean(), self._concentration(members)
        # E[x_y; wrong] = E[x_y] P(wrong), the latter with one more count on the truth.
        tilted = mean + np.eye(mean.shape[1])[self._truth] / concentration[:, None]
        tilted /= tilted.sum(axis=1, keepdims=True)
        return _at(mean, self._truth) * chance_of_error(tilted, self._truth, concentration + 1)

    def _mean(self) -> Floats:
        return self._beliefs / self._votes[:, None]

    def _variance(self) -> Floats:
        spread = self._squares - self._votes * np.square(self._mean()).sum(axis=1)
        return np.where(spread > _ROUNDING, spread, 0) / np.maximum(self._votes - 1, 1)

    def _concentration(self, members: int) -> Floats:
        """Return the Dirichlet's concentration that makes the mean vary as an ensemble's vote does.

        The mean of the votes already varies, so only the rest is added. That corrects each
        row for how many members voted on it, unless they were too few.
        """
        shared = self.correlation()
        wanted = shared + (1 - shared) / members
        present = (1 + 2 * shared * self._pairs / self._votes) / self._votes
        lacking = self._variance() * (wanted - present)
        impurity = 1 - np.square(self._mean()).sum(axis=1)
        ratio = np.divide(impurity, lacking, out=np.full_like(lacking, np.inf), where=lacking > 0)
        return np.asarray(np.maximum(ratio - 1, _LEAST_CONCENTRATION))


def chance_of_error(mean: Floats, truth: Labels, concentration: Floats) -> Floats:
    """Return the chance that the truth is not the largest entry of a Dirichlet draw.

    With an infinite concentration the draw is the mean, and a tie counts as a fair lot.

    Shapes: ``(rows, classes)``, ``(rows,)`` and ``(rows,)``, to ``(rows,)``.
    """
    from scipy.special import betainc, gammainc, gammaincinv

    leaders = mean >= mean.max(axis=1, keepdims=True) - _ROUNDING
    chance: Floats = 1 - _at(leaders, truth) / leaders.sum(axis=1)
    on_truth = _at(mean, truth)
    contested = (on_truth > _ROUNDING) & (on_truth < 1 - _ROUNDING)
    rows = np.flatnonzero(contested & (concentration < _MOST_CONCENTRATION))
    own = concentration[rows] * on_truth[rows]
    rivals = concentration[rows, None] * mean[rows]
    rivals[np.arange(len(rows)), truth[rows]] = 0

    duel = (rivals > 0).sum(axis=1) == 1
    chance[rows[duel]] = betainc(own[duel], rivals[duel].max(axis=1, initial=0), 0.5)
    # A Dirichlet draw is a draw of independent Gammas: integrate over the truth's quantiles.
    rivals, quantiles = rivals[~duel], gammaincinv(own[~duel, None], (_NODES + 1) / 2)
    row, rival = np.nonzero(rivals > 0)
    beats_all = np.ones_like(quantiles)
    np.multiply.at(beats_all, row, gammainc(rivals[row, rival, None], quantiles[row]))
    chance[rows[~duel]] = 1 - beats_all @ _NODE_WEIGHTS / 2
    return chance


def _at(values: Floats | NDArray[np.bool_], labels: Labels) -> Floats:
    return np.asarray(values[np.arange(len(labels)), labels], dtype=np.float64)
