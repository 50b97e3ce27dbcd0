"""Arrange plots as the panels of a page-wide figure."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from wekaens.core.files import FilePath
from wekaens.report.document import Chart
from wekaens.report.plots.drawing import PAGE_WIDTH, heading, panels, share_legend

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Plot = Callable[..., Any]
"""A plot with all its arguments bound but ``ax``."""

_COLUMNS = 3
_MOST_PANELS = 12
_SINGLE_WIDTH = 5.8
_ROW_HEIGHT = 0.24


def panel_grid(
    plots: Sequence[Plot], *, rows: int = 0, same_range: bool = False, own_legends: bool = False
) -> Figure:
    """Return a figure with a panel for each plot and one legend.

    Args:
        plots: What to draw.
        rows: How many named rows a panel has, if it is of that kind; this sets its height.
        same_range: Whether all panels span the same x and the same y.
        own_legends: Whether each panel keeps its legend, which says something of that panel.

    """
    count = len(plots)
    columns = 2 if count == 4 else min(count, _COLUMNS)
    height = 0.55 + _ROW_HEIGHT * rows if rows else {1: 2.9, 2: 2.5, 3: 2.0}[columns]
    width = _SINGLE_WIDTH if count == 1 else PAGE_WIDTH
    figure, axes = panels(count, columns=columns, height=height, width=width)
    for plot, ax in zip(plots, axes, strict=True):
        plot(ax=ax)
    if same_range:
        xs, ys = [x for ax in axes for x in ax.get_xlim()], [y for a in axes for y in a.get_ylim()]
        for ax in axes:
            ax.set(xlim=(min(xs), max(xs)), ylim=(min(ys), max(ys)))
    _label_once(axes, columns, named_rows=bool(rows))
    if not own_legends:
        share_legend(figure)
    return figure


def save_figure(plot: Plot, path: FilePath) -> None:
    """Write one plot, in the format that the file's name ends in."""
    panel_grid([plot]).savefig(path, dpi=200)


def titled(plot: Plot, title: str, *, legend: bool = True) -> Plot:
    """Return the plot under another title, which may make its legend needless."""

    def draw(ax: Axes) -> None:
        plot(ax=ax)
        heading(ax, title)
        if not legend and (box := ax.get_legend()):
            box.remove()

    return draw


def for_each_dataset(
    plot: Plot,
    frame: pd.DataFrame,
    *,
    name: str,
    title: str,
    caption: str,
    stands_for: tuple[str, ...] = (),
    named_rows: bool = False,
) -> Iterator[Chart]:
    """Yield figures with a panel for each dataset. All but the first are folded."""
    groups = [(str(dataset), part) for dataset, part in frame.groupby("dataset", sort=False)]
    size = _panels_on_each(len(groups))
    starts = range(0, len(groups), size)
    for number, start in enumerate(starts, 1):
        batch = groups[start : start + size]
        rows = max(part["method"].nunique() for _, part in batch) if named_rows else 0
        draw = partial(panel_grid, [partial(plot, part) for _, part in batch], rows=rows)
        chart = Chart(name=name, title=title, caption=caption, stands_for=stands_for, draw=draw)
        if len(starts) > 1:
            span = " to ".join(dict.fromkeys([batch[0][0], batch[-1][0]]))
            chart = replace(
                chart, name=f"{name}-{number}", title=f"{title}: {span}", folded=number > 1
            )
        yield chart


def _panels_on_each(count: int) -> int:
    """Return the fewest whole rows of panels that need no more figures than full ones would."""
    figures = max(1, math.ceil(count / _MOST_PANELS))
    return _COLUMNS * max(1, math.ceil(count / figures / _COLUMNS))


def _label_once(axes: Sequence[Axes], columns: int, *, named_rows: bool) -> None:
    """Remove each label that the panel below, or the first of the row, repeats."""

    def names(ax: Axes) -> list[str]:
        return [text.get_text() for text in ax.get_yticklabels()]

    for index, ax in enumerate(axes):
        first = axes[index - index % columns]
        if index + columns < len(axes) and axes[index + columns].get_xlabel() == ax.get_xlabel():
            ax.set_xlabel("")
        if ax is not first and ax.get_ylabel() == first.get_ylabel():
            ax.set_ylabel("")
        if ax is not first and named_rows and names(ax) == names(first):
            ax.tick_params(labelleft=False)
