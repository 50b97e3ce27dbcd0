"""The loss decomposition of each fold, and its means over runs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from wekaens.analysis.general import decompose
from wekaens.analysis.zero_one import ZeroOneTerms, decompose_zero_one
from wekaens.errors import InputError
from wekaens.study.experiment import Experiment, Loss
from wekaens.study.losses import LossSource, loss_for, loss_name
from wekaens.study.records import Records
from wekaens.study.results import Predictions, Vote

PERCENT = 100
COLUMNS = ["dataset", "method", "vote", "quantity", "mean", "sd"]

_NUMERIC_VOTES = {"squared": "mean", "absolute": "median"}


def terms(predictions: Predictions, vote: Vote, loss: Loss) -> dict[str, float]:
    """Return the decomposition on these rows: in percent for 0-1 loss, else in its own units."""
    beliefs, truth = predictions.cast(vote), predictions.truth
    member_weights, row_weights = predictions.member_weights, predictions.row_weights
    if loss == "zero-one":
        shares = decompose_zero_one(
            beliefs, truth, member_weights=member_weights, row_weights=row_weights
        )
        return {quantity: PERCENT * share for quantity, share in asdict(shares).items()}
    general = decompose(
        beliefs,
        truth,
        loss=loss,
        variances=predictions.variances if loss == "squared" else None,
        member_weights=member_weights,
        row_weights=row_weights,
    )
    values = {"L": general.L, "Lbar": general.Lbar, "D": general.D}
    bounds = {"lower_bound": general.lower_bound, "upper_bound": general.upper_bound}
    return values | {name: bound for name, bound in bounds.items() if bound is not None}


def by_fold(
    records: Records,
    experiments: Iterable[Experiment],
    votes: Sequence[Vote],
    loss: LossSource | None = None,
) -> pd.DataFrame:
    """Return a row for each fold and vote, with a column for each term."""
    rows = [
        {"dataset": experiment.dataset.name, "method": experiment.method, **row}
        for experiment in experiments
        for row in _fold_rows(records, experiment, votes, loss)
    ]
    return pd.DataFrame(rows)


def summary(folds: pd.DataFrame) -> pd.DataFrame:
    """Average ``by_fold`` as the thesis does: folds within a run, then mean and sd over runs."""
    quantities = list(folds.columns[folds.columns.get_loc("L") :])
    rows = []
    for key, group in folds.groupby(["dataset", "method", "vote", "loss"], sort=False):
        dataset, method, vote, loss = key
        runs = group.groupby("run")[quantities].mean().dropna(axis="columns")
        means, spreads = runs.mean().to_dict(), runs.std().to_dict()
        if "DT" in means:
            shares = {str(quantity): mean / PERCENT for quantity, mean in means.items()}
            means["Lstar"] = PERCENT * ZeroOneTerms(**shares).Lstar
        rows += [
            (dataset, method, vote, quantity, mean, spreads.get(quantity, np.nan), loss)
            for quantity, mean in means.items()
        ]
    frame = pd.DataFrame(rows, columns=[*COLUMNS, "loss"])
    return frame[COLUMNS] if (frame["loss"] == "zero-one").all() else frame


def _fold_rows(
    records: Records, experiment: Experiment, votes: Sequence[Vote], asked: LossSource | None
) -> Iterator[dict[str, object]]:
    if not votes:
        raise InputError("Name a vote: 'probabilistic' or 'majority'.")
    loss = experiment.loss if asked is None else loss_for(experiment.dataset, asked)
    lone = experiment.method == "base"
    names: dict[Vote, str] = {vote: vote for vote in votes}
    if lone or not experiment.dataset.classes:
        # Nobody votes, or the loss says how. A lone model predicts its first largest probability.
        names = {"probabilistic": "" if lone else _NUMERIC_VOTES[loss_name(loss)]}
    for fold in records.folds(experiment):
        for vote, name in names.items():
            values = terms(fold.test, vote, loss)
            yield {
                "vote": name,
                "loss": loss_name(loss),
                "run": fold.run,
                "fold": fold.fold,
                "train_rows": fold.train_size,
                "test_rows": len(fold.test.rows),
                **({"L": values["L"]} if lone else values),
            }
