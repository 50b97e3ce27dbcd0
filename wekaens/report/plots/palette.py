"""Each scheme's colour, marker and dashes. They depend on its name alone."""

import hashlib
from dataclasses import dataclass
from typing import Any

INK = "#222222"
GREY = "#767676"
FAINT = "#E3E3E3"
BLUE = "#0072B2"
VERMILION = "#D55E00"


@dataclass(frozen=True)
class SchemeStyle:
    """How a scheme looks. The marker tells schemes apart where colour cannot, as in print."""

    colour: str
    marker: str
    dashes: str = "-"
    hollow: bool = False

    def points(self, size: float = 5.5) -> dict[str, Any]:
        """Return the keywords with which ``Axes.plot`` draws markers and no line."""
        return {
            "color": self.colour,
            "marker": self.marker,
            "markersize": size,
            "markerfacecolor": "white" if self.hollow else self.colour,
            "markeredgewidth": 1.0 if self.hollow else 0.4,
            "linestyle": "none",
        }

    def line(self, size: float = 4.5) -> dict[str, Any]:
        """Return the keywords with which ``Axes.plot`` draws a line with markers."""
        return {**self.points(size), "linestyle": self.dashes, "linewidth": 1.2}


# Okabe and Ito's colours: cool for Bagging, warm for Cragging.
_PUBLISHED = {
    "base": SchemeStyle(INK, "X", ":"),
    "bagging(0.5;30)": SchemeStyle("#56B4E9", "v"),
    "bagging(1;30)": SchemeStyle(BLUE, "o"),
    "bagging(1;10)": SchemeStyle(BLUE, "o", hollow=True),
    "bagging(2;30)": SchemeStyle("#009E73", "^"),
    "cragging(2;15)": SchemeStyle("#E69F00", "s", "--"),
    "cragging(3;10)": SchemeStyle(VERMILION, "D", "--"),
    "cragging(30;1)": SchemeStyle("#CC79A7", "P", "--"),
    "cragging(n;1)": SchemeStyle("#CC79A7", "P", "--", hollow=True),
}
# Paul Tol's muted and medium-contrast colours, without the pale ones.
_COLOURS = (
    *("#332288", "#117733", "#999933", "#882255", "#44AA99"),
    *("#CC6677", "#AA4499", "#6699CC", "#997700", "#004488"),
)
_FILLED = ("<", ">", "p", "h", "d", "*")
_HOLLOW = (*_FILLED, "o", "s", "D", "v", "^")
_OTHERS = [
    SchemeStyle(colour, marker, dashes, hollow)
    for colour in _COLOURS
    for hollow, markers in ((False, _FILLED), (True, _HOLLOW))
    for marker in markers
    for dashes in ("-", "--", "-.")
]


def scheme_style(method: str) -> SchemeStyle:
    """Return the look of the scheme of this name: the same in every figure of every study."""
    if method in _PUBLISHED:
        return _PUBLISHED[method]
    return _OTHERS[int.from_bytes(hashlib.sha256(method.encode()).digest()) % len(_OTHERS)]
