"""Margins on test rows and, where the study kept them, on training rows."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from wekaens.analysis.arrays import Floats, row_mean
from wekaens.analysis.margin import margin_distribution, margins
from wekaens.analysis.voting import combine
from wekaens.core.vocabulary import PERCENT, Vote
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.views.common import COLUMNS, counted_vote, nominal, remembered, summary_rows

Part: TypeAlias = Literal["test", "training"]

LEVELS = np.arange(-100, 101) / 100


@dataclass(frozen=True, eq=False)
class FoldMargins:
    """One experiment's margins on its test or its training rows."""

    means: Floats
    """``(folds,)``."""
    losses: Floats
    """``(folds,)``: the percentage of rows whose margin is negative, or 0 with the tie lost."""
    distribution: Floats
    """``(levels,)``: the percentage of rows at or below each level, averaged over folds."""


@remembered
def fold_margins(records: Records, experiment: Experiment, vote: Vote, part: Part) -> FoldMargins:
    """Return what the views need of each fold's margins."""
    means, losses, shares = [], [], []
    for fold in records.folds(experiment):
        rows = fold.test if part == "test" else fold.training
        assert rows is not None
        beliefs, weights = rows.cast(vote), rows.member_weights
        values = margins(beliefs, rows.truth, member_weights=weights)
        lost, tied = values < 0, values == 0
        if tied.any():
            winners = combine(beliefs[:, tied], member_weights=weights).argmax(axis=1)
            lost[tied] = winners != rows.truth[tied]
        means.append(row_mean(values, rows.row_weights))
        losses.append(row_mean(lost, rows.row_weights))
        shares.append(margin_distribution(values, LEVELS, row_weights=rows.row_weights))
    return FoldMargins(np.array(means), PERCENT * np.array(losses), PERCENT * np.mean(shares, 0))


def distributions(records: Records, vote: Vote) -> pd.DataFrame:
    """Return a row for each level of the margin, on each set of rows."""
    frames = []
    for experiment in nominal(records, "Margins"):
        counted, name = counted_vote(experiment, vote)
        names = {"dataset": experiment.dataset.name, "method": experiment.method, "vote": name}
        for part in _parts(experiment):
            shares = fold_margins(records, experiment, counted, part).distribution
            frames.append(pd.DataFrame({**names, "rows": part, "margin": LEVELS, "share": shares}))
    return pd.concat(frames, ignore_index=True)


def summary(records: Records, vote: Vote) -> pd.DataFrame:
    """Return the mean margins beside the loss on test rows."""
    rows = []
    for experiment in nominal(records, "Margins"):
        counted, name = counted_vote(experiment, vote)
        parts = {
            part: fold_margins(records, experiment, counted, part) for part in _parts(experiment)
        }
        means = pd.DataFrame({f"{part}_margin": each.means for part, each in parts.items()})
        rows += summary_rows(experiment, name, means.assign(L=parts["test"].losses))
    return pd.DataFrame(rows, columns=COLUMNS)


def _parts(experiment: Experiment) -> list[Part]:
    return ["test", "training"] if experiment.training else ["test"]
