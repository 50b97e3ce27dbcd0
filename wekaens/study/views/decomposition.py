"""The loss decomposition of each fold, and its means over runs."""

from collections.abc import Iterable
from dataclasses import fields

import numpy as np
import pandas as pd

from wekaens.analysis.arrays import Floats, row_mean
from wekaens.analysis.losses import distribution_loss, numeric_loss
from wekaens.analysis.zero_one import ZeroOneTerms
from wekaens.core.vocabulary import PERCENT, Votes, loss_name
from wekaens.study.records import Records
from wekaens.study.results import Fold, Predictions
from wekaens.study.terms import term_weights, terms
from wekaens.study.views.common import (
    NAMES,
    Case,
    EachFold,
    cases,
    fold_frame,
    fold_sizes,
    over_runs,
    quantities,
)

MEMBER_ERROR = "member_error"
QUANTITIES = ["L", MEMBER_ERROR, "Lbar", "D", "DT", "DF", "DP", "lower_bound", "upper_bound"]
"""The columns of a frame that has the terms side by side. Those that do not apply are NaN."""

_NOTICEABLE = 1.0
"""A point of 0-1 loss."""


@EachFold
def fold_terms(fold: Fold, case: Case) -> dict[str, float]:
    """Return the terms; of a single model, or of an ensemble that does not vote, only L."""
    if case.experiment.is_single or fold.no_vote:
        return {"L": terms(fold.test, case.vote, case.loss)["L"]}
    return all_terms(fold.test, case)


def all_terms(rows: Predictions, case: Case) -> dict[str, float]:
    """Return the thesis's terms, and the members' error rate."""
    found = terms(rows, case.vote, case.loss)
    losses = np.average(member_losses(rows, case), axis=0, weights=rows.member_weights)
    return found | {MEMBER_ERROR: row_mean(losses, rows.row_weights)}


def member_losses(rows: Predictions, case: Case) -> Floats:
    """Return what each member loses on each row, as an ensemble of one: ``(members, rows)``."""
    if rows.labels is None:
        return numeric_loss(rows.beliefs - rows.truth, case.loss)
    if case.loss == "zero-one":
        return np.where(rows.labels != rows.truth, float(PERCENT), 0)
    return distribution_loss(rows.alone(case.vote), rows.truth, case.loss)


def pooled_terms(folds: pd.DataFrame, weights: "pd.Series[float]") -> pd.DataFrame:
    """Return, for each value of the index, the terms on the rows of its folds taken together."""
    columns = {name: folds[name].to_numpy() for name in folds.columns}
    shares = np.column_stack(term_weights(columns, np.asarray(weights)))
    sums = pd.DataFrame(np.hstack([folds * shares, shares]), folds.index).groupby(level=0).sum()
    weighted, totals = np.hsplit(sums.to_numpy(), 2)
    return pd.DataFrame(weighted / np.where(totals > 0, totals, np.nan), sums.index, folds.columns)


def by_fold(chosen: Iterable[Case]) -> pd.DataFrame:
    """Return a row for each fold and vote, with a column for each term."""
    frames = [
        fold_frame(case, fold_terms(case).reindex(columns=QUANTITIES), loss=loss_name(case.loss))
        for case in chosen
    ]
    return pd.concat(frames, ignore_index=True)


def averaged(chosen: Iterable[Case], *, pooled: bool = False) -> pd.DataFrame:
    """Return a row for each term. A run's is the mean of its folds', or that of all its rows."""
    of_runs = run_terms if pooled else fold_terms
    return quantities(chosen, lambda case: _with_lstar(over_runs(of_runs(case))))


def with_gains(terms: pd.DataFrame) -> pd.DataFrame:
    """Return what ``averaged`` gave, and the quantity gain: the members' error minus L."""
    means = terms.set_index([*NAMES, "loss", "quantity"])["mean"].unstack()
    gains = means.get(MEMBER_ERROR, np.nan) - means["L"]
    return pd.concat([terms, gains.rename("mean").reset_index().assign(quantity="gain")])


def deflation(records: Records, vote: Votes) -> pd.DataFrame:
    """Return DT, DF and DP beside their pooled values, and count the folds that lack such rows."""
    ensembles = [
        each for each in records.require() if each.loss == "zero-one" and not each.is_single
    ]
    rows = []
    for case in cases(records, ensembles, vote):
        if "DT" not in (folds := fold_terms(case)):
            continue
        means, pooled = folds.mean(), run_terms(case).mean()
        for term, loss in ("DT", PERCENT), ("DF", 0), ("DP", 0):
            empty = int(np.isclose(folds["L"], loss, rtol=1e-12, atol=0).sum())
            matters = empty > 0 and pooled[term] - means[term] >= _NOTICEABLE
            figures = len(folds), empty, means[term], pooled[term], bool(matters)
            rows.append((*case.names.values(), term, *figures))
    columns = [*NAMES, "quantity", "folds", "empty_folds", "mean", "pooled", "matters"]
    return pd.DataFrame(rows, columns=columns)


def run_terms(case: Case) -> pd.DataFrame:
    """Return the terms of each run's rows together."""
    return pooled_terms(fold_terms(case), fold_sizes(case)["test_weight"])


def _with_lstar(found: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    if "DT" in found:
        shares = {term.name: found[term.name]["mean"] / PERCENT for term in fields(ZeroOneTerms)}
        # A term of no rows at all has no weight in the formula.
        known = ZeroOneTerms(**{term: float(np.nan_to_num(x)) for term, x in shares.items()})
        found["Lstar"] = {"mean": PERCENT * known.Lstar, "sd": np.nan}
        found[MEMBER_ERROR] = found.pop(MEMBER_ERROR)
    return found
