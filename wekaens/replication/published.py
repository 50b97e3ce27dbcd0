"""The figures printed in Goebel's thesis. They are only ever compared with."""

from collections.abc import Iterable
from importlib.resources import files

import pandas as pd

from wekaens.core.errors import InputError
from wekaens.data.catalog.entries import catalog
from wekaens.study.experiment import Role

SUMMARY_ROWS = ("gmean", "mean")

# Each appendix comes with the tables that derive from it.
_GROUPS = {"B": ("B",), "H": ("H", "I", "6"), "F": ("F", "4")}
_ROLES: dict[str, Role] = {"B": "single-tree", "H": "main", "F": "bias-variance"}


def published() -> pd.DataFrame:
    """Return every printed cell: table, dataset, method, vote, quantity, mean, sd, caveat, note."""
    with (files(__package__) / "thesis.csv").open("rb") as file:
        cells = pd.read_csv(file, dtype={"table": str})
    return cells.fillna({"vote": "", "caveat": "", "note": ""})


def thesis_datasets() -> list[str]:
    """Return the names of the thesis's 36 datasets."""
    return [entry.name for entry in catalog().values() if entry.in_thesis]


def role_of(table: str) -> Role:
    """Return which of the thesis's three experiments a table reports."""
    chapter = table.partition(".")[0]
    return next(_ROLES[group] for group, chapters in _GROUPS.items() if chapter in chapters)


def cells_of(tables: Iterable[str]) -> pd.DataFrame:
    """Return the cells of whole groups (B, H, F), chapters (I, 6) or single tables (H.2)."""
    cells = published()
    chapters = cells["table"].str.partition(".")[0]
    wanted = pd.Series(False, index=cells.index)
    for name in tables:
        key = name.strip().upper()
        named = chapters.isin(_GROUPS.get(key, (key,))) | (cells["table"] == key)
        if not named.any():
            raise InputError(
                f"The thesis has no table {name!r} to replicate. Choose from B, H and F, "
                "such as `--tables B,H | tables='B,H'`; or name one table, such as H.2."
            )
        wanted |= named
    if not wanted.any():
        raise InputError("Name the tables to replicate, from B, H and F.")
    return cells[wanted]
