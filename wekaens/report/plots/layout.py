"""Checks and arrangements that several kinds of figure share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from wekaens.errors import InputError
from wekaens.report.drawing import canvas, plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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


def named_rows(ax: Axes | None, names: Sequence[object], row_height: float = 0.3) -> Axes:
    """Return axes with a named row at y = 0, 1, 2..., from the top down."""
    ax = canvas(ax, height=1.4 + row_height * len(names))
    ax.set_yticks(range(len(names)), [plain(name) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(False, axis="y")
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    return ax
