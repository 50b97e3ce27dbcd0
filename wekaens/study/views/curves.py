"""Error curves, and a computed reading of them like the thesis's Table 4.2."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from wekaens.analysis.arrays import Floats
from wekaens.analysis.curves import error_curve
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import Loss, LossSource, Vote, loss_name, scale
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.views.common import (
    chosen_loss,
    counted_vote,
    naming_losses,
    over_runs,
    remembered,
)

SWEEP_METHOD = "cragging(n;1)"

_ROUNDING = 1e-9


@remembered
def fold_curves(records: Records, experiment: Experiment, vote: Vote, loss: Loss) -> Floats:
    """Return ``(folds, members)`` losses. An ensemble that stopped early keeps its last."""
    curves = [
        error_curve(
            fold.test.cast(vote),
            fold.test.truth,
            loss=loss,
            member_weights=fold.test.member_weights,
            row_weights=fold.test.row_weights,
        )
        for fold in records.folds(experiment)
    ]
    sizes = np.arange(max(map(len, curves)))
    return scale(loss) * np.array([curve.take(sizes, mode="clip") for curve in curves])


def error_curves(records: Records, vote: Vote, asked: LossSource | None) -> pd.DataFrame:
    """Return a row for each size at which a scheme is a whole ensemble of its family."""
    rows = []
    for experiment in records.require() + records.select("sweep"):
        loss = chosen_loss(experiment, asked)
        method = SWEEP_METHOD if experiment.role == "sweep" else experiment.method
        names = experiment.dataset.name, method, counted_vote(experiment, vote, loss)[1]
        points = zip(*_curve(records, experiment, vote, loss), strict=True)
        rows += [(*names, int(size), mean, sd, loss_name(loss)) for size, mean, sd in points]
    return naming_losses(rows, ["dataset", "method", "vote", "members", "mean", "sd"])


def curve_marks(
    records: Records, reference: str, vote: Vote, asked: LossSource | None
) -> pd.DataFrame:
    """Return how each other scheme's curve compares with the reference's, on each dataset."""
    ensembles = [each for each in records.require() if each.members > 1]
    rows = [
        row
        for standard in ensembles
        if standard.method == reference
        for row in _marks(records, standard, ensembles, vote, chosen_loss(standard, asked))
    ]
    if not rows:
        raise InputError(
            f"Marks compare other ensembles with {reference}, so the study needs both. "
            "Add a scheme, or name another to compare against."
        )
    return naming_losses(rows)


def _curve(
    records: Records, experiment: Experiment, vote: Vote, loss: Loss
) -> tuple[Floats, Floats, Floats]:
    """Return the sizes, and the mean and sd of the loss at each."""
    losses = fold_curves(records, experiment, counted_vote(experiment, vote, loss)[0], loss)
    whole = slice(min(experiment.step, losses.shape[1]) - 1, None, experiment.step)
    return np.arange(1.0, losses.shape[1] + 1)[whole], *over_runs(experiment, losses[:, whole])


def _marks(
    records: Records, standard: Experiment, ensembles: list[Experiment], vote: Vote, loss: Loss
) -> Iterator[dict[str, Any]]:
    sizes, means, spreads = _curve(records, standard, vote, loss)
    goal = means[-1]
    tolerance = float(np.nan_to_num(spreads[-1])) / standard.protocol.runs**0.5
    ceiling = goal + tolerance + _ROUNDING
    standard_settles = _settles(sizes, means, ceiling)
    for rival in ensembles:
        if rival.dataset == standard.dataset and rival != standard:
            sizes, means, _ = _curve(records, rival, vote, loss)
            settles = _settles(sizes, means, ceiling)
            lower = means[-1] < goal - tolerance - _ROUNDING
            yield {
                "dataset": rival.dataset.name,
                "method": rival.method,
                "mark": "Y" if lower else "y" if settles < standard_settles else "",
                "L": means[-1],
                "against_L": goal,
                "tolerance": tolerance,
                "members": settles,
                "against_members": standard_settles,
                "loss": loss_name(loss),
            }


def _settles(sizes: Floats, means: Floats, ceiling: float) -> float:
    """Return the size from which the curve stays under the ceiling, or NaN if it ends above."""
    stays = np.maximum.accumulate(means[::-1])[::-1] <= ceiling
    return float(sizes[stays][0]) if stays.any() else np.nan
