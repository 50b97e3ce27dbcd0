"""The loss decomposition of one fold's predictions, and each fold's weight when they are pooled."""

from collections.abc import Mapping

import numpy as np

from wekaens.analysis.arrays import Floats
from wekaens.analysis.general import Decomposition, decompose
from wekaens.analysis.zero_one import decompose_zero_one
from wekaens.core.vocabulary import PERCENT, Loss, Vote, judges_probabilities
from wekaens.study.results import Predictions


def terms(predictions: Predictions, vote: Vote, loss: Loss) -> dict[str, float]:
    """Return the decomposition on these rows: in percent for 0-1 loss, else in its own units."""
    if loss == "zero-one":
        shares = decompose_zero_one(
            predictions.cast(vote),
            predictions.truth,
            member_weights=predictions.member_weights,
            row_weights=predictions.row_weights,
        )
        return {quantity: PERCENT * share for quantity, share in vars(shares).items()}
    general = decomposed(predictions, vote, loss)
    values = {"L": general.L, "Lbar": general.Lbar, "D": general.D}
    bounds = {"lower_bound": general.lower_bound, "upper_bound": general.upper_bound}
    return values | {name: bound for name, bound in bounds.items() if bound is not None}


def decomposed(rows: Predictions, vote: Vote, loss: Loss) -> Decomposition:
    """Return the general decomposition, with each row's terms."""
    whole = judges_probabilities(loss)
    return decompose(
        rows.alone(vote) if whole else rows.cast(vote),
        rows.truth,
        loss=loss,
        variances=rows.variances if loss == "squared" else None,
        member_weights=rows.member_weights,
        row_weights=rows.row_weights,
        ensemble=rows.distribution(vote) if whole else None,
    )


def term_weights(folds: Mapping[str, Floats], weights: Floats) -> list[Floats]:
    """Return, for each term, the weight of the rows in each fold that it is a mean of."""
    mass = dict.fromkeys(folds, weights)
    if "DT" in folds:
        wrong = folds["L"] / PERCENT
        mass |= {"DT": weights * (1 - wrong), "DF": weights * wrong, "DP": weights * wrong}
    return [mass[name] * ~np.isnan(values) for name, values in folds.items()]
