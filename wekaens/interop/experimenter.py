"""A study as a results file of Weka's Experimenter."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from wekaens.analysis.voting import combine
from wekaens.core.files import FilePath, replacing
from wekaens.core.vocabulary import PERCENT, Vote
from wekaens.data.formats.arff_writing import save_arff
from wekaens.data.loading import load_dataset
from wekaens.study.experiment import Experiment
from wekaens.study.results import Fold
from wekaens.study.study import Study
from wekaens.study.views.decomposition import terms


def export_study(study: Study, path: FilePath, *, vote: Vote = "probabilistic") -> pd.DataFrame:
    """Write the ARFF file that the Experimenter's Analyse tab tests, and return its table.

    There is a row for each fold. The decomposition's terms, under the study's loss, are the
    measures ``measureL``, ``measureLbar``, ``measureD`` and so on.
    """
    records = study.records
    table = pd.DataFrame(
        _keys(experiment, fold, vote) | _measures(experiment, fold, vote)
        for experiment in records.require()
        for fold in records.folds(experiment)
    )
    # The Experimenter's keys are all nominal. A Categorical of text is never taken for numbers.
    keys = {
        str(name): pd.Categorical(column.astype(str), column.astype(str).unique())
        for name, column in table.filter(like="Key_").items()
    }
    results = load_dataset(table.assign(**keys), numeric_target=True)
    with replacing(path) as draft:
        save_arff(replace(results, relation="InstanceResultListener"), draft)
    return table


def _keys(experiment: Experiment, fold: Fold, vote: Vote) -> dict[str, object]:
    scheme, _, options = experiment.configuration.partition(" ")
    if not scheme:
        scheme, options = experiment.method, experiment.learner
    if vote != "probabilistic" and experiment.method != "base" and experiment.dataset.classes:
        ours = options.replace("-vote probabilistic", f"-vote {vote}", 1)
        options = ours if ours != options else f"{options} ({vote} vote of its members)"
    return {
        "Key_Dataset": experiment.dataset.name,
        "Key_Run": fold.run,
        "Key_Fold": fold.fold,
        "Key_Scheme": scheme,
        "Key_Scheme_options": options,
        "Key_Scheme_version_ID": "1",
    }


def _measures(experiment: Experiment, fold: Fold, vote: Vote) -> dict[str, float]:
    test = fold.test
    counted: Vote = "probabilistic" if experiment.method == "base" else vote
    weights = np.ones(len(test.rows)) if test.row_weights is None else test.row_weights
    size = float(weights.sum())
    # Without the two sizes the corrected t-test silently stops correcting.
    measures = {
        "Number_of_training_instances": fold.train_size,
        "Number_of_testing_instances": size,
    }
    if experiment.dataset.classes:
        right = (
            combine(test.cast(counted), member_weights=test.member_weights).argmax(1) == test.truth
        )
        correct, incorrect = float(weights[right].sum()), float(weights[~right].sum())
        measures |= {
            "Number_correct": correct,
            "Number_incorrect": incorrect,
            "Percent_correct": PERCENT * correct / size,
            "Percent_incorrect": PERCENT * incorrect / size,
        }
    else:
        errors = np.average(test.beliefs, axis=0, weights=test.member_weights) - test.truth
        measures |= {
            "Mean_absolute_error": float(np.average(np.abs(errors), weights=weights)),
            "Root_mean_squared_error": math.sqrt(np.average(errors**2, weights=weights)),
        }
    own = terms(test, counted, experiment.loss)
    return measures | {f"measure{name}": value for name, value in own.items()}
