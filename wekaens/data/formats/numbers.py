"""Read numbers as spreadsheets write them."""

import re
from collections.abc import Iterable

from wekaens.core.errors import InputError
from wekaens.core.wording import fault, quoted

_SPACES = " \u00a0\u202f\u2009"
PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def _pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    group, mark = f"[{grouping}'\u2019{_SPACES}]", re.escape(decimal)
    whole = f"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[0-9]+|(?={mark}[0-9])"
    return re.compile(f"([-+\u2212]?)({whole})(?:{mark}([0-9]*))?([eE][-+]?[0-9]+)?")


_WRITTEN = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def parse_number(cell: str, decimal: str = ".") -> float | None:
    """Return the number in a cell such as ``-1,234.5`` or ``1.2E-3``, or None if it holds none."""
    if decimal == "." and PLAIN_NUMBER.fullmatch(cell):
        return float(cell)
    written = _WRITTEN[decimal].fullmatch(cell)
    if written is None:
        return None
    sign, whole, fraction, exponent = written.groups("")
    digits = "".join(filter(str.isdigit, whole))
    return float(f"{'' if sign in '+' else '-'}0{digits}.{fraction}{exponent}")


def choose_decimal(
    cells: Iterable[tuple[int, str]], origin: str, *, delimiter: str, decimal: str | None = None
) -> str:
    """Return the decimal mark of these ``(line, cell)`` pairs; ``decimal`` if the user gave one.

    The first cell that is a number with only one of the marks decides. If none does, and a cell
    such as ``1,234`` has two readings, the user is asked.
    """
    if decimal is not None:
        if decimal not in _WRITTEN:
            raise InputError(f"--decimal {decimal} is not a decimal mark. Give '.' or ','.")
        return decimal
    doubt = None
    for line, cell in cells:
        if "." not in cell and "," not in cell:
            continue
        with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
        if (with_point is None) != (with_comma is None):
            return "," if with_point is None else "."
        # Between commas, a point is the decimal mark.
        if doubt is None and with_point != with_comma and ("," in cell or delimiter != ","):
            doubt = (
                line,
                f"{quoted(cell)} is {with_point:g} with --decimal '.' and {with_comma:g} with "
                "--decimal ','. Give the one that is meant.",
            )
    if doubt:
        raise fault(origin, *doubt)
    return "."
