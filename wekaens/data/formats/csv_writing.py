"""Write a Dataset as CSV that Weka, pandas and spreadsheets read."""

import csv
import io
from collections.abc import Iterable, Iterator

import numpy as np

from wekaens.data.columns import ISO_FORMAT, Column, as_text
from wekaens.data.dataset import Dataset
from wekaens.data.numbers import PLAIN_NUMBER
from wekaens.jvm.instances import Attribute, in_blocks

_ESCAPES = str.maketrans({c: f"\\{c}" for c in "\\'\""} | {"\n": r"\n", "\r": r"\r", "\t": r"\t"})


def csv_text(dataset: Dataset) -> Iterator[str]:
    """Yield the whole file, in parts. Dates are in ISO 8601, and a missing value is empty."""
    dataset.check_dense("CSV")
    attributes = [
        Attribute(each.name, "date", date_format=ISO_FORMAT) if each.kind == "date" else each
        for each in dataset.attributes
    ]
    yield csv_lines([[csv_cell(attribute.name) for attribute in attributes]])
    for part in in_blocks(*dataset.values.shape):
        columns = map(Column, attributes, np.asarray(dataset.values[part]).T)
        yield csv_lines(zip(*(as_text(column, csv_cell) for column in columns), strict=True))


def csv_lines(rows: Iterable[Iterable[str]]) -> str:
    """Return a line for each row of cells."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def csv_cell(label: str) -> str:
    """Return the label, in Weka's quotes if it would be run as a formula or not be read back."""
    if label in ("", "?") or label != label.strip() or label.startswith("'"):
        return _weka_quoted(label)
    return without_formula(label)


def without_formula(text: str) -> str:
    """Return the text as it is, or in Weka's quotes if it would be run as a formula."""
    return _weka_quoted(text) if is_formula(text) else text


def is_formula(text: str) -> bool:
    """Return whether a spreadsheet could run the text. A plain number or a bare sign is safe."""
    bare = text.strip()  # Spreadsheets skip a leading tab, and some skip any white space.
    is_number = PLAIN_NUMBER.fullmatch(bare.replace(",", "."))
    return bare.startswith(("=", "+", "-", "@")) and len(bare) > 1 and not is_number


def _weka_quoted(text: str) -> str:
    return f"'{text.translate(_ESCAPES)}'"
