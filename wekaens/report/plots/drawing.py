"""What all figures share. Matplotlib is imported late, to keep commands quick to start."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from wekaens.core.errors import InputError
from wekaens.report.plots.palette import FAINT, GREY, INK, scheme_style

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PAGE_WIDTH = 7.2
"""Inches: both columns of a journal's page."""
SMALL = 8
NORMAL = 9

_LONGEST_NAME = 32


def plain(name: object) -> str:
    """Return a user's name for Matplotlib to print as it is; a long one loses its middle."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(name)).split())
    if len(text) > _LONGEST_NAME:
        half = _LONGEST_NAME // 2
        text = f"{text[: half - 1]}…{text[-half:]}"
    return text.replace("$", r"\$")


def require(frame: pd.DataFrame, *columns: str) -> None:
    """Refuse a frame that a figure cannot be drawn from."""
    if missing := [column for column in columns if column not in frame]:
        raise InputError(
            f"This figure needs the column {missing[0]!r}; the frame has "
            f"{', '.join(map(str, frame.columns))}. Pass the frame that its docstring names."
        )
    if frame.empty:
        raise InputError("The frame has no rows to draw.")


def canvas(ax: Axes | None, *, height: float = 3.4) -> Axes:
    """Return the axes in the house style. Only without axes is pyplot asked for a figure."""
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=(5.2, height), layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(labelsize=SMALL, color=GREY, length=2.5, labelcolor=INK)
    ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
    ax.grid(color=FAINT, linewidth=0.5)
    ax.set_axisbelow(True)
    return ax


def label(ax: Axes, x: str, y: str, title: object = "") -> None:
    """Label the axes, once all is drawn. Only the title may hold a user's text."""
    from matplotlib.ticker import ScalarFormatter

    # A factor or offset in the corner would run into the title, so each tick carries its own.
    for axis in ax.xaxis, ax.yaxis:
        if isinstance(formatter := axis.get_major_formatter(), ScalarFormatter):
            formatter.set_useOffset(False)
            if not 1e-4 < max(map(abs, axis.get_view_interval())) < 1e5:
                axis.set_major_formatter("{x:.4g}")
    ax.set_xlabel(x, fontsize=NORMAL)
    ax.set_ylabel(y, fontsize=NORMAL)
    heading(ax, title)


def heading(ax: Axes, title: object) -> None:
    """Give the axes a title, which may be a user's text."""
    # A fixed y spares Matplotlib a costly search for the title's place.
    ax.set_title(plain(title), fontsize=NORMAL, fontweight="bold", loc="left", y=1)


def diagonal(ax: Axes) -> None:
    """Give both axes one range, and draw the line on which x equals y."""
    low, high = min(ax.get_xlim()[0], ax.get_ylim()[0]), max(ax.get_xlim()[1], ax.get_ylim()[1])
    ax.plot([low, high], [low, high], color=GREY, linewidth=0.7, zorder=1)
    ax.set(xlim=(low, high), ylim=(low, high))


def key(**look: Any) -> Artist:
    """Return a legend's sample of what ``Axes.plot`` draws with these keywords."""
    from matplotlib.lines import Line2D

    return Line2D([], [], **look)


def scheme_keys(methods: Iterable[str], *, lines: bool = False) -> dict[str, Artist]:
    """Return the legend's entry for each scheme."""
    styles = {plain(method): scheme_style(method) for method in methods}
    return {name: key(**(s.line() if lines else s.points())) for name, s in styles.items()}


def legend(owner: Axes | Figure, entries: Mapping[str, Artist], **placement: Any) -> None:
    """Add a legend. Its names have been through ``plain``."""
    # Matplotlib drops an entry whose name starts with an underscore, so names go in afterwards.
    blanks = [" "] * len(entries)
    look: dict[str, Any] = {"frameon": False, "handletextpad": 0.4, "columnspacing": 1.2}
    box = owner.legend(list(entries.values()), blanks, fontsize=SMALL, **look, **placement)
    for text, name in zip(box.get_texts(), entries, strict=True):
        text.set_text(name)


def panels(
    count: int = 1, *, columns: int = 3, height: float = 2.4, width: float = PAGE_WIDTH
) -> tuple[Figure, list[Axes]]:
    """Return a figure that pyplot knows nothing of, and its axes; ``height`` is each row's."""
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    columns = min(columns, count)
    rows = math.ceil(count / columns)
    spacing = ConstrainedLayoutEngine(h_pad=0.06, w_pad=0.06)
    figure = Figure(figsize=(width, rows * height + 0.7), layout=spacing)
    return figure, [figure.add_subplot(rows, columns, index + 1) for index in range(count)]


def share_legend(figure: Figure) -> None:
    """Replace the panels' legends with one below them all."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        if box := ax.get_legend():
            entries |= zip((t.get_text() for t in box.get_texts()), box.legend_handles, strict=True)
            box.remove()
    if entries:
        widths = [0.42 + 0.064 * len(name) for name in entries]  # Inches, roughly.
        fits = sum(widths) <= figure.get_figwidth()
        columns = len(widths) if fits else max(1, int(figure.get_figwidth() / max(widths)))
        rows = math.ceil(len(widths) / columns)
        figure.set_figheight(figure.get_figheight() + 0.17 * (rows - 1))
        legend(figure, entries, loc="outside lower center", ncols=math.ceil(len(entries) / rows))
