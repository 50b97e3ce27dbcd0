"""Lay a study's frames out as tables for people."""

import re
from collections.abc import Mapping, Sequence

import pandas as pd

from wekaens.report.document import Table
from wekaens.report.quantities import losses_of
from wekaens.report.wording import with_sd

LONG = 24
"""A table of more rows than this is folded."""

_FIGURE = re.compile(r"([-+−<\d∞][-+−±<.,/%e\d∞ ]*( to .*| of \d+)?[†*]?)?")
_GROUPS = ("Dataset", "Table")


def spread_cells(frame: pd.DataFrame) -> "pd.Series[str]":
    """Return 'mean ± sd' for each row of a frame of quantities."""
    cells = map(with_sd, frame["mean"], frame["sd"], losses_of(frame))
    return pd.Series(list(cells), index=frame.index, dtype=str)


def crossed(
    frame: pd.DataFrame,
    cells: "pd.Series[str]",
    *,
    rows: Sequence[str] = ("dataset", "method"),
    columns: str = "quantity",
    headers: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Return the cells with a column for each value of ``columns``, in the frame's order.

    ``headers`` chooses, orders and renames those columns.
    """
    keys = list(zip(*(frame[name] for name in rows), strict=True))
    found = dict(zip(zip(keys, frame[columns], strict=True), cells, strict=True))
    present = {name: name for name in frame[columns]}
    chosen = {name: header for name, header in (headers or present).items() if name in present}
    body = [[*key, *(found.get((key, name), "") for name in chosen)] for key in dict.fromkeys(keys)]
    names = ["Scheme" if name == "method" else name.capitalize() for name in rows]
    return pd.DataFrame(body, columns=[*names, *chosen.values()])


def quantity_table(
    frame: pd.DataFrame,
    headers: Mapping[str, str] | None = None,
    *,
    name: str,
    title: str,
    caption: str,
    stands_for: tuple[str, ...] = (),
    cells: "pd.Series[str] | None" = None,
) -> Table:
    """Return a table with a row for each scheme on each dataset, and a column for each quantity."""
    shown = crossed(frame, spread_cells(frame) if cells is None else cells, headers=headers)
    return Table(
        name=name,
        title=title,
        caption=caption,
        stands_for=stands_for,
        data=frame if headers is None else frame[frame["quantity"].isin(list(headers))],
        shown=shown,
        folded=len(shown) > LONG,
    )


def holds_figures(table: Table) -> list[bool]:
    """Tell for each column whether it holds numbers, which line up on the right."""
    return [
        header not in (*_GROUPS, "Scheme") and all(_FIGURE.fullmatch(str(cell)) for cell in column)
        for header, column in table.shown.items()
    ]


def printed_rows(table: Table) -> list[tuple[bool, list[tuple[str, bool]]]]:
    """Return, for each row, whether it opens a group, and each cell's text and boldness.

    A dataset's name stands only on the first of its rows.
    """
    body = [[str(cell) for cell in row] for row in table.shown.itertuples(index=False, name=None)]
    firsts = [row[0] for row in body]
    grouped = table.shown.columns[0] in _GROUPS and len(set(firsts)) < len(firsts)
    rows = []
    for y, row in enumerate(body):
        continues = grouped and y > 0 and firsts[y] == firsts[y - 1]
        texts = ["", *row[1:]] if continues else row
        cells = [(text, (y, x) in table.bold) for x, text in enumerate(texts)]
        rows.append((grouped and y > 0 and not continues, cells))
    return rows
