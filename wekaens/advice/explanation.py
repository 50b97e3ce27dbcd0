"""Put the advice into words, a paragraph at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from wekaens.core.wording import joined

Verdict: TypeAlias = Literal["clear", "uncertain", "tied", "one-tree", "baseline"]
Row: TypeAlias = Mapping[str, Any]

_ROUNDING = 1e-9


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """The figures to speak of."""

    rows: Mapping[str, Row]
    """Each candidate's row of ``Advice.candidates``, best first."""
    best: str
    """The ensemble of least loss."""
    constant: str
    """The baseline's prediction, in words."""
    baseline: float

    def choice(self, verdict: Verdict, use: str, tied: Sequence[str]) -> str:
        """Say what to use, and how sure that is. ``tied`` starts with the cheapest."""
        best = self.best
        if verdict == "baseline":
            return (
                f"Nothing tried beats {self.constant}, which has a loss of "
                f"{self._amount(self.baseline)}. Look for better attributes, or more rows."
            )
        if verdict == "one-tree":
            return (
                f"One tree is as good: use base, without an ensemble. Against {best}, the best "
                f"ensemble, it is {self._gap('base')}."
            )
        if verdict == "tied":
            cheapest = tied[0]
            choice = f"Use {use}. These are tied, so take the cheapest: {joined(tied)}."
            if cheapest == best:
                return f"{choice} The cheapest is also the best."
            return f"{choice} Against {best}, the best, {cheapest} is {self._gap(cheapest)}."
        rivals = [name for name in self.rows if name != best]
        lead = "is clearly the best" if verdict == "clear" else "leads, but not surely"
        choice = (
            f"Use {use}. {'It' if use == best else best} {lead}: its closest rival, {rivals[0]}, "
            f"is {self._gap(rivals[0])}."
        )
        doubted = next((name for name in rivals if self.rows[name]["low"] <= 0), rivals[0])
        if doubted == rivals[0]:
            return choice
        return f"{choice} The doubt is over {doubted}, which is {self._gap(doubted)}."

    def size(self, use: str, members: int, cheapest: str) -> str:
        """Say how many members are needed."""
        if use == cheapest:
            return f"Keep all {members} members."
        return f"{members} members do nearly as well as all of {cheapest}."

    def reason(self) -> str:
        """Say what the best ensemble owes to its members, and what to combining them."""
        best = self.rows[self.best]
        reason = (
            f"On their own, the members of {self.best} have a loss of "
            f"{self._amount(best['member_error'])}, against {self._amount(self.rows['base']['L'])} "
            f"for one tree. Combining them {self._moves(best)}."
        )
        rivals = [row for name, row in self.rows.items() if name not in ("base", self.best)]
        if not rivals:
            return reason
        # The most telling rival is the one that went furthest the other way.
        rival = min(rivals, key=lambda row: row["member_error"])
        if rival["member_error"] >= best["member_error"]:
            rival = max(rivals, key=lambda row: row["member_error"] - row["L"])
        return (
            f"{reason} Those of {rival['method']} have {self._amount(rival['member_error'])}, and "
            f"combining them {self._moves(rival)}."
        )

    def outlook(self, loss: float, low: float, high: float) -> str:
        """Say what loss to expect of the best ensemble, beside the baseline's."""
        outlook = (
            f"Expect a loss of {self._amount(loss)} from {self.best} (95% interval "
            f"{self._interval(low, high)}). That is "
            f"{self._points(loss - self.rows[self.best]['L'])} above its own estimate, to allow "
            "for its having been chosen."
        )
        if loss >= self.baseline:
            return outlook
        doubt = ", which is within that interval" if high >= self.baseline else ""
        return f"{outlook} The baseline, {self.constant}, has {self._amount(self.baseline)}{doubt}."

    def _gap(self, name: str) -> str:
        row = self.rows[name]
        side, ends = "behind", (row["low"], row["high"])
        if row["behind"] < -_ROUNDING:
            side, ends = "ahead", (-row["high"], -row["low"])
        return f"{self._points(abs(row['behind']))} {side} (95% interval {self._interval(*ends)})"

    def _moves(self, row: Row) -> str:
        gain = row["member_error"] - row["L"]
        return (
            f"takes {self._points(gain)} off"
            if gain > -_ROUNDING
            else f"adds {self._points(-gain)}"
        )

    def _amount(self, loss: float) -> str:
        return f"{loss:z.2f}%"

    def _points(self, difference: float) -> str:
        return f"{difference:z.2f} points"

    def _interval(self, low: float, high: float) -> str:
        return f"{low:z.2f} to {high:z.2f}"
