"""Turn the candidates' moments into advice."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from wekaens.advice.bootstrap import mean_and_margin, reselect
from wekaens.advice.explanation import explain
from wekaens.advice.pairs import Poll
from wekaens.advice.racing import row_losses
from wekaens.analysis.arrays import Floats, row_mean
from wekaens.core.vocabulary import PERCENT
from wekaens.methods.schemes import Base, Cragging, Scheme

Verdict: TypeAlias = Literal["clear", "uncertain", "tied", "one-tree"]

TIE = 0.25
"""Points of loss within which the cheaper candidate is the better buy."""
SIZE_TOLERANCE = 0.1
"""Points of loss that a smaller ensemble may give up."""

_SIZES_TRIED = 12


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Advice:
    """What ``advise`` returns; print it to read the explanation. Losses are in percent."""

    dataset: str
    scheme: str
    """The candidate ensemble of least estimated loss."""
    loss: float
    """That ensemble's loss, raised by as much as being chosen flatters it."""
    loss_interval: tuple[float, float]
    """A 95% interval for the loss, from the spread between rows."""
    verdict: Verdict
    """``clear``: ahead of all others. ``uncertain``: ahead, within the noise. ``tied``: another
    is within a quarter of a point. ``one-tree``: the lone model is."""
    recommendation: str
    """What to use: the cheapest of the tied, with no more members than it needs; or ``base``."""
    members: int
    """The recommendation's size."""
    configuration: str
    """The recommendation as a classifier to paste into Weka's GUI."""
    trees_trained: int
    explanation: str
    candidates: pd.DataFrame
    """A row for each candidate and the lone model, best first: method; ``L = Lbar - good + bad``;
    behind (``scheme``), with its 95% interval low to high; chance_best among the ensembles; cost,
    in models of all rows; and the trees spent on it."""

    def __repr__(self) -> str:
        return f"<Advice for {self.dataset}: {self.recommendation}; print it to read why>"

    def __str__(self) -> str:
        return self.explanation


def conclude(poll: Poll, dataset: str, learner: str, seed: int) -> Advice:
    """Return the advice of a finished poll."""
    weights = poll.row_weights
    losses = {each: PERCENT * row_losses(each, moments) for each, moments in poll.moments.items()}
    ensembles = [scheme for scheme in losses if scheme != Base()]
    best = min(ensembles, key=lambda scheme: (row_mean(losses[scheme], weights), _cost(scheme)))
    chances, optimism = reselect(
        np.stack([losses[scheme] for scheme in ensembles]), weights, np.random.default_rng(seed)
    )
    chance_of = dict(zip(ensembles, PERCENT * chances, strict=True))
    table = {
        scheme: _describe(poll, scheme, losses[scheme], losses[best], chance_of.get(scheme, np.nan))
        for scheme in losses
    }
    tied = [scheme for scheme in table if table[scheme]["behind"] <= TIE]
    verdict: Verdict
    if Base() in tied:
        verdict = "one-tree"
    elif len(tied) > 1:
        verdict = "tied"
    else:
        ahead = all(row["low"] > 0 for scheme, row in table.items() if scheme != best)
        verdict = "clear" if ahead else "uncertain"
    cheapest = Base() if Base() in tied else min(tied, key=lambda s: (_cost(s), table[s]["L"]))
    recommended = _smallest(poll, cheapest, table[cheapest]["L"] + SIZE_TOLERANCE)

    flattered, margin = mean_and_margin(losses[best], weights)
    loss = min(flattered + optimism, PERCENT)
    candidates = pd.DataFrame(table.values()).sort_values(["L", "cost"], ignore_index=True)
    advice = Advice(
        dataset=dataset,
        scheme=best.name,
        loss=loss,
        loss_interval=(max(loss - margin, 0), min(loss + margin, PERCENT)),
        verdict=verdict,
        recommendation=recommended.name,
        members=recommended.n_members,
        configuration=recommended.configuration(learner),
        trees_trained=sum(moments.members for moments in poll.moments.values()),
        explanation="",
        candidates=candidates,
    )
    return replace(advice, explanation=explain(advice, [s.name for s in tied], cheapest.name))


def _describe(
    poll: Poll, scheme: Scheme, losses: Floats, best: Floats, chance: float
) -> dict[str, Any]:
    moments, weights = poll.moments[scheme], poll.row_weights
    loss, member_loss = (
        row_mean(losses, weights),
        PERCENT * row_mean(moments.member_loss(), weights),
    )
    good = bad = 0.0
    if scheme == Base():
        member_loss = loss
    else:
        bad = PERCENT * row_mean(moments.bad_diversity(scheme.n_members), weights)
        good = member_loss - loss + bad
    behind, margin = mean_and_margin(losses - best, weights)
    return {
        "method": scheme.name,
        "L": loss,
        "Lbar": member_loss,
        "good": good,
        "bad": bad,
        "behind": behind,
        "low": behind - margin,
        "high": behind + margin,
        "chance_best": chance,
        "cost": _cost(scheme),
        "trees": moments.members,
    }


def _cost(scheme: Scheme) -> float:
    return round(float(scheme.n_members * scheme.effort), 9)


def _smallest(poll: Poll, scheme: Any, most_loss: float) -> Scheme:
    """Return the scheme with the fewest members, in whole rounds, that keep the loss this low."""
    setting = "rounds" if isinstance(scheme, Cragging) else "members"
    counts = (
        np.geomspace(1, scheme.n_members // scheme.round_size, _SIZES_TRIED).round().astype(int)
    )
    smallest: Scheme = scheme
    for count in np.unique(counts)[-2::-1].tolist() if counts[-1] > 1 else ():
        losses = poll.moments[scheme].loss(count * scheme.round_size)
        if PERCENT * row_mean(losses, poll.row_weights) > most_loss:
            break
        smallest = replace(scheme, **{setting: count})
    return smallest
