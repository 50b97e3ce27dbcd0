"""Demšar's critical-difference diagram."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from wekaens.core.errors import InputError
from wekaens.report.plots.drawing import SMALL, label, named_rows, plain, style_of
from wekaens.report.plots.palette import GREY, INK

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_ROOM_FOR_TWO_SIDES = 5
_BAR_STEP = 0.45


def plot_critical_difference(
    mean_ranks: pd.Series[float], critical_difference: float, *, ax: Axes | None = None
) -> Axes:
    """Draw methods at their mean ranks, with bars joining those that cannot be told apart.

    Both arguments are those of what ``wekaens.rank`` returns.
    """
    ranks = mean_ranks.dropna().sort_values(kind="stable")
    if len(ranks) < 2 or not critical_difference > 0:
        raise InputError("The diagram needs two methods that ran on the same datasets.")
    narrow = ax is not None and ax.figure.bbox.width / ax.figure.dpi < _ROOM_FOR_TWO_SIDES
    count = len(ranks)
    on_left = count if narrow else math.ceil(count / 2)
    bars = indistinct(ranks, critical_difference)
    first_row = math.ceil(_BAR_STEP * len(bars)) + 1
    ax = named_rows(ax, [""] * first_row + list(ranks.index[:on_left]))
    ax.grid(False)
    ax.set_yticks([])
    styles = style_of(ax, ranks.index)
    for place, (method, rank) in enumerate(ranks.items()):
        side = -1 if place < on_left else 1
        y = first_row + (place if side < 0 else count - 1 - place)
        edge, style = (1 if side < 0 else count), styles[str(method)]
        ax.plot([rank, rank, edge], [-0.5, y, y], color=style.colour, lw=0.9, clip_on=False)
        ax.plot(edge, y, clip_on=False, **style.points(5))
        look: dict[str, Any] = {"ha": "right" if side < 0 else "left", "va": "center"}
        text = f"{plain(method)}  {rank:.2f}" if side < 0 else f"{rank:.2f}  {plain(method)}"
        ax.annotate(text, (edge, y), (6 * side, 0), textcoords="offset points", size=SMALL, **look)
    for level, ends in enumerate(bars):
        ax.plot(ends, [_BAR_STEP * level] * 2, color=INK, lw=2.5, solid_capstyle="round")
    ax.set_xlim(1, count)
    ax.locator_params(axis="x", integer=True, nbins=min(count, 7 if narrow else 16))
    ax.tick_params(top=True, labeltop=True, labelbottom=False, color=GREY, pad=2)
    ax.spines["top"].set(visible=True, color=GREY)
    ax.spines["bottom"].set_visible(False)
    ax.xaxis.set_label_position("top")
    label(ax, f"Mean rank (CD = {critical_difference:.2f})", "")
    return ax


def indistinct(ranks: pd.Series[float], critical_difference: float) -> list[tuple[float, float]]:
    """Return the ends of each longest run of sorted ranks that spans less than the difference."""
    values = ranks.to_numpy()
    ends = np.searchsorted(values, values + critical_difference) - 1
    return [
        (values[start], values[end])
        for start, end in enumerate(ends)
        if end > start and (start == 0 or end > ends[start - 1])
    ]
