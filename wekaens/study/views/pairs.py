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
from wekaens.study.results import Fold, Predictions
from wekaens.study.views.averaging import EachFold, over_runs, quantities
from wekaens.study.views.common import Case, cases, labels_of, nominal_ensembles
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
    return quantities(
        cases(records, nominal_ensembles(records, "Kappa-error diagrams"), vote, "zero-one"),
        lambda case: over_runs(_mean_pairs(case.voteless), fold_terms(case)[["L"]]),
    )


def diversity(records: Records, vote: Vote) -> pd.DataFrame:
    """Return each ensemble's good and bad diversity, and the ten measures."""

    def summarise(case: Case) -> dict[str, dict[str, float]]:
        terms = fold_terms(case)
        wrong = terms["L"] / PERCENT
        effects = pd.DataFrame({"good": (1 - wrong) * terms["DT"], "bad": wrong * terms["DP"]})
        return over_runs(effects, _measures(case.voteless))

    ensembles = nominal_ensembles(records, "Diversity measures")
    return quantities(cases(records, ensembles, vote, "zero-one"), summarise)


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


@EachFold
def _mean_pairs(fold: Fold, _: Case) -> dict[str, float]:
    if not _has_pairs(fold.test):
        return {"kappa": np.nan, "pair_error": np.nan}
    points = _kappa_error(fold.test)
    return {"kappa": points.mean_kappa, "pair_error": PERCENT * points.mean_error}


@EachFold
def _measures(fold: Fold, _: Case) -> dict[str, float]:
    if not _has_pairs(test := fold.test):
        return {measure.name: np.nan for measure in fields(DiversityMeasures)}
    return asdict(diversity_measures(labels_of(test), test.truth, row_weights=test.row_weights))
