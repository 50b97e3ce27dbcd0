"""The quantities in a study's frames: their names, meanings, units and digits."""

import math
from dataclasses import dataclass

import pandas as pd

from wekaens.core.errors import InputError
from wekaens.core.wording import joined

ZERO_ONE = "zero-one"

_DIGITS = 4
_UNITS = {
    ZERO_ONE: "%",
    "squared": "squared error",
    "absolute": "absolute error",
    "costs": "cost",
    "brier": "Brier score",
    "log": "nats",
}


@dataclass(frozen=True)
class Term:
    """What heads a column or an axis, and what a caption says of it."""

    name: str
    meaning: str = ""
    digits: str | None = None
    """A format; None for a figure in the units of the loss."""


TERMS = {
    "L": Term("Loss, L", "L is the loss on test rows."),
    "member_error": Term(
        "Members' error", "The members' error is the mean loss of their own predictions."
    ),
    "gain": Term("Gain from combining", "The gain from combining is the members' error less L."),
    "Lbar": Term(
        "Member loss, Lbar",
        "Lbar is their loss if each drew its prediction at random from its probabilities.",
    ),
    "D": Term("Diversity, D", "D is what Lbar would be if the ensemble's prediction were true."),
    "DT": Term("Diversity when right, DT", "DT is D on the rows that the ensemble gets right."),
    "DF": Term("Diversity when wrong, DF", "DF is D on the rows that it gets wrong."),
    "DP": Term("Truth's share when wrong, DP", "DP is the truth's share of the vote on those."),
    "Lstar": Term("Lstar", "Lstar is (Lbar − DT) / (1 − DT − DP), which in one fold equals L."),
    "lower_bound": Term("Lower bound"),
    "upper_bound": Term("Upper bound"),
    "change": Term("Change from one model (%)", digits=".1f"),
    "classes": Term("Number of classes", digits=".0f"),
    "difference": Term("Difference"),
    "low": Term("Interval from"),
    "high": Term("Interval to"),
    "p": Term(
        "p",
        "The interval and p are those of the corrected resampled t-test, unadjusted for the number "
        "of tests.",
        ".3f",
    ),
    "kappa": Term("Mean kappa of a pair", digits=".3f"),
    "pair_error": Term("Mean error of a pair (%)", digits=".2f"),
    "test_margin": Term("Mean margin on test rows", digits=".3f"),
    "training_margin": Term("Mean margin on training rows", digits=".3f"),
    "probabilistic": Term("L, probabilistic vote", "The probabilistic vote adds probabilities."),
    "majority": Term("L, majority vote", "The majority vote counts labels."),
    "equal": Term("L, equal weights"),
    "weighted": Term("L, out-of-bag weights"),
    "good": Term("Good diversity", "Good diversity is the wrong belief that the vote overrules."),
    "bad": Term("Bad diversity", "Bad diversity is the right belief that it overrules."),
    "loss": Term("Loss"),
    "bias": Term("Bias", "Bias is the loss of the typical prediction over many trainings."),
    "var": Term("Net variance", "Net variance, varU − varB, is what straying from it adds."),
    "varU": Term("varU", "Straying hurts on unbiased rows (varU) and helps on biased ones (varB)."),
    "varB": Term("varB"),
    "variance": Term("Variance", "Variance is what straying from it adds."),
    "diversity": Term("Diversity", "Diversity is what combining the members takes off."),
    "decomposition": Term("L in the decomposition"),
    "curves": Term("L in the error curves"),
    "margins": Term("L in the margins"),
    "bias_variance": Term("L in bias and variance"),
    "A": Term("A"),
    "B": Term("B"),
}


def term(quantity: str) -> Term:
    """Return a quantity's entry or, if it has none, one for a plain number."""
    return TERMS.get(quantity, Term(quantity.replace("_", " ").capitalize(), digits=".3f"))


def loss_digits(size: float, loss: str = ZERO_ONE) -> str:
    """Return the format of a loss: two decimals for a percentage, else four digits at this size."""
    if loss == ZERO_ONE or not 0 < abs(size) < math.inf:
        return ".2f"
    if not 1e-4 <= abs(size) < 1e9:
        return f".{_DIGITS - 1}e"
    return f".{max(0, _DIGITS - 1 - math.floor(math.log10(abs(size))))}f"


def losses_of(frame: pd.DataFrame) -> "pd.Series[str]":
    """Return the name of each row's loss. A frame that names none is of 0-1 loss."""
    if "loss" in frame and pd.api.types.is_string_dtype(frame["loss"]):
        return frame["loss"]
    return pd.Series(ZERO_ONE, index=frame.index)


def unit(frame: pd.DataFrame) -> str:
    """Return the unit of the frame's losses, which must all have one."""
    names = losses_of(frame).unique()
    if len(names) > 1:
        raise InputError(f"One axis cannot show {joined(names)} loss. Pass the rows of one.")
    return _UNITS[names[0]]


def axis_name(quantity: str, frame: pd.DataFrame) -> str:
    """Return an axis's label, with its unit."""
    found = term(quantity)
    return found.name if found.digits else f"{found.name} ({unit(frame)})"


def side_by_side(frame: pd.DataFrame, values: str = "mean") -> pd.DataFrame:
    """Give each quantity a column of its means, unless the frame is laid out so already."""
    if "quantity" not in frame:
        return frame
    keys = [column for column in ("dataset", "method", "vote") if column in frame]
    wide = frame[keys].drop_duplicates()
    for quantity, rows in frame.groupby("quantity", sort=False):
        column = rows[[*keys, values]].rename(columns={values: str(quantity)})
        wide = wide.merge(column, on=keys, how="left")
    if "loss" in frame and "loss" not in wide:
        wide = wide.merge(frame[[*keys, "loss"]].drop_duplicates(keys), on=keys)
    return wide.reset_index(drop=True)
