"""Figures on choosing a scheme."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import pandas as pd

from wekaens.advice.extrapolation import Slopes
from wekaens.advice.verdict import Advice
from wekaens.core.checks import check_choice
from wekaens.report.plots.drawing import canvas, diagonal, key, label, legend, require, scheme_keys
from wekaens.report.plots.palette import GREY, scheme_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_advice(advice: Advice, *, ax: Axes | None = None) -> Axes:
    """Draw the candidates' trade-off: their members' loss against what diversity takes off it.

    The ensemble's loss is the difference, so it is equal along the line through the best, and
    higher below that line. Bars are the 95% intervals of the gap to the best.
    """
    ax = canvas(ax)
    keys = {}
    for row in advice.candidates.to_dict("records"):
        style, gain = scheme_style(row["method"]), row["Lbar"] - row["L"]
        margin = row["high"] - row["behind"]
        ax.vlines(row["Lbar"], gain - margin, gain + margin, style.colour, linewidth=0.8)
        ax.plot(row["Lbar"], gain, **style.points(7))
        keys[f"{row['method']}: {row['L']:.2f}%"] = key(**style.points())
        if row["method"] == advice.scheme:
            ax.axline((row["Lbar"], gain), slope=1, color=GREY, linewidth=0.7, zorder=1)
    keys["same loss as the best"] = key(color=GREY, linewidth=0.7)
    label(ax, "Members' loss, Lbar (%)", "Gain from diversity, Lbar − L (points)", advice.dataset)
    legend(ax, keys, loc="center left", bbox_to_anchor=(1, 0.5))
    return ax


def plot_steps(
    frame: pd.DataFrame, *, term: Literal["A", "B"] = "A", ax: Axes | None = None
) -> Axes:
    """Draw each dataset's second step along a family against its first (Figures 6.5-6.7).

    ``frame`` is from ``prediction_steps``. A line through the origin is fitted to each family.
    """
    check_choice("The term", term, ("A", "B"))
    first, second = f"{term}_first", f"{term}_second"
    require(frame, "family", "scheme", first, second)
    known = frame.dropna(subset=second)
    require(known)
    ax = canvas(ax)
    keys = {}
    for (family, scheme), rows in known.groupby(["family", "scheme"], sort=False):
        style, slope = scheme_style(str(scheme)), getattr(Slopes.fit(rows), term)
        ends = rows[first].agg(["min", "max"])
        ax.plot(ends, slope * ends, color=style.colour, linestyle=style.dashes, linewidth=1)
        ax.plot(rows[first], rows[second], **style.points(4))
        keys[f"{family}, slope {slope:.2f}"] = key(**style.line())
    label(ax, f"First step in {term} (points)", f"Second step in {term} (points)")
    legend(ax, keys, loc="upper left")
    return ax


def plot_untried(frame: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw the change in loss that was predicted, with its interval, against the one measured.

    ``frame`` is from ``predict_untried``, on a study that has the third scheme too.
    """
    require(frame, "scheme", "predicted", "low", "high", "no_change", "measured")
    known = frame.dropna(subset="measured")
    require(known)
    ax = canvas(ax)
    for scheme, rows in known.groupby("scheme", sort=False):
        style = scheme_style(str(scheme))
        change = rows[["measured", "predicted", "low", "high"]].sub(rows["no_change"], axis=0)
        ax.vlines(change["measured"], change["low"], change["high"], style.colour, linewidth=0.6)
        ax.plot(change["measured"], change["predicted"], **style.points(4))
    diagonal(ax)
    label(ax, "Measured change in loss (points)", "Predicted change, 90% interval")
    legend(ax, scheme_keys(known["scheme"].unique()), loc="upper left")
    return ax
