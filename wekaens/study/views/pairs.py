"""How members differ from each other: kappa-error diagrams and the diversity measures."""

from dataclasses import asdict, fields

import numpy as np
import pandas as pd

from wekaens.analysis.diversity import DiversityMeasures, diversity_measures
from wekaens.analysis.kappa import KappaError, kappa_error
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import PERCENT, Vote
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.results import Predictions
from wekaens.study.views.common import (
    COLUMNS,
    labels_of,
    nominal_ensembles,
    remembered,
    summary_rows,
)
from wekaens.study.views.decomposition import fold_terms


def kappa_points(records: Records, experiment: Experiment, run: int, fold: int) -> pd.DataFrame:
    """Return a row for each pair of members in one fold."""
    if not experiment.dataset.classes:
        raise InputError(
            f"Kappa needs a nominal class, and {experiment.dataset.name}'s is numeric."
        )
    points = _kappa_error(records.fold(experiment, run, fold).test)
    return pd.DataFrame(
        {
            "dataset": experiment.dataset.name,
            "method": experiment.method,
            "first": points.first,
            "second": points.second,
            "kappa": points.kappa,
            "error": PERCENT * points.error,
        }
    )


def kappa_summary(records: Records, vote: Vote) -> pd.DataFrame:
    """Return each ensemble's mean kappa and pair error beside its own loss."""
    rows = []
    for experiment in nominal_ensembles(records, "Kappa-error diagrams"):
        losses = fold_terms(records, experiment, vote, "zero-one")["L"]
        rows += summary_rows(experiment, vote, _mean_pairs(records, experiment).assign(L=losses))
    return pd.DataFrame(rows, columns=COLUMNS)


def diversity(records: Records, vote: Vote) -> pd.DataFrame:
    """Return each ensemble's good and bad diversity, and the ten measures."""
    rows = []
    for experiment in nominal_ensembles(records, "Diversity measures"):
        terms = fold_terms(records, experiment, vote, "zero-one")
        wrong = terms["L"] / PERCENT
        effects = pd.DataFrame({"good": (1 - wrong) * terms["DT"], "bad": wrong * terms["DP"]})
        rows += summary_rows(experiment, vote, effects.join(_measures(records, experiment)))
    return pd.DataFrame(rows, columns=COLUMNS)


def _kappa_error(test: Predictions) -> KappaError:
    return kappa_error(
        labels_of(test),
        test.truth,
        member_weights=test.member_weights,
        row_weights=test.row_weights,
    )


def _has_pairs(test: Predictions) -> bool:
    """Tell whether two members have a say: boosting may stop after one."""
    weights = test.member_weights
    return int(len(test.beliefs) if weights is None else np.count_nonzero(weights)) > 1


@remembered
def _mean_pairs(records: Records, experiment: Experiment) -> pd.DataFrame:
    rows = []
    for fold in records.folds(experiment):
        points = _kappa_error(fold.test) if _has_pairs(fold.test) else None
        rows.append((points.mean_kappa, PERCENT * points.mean_error) if points else (None, None))
    return pd.DataFrame(rows, columns=["kappa", "pair_error"], dtype=float)


@remembered
def _measures(records: Records, experiment: Experiment) -> pd.DataFrame:
    tests = (fold.test for fold in records.folds(experiment))
    rows = [
        asdict(diversity_measures(labels_of(test), test.truth, row_weights=test.row_weights))
        if _has_pairs(test)
        else {}
        for test in tests
    ]
    return pd.DataFrame(
        rows, columns=[each.name for each in fields(DiversityMeasures)], dtype=float
    )
