"""What a report is made of. Each part holds plain text; the renderers do the escaping."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

import pandas as pd

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Text:
    """A paragraph. A headline states a finding; an aside says what the study cannot show."""

    text: str
    kind: str = "plain"


@dataclass(frozen=True, kw_only=True, eq=False)
class Exhibit:
    """A numbered table or figure."""

    name: str
    """Its file name and anchor. Never a user's text."""
    title: str
    caption: str
    folded: bool = False
    """Whether the page shows only the title until it is clicked."""
    stands_for: tuple[str, ...] = ()
    """Its counterparts in the papers, as the index names them."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Table(Exhibit):
    """Unrounded numbers for CSV, and the same as text for people."""

    data: pd.DataFrame
    shown: pd.DataFrame
    bold: frozenset[tuple[int, int]] = field(default_factory=frozenset)
    """Cells of ``shown``, as (row, column) positions."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart(Exhibit):
    """A figure, drawn only when it is needed, so that one at a time is in memory."""

    draw: Callable[[], Figure]


@dataclass(frozen=True)
class Index:
    """The papers' tables and figures, each with what it shows and what to do if it is absent."""

    entries: tuple[tuple[str, str, str], ...]


Block: TypeAlias = Text | Table | Chart | Index


@dataclass(frozen=True)
class Section:
    """A heading and what stands under it."""

    name: str
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Document:
    """A whole report."""

    title: str
    subtitle: str
    sections: tuple[Section, ...]

    def exhibits(self) -> Iterator[Table | Chart]:
        """Yield the tables and figures in reading order."""
        for section in self.sections:
            yield from (block for block in section.blocks if isinstance(block, Table | Chart))


def section(name: str, title: str, blocks: Iterable[Block]) -> Section:
    """Return a section of these blocks."""
    return Section(name, title, tuple(blocks))


def headline(text: str) -> Text:
    """Return a finding, to be set large."""
    return Text(text, "headline")


def aside(text: str) -> Text:
    """Return a note on what is left out, and how to get it."""
    return Text(text, "aside")
