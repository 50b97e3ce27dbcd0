"""Set a study's figures beside the printed ones."""

import numpy as np
import pandas as pd

from wekaens.core.vocabulary import VOTES
from wekaens.replication.published import published, role_of, thesis_datasets
from wekaens.study.experiment import Role
from wekaens.study.records import Records
from wekaens.study.study import Study
from wekaens.study.views import bias_variance, decomposition
from wekaens.study.views.common import COLUMNS, cases

THESIS = "thesis"
THESIS_AS_STATED = "thesis-as-stated"
EXACT = "exact"
DIFFERS = "differs"

_CELL = ["dataset", "method", "vote", "quantity"]
_SIDE_BY_SIDE = ["table", *_CELL, "published_mean", "published_sd", "mean", "sd", "status"]
_UNREADABLE = ("misprint", "illegible")
_RESTORED_REACH = 0.025  # Some rows of phoneme have no known order.
_HALF_A_DIGIT = 0.005
_FLOAT_NOISE = 1e-9


def compare_with_thesis(study: Study, cells: pd.DataFrame | None = None) -> pd.DataFrame:
    """Return each printed cell that the study replicates, with our figure and a status."""
    printed = published() if cells is None else cells
    printed = printed.rename(columns={"mean": "published_mean", "sd": "published_sd"})
    printed = printed.assign(role=printed["table"].map(role_of))
    replications = study.records.only(lambda each: each.paper in (THESIS, THESIS_AS_STATED))
    ours = [
        _figures(replications, role).assign(role=role)
        for role in printed["role"].unique()
        if replications.select(role)
    ]
    if not ours:
        return pd.DataFrame(columns=_SIDE_BY_SIDE)
    both = printed.merge(pd.concat(ours), on=["role", *_CELL])
    return both.assign(status=status_of(both))[_SIDE_BY_SIDE]


def verdict(comparison: pd.DataFrame) -> str:
    """Count the cells of each status, in one sentence."""
    counts = comparison["status"].value_counts().to_dict()
    exact, differing = counts.pop(EXACT, 0), counts.pop(DIFFERS, 0)
    sentence = f"{exact} of {len(comparison)} cells exact"
    if counts:
        kinds = ", ".join(f"{count} {caveat}" for caveat, count in counts.items())
        sentence += f"; {sum(counts.values())} with a caveat ({kinds})"
    return sentence + (f"; {differing} differ." if differing else ".")


def _figures(records: Records, role: Role) -> pd.DataFrame:
    """Return our figures for one experiment, in the thesis's terms."""
    if role == "bias-variance":
        figures = bias_variance.domingos(records)
        figures["sd"] /= 2  # Appendix F prints half the sample sd.
        figures = pd.concat([figures, _ratios(figures)])
        return pd.concat([figures, _summary_rows(figures, geometric=False)])
    figures = decomposition.averaged(cases(records, records.select(role), VOTES, "zero-one"))
    return pd.concat([figures, _summary_rows(figures, geometric=True)])


def _ratios(figures: pd.DataFrame) -> pd.DataFrame:
    lone = figures.loc[figures["method"] == "base", ["dataset", "quantity", "mean"]]
    paired = figures.merge(lone, on=["dataset", "quantity"], suffixes=("", "_lone"))
    return paired.assign(
        quantity=paired["quantity"] + "_ratio", mean=paired["mean"] / paired["mean_lone"], sd=np.nan
    )[COLUMNS]


def _summary_rows(figures: pd.DataFrame, *, geometric: bool) -> pd.DataFrame:
    """Average over datasets each figure that all of the thesis's datasets have."""
    everything = set(thesis_datasets())
    rows = []
    for key, group in figures.groupby(_CELL[1:], sort=False):
        if set(group["dataset"]) == everything:
            means = group["mean"].to_numpy()
            average = means.prod() ** (1 / len(means)) if geometric else means.mean()
            rows.append(("gmean" if geometric else "mean", *key, average, np.nan))
    return pd.DataFrame(rows, columns=COLUMNS).astype({"mean": float, "sd": float})


def status_of(cells: pd.DataFrame) -> "pd.Series[str]":
    """Tell of each cell whether it is exact, is excused by its caveat, or differs."""
    # Table 6.1 repeats L's spread beside Lstar, which has none.
    has_spread = cells["published_sd"].notna() & (cells["quantity"] != "Lstar")
    mean_gap = (cells["mean"] - cells["published_mean"]).abs()
    spread_gap = (cells["sd"] - cells["published_sd"]).abs().where(has_spread, 0)
    gap = np.maximum(mean_gap, spread_gap) - _FLOAT_NOISE

    status = pd.Series(DIFFERS, index=cells.index)
    restored = (cells["caveat"] == "restored-edition") & (gap <= _RESTORED_REACH)
    excused = cells["caveat"].isin(_UNREADABLE) | restored
    return status.mask(excused, cells["caveat"]).mask(gap <= _HALF_A_DIGIT, EXACT)
