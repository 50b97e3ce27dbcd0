"""Choosing an ensemble: which scheme, how many members, and with what weights."""

from wekaens.advice.extrapolation import predict_untried, prediction_errors, prediction_steps
from wekaens.advice.weights import weighting_gain

__all__ = ["predict_untried", "prediction_errors", "prediction_steps", "weighting_gain"]
