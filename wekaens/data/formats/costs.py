"""Read a cost matrix as Weka writes it."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wekaens.core.errors import InputError
from wekaens.core.files import FilePath
from wekaens.data.formats.text import read_text

_FORMS = (
    "Save it from Weka's cost matrix editor, or write the size and then each true class's row "
    "('2 2', '0 1' and '5 0' on three lines), or '[0 1; 5 0]'."
)


def read_costs(path: FilePath) -> NDArray[np.float64]:
    """Return the square matrix in a ``.cost`` file. Rows are the truth, columns the prediction."""
    text = read_text(Path(path))
    lines = [line.partition("%")[0].strip() for line in text.splitlines()]
    bracketed = "".join(lines).startswith("[")
    rows = [
        [_cost(word, f"{path}, line {number}") for word in words]
        for number, line in enumerate(lines, 1)
        for row in (line.strip("[]").split(";") if bracketed else [line])
        if (words := row.split())
    ]
    if rows and not bracketed:
        size, *rows = rows
        if size != [len(rows)] * 2:
            raise InputError(f"{path} must start with the size of its {len(rows)} rows. {_FORMS}")
    if not rows or any(len(row) != len(rows) for row in rows):
        raise InputError(f"{path} does not hold a square matrix. {_FORMS}")
    return np.array(rows)


def _cost(word: str, place: str) -> float:
    try:
        cost = float(word)
    except ValueError:
        cost = math.nan
    if not math.isfinite(cost):
        raise InputError(
            f"{place}: {word!r} is not a cost. Write plain numbers with a decimal point, "
            "and spaces or tabs between them."
        )
    return cost
