"""Write a Dataset as ARFF."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from wekaens.core import kinds
from wekaens.core.files import FilePath, writing
from wekaens.data.columns import Column, as_text
from wekaens.data.dataset import Dataset
from wekaens.data.values import SparseValues
from wekaens.jvm.dates import format_dates
from wekaens.jvm.instances import SPARSE_WIDTH, Attribute, in_blocks

_BARE = re.compile(r"[A-Za-z0-9_.+-]+")
_ESCAPES = {code: f"\\{code:03o}" for code in range(0x20)} | str.maketrans(
    {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
)


def save_arff(dataset: Dataset, path: FilePath) -> None:
    """Write a UTF-8 file from which Weka reads the same rows and weights, bit for bit.

    ARFF does not record which attribute is the class. A date attribute whose format cannot hold
    its values is written as numeric, in milliseconds. It replaces only an ARFF file, and never
    the one that the dataset was read from.
    """
    with writing(path, kinds.ARFF, [dataset.file]) as file:
        file.writelines(map(str.encode, arff_text(dataset)))


def arff_text(dataset: Dataset) -> Iterator[str]:
    """Yield the whole file, in parts."""
    attributes = tuple(map(_writable, dataset.attributes, dataset.values.T))
    yield arff_header(dataset.relation, attributes)
    sparse = isinstance(dataset.values, SparseValues)
    for part in in_blocks(len(dataset), SPARSE_WIDTH if sparse else len(attributes)):
        columns = map(Column, attributes, dataset.values[part].T)
        yield arff_rows(columns, dataset.weights[part].tolist(), sparse=sparse)


def arff_header(relation: str, attributes: Iterable[Attribute]) -> str:
    """Return the text up to the first row."""
    declared = (f"@attribute {_quote(each.name)} {_type(each)}\n" for each in attributes)
    return f"@relation {_quote(relation)}\n\n{''.join(declared)}\n@data\n"


def arff_rows(columns: Iterable[Column], weights: Iterable[float], *, sparse: bool = False) -> str:
    """Return a line for each row."""
    rows = _sparse_rows(columns) if sparse else _dense_rows(columns)
    ends = ("\n" if weight == 1 else f",{{{weight!r}}}\n" for weight in weights)
    return "".join(map(str.__add__, rows, ends))


def _dense_rows(columns: Iterable[Column]) -> Iterator[str]:
    return map(",".join, zip(*(as_text(column, _quote, "?") for column in columns), strict=True))


def _sparse_rows(columns: Iterable[Column]) -> Iterator[str]:
    pairs = defaultdict(list)
    for index, column in enumerate(columns):
        # The header does not list a string attribute's values, so even the first is written.
        rows = np.flatnonzero((column.values != 0) | (column.attribute.kind == "string"))
        for row, text in zip(rows.tolist(), as_text(column.take(rows), _quote, "?"), strict=True):
            pairs[row].append(f"{index} {text}")
    return (f"{{{','.join(pairs[row])}}}" for row in range(len(column.values)))


def _writable(attribute: Attribute, values: NDArray[np.float64]) -> Attribute:
    if attribute.kind != "date":
        return attribute
    known = np.unique(values[~np.isnan(values)]).tolist()
    fits = format_dates(known, attribute.date_format) is not None
    return attribute if fits else Attribute(attribute.name)


def _type(attribute: Attribute) -> str:
    if attribute.kind == "nominal":
        return f"{{{','.join(map(_quote, attribute.labels))}}}"
    return f"date {_quote(attribute.date_format)}" if attribute.kind == "date" else attribute.kind


def _quote(text: str) -> str:
    return text if _BARE.fullmatch(text) else f"'{text.translate(_ESCAPES)}'"
