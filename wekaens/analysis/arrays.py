"""The array types of the analyses, and the checks that they share."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekaens.errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = NDArray[np.integer]


def checked_weights(weights: ArrayLike | None, count: int, of: str) -> Floats | None:
    """Return ``count`` weights as given, or None where they are absent or all equal."""
    if weights is None:
        return None
    values = np.asarray(weights, dtype=np.float64)
    if values.shape != (count,):
        raise InputError(f"Give one weight for each of the {count} {of}, not shape {values.shape}.")
    if not (np.isfinite(values).all() and values.min() >= 0 and values.max() > 0):
        raise InputError(f"The weights of {of} must be finite, at least 0, and not all 0.")
    return None if values.min() == values.max() else values


def checked_labels(labels: ArrayLike, classes: int, shape: tuple[int, ...] | None = None) -> Labels:
    """Return class indices, each from 0 to ``classes - 1``."""
    indices = np.asarray(labels)
    if shape is not None and indices.shape != shape:
        raise InputError(f"Expected labels of shape {shape}, not {indices.shape}.")
    if indices.dtype.kind not in "iu" or indices.min() < 0 or indices.max() >= classes:
        raise InputError(f"Labels must be whole-number class indices from 0 to {classes - 1}.")
    return indices


def row_mean(values: ArrayLike, row_weights: Floats | None) -> float:
    """Return the weighted mean over rows."""
    return float(np.average(np.asarray(values, dtype=np.float64), weights=row_weights))
