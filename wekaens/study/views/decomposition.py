"""The loss decomposition of each fold, and its means over runs."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields

import numpy as np
import pandas as pd

from wekaens.analysis.general import decompose
from wekaens.analysis.zero_one import ZeroOneTerms, decompose_zero_one
from wekaens.core.vocabulary import PERCENT, Loss, LossSource, Vote, loss_name
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.results import Fold, Predictions
from wekaens.study.views.averaging import EachFold, fold_sizes, over_runs, quantities
from wekaens.study.views.common import COLUMNS, Case, cases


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


@EachFold
def fold_terms(fold: Fold, case: Case) -> dict[str, float]:
    """Return the terms; of a lone model, only L."""
    values = terms(fold.test, case.vote, case.loss)
    return {"L": values["L"]} if case.experiment.method == "base" else values


def by_fold(
    records: Records,
    experiments: Iterable[Experiment],
    votes: Vote | Sequence[Vote],
    loss: LossSource | None = None,
) -> pd.DataFrame:
    """Return a row for each fold and vote, with a column for each term."""
    frames = [
        pd.DataFrame(
            {**case.names, "loss": loss_name(case.loss), **fold_sizes(case), **fold_terms(case)}
        )
        for case in cases(records, experiments, votes, loss)
    ]
    return pd.concat(frames, ignore_index=True)


def averaged(chosen: Iterable[Case]) -> pd.DataFrame:
    """Return a row for each term, averaged as the thesis does."""
    return quantities(chosen, lambda case: _with_lstar(over_runs(fold_terms(case))))


def _with_lstar(found: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    if "DT" in found:
        shares = {term.name: found[term.name]["mean"] / PERCENT for term in fields(ZeroOneTerms)}
        found["Lstar"] = {"mean": PERCENT * ZeroOneTerms(**shares).Lstar, "sd": np.nan}
    return found


def summary(folds: pd.DataFrame) -> pd.DataFrame:
    """Return ``averaged`` from the frame of ``by_fold``."""
    rows = []
    for key, group in folds.groupby(["dataset", "method", "vote"], sort=False):
        found = _with_lstar(over_runs(group.set_index("run").loc[:, "L":].dropna(axis="columns")))
        rows += [(*key, name, *figures.values()) for name, figures in found.items()]
    return pd.DataFrame(rows, columns=COLUMNS)
