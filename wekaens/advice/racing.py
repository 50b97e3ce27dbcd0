"""Spend a budget of trees: first on all candidates, then on the better half."""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import product, starmap

from wekaens.advice.moments import Moments
from wekaens.advice.objective import Objective
from wekaens.advice.pairs import Pair, pair_size
from wekaens.methods.schemes import Base, BuiltIn
from wekaens.training.runner import Runner

_HEAT_SHARE = 0.6
_FEWEST_FINALISTS = 3


def fold_cost(schemes: Iterable[BuiltIn]) -> int:
    """Return the trees that one fold takes."""
    return sum(map(pair_size, schemes))


def race(
    runner: Runner,
    pair: Callable[[BuiltIn, int], Pair],
    candidates: Iterable[BuiltIn],
    objective: Objective,
    *,
    budget: int,
    folds: int,
) -> dict[BuiltIn, Moments]:
    """Return each candidate's moments. The budget must cover one run of them all."""
    moments = {scheme: objective.moments() for scheme in candidates}

    def train(schemes: Iterable[BuiltIn], numbers: range) -> None:
        # Sums taken in order do not depend on the threads.
        for piece, answers in runner.train(starmap(pair, product(schemes, numbers)), in_order=True):
            moments[piece.scheme].add(answers)

    field, heat = list(moments), 0
    runs = int(_HEAT_SHARE * budget / (fold_cost(field) * folds))
    if runs > 1:  # One run is too little to drop anyone on.
        heat = runs * folds
        train(field, range(heat))
        budget -= heat * fold_cost(field)
        field = _finalists({s: objective.mean(moments[s].loss(s.n_members)) for s in field})
    train(field, range(heat, heat + budget // fold_cost(field)))
    return moments


def _finalists(loss: Mapping[BuiltIn, float]) -> list[BuiltIn]:
    """Return the better half of the ensembles, and the lone model if it keeps up with them."""
    ensembles = sorted((each for each in loss if each != Base()), key=loss.__getitem__)
    finalists = ensembles[: max(_FEWEST_FINALISTS, math.ceil(len(ensembles) / 2))]
    return [*finalists, Base()] if loss[Base()] <= loss[finalists[-1]] else finalists
