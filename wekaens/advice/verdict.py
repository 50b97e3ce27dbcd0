"""Turn the candidates' moments into advice."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from wekaens.advice.bootstrap import mean_and_margin, reselect
from wekaens.advice.explanation import Explanation, Verdict
from wekaens.advice.moments import Moments
from wekaens.analysis.arrays import Floats, row_mean
from wekaens.core.errors import notify
from wekaens.core.vocabulary import PERCENT
from wekaens.core.wording import quoted
from wekaens.data.dataset import Dataset
from wekaens.jvm.sampling import Rows
from wekaens.methods.schemes import Base, BuiltIn, Cragging

TIE = 0.25
"""Points of loss within which the cheaper candidate is the better buy."""
SIZE_TOLERANCE = 0.1
"""Points of loss that a smaller ensemble may give up."""

_SIZES_TRIED = 12
_ROUNDING = 1e-9
_ZERO_R = "weka.classifiers.rules.ZeroR"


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
    is within a quarter of a point. ``one-tree``: the lone model is. ``baseline``: nothing
    beats the baseline."""
    recommendation: str
    """What to use: the cheapest of the tied, with no more members than it needs; ``base``; or,
    if nothing beats the baseline, ``ZeroR``."""
    members: int
    """The recommendation's size."""
    configuration: str
    """The recommendation as a classifier to paste into Weka's GUI."""
    trees_trained: int
    explanation: str
    candidates: pd.DataFrame
    """A row for each candidate and the lone model, best first: method; ``L = Lbar - good + bad``;
    behind (``scheme``), with its 95% interval low to high; chance_best among the ensembles; cost,
    in models of all rows; the trees spent on it; and member_error, its members' own loss."""
    baseline: float = np.nan
    """The loss of always naming the commonest class."""

    def __repr__(self) -> str:
        return f"<Advice for {self.dataset}: {self.recommendation}; print it to read why>"

    def __str__(self) -> str:
        return self.explanation


def conclude(
    moments: Mapping[BuiltIn, Moments], dataset: Dataset, rows: Rows, learner: str, seed: int
) -> Advice:
    """Return the advice that follows from a finished race."""
    weights, labels = dataset.weights[rows], dataset.target.labels
    losses = {each: PERCENT * moments[each].loss(each.n_members) for each in moments}
    mean = {each: row_mean(losses[each], weights) for each in moments}
    ranked = sorted(moments, key=lambda each: (round(mean[each], 9), _cost(each)))
    ensembles = [each for each in ranked if each != Base()]
    best = ensembles[0]
    chances, optimism = reselect(
        np.stack([losses[each] for each in ensembles]), weights, np.random.default_rng(seed)
    )
    chance_of = dict(zip(ensembles, PERCENT * chances, strict=True))
    table = {
        each: _row(each, moments[each], losses[each], losses[best], weights, chance_of.get(each))
        for each in ranked
    }
    flattered, margin = mean_and_margin(losses[best], weights)
    loss = min(flattered + optimism, PERCENT)
    interval = max(loss - margin, 0), min(loss + margin, PERCENT)

    sizes = np.bincount(dataset.truth[rows].astype(int), weights)
    constant, baseline = sizes.argmax(), float(PERCENT * (1 - sizes.max() / sizes.sum()))
    limit = {each: baseline - _ROUNDING - optimism * (each != Base()) for each in ranked}
    useful = [each for each in ranked if mean[each] < limit[each]]
    tied = [each for each in useful if table[each]["behind"] <= TIE] or useful
    tied.sort(key=lambda each: (each != Base(), _cost(each)))
    verdict = _verdict(tied, [row["low"] for each, row in table.items() if each != best])

    words = Explanation(
        rows={each.name: row for each, row in table.items()},
        best=best.name,
        constant=f"always naming the commonest class, {quoted(labels[int(constant)])}",
        baseline=baseline,
    )
    use, members, configuration, size = "ZeroR", 1, _ZERO_R, ""
    if tied:
        cheapest = tied[0]
        most_loss = min(mean[cheapest] + SIZE_TOLERANCE, limit[cheapest])
        smallest = _smallest(cheapest, moments[cheapest], weights, most_loss)
        use, members = smallest.name, smallest.n_members
        configuration = smallest.configuration(learner)
        size = "" if cheapest == Base() else words.size(use, members, cheapest.name)
    else:
        notify(f"{dataset.name}: nothing tried beats {words.constant}.")
    choice = f"{words.choice(verdict, use, [each.name for each in tied])} {size}".strip()
    return Advice(
        dataset=dataset.name,
        scheme=best.name,
        loss=loss,
        loss_interval=interval,
        verdict=verdict,
        recommendation=use,
        members=members,
        configuration=configuration,
        trees_trained=sum(each.members for each in moments.values()),
        explanation="\n\n".join([choice, words.reason(), words.outlook(loss, *interval)]),
        candidates=pd.DataFrame(table.values()),
        baseline=baseline,
    )


def _verdict(tied: list[BuiltIn], least_gaps: list[float]) -> Verdict:
    if not tied:
        return "baseline"
    if Base() in tied:
        return "one-tree"
    if len(tied) > 1:
        return "tied"
    return "clear" if min(least_gaps) > 0 else "uncertain"


def _row(
    scheme: BuiltIn,
    moments: Moments,
    losses: Floats,
    best: Floats,
    weights: Floats,
    chance: float | None,
) -> dict[str, Any]:
    loss = member_loss = row_mean(losses, weights)
    bad = 0.0
    if scheme != Base():
        member_loss = PERCENT * row_mean(moments.member_loss(), weights)
        bad = PERCENT * row_mean(moments.bad_diversity(scheme.n_members), weights)
    behind, margin = mean_and_margin(losses - best, weights)
    return {
        "method": scheme.name,
        "L": loss,
        "Lbar": member_loss,
        "good": member_loss - loss + bad,
        "bad": bad,
        "behind": behind,
        "low": behind - margin,
        "high": behind + margin,
        "chance_best": chance,
        "cost": _cost(scheme),
        "trees": moments.members,
        "member_error": PERCENT * row_mean(moments.member_error(), weights),
    }


def _cost(scheme: BuiltIn) -> float:
    return round(float(scheme.n_members * scheme.effort), 9)


def _smallest(scheme: Any, moments: Moments, weights: Floats, most_loss: float) -> BuiltIn:
    """Return the scheme with the fewest members, in whole rounds, that keep the loss this low."""
    setting = "rounds" if isinstance(scheme, Cragging) else "members"
    counts = (
        np.geomspace(1, scheme.n_members // scheme.round_size, _SIZES_TRIED).round().astype(int)
    )
    smallest: BuiltIn = scheme
    for count in np.unique(counts)[-2::-1].tolist() if counts[-1] > 1 else ():
        if PERCENT * row_mean(moments.loss(count * scheme.round_size), weights) > most_loss:
            break
        smallest = replace(scheme, **{setting: count})
    return smallest
