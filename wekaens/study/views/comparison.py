"""Methods against each other, and votes against each other (the thesis's chapter 6)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from wekaens.analysis.ranks import ranks
from wekaens.analysis.significance import paired_difference
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import PERCENT, LossSource, Vote
from wekaens.core.wording import joined
from wekaens.study.records import Records
from wekaens.study.views.averaging import fold_sizes
from wekaens.study.views.common import Case, by_dataset, cases, naming_losses, nominal_ensembles
from wekaens.study.views.decomposition import MEMBER_ERROR, fold_terms

_TEST = ["difference", "low", "high", "t", "p", "significant"]
_LAST = [MEMBER_ERROR, "runs", "base", "loss"]


def ranking(records: Records, vote: Vote, loss: LossSource | None) -> pd.DataFrame:
    """Return a row for each method on each dataset, over the runs that they all have."""
    rows = []
    for group in by_dataset(cases(records, records.require(), vote, loss)):
        runs = min(case.experiment.protocol.runs for case in group)
        means = {case: fold_terms(case).loc[:runs].mean() for case in group}
        places = ranks([terms["L"] for terms in means.values()], ties="min")
        for (case, terms), place in zip(means.items(), places, strict=True):
            lone = _lone_model(case, group)
            base = means[lone]["L"] if lone else np.nan
            row = {
                **case.names,
                "classes": case.experiment.dataset.classes_present,
                "members": case.experiment.members,
                "rank": int(place),
                **{str(term): mean for term, mean in terms.items()},
                "base_L": base,
                "change": PERCENT * (terms["L"] / base - 1) if base else np.nan,
                "runs": runs,
                "base": lone.experiment.method if lone else "",
            }
            rows.append((case, row))
    frame = naming_losses(rows)
    last = ["base_L", "change", *filter(frame.columns.__contains__, _LAST)]
    return frame[[*frame.columns.drop(last), *last]]


def mean_ranks(records: Records, vote: Vote, loss: LossSource | None) -> pd.DataFrame:
    """Return each method's mean rank, over the datasets on which every method ran."""
    rows = ranking(records, vote, loss)
    table = rows.pivot_table("L", "dataset", "method", sort=False).dropna()
    means = pd.DataFrame(ranks(table) if len(table) else None, columns=table.columns).mean()
    return pd.DataFrame(
        {"method": table.columns, "mean_rank": means.to_numpy(float), "datasets": len(table)}
    )


def methods(
    records: Records, against: str | None, vote: Vote, loss: LossSource | None, alpha: float
) -> pd.DataFrame:
    """Return a row for each ordered pair of methods on each dataset."""
    pairs = [
        (case, other)
        for group in by_dataset(cases(records, records.require(), vote, loss))
        for case, other in permutations(group, 2)
        if against in (None, other.experiment.method)
    ]
    if not pairs:
        known = joined(dict.fromkeys(each.method for each in records.require()))
        needed = "two schemes" if against is None else f"{against} and another scheme"
        raise InputError(f"A comparison needs {needed} on one dataset; the study has {known}.")
    return naming_losses(
        _row({"L": case, "against_L": other}, alpha, against=other.experiment.method)
        for case, other in pairs
    )


def votes(records: Records, loss: LossSource | None, alpha: float) -> pd.DataFrame:
    """Return a row for each ensemble: its probabilistic vote against its majority vote."""
    return naming_losses(
        _row({"probabilistic": case, "majority": replace(case, vote="majority")}, alpha)
        for case in cases(records, nominal_ensembles(records, "Comparisons of votes"), loss=loss)
    )


def paired_test(
    sides: Mapping[str, "pd.Series[float]"], sizes: pd.DataFrame, alpha: float = 0.05
) -> dict[str, Any]:
    """Return the means of two named scores, and their test, on the runs that both have."""
    shared = min(map(len, sides.values()))
    test = paired_difference(
        *(scores.to_numpy(np.float64)[:shared] for scores in sides.values()),
        test_rows=sizes["test_rows"].to_numpy()[:shared],
        train_rows=sizes["train_rows"].to_numpy()[:shared],
        alpha=alpha,
    )
    means = {name: scores.to_numpy()[:shared].mean() for name, scores in sides.items()}
    return means | {column: getattr(test, column) for column in _TEST}


def _row(sides: Mapping[str, Case], alpha: float, **names: str) -> tuple[Case, dict[str, Any]]:
    case = next(iter(sides.values()))
    losses = {name: fold_terms(side)["L"] for name, side in sides.items()}
    keys = {"dataset": case.experiment.dataset.name, "method": case.experiment.method, **names}
    return case, keys | paired_test(losses, fold_sizes(case), alpha)


def _lone_model(case: Case, group: Sequence[Case]) -> Case | None:
    """Return the lone model of the same learner or, failing that, of the study's only learner."""
    lone = [each for each in group if each.experiment.lone]
    same = [each for each in lone if each.experiment.learner == case.experiment.learner]
    return next(iter(same or [each for each in lone if each.experiment.method == "base"]), None)
