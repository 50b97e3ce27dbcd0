"""Print results: tables and text that fit the terminal, and unrounded CSV and JSON."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from numbers import Integral, Real
from typing import Any

import pandas as pd
from rich.cells import cell_len

from wekaens.cli.options import Format
from wekaens.cli.streams import print_data
from wekaens.core.shells import shell_command, terminal_shell
from wekaens.core.wording import printable
from wekaens.report.render.csv import to_csv

_PAGE = 80
_GAP = "  "
_NARROWEST_TEXT = 16
_FIGURE = re.compile(r"[-+<]?\d[\d,.e+-]*%?( |$)")  # Also the start of '12.5 ± 0.3'.


def print_frame(frame: pd.DataFrame, form: Format) -> None:
    """Print the frame without its index."""
    match form:
        case "table":
            print_table(frame)
        case "csv":
            print_data(to_csv(frame))
        case "json":
            print_json(frame)


def print_json(value: object) -> None:
    """Print a value in which any frame becomes a list of rows, with null for what is missing."""
    print_data(json.dumps(value, indent=2, ensure_ascii=False, default=_records) + "\n")


def _records(frame: pd.DataFrame) -> object:
    # DataFrame.to_json would round to 15 digits.
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def print_text(text: str, *, indent: str = "") -> None:
    """Print each line of the text as a paragraph; ``indent`` starts all but its first line."""
    wrapper = textwrap.TextWrapper(
        min(_PAGE, _width()),
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    print("\n".join(map(wrapper.fill, printable(text).split("\n"))))


def print_table(
    frame: pd.DataFrame,
    *,
    title: str = "",
    keys: int = 1,
    number: str = ".2f",
    best: Iterable[bool] = (),
    meanings: Mapping[str, str] | None = None,
    then: Sequence[object] = (),
) -> None:
    """Print a table that fits the terminal, or 80 columns if there is none. Nothing is cut.

    Args:
        frame: The cells. Long text wraps, and columns that do not fit go into a block below.
        title: A line above the table.
        keys: How many of the first columns name a row, and so start every block.
        number: The format of a float. One that rounds to zero has no sign.
        best: For each row, whether to mark it with ``*``.
        meanings: Explanations by column, and of ``"*"``; only those of what is shown are printed.
        then: As for ``print_next``.

    """
    marks = ["*" if mark else "" for mark in best]
    columns = [_Column(name, cells, number) for name, cells in frame.items()]
    shown = [str(name) for name in frame]
    if any(marks):
        columns, shown, keys = [_Column("", marks, number), *columns], ["*", *shown], keys + 1
    if title:
        print_text(title)
    print("\n\n".join(map(_laid_out, _blocks(columns[:keys], columns[keys:]))))
    if explained := [
        f"{name}: {meanings[name]}" for name in shown if meanings and name in meanings
    ]:
        print_text("\n".join(["", *explained]), indent=_GAP)
    if then:
        print_next(*then)


def print_next(purpose: object, *words: object) -> None:
    """End with the next useful command: ``print_next("To see why", "report", folder)``."""
    print_text(f"\n{purpose}:")
    print(_GAP + shell_command(["wekaens", *map(str, words)], terminal_shell()))


class _Column:
    """A heading and cells as text, and the width that they are given."""

    def __init__(self, name: object, values: Iterable[object], number: str) -> None:
        cells = [_cell(value, number) for value in values]
        self.cells = [_cell(name, number), *cells]
        self.width = max(map(cell_len, self.cells))
        self.numeric = any(cells) and all(map(_FIGURE.match, filter(None, cells)))

    def lines(self, row: int) -> list[str]:
        cell = self.cells[row]
        lines, width = [cell], self.width
        while max(map(cell_len, lines)) > self.width:  # Some letters are two columns wide.
            lines, width = textwrap.wrap(cell, width, break_on_hyphens=False), width - 1
        return lines

    def padded(self, line: str) -> str:
        padding = " " * (self.width - cell_len(line))
        return padding + line if self.numeric else line + padding


def _cell(value: Any, number: str) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, Real) and not isinstance(value, Integral):
        return format(value, f"z{number}")
    return printable(str(value)).replace("\n", r"\n").replace("\t", r"\t")


def _blocks(keys: list[_Column], others: list[_Column]) -> Iterator[list[_Column]]:
    """Yield the keys beside as many of the other columns as fit, until all are shown."""
    block = list(keys)
    for column in others:
        if len(block) > len(keys) and _span([*block, column]) > _width():
            yield block
            block = list(keys)
        block.append(column)
    yield block


def _span(block: Sequence[_Column]) -> int:
    return sum(column.width + len(_GAP) for column in block) - len(_GAP)


def _laid_out(block: Sequence[_Column]) -> str:
    """Return the block's lines, after narrowing its widest columns until it fits."""
    while _span(block) > _width():
        widest = max(block, key=lambda column: column.width)
        if widest.width <= _NARROWEST_TEXT:
            break
        widest.width -= 1
    return "\n".join(
        _GAP.join(column.padded(part) for column, part in zip(block, line, strict=True)).rstrip()
        for row in range(len(block[0].cells))
        for line in zip_longest(*(column.lines(row) for column in block), fillvalue="")
    )


def _width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _PAGE
