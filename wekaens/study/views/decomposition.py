"""The loss decomposition of each fold, and its means over runs."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from wekaens.analysis.general import decompose
from wekaens.analysis.zero_one import ZeroOneTerms, decompose_zero_one
from wekaens.core.vocabulary import PERCENT, Loss, LossSource, Vote, loss_name
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.results import Predictions
from wekaens.study.views.common import COLUMNS, chosen_loss, counted_vote, naming_losses, remembered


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
    frames = []
    for experiment in experiments:
        chosen = chosen_loss(experiment, loss)
        counted = dict.fromkeys(counted_vote(experiment, vote, chosen)[0] for vote in votes)
        frames += [fold_terms(records, experiment, vote, chosen) for vote in counted]
    return pd.concat(frames, ignore_index=True)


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
    return naming_losses(rows, COLUMNS)


@remembered
def fold_terms(records: Records, experiment: Experiment, vote: Vote, loss: Loss) -> pd.DataFrame:
    """Return ``by_fold`` for one experiment and vote."""
    counted, name = counted_vote(experiment, vote, loss)
    rows = []
    for fold in records.folds(experiment):
        values = terms(fold.test, counted, loss)
        rows.append(
            {
                "dataset": experiment.dataset.name,
                "method": experiment.method,
                "vote": name,
                "loss": loss_name(loss),
                "run": fold.run,
                "fold": fold.fold,
                "train_rows": fold.train_size,
                "test_rows": len(fold.test.rows),
                **({"L": values["L"]} if experiment.method == "base" else values),
            }
        )
    return pd.DataFrame(rows)
