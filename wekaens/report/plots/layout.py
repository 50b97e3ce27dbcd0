"""Checks and arrangements that several kinds of figure share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import pandas as pd

from wekaens.core.errors import InputError
from wekaens.report.plots.drawing import canvas, plain
from wekaens.report.wording import fixed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINEAR_CHANGE = 50


def only_dataset(frame: pd.DataFrame) -> str:
    """Return the name of the frame's one dataset."""
    names = frame["dataset"].unique()
    if len(names) > 1:
        raise InputError(
            f"This figure shows one dataset, and the frame has {len(names)}. "
            f"Pass frame[frame.dataset == {names[0]!r}], for example."
        )
    return str(names[0])


def check_unique(frame: pd.DataFrame, keys: Sequence[str], remedy: str = "one vote") -> None:
    """Refuse rows that would be drawn on top of each other as if they were one."""
    if frame.duplicated(list(keys)).any():
        raise InputError(
            f"The frame has several rows for one {' and '.join(keys)}. Pass those of {remedy}."
        )


def scale_change(ax: Axes, axis: Literal["x", "y"], changes: pd.Series[float]) -> None:
    """Compress changes beyond 50%, if one dataset's would otherwise flatten all the others'."""
    if changes.max() <= 2 * _LINEAR_CHANGE:
        return
    set_scale, ruler = (ax.set_xscale, ax.xaxis) if axis == "x" else (ax.set_yscale, ax.yaxis)
    set_scale("symlog", linthresh=_LINEAR_CHANGE)
    ticks = [-100, -50, -25, 0, 25, 50, 100, 200, 400, 1000, 10_000]
    shown = [tick for tick in ticks if min(changes.min(), 0) <= tick <= changes.max()]
    ruler.set_ticks(shown, [fixed(tick, 0) for tick in shown])


def named_rows(ax: Axes | None, names: Sequence[object], row_height: float = 0.3) -> Axes:
    """Return axes with a named row at y = 0, 1, 2..., from the top down."""
    ax = canvas(ax, height=1.4 + row_height * len(names))
    ax.set_yticks(range(len(names)), [plain(name) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(False, axis="y")
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    return ax
