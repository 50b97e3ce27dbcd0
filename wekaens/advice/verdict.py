"""Turn the candidates' estimated losses into a recommendation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from wekaens.advice.bootstrap import beats_constant, mean_and_margin, reselect
from wekaens.advice.explanation import Explanation, Row, Verdict
from wekaens.analysis.arrays import Floats, row_mean
from wekaens.core.errors import notify
from wekaens.core.vocabulary import PERCENT, Loss
from wekaens.methods.learners import WekaLearner
from wekaens.methods.schemes import Base, BuiltIn, Cragging
from wekaens.selection.halving import Estimate, ModelSelection, cost_of, winner
from wekaens.selection.moments import Moments
from wekaens.selection.objective import UNEQUAL, Objective
from wekaens.study.experiment import DatasetFacts
from wekaens.study.losses import costs_in_words

TIE = 0.25
"""Points of loss within which candidates count as tied, so that the cheaper is recommended."""
SIZE_TOLERANCE = 0.1
"""Points of loss that a smaller ensemble may give up."""

_SIZES_TRIED = 12
_DIGITS = 9  # Of a point; what lies beyond is rounding.
_COST_SENSITIVE = "weka.classifiers.meta.CostSensitiveClassifier"
_ZERO_R = "weka.classifiers.rules.ZeroR"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Advice:
    """What ``advise`` returns; print it to read the explanation. Losses are in ``units``."""

    dataset: str
    scheme: str
    """The ensemble of least estimated loss. Among the usual candidates, the default one is kept
    unless another is significantly better.
    """
    loss: float
    """That ensemble's loss, corrected for selection bias."""
    loss_interval: tuple[float, float]
    """A 95% interval for that ensemble's loss on new rows, once it is trained on all these."""
    verdict: Verdict
    """``clear``: ahead of all others. ``uncertain``: ahead, within the noise. ``tied``: another
    is within a quarter of a point. ``one-tree``: the single model is. ``baseline``: nothing
    beats the baseline significantly."""
    recommendation: str
    """What to use: the cheapest of the tied, with no more members than it needs; ``base``; or,
    if nothing beats the baseline, ``ZeroR``."""
    members: int
    """The recommendation's size."""
    configuration: str
    """The recommendation as a classifier to paste into Weka's GUI; '' for a Python learner."""
    trees_trained: int
    explanation: str
    candidates: pd.DataFrame
    """A row for each candidate and the single model, best first: method; ``L = Lbar - good + bad``;
    behind (``scheme``), with its 95% interval low to high; chance_best among the ensembles; cost,
    in models of all rows; the trees spent on it; and member_error, its members' own loss."""
    references: pd.DataFrame
    """The scheme ``auto`` and Weka's RandomForest, if they were tried: method, L, behind, low and
    high. They take no part in the verdict."""
    baseline: float
    """The loss of the best constant prediction, such as the majority class."""
    units: str
    costs: str
    """What each kind of error costs, in words; empty without a cost matrix."""
    point: float
    """The loss that counts as one point: a hundredth of what being wrong on every row loses, or
    of a numeric class's variance."""
    imbalance: float
    """The ratio of the largest class to the smallest."""
    confusion: pd.DataFrame
    """The recommendation's expected confusion matrix: truth, prediction and rows."""

    def __repr__(self) -> str:
        return f"<Advice for {self.dataset}: {self.recommendation}; print it to read why>"

    def __str__(self) -> str:
        return self.explanation


def conclude(
    selection: ModelSelection,
    estimates: Mapping[BuiltIn, Estimate],
    references: Mapping[str, Floats],
) -> Advice:
    """Return the advice from a finished model selection, and the references' losses by group."""
    objective, dataset = selection.objective, selection.dataset.name
    weights, point = objective.group_weights, objective.point
    ranked, best = list(estimates), winner(estimates)
    ensembles = [each for each in ranked if each != Base()]
    chances, optimism = reselect(
        np.stack([estimates[each].losses for each in ensembles]),
        weights,
        np.random.default_rng(selection.folds.seed),
        np.array([estimates[each].required_margin for each in ensembles]),
    )
    chance_of = dict(zip(ensembles, PERCENT * chances, strict=True))
    rows = {
        each.name: {
            **_terms(each, own, objective),
            **_behind(own.losses, estimates[best].losses, objective, optimism),
            "chance_best": chance_of.get(each),
            "cost": cost_of(each),
            "trees": own.moments.members,
            "member_error": objective.mean(own.moments.member_error()),
        }
        for each, own in estimates.items()
    }
    estimate, margin = mean_and_margin(estimates[best].losses, weights, objective.error_cost)
    loss = float(np.clip(estimate + optimism, *objective.limits))
    low, high = np.clip([loss - margin, loss + margin], *objective.limits).tolist()

    to_beat = objective.baseline.loss - point / 10**_DIGITS
    limit = {each: to_beat - (optimism if each in ensembles else 0) for each in ranked}
    # One test, of the choice: testing every candidate would multiply the false positives.
    learnt = beats_constant(
        estimates[ranked[0]].losses, objective.baseline.losses, weights, optimism
    )
    useful = [each for each in ranked if learnt and estimates[each].loss < limit[each]]
    most = estimates[best].score + TIE * point
    tied = [each for each in useful if estimates[each].score <= most] or useful
    tied.sort(key=lambda each: (each != Base(), cost_of(each)))
    verdict = _verdict(tied, [row["low"] for name, row in rows.items() if name != best.name])

    words = Explanation(
        rows=rows, best=best.name, objective=objective, default=str(selection.default or "")
    )
    if tied:
        cheapest, moments = tied[0], estimates[tied[0]].moments
        most_loss = min(estimates[cheapest].loss + SIZE_TOLERANCE * point, limit[cheapest])
        smallest = _smallest(cheapest, moments, objective, most_loss)
        use, members = smallest.name, smallest.n_members
        classifier = smallest.configuration(selection.learner.command_line)
        predictions = moments.predictions(members)
    else:
        notify(f"{dataset}: nothing tried is significantly better than {words.baseline}.")
        use, members, classifier = "ZeroR", 1, _ZERO_R
        predictions = 1.0 * (np.arange(len(objective.labels)) == objective.baseline.prediction)
    choice = words.choice(verdict, use, members, [each.name for each in tied])
    paragraphs = [choice, words.reason(), words.outlook(loss, low, high)]
    if objective.imbalance >= UNEQUAL:
        paragraphs.append(words.imbalance())
    in_weka = isinstance(selection.learner, WekaLearner)
    return Advice(
        dataset=dataset,
        scheme=best.name,
        loss=loss,
        loss_interval=(low, high),
        verdict=verdict,
        recommendation=use,
        members=members,
        configuration=_by_costs(classifier, objective.loss) if in_weka else "",
        trees_trained=sum(row["trees"] for row in rows.values()),
        explanation="\n\n".join(paragraphs),
        candidates=pd.DataFrame(rows.values()),
        references=pd.DataFrame(
            [
                {
                    "method": name,
                    "L": row_mean(own, weights),
                    **_behind(own, estimates[best].losses, objective, optimism),
                }
                for name, own in references.items()
            ],
            columns=["method", "L", "behind", "low", "high"],
        ),
        baseline=objective.baseline.loss,
        units=objective.units,
        costs=costs_in_words(DatasetFacts.of(selection.dataset), objective.loss),
        point=point,
        imbalance=objective.imbalance,
        confusion=objective.confusion(predictions),
    )


def _by_costs(classifier: str, loss: Loss) -> str:
    """Return the classifier; under a cost matrix, made to predict the cheapest class."""
    if isinstance(loss, str):
        return classifier
    matrix = "; ".join(" ".join(map(str, row)) for row in loss)
    name, _, options = classifier.partition(" ")
    wrapped = f'{_COST_SENSITIVE} -cost-matrix "[{matrix}]" -M -W {name}'
    return f"{wrapped} -- {options}" if options else wrapped


def _verdict(tied: list[BuiltIn], least_gaps: list[float]) -> Verdict:
    if not tied:
        return "baseline"
    if Base() in tied:
        return "one-tree"
    if len(tied) > 1:
        return "tied"
    return "clear" if min(least_gaps) > 0 else "uncertain"


def _terms(scheme: BuiltIn, estimate: Estimate, objective: Objective) -> Row:
    moments, loss = estimate.moments, estimate.loss
    member_loss, bad = loss, 0.0
    if scheme != Base():
        member_loss = objective.mean(moments.member_loss())
        bad = objective.mean(moments.bad_diversity(scheme.n_members))
    good = member_loss - loss + bad
    return {"method": scheme.name, "L": loss, "Lbar": member_loss, "good": good, "bad": bad}


def _behind(own: Floats, best: Floats, objective: Objective, optimism: float) -> Row:
    """Return the mean gap to the winner and its interval, whose low end allows for the choice."""
    if own is best:
        return {"behind": 0.0, "low": 0.0, "high": 0.0}
    excess = own - best
    behind, margin = mean_and_margin(excess, objective.group_weights, objective.error_cost)
    return {"behind": behind, "low": behind - optimism - margin, "high": behind + margin}


def _smallest(scheme: Any, moments: Moments, objective: Objective, most_loss: float) -> BuiltIn:
    """Return the scheme with the fewest members, in whole rounds, that keep the loss this low."""
    smallest: BuiltIn = scheme
    if not moments.resolves(scheme.n_members):
        return smallest
    setting = "rounds" if isinstance(scheme, Cragging) else "members"
    counts = np.geomspace(1, getattr(scheme, setting, 1), _SIZES_TRIED).round().astype(int)
    for count in reversed(np.unique(counts)[:-1].tolist()):
        if objective.mean(moments.loss(count * scheme.round_size)) > most_loss:
            break
        smallest = replace(scheme, **{setting: count})
    return smallest
