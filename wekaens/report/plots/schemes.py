"""Figures with a row for each scheme, or for each dataset."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from wekaens.report.plots.drawing import key, label, legend, plain, require, scheme_keys
from wekaens.report.plots.layout import check_unique, named_rows, only_dataset, scale_change
from wekaens.report.plots.palette import GREY, INK, scheme_style
from wekaens.report.quantities import LONE, axis_name, side_by_side, unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MEMBERS: dict[str, Any] = {
    "marker": "|",
    "markersize": 9,
    "markeredgewidth": 1.6,
    "linestyle": "none",
}
_LONE_LINE: dict[str, Any] = {"color": INK, "linestyle": ":", "linewidth": 0.9}
_STRIPE = "#F3F3F3"


def plot_decomposition(frame: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw each scheme's loss, joined to its members' mean loss (the thesis's Figure 3.2).

    The frame is one dataset's rows of ``Study.ranking`` or ``Study.decomposition``.
    """
    terms = side_by_side(frame)
    require(terms, "dataset", "method", "L")
    dataset = only_dataset(terms)
    check_unique(terms, ["method"])
    ax = named_rows(ax, list(terms["method"]))
    entries = {"the scheme's loss, L": key(color=GREY, marker="o", markersize=5, linestyle="none")}
    for y, row in enumerate(terms.to_dict("records")):
        style = scheme_style(row["method"])
        if pd.notna(row.get("Lbar")):
            ax.plot([row["L"], row["Lbar"]], [y, y], color=style.colour, linewidth=1.4)
            ax.plot(row["Lbar"], y, color=style.colour, **_MEMBERS)
            entries["its members' mean loss, Lbar"] = key(color=GREY, **_MEMBERS)
        if row["method"] == LONE:
            ax.axvline(row["L"], **_LONE_LINE)
        ax.plot(row["L"], y, **style.points(6.5))
    if (terms["method"] == LONE).any():
        entries["the lone model's loss"] = key(**_LONE_LINE)
    label(ax, f"Loss ({unit(terms)})", "", dataset)
    legend(ax, entries, loc="upper center", bbox_to_anchor=(0.5, -0.25), ncols=2)
    return ax


def plot_differences(frame: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw each scheme's loss less one other's, with the corrected t-test's interval.

    The frame is one dataset's rows of ``Study.compare(against=...)``.
    """
    require(frame, "dataset", "method", "against", "difference", "low", "high")
    dataset = only_dataset(frame)
    check_unique(frame, ["method"], "compare(against=...)")
    ax = named_rows(ax, list(frame["method"]))
    ax.axvline(0, color=INK, linewidth=0.8)
    for y, row in enumerate(frame.to_dict("records")):
        style = scheme_style(row["method"])
        ax.plot([row["low"], row["high"]], [y, y], color=style.colour, linewidth=1.4)
        ax.plot(row["difference"], y, **style.points(6.5))
    measure = unit(frame).replace("%", "points")
    label(ax, f"L less that of {plain(frame['against'].iloc[0])} ({measure})", "", dataset)
    return ax


def plot_by_dataset(frame: pd.DataFrame, quantity: str = "L", *, ax: Axes | None = None) -> Axes:
    """Draw one quantity with a row for each dataset and a marker for each scheme.

    The thesis's Figures 6.3 and 6.4. The frame is ``Study.ranking``, or any frame of quantities,
    such as ``Study.decomposition`` or ``Study.bias_variance``.
    """
    terms = side_by_side(frame)
    require(terms, "dataset", "method", quantity)
    check_unique(terms, ["dataset", "method"])
    place = {name: y for y, name in enumerate(terms["dataset"].unique())}
    methods = terms["method"].unique()
    ax = named_rows(ax, list(place))
    for y in range(0, len(place), 2):
        ax.axhspan(y - 0.5, y + 0.5, color=_STRIPE, linewidth=0, zorder=0)
    # Each scheme has its own height within a row, so that equal values stay visible.
    offsets = np.linspace(-0.4, 0.4, len(methods) + 2)[1:-1]
    for method, offset in zip(methods, offsets, strict=True):
        rows = terms[terms["method"] == method]
        heights = rows["dataset"].map(place) + offset
        ax.plot(rows[quantity], heights, **scheme_style(method).points(4))
    if quantity == "change":
        ax.axvline(0, **_LONE_LINE)
        scale_change(ax, "x", terms[quantity])
    label(ax, axis_name(quantity, terms), "")
    shown = terms.dropna(subset=quantity)["method"].unique()
    legend(ax, scheme_keys(shown), loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def plot_bias_variance(frame: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw each scheme's loss as its bias plus its net variance.

    The frame is one dataset's rows of ``Study.bias_variance``.
    """
    terms = side_by_side(frame)
    require(terms, "dataset", "method", "loss", "bias")
    dataset = only_dataset(terms)
    ax = named_rows(ax, list(terms["method"]))
    bars = ax.barh(range(len(terms)), terms["bias"], height=0.55, color="#CFCFCF")
    for y, row in enumerate(terms.to_dict("records")):
        style = scheme_style(row["method"])
        ax.plot([row["bias"], row["loss"]], [y, y], color=style.colour, linewidth=1.4)
        ax.plot(row["loss"], y, **style.points(6.5))
    label(ax, "Loss (%)", "", dataset)
    entries = {
        "bias": bars[0],
        "net variance": key(color=GREY, linewidth=1.4),
        "loss": key(color=GREY, marker="o", markersize=5, linestyle="none"),
    }
    legend(ax, entries, loc="upper center", bbox_to_anchor=(0.5, -0.25), ncols=3)
    return ax
