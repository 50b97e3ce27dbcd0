"""The quantities in a study's frames: their names, their units, and one column for each."""

import pandas as pd

from wekaens.core.errors import InputError

ZERO_ONE = "zero-one"
LONE = "base"

_LOSS_NAMES = {
    "L": "Loss, L",
    "Lbar": "Member loss, Lbar",
    "D": "Diversity, D",
    "DT": "Diversity when right, DT",
    "DF": "Diversity when wrong, DF",
    "DP": "Truth's share when wrong, DP",
    "good": "Good diversity",
    "bad": "Bad diversity",
    "pair_error": "Mean error of a pair",
    "probabilistic": "L, probabilistic vote",
    "majority": "L, majority vote",
    "decomposition": "L in the decomposition",
    "curves": "L in the error curves",
    "margins": "L in the margins",
    "bias_variance": "L in bias and variance",
    "loss": "Loss",
    "bias": "Bias",
    "var": "Net variance",
    "varU": "Unbiased variance",
    "varB": "Biased variance",
    "variance": "Variance",
    "diversity": "Diversity",
}
_OTHER_NAMES = {
    "change": "Change in L from the lone model (%)",
    "classes": "Number of classes",
    "kappa": "Mean kappa of a pair",
    "test_margin": "Mean margin on test rows",
    "training_margin": "Mean margin on training rows",
}
_UNITS = {ZERO_ONE: "%", "squared": "squared error", "absolute": "absolute error", "costs": "cost"}


def losses_of(frame: pd.DataFrame) -> "pd.Series[str]":
    """Return the name of each row's loss. A frame that names none is of 0-1 loss."""
    if "loss" in frame and pd.api.types.is_string_dtype(frame["loss"]):
        return frame["loss"]
    return pd.Series(ZERO_ONE, index=frame.index)


def unit(frame: pd.DataFrame) -> str:
    """Return the unit of the frame's losses, which must all have one."""
    names = losses_of(frame).unique()
    if len(names) > 1:
        raise InputError(f"One axis cannot show {' and '.join(names)} loss. Pass the rows of one.")
    return _UNITS[names[0]]


def axis_name(quantity: str, frame: pd.DataFrame) -> str:
    """Return an axis's label, with its unit."""
    if quantity in _LOSS_NAMES:
        return f"{_LOSS_NAMES[quantity]} ({unit(frame)})"
    return _OTHER_NAMES.get(quantity, quantity.replace("_", " ").capitalize())


def side_by_side(frame: pd.DataFrame) -> pd.DataFrame:
    """Give each quantity a column of its means, unless the frame is laid out so already."""
    if "quantity" not in frame:
        return frame
    keys = [column for column in ("dataset", "method", "vote") if column in frame]
    wide = frame[keys].drop_duplicates()
    for quantity, rows in frame.groupby("quantity", sort=False):
        means = rows[[*keys, "mean"]].rename(columns={"mean": str(quantity)})
        wide = wide.merge(means, on=keys, how="left")
    if "loss" in frame and "loss" not in wide:
        wide = wide.merge(frame[[*keys, "loss"]].drop_duplicates(keys), on=keys)
    return wide.reset_index(drop=True)
