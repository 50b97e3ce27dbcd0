"""Phrases that the readers' messages share."""

from collections.abc import Iterable
from difflib import get_close_matches

from wekaens.errors import InputError

_LONGEST_QUOTE = 60
_LONGEST_LIST = 8


def quoted(text: str) -> str:
    """Return the user's text in quotes, on one line, and cut if it is long."""
    return repr(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}...")


def listed(texts: Iterable[str]) -> str:
    """Return the first few texts, quoted."""
    items = list(texts)
    shown = ", ".join(map(quoted, items[:_LONGEST_LIST]))
    return f"{shown} and {len(items) - _LONGEST_LIST} more" if items[_LONGEST_LIST:] else shown


def counted(count: int, noun: str) -> str:
    """Return '1 row' or '2 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Return ' Did you mean ...?' if one of the known names is close, else nothing."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold().strip()[:_LONGEST_QUOTE], by_folded, n=1)
    return f" Did you mean {quoted(by_folded[close[0]])}?" if close else ""


def fault(origin: str, line: int, cause: str) -> InputError:
    """Return the error for one line of a file."""
    return InputError(f"{origin}, line {line}: {cause}")
