"""Put the advice into words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wekaens.advice.verdict import Advice


def explain(advice: Advice, tied: Sequence[str], cheapest: str) -> str:
    """Return a paragraph each on what to use, how sure that is, why, and the loss to expect."""
    rows = {row["method"]: row for row in advice.candidates.to_dict("records")}
    best = rows.pop(advice.scheme)
    low, high = advice.loss_interval
    paragraphs = [
        _choice(advice, rows, tied, cheapest) + _size(advice, cheapest),
        _reason(best, rows),
        f"Expect a loss of {advice.loss:.2f}% from {advice.scheme} (95% interval {low:.2f} to "
        f"{high:.2f}). That is {advice.loss - best['L']:.2f} points above its own estimate, "
        "to allow for its having been chosen.",
    ]
    return "\n\n".join(paragraphs)


def _choice(advice: Advice, others: dict[str, Any], tied: Sequence[str], cheapest: str) -> str:
    best, use = advice.scheme, f"Use {advice.recommendation}."
    if advice.verdict == "one-tree":
        return (
            f"One tree is as good: use base, without an ensemble. Against {best}, the best "
            f"ensemble, it is {_gap(others['base'])}."
        )
    if advice.verdict == "tied":
        names = f"{', '.join(tied[:-1])} and {tied[-1]}"
        choice = f"{use} These are tied, so take the cheapest: {names}."
        if cheapest == best:
            return f"{choice} The cheapest is also the best."
        return f"{choice} Against {best}, the best, {cheapest} is {_gap(others[cheapest])}."
    name, closest = min(others.items(), key=lambda item: item[1]["low"])
    lead = "is clearly the best" if advice.verdict == "clear" else "leads, but not surely"
    subject = "It" if advice.recommendation == best else best
    return f"{use} {subject} {lead}: its closest rival, {name}, is {_gap(closest)}."


def _gap(row: dict[str, Any]) -> str:
    side, ends = "behind", (row["low"], row["high"])
    if row["behind"] < 0:
        side, ends = "ahead", (-row["high"], -row["low"])
    return f"{abs(row['behind']):.2f} points {side} (95% interval {ends[0]:.2f} to {ends[1]:.2f})"


def _size(advice: Advice, cheapest: str) -> str:
    if advice.verdict == "one-tree":
        return ""
    if advice.recommendation == cheapest:
        return f" Keep all {advice.members} members."
    return f" {advice.members} members do nearly as well as all of {cheapest}."


def _reason(best: dict[Any, Any], others: dict[str, Any]) -> str:
    gain = best["Lbar"] - best["L"]
    reason = (
        f"The members of {best['method']} have a loss of {best['Lbar']:.2f}%, against "
        f"{others['base']['L']:.2f}% for one tree. Their diversity {_moves(gain)}."
    )
    rivals = [row for name, row in others.items() if name != "base"]
    if not rivals:
        return reason
    # The most telling rival is the one that went furthest the other way.
    rival = min(rivals, key=lambda row: row["Lbar"])
    if rival["Lbar"] >= best["Lbar"]:
        rival = max(rivals, key=lambda row: row["Lbar"] - row["L"])
    return (
        f"{reason} Those of {rival['method']} have a loss of {rival['Lbar']:.2f}%, and their "
        f"diversity {_moves(rival['Lbar'] - rival['L'])}."
    )


def _moves(gain: float) -> str:
    return f"takes {gain:.2f} points off" if gain >= 0 else f"adds {-gain:.2f} points"
