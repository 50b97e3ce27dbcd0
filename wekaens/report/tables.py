"""Lay a study's frames out as tables for people."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

import pandas as pd

from wekaens.core.vocabulary import UNITS
from wekaens.core.wording import joined, with_spread
from wekaens.report.document import Heading, Table
from wekaens.report.quantities import Term, loss_digits, losses_of, side_by_side, term

_FIGURE = re.compile(r"([▲▼] )?([-(<]?\d[-+±.,/)e\d ]*†?|-?inf|)")


def listing(
    frame: pd.DataFrame,
    columns: Iterable[str | tuple[str, Term]],
    *,
    keys: Sequence[str] = ("dataset", "method"),
    data: pd.DataFrame | None = None,
    spread_over: str = "runs",
    **heading: Unpack[Heading],
) -> Table:
    """Return those of the columns, or quantities, that have values. The caption explains them."""
    means = side_by_side(frame).reset_index(drop=True)
    spreads = side_by_side(frame, "sd") if "quantity" in frame else pd.DataFrame()
    terms = dict(each if isinstance(each, tuple) else (each, term(each)) for each in columns)
    terms = {name: each for name, each in terms.items() if name in means and means[name].count()}
    shown = means[list(keys)].astype(str).rename(columns=str.capitalize)
    for name, each in terms.items():
        shown[each.name] = cells(means, name, each.digits, spreads.get(name))
        if each.name == "p":
            shown["p"] = shown["p"].replace("0.000", "<0.001")
    sentences = [heading.get("caption", ""), *(each.meaning for each in terms.values())]
    if any(each.digits is None and means[name].dtype.kind == "f" for name, each in terms.items()):
        sentences.append(units(frame))
    if spreads.filter(list(terms)).count().any():
        sentences.append(f"After ± is the standard deviation over {spread_over}.")
    heading["caption"] = " ".join(filter(None, sentences))
    return Table(data=frame if data is None else data, shown=shown, keys=len(keys), **heading)


def text_table(
    data: pd.DataFrame, headers: Mapping[str, str], *, keys: int = 1, **heading: Unpack[Heading]
) -> Table:
    """Return some columns as they are, under these headers."""
    shown = data[list(headers)].astype(str).fillna("").rename(columns=headers)
    return Table(data=data, shown=shown, keys=keys, **heading)


def cells(
    frame: pd.DataFrame, column: str, digits: str | None = None, sds: Iterable[float] | None = None
) -> list[str]:
    """Return a column as text. Without digits, its figures are in the units of the loss."""
    spreads: Iterable[Any] = [math.nan] * len(frame) if sds is None else sds
    return [
        value
        if isinstance(value, str)
        else with_spread(value, sd, f"z{digits or loss_digits(value, loss)}")
        for value, sd, loss in zip(frame[column], spreads, losses_of(frame), strict=True)
    ]


def crossed(frame: pd.DataFrame, values: str, rows: Sequence[str], columns: str) -> pd.DataFrame:
    """Return a column of texts for each value of ``columns``, in the frame's order."""
    keys = list(zip(*(frame[name] for name in rows), strict=True))
    found = dict(zip(zip(keys, frame[columns], strict=True), frame[values], strict=True))
    headers = list(frame[columns].unique())
    body = [
        [*key, *(found.get((key, name), "") for name in headers)] for key in dict.fromkeys(keys)
    ]
    return pd.DataFrame(body, columns=[*map(str.capitalize, rows), *headers])


def units(frame: pd.DataFrame) -> str:
    """Return a sentence on the units of the frame's losses."""
    groups = frame.groupby(losses_of(frame), sort=False)["dataset"].unique()
    phrases = (
        UNITS[str(loss)] + (f" ({joined(datasets)})" if len(groups) > 1 else "")
        for loss, datasets in groups.items()
    )
    return f"Units: {'; '.join(phrases)}."


def rows_of(table: Table) -> list[list[str]]:
    """Return the cells as text. A cell without a value says so, to keep its place when pasted."""
    return [[str(cell) or "–" for cell in row] for row in table.shown.to_numpy()]


def holds_figures(table: Table) -> list[bool]:
    """Tell for each column whether it holds numbers, which line up on the right."""
    return [
        x >= table.keys and all(_FIGURE.fullmatch(str(cell)) for cell in column)
        for x, column in enumerate(table.shown.to_numpy().T)
    ]
