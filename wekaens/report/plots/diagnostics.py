"""Error curves, kappa-error diagrams and margin distributions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from wekaens.core.errors import InputError
from wekaens.report.plots.drawing import NORMAL, SMALL, canvas, label, legend, require, scheme_keys
from wekaens.report.plots.layout import check_unique, only_dataset
from wekaens.report.plots.palette import GREY, INK, scheme_style
from wekaens.report.quantities import LONE, axis_name, side_by_side

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS_ON_A_LINE = 6


def plot_error_curves(frame: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw loss against ensemble size, with the lone model's mean and sd as a band.

    The thesis's Figures 3.1, 4.1, 4.2 and C.1, from one dataset's rows of ``Study.error_curves``.
    """
    require(frame, "dataset", "method", "members", "mean", "sd")
    dataset = only_dataset(frame)
    check_unique(frame, ["method", "members"])
    ax = canvas(ax)
    entries = scheme_keys(frame["method"].unique(), lines=True)
    for method, curve in frame.groupby("method", sort=False):
        style = scheme_style(str(method))
        if method == LONE:
            mean, sd = curve[["mean", "sd"]].fillna(0).iloc[0]
            ax.axhspan(mean - sd, mean + sd, color=INK, alpha=0.1, linewidth=0)
            entries[LONE] = ax.axhline(mean, color=INK, linestyle=style.dashes, linewidth=1)
        else:
            marked = slice(None, None, -max(1, len(curve) // _MARKERS_ON_A_LINE))
            ax.plot(curve["members"], curve["mean"], markevery=marked, **style.line(4))
    ax.locator_params(axis="x", integer=True)
    label(ax, "Number of members", axis_name("L", frame), dataset)
    legend(ax, entries)
    return ax


def plot_kappa_error(frame: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw a dot for each pair of members, and a marker at each scheme's mean.

    The frame is ``Study.kappa_error``, or several such for one dataset, concatenated.
    """
    require(frame, "dataset", "method", "kappa", "error")
    dataset = only_dataset(frame)
    ax = canvas(ax)
    for method, pairs in frame.groupby("method", sort=False):
        style = scheme_style(str(method))
        dots: dict[str, Any] = {
            "markersize": 2.5,
            "markeredgewidth": 0,
            "alpha": 0.3,
            "rasterized": True,
        }
        ax.plot(pairs["kappa"], pairs["error"], "o", color=style.colour, **dots)
        centre: dict[str, Any] = style.points(7) | {"markeredgewidth": 0.9, "zorder": 3}
        outline = style.colour if style.hollow else INK
        ax.plot(pairs["kappa"].mean(), pairs["error"].mean(), markeredgecolor=outline, **centre)
    label(ax, "Kappa of a pair", "Error of a pair (%)", dataset)
    legend(ax, scheme_keys(frame["method"].unique()))
    return ax


def plot_kappa_summary(frame: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw pair error against kappa, shaded by loss (Figure 4.5), from ``Study.kappa_summary``."""
    terms = side_by_side(frame)
    require(terms, "kappa", "pair_error", "L")
    ax = canvas(ax)
    look: dict[str, Any] = {"s": 24, "cmap": "cividis_r", "edgecolors": INK, "linewidths": 0.3}
    points = ax.scatter(terms["kappa"], terms["pair_error"], c=terms["L"], **look)
    bar = ax.figure.colorbar(points, ax=ax)
    bar.set_label(axis_name("L", terms), fontsize=NORMAL)
    bar.ax.tick_params(labelsize=SMALL)
    label(ax, axis_name("kappa", terms), axis_name("pair_error", terms))
    return ax


def plot_margins(
    frame: pd.DataFrame, *, rows: Literal["test", "training"] = "test", ax: Axes | None = None
) -> Axes:
    """Draw the cumulative distribution of each scheme's margins (the thesis's Appendix E).

    The frame is one dataset's rows of ``Study.margin_distribution``.
    """
    require(frame, "dataset", "method", "rows", "margin", "share")
    dataset, chosen = only_dataset(frame), frame[frame["rows"] == rows]
    if chosen.empty:
        raise InputError(
            f"The frame has no margins on {rows!r} rows. Choose 'test', or 'training' for a "
            "study run with `--training-rows | training_rows=True`."
        )
    check_unique(chosen, ["method", "margin"])
    ax = canvas(ax)
    ax.axvline(0, color=GREY, linewidth=0.7)
    for index, (method, curve) in enumerate(chosen.groupby("method", sort=False)):
        every = max(1, len(curve) // 4)
        marked = (7 * index + 4) % every, every  # Staggered, since the curves often coincide.
        look: dict[str, Any] = scheme_style(str(method)).line(3.5) | {
            "linewidth": 1.0,
            "markevery": marked,
        }
        ax.plot(curve["margin"], curve["share"], **look)
    ax.set(xlim=(-1.03, 1.03), ylim=(-2, 102))
    label(ax, f"Margin on {rows} rows", "Rows at or below it (%)", dataset)
    legend(ax, scheme_keys(chosen["method"].unique(), lines=True))
    return ax
