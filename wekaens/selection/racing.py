"""Spend a budget of trees: first on all candidates, then on the better half."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

from wekaens.analysis.arrays import Floats, row_mean, standard_error
from wekaens.core.errors import InputError
from wekaens.core.wording import counted
from wekaens.data.dataset import Dataset
from wekaens.jvm.learners import THESIS_J48
from wekaens.methods.learners import Learner
from wekaens.methods.schemes import Base, BuiltIn
from wekaens.selection.candidates import FAVOURITE, usual_candidates
from wekaens.selection.moments import Moments, OutOfBag
from wekaens.selection.objective import Objective
from wekaens.selection.pairs import FOLDS, Pair, RandomFolds, fold_cost

Training: TypeAlias = Callable[[Iterable[Pair]], Iterable[tuple[Pair, list[OutOfBag]]]]
"""Yields each pair with its answers, in order: sums must not depend on the threads."""

BUDGET = 900
LEAD = 1.5
"""The standard errors by which a rival must lead the favourite: a smaller lead is mostly luck."""

_HEAT_SHARE = 0.6
_FEWEST_FINALISTS = 3
_DIGITS = 9  # Of a point; what lies beyond is rounding.


class Standing(NamedTuple):
    """How one candidate fares."""

    moments: Moments
    losses: Floats
    """The whole ensemble's estimated loss on each group."""
    loss: float
    handicap: float
    """What it must lead the favourite by; 0 where there is none."""

    @property
    def score(self) -> float:
        """What the candidates are ranked by."""
        return self.loss + self.handicap


@dataclass(frozen=True, kw_only=True, eq=False)
class Race:
    """Candidates, and the folds in which they meet."""

    dataset: Dataset
    learner: Learner
    objective: Objective
    folds: RandomFolds
    budget: int
    candidates: Sequence[BuiltIn]
    left_out: Sequence[BuiltIn]
    """The usual candidates for which there are too few rows."""
    favourite: BuiltIn | None

    @classmethod
    def plan(
        cls,
        dataset: Dataset,
        learner: Learner,
        objective: Objective,
        named: Sequence[BuiltIn] = (),
        *,
        budget: int = BUDGET,
        seed: int = 1,
    ) -> Self:
        """Enter the named ensembles and the lone model, or else the usual candidates."""
        entered = [*named, Base()] if named else usual_candidates(objective, budget)
        cost = fold_cost(entered)
        if budget < 2 * cost:
            raise InputError(
                f"A budget of {counted(budget, 'tree')} cannot try these candidates. "
                f"Give `--budget {2 * cost}` or more, or name fewer with `--scheme | schemes=`."
            )
        count = min(FOLDS, len(objective.group_weights), budget // cost)
        folds = RandomFolds(rows=objective.rows, groups=objective.groups, count=count, seed=seed)
        training_sets, left_out = folds.training_sets(), []
        for scheme in entered:
            try:
                scheme.outline(dataset, training_sets)
            except InputError:
                if named:
                    raise
                left_out.append(scheme)
        candidates = [scheme for scheme in entered if scheme not in left_out]
        known = objective.plain and learner.identity == THESIS_J48 and not named
        return cls(
            dataset=dataset,
            learner=learner,
            objective=objective,
            folds=folds,
            budget=budget,
            candidates=candidates,
            left_out=left_out,
            favourite=FAVOURITE if known and FAVOURITE in candidates else None,
        )

    def run(self, train: Training) -> dict[BuiltIn, Standing]:
        """Return the candidates' standings: the best first, and the cheapest among equals."""
        moments = {scheme: self.objective.moments() for scheme in self.candidates}

        def after(field: Sequence[BuiltIn], folds: range) -> dict[BuiltIn, Standing]:
            pairs = (
                Pair(self.dataset.digest, self.learner, self.folds, scheme, fold)
                for scheme in field  # One after the other, as each reuses its last bags.
                for fold in folds
            )
            for pair, answers in train(pairs):
                moments[pair.scheme].add(answers)
            return self._standings(moments)

        field, budget, heat = self.candidates, self.budget, 0
        runs = int(_HEAT_SHARE * budget / (fold_cost(field) * self.folds.count))
        if runs > 1:  # One run is too little to drop anyone on.
            heat = runs * self.folds.count
            budget -= heat * fold_cost(field)
            field = _finalists(list(after(field, range(heat))))
        return after(field, range(heat, heat + budget // fold_cost(field)))

    def _standings(self, moments: Mapping[BuiltIn, Moments]) -> dict[BuiltIn, Standing]:
        objective, weights = self.objective, self.objective.group_weights
        losses = {s: objective.by_group(moments[s].loss(s.n_members)) for s in moments}
        standings = {}
        for scheme, own in losses.items():
            doubt = standard_error(own - losses[self.favourite or scheme], weights)
            standings[scheme] = Standing(moments[scheme], own, row_mean(own, weights), LEAD * doubt)
        points = {s: round(each.score / objective.point, _DIGITS) for s, each in standings.items()}
        return {s: standings[s] for s in sorted(standings, key=lambda s: (points[s], cost_of(s)))}


def winner(ranked: Iterable[BuiltIn]) -> BuiltIn:
    """Return the first ensemble."""
    return next(scheme for scheme in ranked if scheme != Base())


def cost_of(scheme: BuiltIn) -> float:
    """Return the training of the whole ensemble, in models of all rows."""
    return round(float(scheme.n_members * scheme.effort), _DIGITS)


def _finalists(ranked: list[BuiltIn]) -> list[BuiltIn]:
    """Return the better half of the ensembles, and the lone model if it keeps up with them."""
    ensembles = [scheme for scheme in ranked if scheme != Base()]
    last = ensembles[: max(_FEWEST_FINALISTS, math.ceil(len(ensembles) / 2))][-1]
    return ranked[: ranked.index(last) + 1]
