"""Choosing an ensemble: which scheme, how many members, and with what weights."""

from wekaens.advice.advising import advise
from wekaens.advice.extrapolation import predict_untried, prediction_errors, prediction_steps
from wekaens.advice.verdict import Advice
from wekaens.advice.weights import weighting_gain

__all__ = [
    "Advice",
    "advise",
    "predict_untried",
    "prediction_errors",
    "prediction_steps",
    "weighting_gain",
]
