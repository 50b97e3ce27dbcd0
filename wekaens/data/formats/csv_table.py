"""Split CSV or TSV text into rows of cells, and find its header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from wekaens.core.errors import InputError, notify
from wekaens.core.wording import counted, fault, quoted
from wekaens.data.limits import check_shape

# Where two fit equally well the earlier wins: commas also occur in numbers and titles.
_DELIMITERS = "\t;,|"
_SPELT_OUT = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE_ROWS = 200


class Row(NamedTuple):
    """A row's cells, without surrounding space, and the line on which it starts."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """A header and rows of its width. Only the header's cells are never empty."""

    header: Row
    rows: list[Row]
    delimiter: str


def split_rows(text: str, origin: str, *, delimiter: str | None = None) -> tuple[list[Row], str]:
    """Return the rows that are not blank, whatever their lengths, and the delimiter."""
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() - 1 :], delimiter or hint[1]
    if delimiter is None:
        delimiter = max(_DELIMITERS, key=lambda mark: _fit(text, mark))
    delimiter = _SPELT_OUT.get(delimiter.lower(), delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(
            f"--delimiter {delimiter} is not a delimiter. Give one mark, such as ';', or tab."
        )
    widest = max((len(row.cells) for row in _sample(text, delimiter)), default=0)
    check_shape(min(text.count("\n"), text.count(delimiter) // max(1, widest - 1)), widest, origin)
    return list(_rows(text, delimiter, origin)), delimiter


def read_table(text: str, origin: str, *, delimiter: str | None = None) -> Table:
    """Return the table in the text, without titles above it, empty margins or row names."""
    rows, delimiter = split_rows(text, origin, delimiter=delimiter)
    if not rows:
        raise InputError(f"{origin} is empty.")
    header, *body = rows[_count_titles(rows, origin) :]
    _check_lengths(header, body, origin)
    kept = _named_columns(header, body, origin)
    if any(len(row.cells) != len(kept) for row in (header, *body)):
        header, *body = (
            Row(line, [cells[position] for position in kept]) for line, cells in (header, *body)
        )
    for name, count in Counter(header.cells).items():
        if count > 1:
            raise fault(
                origin, header.line, f"{count} columns are named {quoted(name)}. Rename them."
            )
    for row in body:
        if row.cells == header.cells:
            raise fault(origin, row.line, "the header is repeated here. Remove this line.")
    return Table(header, body, delimiter)


def _rows(text: str, delimiter: str, origin: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            stripped = list(map(str.strip, cells))
            if any(stripped):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        raise fault(
            origin,
            line,
            f"a quoted cell does not end where it should ({error}). Close it directly before the "
            'next delimiter, and write a quote inside it as "".',
        ) from None


def _sample(text: str, delimiter: str) -> list[Row]:
    sample: list[Row] = []
    with suppress(InputError):  # Quotes only make sense with the right delimiter.
        sample.extend(islice(_rows(text, delimiter, ""), _SAMPLE_ROWS))
    return sample


def _fit(text: str, delimiter: str) -> int:
    """Return how many of the first rows this delimiter splits, and how many of them alike."""
    if delimiter not in text:
        return 0
    widths = Counter(len(row.cells) for row in _sample(text, delimiter) if len(row.cells) > 1)
    return widths.total() + max(widths.values(), default=0)


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _count_titles(rows: list[Row], origin: str) -> int:
    """Return how many rows stand above the header: those that fill at most half of the table."""
    widths = sorted(map(_filled, rows[:_SAMPLE_ROWS]))
    width = widths[len(widths) * 3 // 4]
    for count, row in enumerate(rows):
        filled = _filled(row)
        # As in ",x": the header of a column of row names is blank.
        names_rows = not row.cells[0] and filled == width - 1 and rows[-1].cells[0] != ""
        set_apart = count + 1 < len(rows) and rows[count + 1].line > row.line + 1
        is_comment = row.cells[0].startswith(("#", "%")) and filled != width
        is_title = filled <= width / 2 or is_comment or (set_apart and filled < width - 1)
        if names_rows or not is_title:
            if count:
                notify(f"{origin}: line {row.line} is the header; what is above it is left out.")
            return count
    return 0


def _check_lengths(header: Row, body: list[Row], origin: str) -> None:
    width = max(position for position, name in enumerate(header.cells, 1) if name)
    for line, cells in body:
        if len(cells) < width:
            remedy = "Leave a missing value's cell empty, and remove any notes under the table."
        elif any(cells[len(header.cells) :]):
            remedy = "Name every column, and put cells that hold the delimiter in double quotes."
        else:
            continue
        raise fault(
            origin,
            line,
            f"the row has {counted(len(cells), 'cell')}, but the header on line {header.line} "
            f"has {width}. {remedy}",
        )


def _named_columns(header: Row, body: list[Row], origin: str) -> list[int]:
    for position in (position for position, name in enumerate(header.cells) if not name):
        used = [row for row in body if any(row.cells[position : position + 1])]
        if not used:
            continue
        if position == 0 and len({row.cells[0] for row in used}) == len(body):
            notify(
                f"{origin}: the first column has no name and only names the rows; it is left out."
            )
            continue
        raise fault(
            origin,
            used[0].line,
            f"{quoted(used[0].cells[position])} is in column {position + 1}, which has no name "
            f"on line {header.line}. Name the column, or remove it.",
        )
    return [position for position, name in enumerate(header.cells) if name]
