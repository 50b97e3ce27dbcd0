"""Choosing an ensemble: which scheme, how many members, and with what weights."""

from typing import TYPE_CHECKING

from wekaens.core.lazy import lazily

if TYPE_CHECKING:
    from wekaens.advice.advising import advise
    from wekaens.advice.extrapolation import predict_untried, prediction_errors, prediction_steps
    from wekaens.advice.verdict import Advice
    from wekaens.advice.weights import weighting_gain
else:
    __getattr__, __dir__ = lazily(__name__)

__all__ = [
    "Advice",
    "advise",
    "predict_untried",
    "prediction_errors",
    "prediction_steps",
    "weighting_gain",
]
