"""Domingos's bias and variance, averaged over folds."""

from dataclasses import asdict

import pandas as pd

from wekaens.analysis.bias_variance import bias_variance
from wekaens.errors import InputError
from wekaens.study.records import Records
from wekaens.study.views.decomposition import COLUMNS, PERCENT


def domingos(records: Records) -> pd.DataFrame:
    """Return the mean and sample sd over folds of each term, in percent."""
    experiments = [each for each in records.require("bias-variance") if each.dataset.classes]
    if not experiments:
        raise InputError("Domingos's bias and variance need a nominal class; use Wood's instead.")
    rows = []
    for experiment in experiments:
        folds = PERCENT * pd.DataFrame(
            asdict(bias_variance(trials.ensemble, trials.truth, row_weights=trials.row_weights))
            for trials in records.trials(experiment)
        )
        vote = "" if experiment.method == "base" else "probabilistic"
        rows += [
            (experiment.dataset.name, experiment.method, vote, term, values.mean(), values.std())
            for term, values in folds.items()
        ]
    return pd.DataFrame(rows, columns=COLUMNS)
