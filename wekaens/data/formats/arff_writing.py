"""Write a Dataset as ARFF."""

import re
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wekaens.data.dataset import Dataset
from wekaens.jvm.dates import format_dates
from wekaens.jvm.instances import Attribute

_BARE = re.compile(r"[A-Za-z0-9_.+-]+")
_ESCAPES = {code: f"\\{code:03o}" for code in range(0x20)} | str.maketrans(
    {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
)


def save_arff(dataset: Dataset, path: str | PathLike[str]) -> None:
    """Write a UTF-8 file from which Weka reads the same rows and weights, bit for bit.

    ARFF does not record which attribute is the class. A date attribute whose format cannot hold
    its values is written as numeric, in milliseconds.
    """
    header = [f"@relation {_quote(dataset.relation)}", ""]
    columns = []
    for attribute, values in zip(dataset.attributes, dataset.values.T, strict=True):
        kind, cells = _spell(attribute, values)
        header.append(f"@attribute {_quote(attribute.name)} {kind}")
        columns.append(cells)
    weights = ["" if weight == 1 else f",{{{weight!r}}}" for weight in dataset.weights.tolist()]
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.write("\n".join([*header, "", "@data", ""]))
        for weight, *row in zip(weights, *columns, strict=True):
            file.write(f"{','.join(row)}{weight}\n")


def _spell(attribute: Attribute, values: NDArray[np.float64]) -> tuple[str, list[str]]:
    """Return an attribute's type and its cells, as ARFF writes them."""
    present = ~np.isnan(values)
    known: list[float] = values[present].tolist()
    dates = format_dates(known, attribute.date_format) if attribute.kind == "date" else None
    if attribute.kind in ("nominal", "string"):
        labels = [_quote(label) for label in attribute.labels]
        kind = "string" if attribute.kind == "string" else f"{{{','.join(labels)}}}"
        texts = [labels[int(code)] for code in known]
    elif dates is not None:
        kind, texts = f"date {_quote(attribute.date_format)}", list(map(_quote, dates))
    else:
        kind, texts = "numeric", [repr(number).removesuffix(".0") for number in known]
    cells = iter(texts)
    return kind, [next(cells) if is_present else "?" for is_present in present.tolist()]


def _quote(text: str) -> str:
    return text if _BARE.fullmatch(text) else f"'{text.translate(_ESCAPES)}'"
