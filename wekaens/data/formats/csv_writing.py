"""Write a Dataset as CSV that Weka, pandas and spreadsheets read."""

import csv
import io
from collections.abc import Iterable, Iterator

from wekaens.data.columns import ISO_FORMAT, Column, spelt
from wekaens.data.dataset import Dataset
from wekaens.data.numbers import PLAIN_NUMBER
from wekaens.jvm.instances import Attribute, in_blocks

_ESCAPES = str.maketrans({c: f"\\{c}" for c in "\\'\""} | {"\n": r"\n", "\r": r"\r", "\t": r"\t"})


def csv_text(dataset: Dataset) -> Iterator[str]:
    """Yield the whole file, in parts. Dates are in ISO 8601, and a missing value is empty."""
    attributes = [
        Attribute(each.name, "date", date_format=ISO_FORMAT) if each.kind == "date" else each
        for each in dataset.attributes
    ]
    yield csv_lines([[csv_cell(attribute.name) for attribute in attributes]])
    for part in in_blocks(*dataset.values.shape):
        columns = map(Column, attributes, dataset.values[part].T)
        yield csv_lines(zip(*(spelt(column, csv_cell) for column in columns), strict=True))


def csv_lines(rows: Iterable[Iterable[str]]) -> str:
    """Return a line for each row of cells."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def csv_cell(label: str) -> str:
    """Put Weka's quotes around a label that would be run as a formula, or not read back."""
    is_formula = label[:1] in "=+-@" and len(label) > 1 and not PLAIN_NUMBER.fullmatch(label)
    if is_formula or label in ("", "?") or label != label.strip() or label.startswith("'"):
        return f"'{label.translate(_ESCAPES)}'"
    return label
