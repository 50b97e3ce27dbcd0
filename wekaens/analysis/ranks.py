"""Compare methods over several datasets by their ranks (Demšar, JMLR 7, 2006)."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from wekaens.analysis.arrays import Floats
from wekaens.analysis.significance import differences


def ranks(losses: ArrayLike, *, ties: Literal["mean", "min"] = "mean") -> Floats:
    """Rank along the last axis, with 1 for the least. Values tie if only rounding parts them."""
    values = np.asarray(losses, dtype=np.float64)
    gaps = differences(values[..., None], values[..., None, :])
    below, equal = (gaps > 0).sum(axis=-1), (gaps == 0).sum(axis=-1)
    return np.asarray(below + (1.0 if ties == "min" else (equal + 1) / 2))
