"""Numbers and lists as a report prints them."""

import math

import pandas as pd

from wekaens.report.quantities import LONE, ZERO_ONE

_DIGITS = 4


def number(value: float, loss: str = ZERO_ONE, *, like: float | None = None) -> str:
    """Return two decimals for a percentage, else as many as give ``like`` four digits."""
    if pd.isna(value):
        return ""
    size = abs(value if like is None else like)
    if loss == ZERO_ONE or not 0 < size < math.inf:
        return fixed(value, 2)
    if not 1e-4 <= size < 1e9:
        return f"{value:.{_DIGITS - 1}e}".replace("-", "−")
    return fixed(value, max(0, _DIGITS - 1 - math.floor(math.log10(size))))


def fixed(value: float, decimals: int) -> str:
    """Return so many decimals, with a true minus sign and no negative zero."""
    return "" if pd.isna(value) else f"{value:z.{decimals}f}".replace("-", "−").replace("inf", "∞")


def with_sd(mean: float, sd: float, loss: str = ZERO_ONE) -> str:
    """Return 'mean ± sd', without what is missing."""
    return " ± ".join(filter(None, (number(value, loss, like=mean) for value in (mean, sd))))


def p_value(p: float) -> str:
    """Return p for a table. Near the level of 0.05 it keeps enough digits to show the side."""
    return "< 0.001" if p < 0.001 else fixed(p, 4 if abs(p - 0.05) < 0.001 else 3)


def p_equals(p: float) -> str:
    """Return p for a sentence."""
    text = p_value(p)
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def level(value: float, loss: str) -> str:
    """Return a loss for a sentence."""
    return number(value, loss) + ("%" if loss == ZERO_ONE else "")


def gap(value: float, loss: str) -> str:
    """Return the size of a difference of losses, for a sentence."""
    if loss != ZERO_ONE:
        return number(abs(value), loss)
    return "less than 0.01 points" if 0 < abs(value) < 0.005 else f"{number(abs(value))} points"


def called(method: str) -> str:
    """Return a scheme's name for a sentence."""
    return "the lone model" if method == LONE else method


def or_none(count: int) -> str:
    """Return a count for a sentence."""
    return str(count or "none")


def opening(sentence: str) -> str:
    """Capitalise a sentence that ``called`` may have opened. A scheme's name keeps its case."""
    return "T" + sentence[1:] if sentence.startswith("the lone model") else sentence
