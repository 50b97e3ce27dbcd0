"""Bias and variance over repeated trainings, by Domingos and by Wood et al."""

from dataclasses import asdict, fields
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from wekaens.analysis.bias_variance import bias_variance
from wekaens.analysis.unified import BiasVarianceDiversity, bias_variance_diversity
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import PERCENT, scale
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.results import Trials
from wekaens.study.views.common import COLUMNS, counted_vote, naming_losses, remembered

_WoodLoss: TypeAlias = Literal["zero-one", "squared"]


def domingos(records: Records) -> pd.DataFrame:
    """Return the mean and sample sd over folds of each term, in percent."""
    experiments = [each for each in records.require("bias-variance") if each.dataset.classes]
    if not experiments:
        raise InputError(
            "Domingos's bias and variance need a nominal class. Use bias_variance_diversity()."
        )
    rows = [row for experiment in experiments for row in _domingos(records, experiment)]
    return pd.DataFrame(rows, columns=COLUMNS)


def wood(records: Records) -> pd.DataFrame:
    """Return the mean and sample sd over folds of each term, under 0-1 or squared loss."""
    rows = []
    for experiment in records.require("bias-variance"):
        loss: _WoodLoss = "zero-one" if experiment.dataset.classes else "squared"
        folds = pd.DataFrame(
            _wood(trials, loss, experiment.members) for trials in records.trials(experiment)
        )
        vote = counted_vote(experiment, "probabilistic", loss)[1]
        rows += [(*row, loss) for row in _over_folds(experiment, vote, scale(loss) * folds)]
    return naming_losses(rows, COLUMNS)


@remembered
def _domingos(records: Records, experiment: Experiment) -> list[tuple[Any, ...]]:
    folds = pd.DataFrame(
        asdict(bias_variance(trials.ensemble, trials.truth, row_weights=trials.row_weights))
        for trials in records.trials(experiment)
    )
    return _over_folds(experiment, counted_vote(experiment, "probabilistic")[1], PERCENT * folds)


def _wood(trials: Trials, loss: _WoodLoss, members: int) -> dict[str, float]:
    """Return the terms, or NaN where the saved members are not those that made the prediction."""
    stopped_early = trials.members.shape[1] != members
    weighted = loss == "squared" and not np.allclose(trials.members.mean(axis=1), trials.ensemble)
    if stopped_early or weighted:
        return {term.name: np.nan for term in fields(BiasVarianceDiversity)}
    terms = bias_variance_diversity(
        trials.members,
        trials.truth,
        loss=loss,
        ensemble=trials.ensemble if loss == "zero-one" else None,
        row_weights=trials.row_weights,
    )
    return asdict(terms)


def _over_folds(experiment: Experiment, vote: str, folds: pd.DataFrame) -> list[tuple[Any, ...]]:
    names = experiment.dataset.name, experiment.method, vote
    return [
        (*names, term, values.mean(skipna=False), values.std(skipna=False))
        for term, values in folds.items()
    ]
