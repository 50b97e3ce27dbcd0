"""Decide what each column of a CSV or TSV table holds: numbers, dates or labels."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekaens.core.errors import InputError, notify
from wekaens.core.wording import fault, listed, quoted
from wekaens.data.columns import Column, assemble, dates, nominal
from wekaens.data.dataset import Dataset
from wekaens.data.formats.csv_table import Table
from wekaens.data.formats.numbers import PLAIN_NUMBER, choose_decimal, parse_number
from wekaens.data.selection import Selection
from wekaens.jvm.instances import Attribute

_MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "<NA>"})
# These could be labels, but not among numbers. In lower case.
_NO_NUMBER = frozenset({"na", "n.a.", "nan", "null", "none", "-", "--", "–", "\u2014", ".", "\\n"})
_INFINITE = re.compile(r"[-+]?inf(inity)?", re.IGNORECASE)
_UNIT = re.compile(r"([-+]?)([$€£¥])\s?(.+)|(.+?)\s?([$€£¥%])")
_ISO_DATE = re.compile(
    r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(?P<zone>Z|[-+]\d\d:?\d\d)?)?"
)
_OTHER_DATE = re.compile(r"\d{1,4}([-/. ])(\d\d?|[A-Za-z]{3,9})\1\d{1,4}([T ].*)?")
_WEKA_QUOTED = re.compile(r"'((?:[^'\\]|\\.)*)'")
# Up to this many whole numbers can be labels among others, as in 2, 3, 4, 5more.
_FEW_CODES = 10


@dataclass(frozen=True)
class _Cells:
    """One column: row ``r`` holds ``distinct[codes[r]]``, in order of first appearance."""

    name: str
    distinct: list[str]
    codes: NDArray[np.intp]
    first_lines: list[int]

    @cached_property
    def present(self) -> dict[str, int]:
        """The cells that would not be missing among numbers, each with its first line."""
        return {
            cell: line
            for cell, line in zip(self.distinct, self.first_lines, strict=True)
            if cell not in _MISSING and cell.lower() not in _NO_NUMBER
        }

    @cached_property
    def is_plain(self) -> bool:
        """Whether float() reads every cell that is present: the common case, and a quick one."""
        return all(map(PLAIN_NUMBER.fullmatch, self.present))

    @cached_property
    def numbers(self) -> set[str]:
        """The cells that are numbers with one decimal mark or the other."""
        return set(self.present if self.is_plain else filter(_is_number, self.present))

    @cached_property
    def mostly_numbers(self) -> bool:
        """Whether numbers are at least half of the cells that are present."""
        if self.is_plain:
            return bool(self.present)
        counts = dict(zip(self.distinct, np.bincount(self.codes).tolist(), strict=True))
        numbers = sum(counts[cell] for cell in self.numbers)
        return numbers > 0 and 2 * numbers >= sum(counts[cell] for cell in self.present)

    def spread(self, values: dict[str, float]) -> NDArray[np.float64]:
        """Return each row's value, NaN where its cell has none."""
        return np.array([values.get(cell, np.nan) for cell in self.distinct])[self.codes]


def from_table(
    table: Table, origin: str, selection: Selection, decimal: str | None
) -> tuple[Dataset, str]:
    """Return the table as a Dataset, and the decimal mark that it was read with."""
    if len(table.header.cells) == 1:
        raise InputError(
            f"{origin} has only one column. If it has more, give the --delimiter between them."
        )
    every = list(_columns(table))
    _check_header(every, origin, table.header.line)
    kept, class_position = selection.positions([cells.name for cells in every], origin)
    chosen = [every[position] for position in kept]
    numbers = (
        (line, _split_unit(cell)[0])
        for cells in chosen
        if cells.mostly_numbers
        for cell, line in cells.present.items()
    )
    mark = choose_decimal(numbers, origin, delimiter=table.delimiter, decimal=decimal)
    columns = [_column(cells, origin, mark) for cells in chosen]
    return assemble(origin, columns, kept.index(class_position), selection.numeric_target), mark


def _columns(table: Table) -> Iterator[_Cells]:
    lines = np.array([row.line for row in table.rows], dtype=np.intp)
    grid = np.array([row.cells for row in table.rows], dtype=object)
    for name, cells in zip(table.header.cells, grid.T, strict=True):
        spelt_codes, spellings = pd.factorize(cells)
        merged, distinct = pd.factorize(np.array(list(map(_tidy, spellings)), dtype=object))
        codes = merged[spelt_codes]
        first_rows = np.unique(codes, return_index=True)[1]
        yield _Cells(_tidy(name), distinct.tolist(), codes, lines[first_rows].tolist())


def _tidy(cell: str) -> str:
    """Return a cell with its accents composed, and without the single quotes that Weka adds."""
    cell = unicodedata.normalize("NFC", cell)
    inner = _WEKA_QUOTED.fullmatch(cell) if cell.startswith("'") else None
    return re.sub(r"""\\([\\'"%])""", r"\1", inner[1]) if inner else cell


def _split_unit(cell: str) -> tuple[str, str]:
    """Return a cell without its currency or percent sign, and that sign."""
    if (cell[-1:].isdigit() and cell[:1].isdigit()) or not (unit := _UNIT.fullmatch(cell)):
        return cell, ""
    return (unit[1] + unit[3], unit[2]) if unit[2] else (unit[4], unit[5])


def _value(cell: str, decimal: str) -> float | None:
    digits, unit = _split_unit(cell)
    if _INFINITE.fullmatch(digits):
        return math.inf
    # Moving the point is exact; dividing by 100 is not.
    return parse_number(f"{digits}e-2" if unit == "%" else digits, decimal)


def _is_number(cell: str) -> bool:
    return _value(cell, ".") is not None or _value(cell, ",") is not None


def _check_header(every: list[_Cells], origin: str, line: int) -> None:
    """Refuse a first row that reads as data, which would otherwise be lost."""
    names = [cells.name for cells in every]
    if any(names == list(map(str, range(first, first + len(names)))) for first in (0, 1)):
        return
    # A column whose labels never repeat says nothing about its first cell.
    telling = [c for c in every if c.mostly_numbers or len(c.distinct) < len(c.codes)]
    if any(map(_is_number, names)) or all(cells.name in cells.distinct for cells in every):
        if all(
            cells.name in cells.distinct
            or cells.name in _MISSING
            or (cells.mostly_numbers and _is_number(cells.name))
            for cells in telling
        ):
            raise fault(origin, line, "this looks like data. Add a first row of column names.")
        notify(f"{origin}: line {line} is taken as the column names, though some are numbers.")


def _column(cells: _Cells, origin: str, decimal: str) -> Column:
    if all(cell in _MISSING for cell in cells.distinct):
        return Column(Attribute(cells.name), cells.spread({}))
    if cells.mostly_numbers and not _are_codes(cells, origin):
        return _numeric(cells, origin, decimal)
    if cells.present and all(map(_ISO_DATE.fullmatch, cells.present)):
        return _dates(cells, origin)
    column = nominal(
        cells.name, [None if c in _MISSING else c for c in cells.distinct], cells.codes
    )
    _note_doubtful_labels(cells, origin)
    return column


def _are_codes(cells: _Cells, origin: str) -> bool:
    words = [cell for cell in cells.present if cell not in cells.numbers]
    if not words or len(cells.numbers) > _FEW_CODES or not all(map(str.isdigit, cells.numbers)):
        return False
    notify(
        f"{origin}, line {cells.present[words[0]]}: {quoted(words[0])} is not a number, "
        f"so the numbers in column {quoted(cells.name)} are taken as labels."
    )
    return True


def _numeric(cells: _Cells, origin: str, decimal: str) -> Column:
    values: dict[str, float] = {}
    units: set[str] = set()
    quick = cells.is_plain and decimal == "."
    for cell, line in cells.present.items():
        value = float(cell) if quick else _value(cell, decimal)
        if not quick and (unit := _split_unit(cell)[1]):
            units.add(unit)
        if value is None and cell in cells.numbers:
            cause = f"does not have the decimal mark {decimal!r}. Use one mark, and give --decimal"
        elif value is None:
            cause = "is text among numbers. Correct it, or leave it empty if it is missing"
        elif math.isinf(value):
            cause = "is infinite. Give a finite number, or leave it empty"
        elif len(units) > 1:
            cause = "is in another unit than the cells above. Use one unit"
        else:
            values[cell] = value
            continue
        raise fault(
            origin,
            line,
            f"{quoted(cell)} in column {quoted(cells.name)} {cause}; or --ignore the column.",
        )
    if marks := [cell for cell in cells.distinct if cell not in values and cell not in _MISSING]:
        notify(f"{origin}: in column {quoted(cells.name)}, {listed(marks)} is taken as missing.")
    return Column(Attribute(cells.name), cells.spread(values))


def _dates(cells: _Cells, origin: str) -> Column:
    zoned = [bool(m and m["zone"]) for m in map(_ISO_DATE.fullmatch, cells.present)]
    times = pd.to_datetime(list(cells.present), format="ISO8601", utc=True, errors="coerce")
    for (cell, line), has_zone, invalid in zip(
        cells.present.items(), zoned, times.isna(), strict=True
    ):
        if invalid or has_zone != zoned[0]:
            cause = "is not a date" if invalid else "differs from the dates above in naming a zone"
            raise fault(
                origin, line, f"{quoted(cell)} in column {quoted(cells.name)} {cause}. Correct it."
            )
    attribute, instants = dates(cells.name, times if zoned[0] else times.tz_localize(None))
    return Column(attribute, cells.spread(dict(zip(cells.present, instants.tolist(), strict=True))))


def _note_doubtful_labels(cells: _Cells, origin: str) -> None:
    where = f"{origin}: column {quoted(cells.name)}"
    if not all(map(str.isdigit, cells.numbers)):
        notify(f"{where} has more text than numbers, so its numbers are taken as labels.")
    if cells.present and all(map(_OTHER_DATE.fullmatch, cells.present)):
        notify(f"{where} is taken as labels. If it holds dates, write them as 2004-12-31.")
    seen: dict[str, str] = {}
    for label in cells.present:
        if (twin := seen.setdefault(label.casefold(), label)) != label:
            notify(f"{where} has both {quoted(twin)} and {quoted(label)}, which stay two labels.")
            return
