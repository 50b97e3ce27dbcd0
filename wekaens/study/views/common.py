"""What the views share: choosing experiments, averaging over runs, and remembering results."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wekaens.analysis.arrays import Floats, Labels
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import Loss, LossSource, Vote, check_vote, loss_name
from wekaens.study.experiment import Experiment
from wekaens.study.losses import loss_for
from wekaens.study.records import Records
from wekaens.study.results import Predictions

COLUMNS = ["dataset", "method", "vote", "quantity", "mean", "sd"]

_NUMERIC_VOTES = {"squared": "mean", "absolute": "median"}

_Settings = TypeVarTuple("_Settings")
_Result = TypeVar("_Result")


def remembered(
    compute: Callable[[Records, *_Settings], _Result],
) -> Callable[[Records, *_Settings], _Result]:
    """Keep a small result for as long as its study lives. Callers must not change it."""
    studies: WeakKeyDictionary[Records, dict[tuple[Any, ...], _Result]] = WeakKeyDictionary()

    @wraps(compute)
    def recall(records: Records, /, *settings: *_Settings) -> _Result:
        results = studies.setdefault(records, {})
        if settings not in results:
            results[settings] = compute(records, *settings)
        return results[settings]

    return recall


def nominal(records: Records, analysis: str) -> list[Experiment]:
    """Return the main experiments whose class is nominal, or say that the analysis needs one."""
    if chosen := [each for each in records.require() if each.dataset.classes]:
        return chosen
    raise InputError(f"{analysis} need a nominal class, and this study's is numeric.")


def nominal_ensembles(records: Records, analysis: str) -> list[Experiment]:
    """Return those of ``nominal`` that have at least two members."""
    if chosen := [each for each in nominal(records, analysis) if each.members > 1]:
        return chosen
    raise InputError(f"{analysis} need an ensemble. Add a scheme such as bagging:1:30.")


def labels_of(predictions: Predictions) -> Labels:
    """Return each member's own prediction of a nominal class."""
    assert predictions.labels is not None
    return predictions.labels


def chosen_loss(experiment: Experiment, asked: LossSource | None) -> Loss:
    """Return the loss asked for, or else the study's."""
    return experiment.loss if asked is None else loss_for(experiment.dataset, asked)


def counted_vote(experiment: Experiment, vote: Vote, loss: Loss = "zero-one") -> tuple[Vote, str]:
    """Return the vote to count, and its name in a frame."""
    check_vote(vote)
    if experiment.method == "base":  # A lone model predicts its first largest probability.
        return "probabilistic", ""
    if not experiment.dataset.classes:
        return "probabilistic", _NUMERIC_VOTES[loss_name(loss)]
    return vote, vote


def over_runs(experiment: Experiment, by_fold: ArrayLike) -> tuple[Floats, Floats]:
    """Average the folds of each run; return the mean and the sample sd of the runs.

    Shapes: ``(runs * folds, values) -> (values,)`` twice.
    """
    values, runs = np.asarray(by_fold, dtype=np.float64), experiment.protocol.runs
    means = values.reshape(runs, -1, values.shape[-1]).mean(axis=1)
    spread = means.std(axis=0, ddof=1) if runs > 1 else np.full(values.shape[-1], np.nan)
    return means.mean(axis=0), spread


def summary_rows(
    experiment: Experiment, vote: str, folds: pd.DataFrame | Sequence[Mapping[str, float]]
) -> list[tuple[Any, ...]]:
    """Return a row of ``COLUMNS`` for each quantity. A fold where it is NaN does not count."""
    values = pd.DataFrame(folds)
    run_of_fold = np.arange(len(values)) * experiment.protocol.runs // len(values)
    runs = values.groupby(run_of_fold).mean()
    return [
        (experiment.dataset.name, experiment.method, vote, quantity, mean, spread)
        for quantity, mean, spread in zip(runs.columns, runs.mean(), runs.std(), strict=True)
    ]


def naming_losses(rows: Iterable[Any], columns: Sequence[str] | None = None) -> pd.DataFrame:
    """Return the rows as a frame, whose ``loss`` column stays only if some loss is not 0-1."""
    frame = pd.DataFrame(rows, columns=None if columns is None else [*columns, "loss"])
    return frame.drop(columns="loss") if (frame["loss"] == "zero-one").all() else frame
