"""Schemes against each other, and votes against each other (the thesis's chapter 6)."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from wekaens.analysis.significance import corrected_t_test
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import PERCENT, LossSource, Vote, loss_name
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.views.common import chosen_loss, counted_vote, naming_losses, nominal_ensembles
from wekaens.study.views.decomposition import fold_terms

_TEST = ["difference", "low", "high", "t", "p", "significant"]
_DECIMALS = 10  # Equal losses, summed in another order, must still tie.


def ranking(records: Records, vote: Vote, asked: LossSource | None) -> pd.DataFrame:
    """Return a row for each scheme on each dataset, with its terms side by side."""
    rows = []
    for experiment in records.require():
        loss = chosen_loss(experiment, asked)
        rows.append(
            {
                "dataset": experiment.dataset.name,
                "method": experiment.method,
                "vote": counted_vote(experiment, vote, loss)[1],
                "classes": experiment.dataset.classes_present,
                "members": experiment.members,
                **fold_terms(records, experiment, vote, loss).loc[:, "L":].mean().to_dict(),
                "loss": loss_name(loss),
            }
        )
    frame = naming_losses(rows)
    losses, datasets = frame["L"], frame["dataset"]
    ranks = losses.map(lambda value: float(f"{value:.{_DECIMALS}e}")).groupby(datasets)
    frame.insert(5, "rank", ranks.rank(method="min").astype(int))
    frame["base_L"] = losses.where(frame["method"] == "base").groupby(datasets).transform("first")
    frame["change"] = PERCENT * (losses / frame["base_L"].where(frame["base_L"] != 0) - 1)
    return frame[sorted(frame.columns, key=lambda column: column == "loss")]


def schemes(
    records: Records, against: str | None, vote: Vote, asked: LossSource | None, alpha: float
) -> pd.DataFrame:
    """Return a row for each ordered pair of schemes on each dataset."""
    rows = []
    for experiments in _by_dataset(records.require()):
        loss = chosen_loss(experiments[0], asked)
        folds = {each.method: fold_terms(records, each, vote, loss) for each in experiments}
        for method, other in product(folds, folds if against is None else [against]):
            if other != method and other in folds:
                tested = _test(folds[method], folds[other], alpha)
                rows.append((experiments[0].dataset.name, method, other, *tested, loss_name(loss)))
    if not rows:
        methods = ", ".join(dict.fromkeys(each.method for each in records.require()))
        needed = "two schemes" if against is None else f"{against} and another scheme"
        raise InputError(f"A comparison needs {needed} on one dataset; the study has {methods}.")
    return naming_losses(rows, ["dataset", "method", "against", "L", "against_L", *_TEST])


def votes(records: Records, asked: LossSource | None, alpha: float) -> pd.DataFrame:
    """Return a row for each ensemble: its probabilistic vote against its majority vote."""
    rows = []
    for experiment in nominal_ensembles(records, "Comparisons of votes"):
        loss = chosen_loss(experiment, asked)
        probabilistic = fold_terms(records, experiment, "probabilistic", loss)
        tested = _test(probabilistic, fold_terms(records, experiment, "majority", loss), alpha)
        rows.append((experiment.dataset.name, experiment.method, *tested, loss_name(loss)))
    return naming_losses(rows, ["dataset", "method", "probabilistic", "majority", *_TEST])


def _by_dataset(experiments: Iterable[Experiment]) -> Iterable[list[Experiment]]:
    groups: dict[str, list[Experiment]] = {}
    for experiment in experiments:
        groups.setdefault(experiment.dataset.name, []).append(experiment)
    return groups.values()


def _test(first: pd.DataFrame, second: pd.DataFrame, alpha: float) -> list[Any]:
    """Return both mean losses and ``_TEST``. One split, or no training sizes, allow no test."""
    ours, theirs = first["L"].to_numpy(), second["L"].to_numpy()
    trained = first["train_rows"].sum()
    result = {"difference": (ours - theirs).mean(), "significant": False}
    if len(ours) > 1 and trained:
        ratio = first["test_rows"].sum() / trained
        result = asdict(corrected_t_test(ours, theirs, test_train_ratio=ratio, alpha=alpha))
    return [ours.mean(), theirs.mean(), *(result.get(column, np.nan) for column in _TEST)]
