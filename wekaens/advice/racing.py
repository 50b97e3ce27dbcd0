"""Spend a budget of trees: first on all candidates, then on the better half."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from wekaens.advice.moments import Moments
from wekaens.advice.pairs import Poll, voters
from wekaens.analysis.arrays import Floats
from wekaens.methods.schemes import Base, Scheme

_HEAT_SHARE = 0.6
_FEWEST_FINALISTS = 3


def fold_cost(schemes: Sequence[Scheme]) -> int:
    """Return the trees that one fold takes."""
    return sum(map(voters, schemes))


def row_losses(scheme: Scheme, moments: Moments) -> Floats:
    """Return the candidate's expected 0-1 loss on each row."""
    return moments.member_loss() if isinstance(scheme, Base) else moments.loss(scheme.n_members)


def race(poll: Poll, budget: int, threads: int, advance: Callable[[int], None]) -> None:
    """Fill the poll's moments. The budget must cover one run of all its candidates."""
    field = list(poll.moments)
    runs = int(_HEAT_SHARE * budget / (fold_cost(field) * poll.folds))
    heat = runs * poll.folds
    if runs > 1:  # One run is too little to drop anyone on.
        poll.ask(field, range(heat), threads, advance)
        budget -= heat * fold_cost(field)
        field = _finalists(poll)
    else:
        heat = 0
    poll.ask(field, range(heat, heat + budget // fold_cost(field)), threads, advance)


def _finalists(poll: Poll) -> list[Scheme]:
    """Return the better half of the ensembles, and the lone model if it keeps up with them."""
    loss = {
        scheme: np.average(row_losses(scheme, moments), weights=poll.row_weights)
        for scheme, moments in poll.moments.items()
    }
    ensembles = sorted((each for each in loss if each != Base()), key=loss.__getitem__)
    finalists = ensembles[: max(_FEWEST_FINALISTS, math.ceil(len(ensembles) / 2))]
    return [*finalists, Base()] if loss[Base()] <= loss[finalists[-1]] else finalists
