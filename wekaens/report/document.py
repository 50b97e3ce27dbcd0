"""What a report is made of. Each part holds plain text; the renderers do the escaping."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NotRequired, TypeAlias, TypedDict, Unpack

import pandas as pd

FEW = 3
"""Up to so many datasets are each shown in full."""


@dataclass(frozen=True)
class Text:
    """A paragraph. A headline states a finding, and code is there to be copied."""

    text: str
    kind: Literal["plain", "headline", "warning", "aside", "code"] = "plain"


class Heading(TypedDict):
    """The fields of an ``Exhibit``, as keywords."""

    name: str
    title: str
    caption: NotRequired[str]
    folded: NotRequired[bool]
    stands_for: NotRequired[tuple[str, ...]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Exhibit:
    """A numbered table or figure."""

    name: str
    """Its file name and anchor. Never a user's text."""
    title: str
    caption: str = ""
    folded: bool = False
    """Whether the page shows only the title until it is clicked."""
    stands_for: tuple[str, ...] = ()
    """Its counterparts in the papers."""
    dataset: str = ""
    """The one dataset that it is about, if the study has others."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Table(Exhibit):
    """Unrounded numbers for CSV, and the same as text for people."""

    data: pd.DataFrame
    shown: pd.DataFrame
    keys: int = 1
    """How many of the first columns name a row."""
    totals: int = 0
    """How many of the last rows sum up the others."""
    marks: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """For a (row, column) of ``shown``, any of "best", "better" and "worse"."""
    links: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """For a (row, column), the name of the exhibit that it leads to."""


@dataclass(frozen=True)
class Panel:
    """A plot with all its arguments bound but ``ax``."""

    plot: Callable[..., object]
    title: str = ""
    dataset: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart(Exhibit):
    """A figure, drawn only when it is needed."""

    panels: Sequence[Panel]
    """Without any, the outline leaves the figure out."""


Block: TypeAlias = Text | Table | Chart


@dataclass(frozen=True)
class Document:
    """A whole report."""

    title: str
    subtitle: str
    sections: Mapping[str, Sequence[Block]]
    """The blocks under each heading."""
    datasets: Sequence[str]
    methods: Sequence[str]

    def exhibits(self) -> Iterator[Table | Chart]:
        """Yield the tables and figures in reading order."""
        for blocks in self.sections.values():
            yield from (block for block in blocks if isinstance(block, Table | Chart))


def by_dataset(
    plot: Callable[..., object], frame: pd.DataFrame, **heading: Unpack[Heading]
) -> Chart:
    """Return a figure with a panel for each dataset."""
    groups = frame.groupby("dataset", sort=False)
    panels = [Panel(partial(plot, rows), dataset=str(name)) for name, rows in groups]
    return Chart(panels=panels, **heading)


def by_quantity(
    plot: Callable[..., object],
    frame: pd.DataFrame,
    quantities: Sequence[str],
    **heading: Unpack[Heading],
) -> Chart:
    """Return a figure with a panel for each quantity."""
    return Chart(panels=[Panel(partial(plot, frame, name)) for name in quantities], **heading)
