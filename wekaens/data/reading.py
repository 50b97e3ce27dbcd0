"""The keywords that say how to read data."""

from collections.abc import Iterable
from typing import Any, TypedDict

from wekaens.core.checks import as_list
from wekaens.core.files import FilePath
from wekaens.core.wording import suggestion

_LISTS = ("ignore", "nominal", "numeric", "missing")


class Parsing(TypedDict, total=False):
    """How a file is split into cells."""

    missing: Iterable[str] | None
    no_header: bool
    sheet: str | None
    encoding: str | None
    delimiter: str | None
    decimal: str | None


class Reading(Parsing, total=False):
    """The keywords of ``load_dataset`` that every function which reads a file takes too."""

    target: str | None
    ignore: Iterable[str] | None
    nominal: Iterable[str] | None
    numeric: Iterable[str] | None
    data_dir: FilePath | None


def given(reading: Parsing) -> dict[str, Any]:
    """Return the keywords that differ from their defaults, as text, lists of text or True."""
    options: dict[str, Any] = {}
    for name, value in reading.items():
        if name not in (known := Reading.__annotations__):
            raise TypeError(f"There is no keyword {name!r}.{suggestion(name, known)}")
        if value is None or value is False:
            continue
        if name not in _LISTS:
            options[name] = value if value is True else str(value)
        elif (items := list(map(str, as_list(value)))) or name == "missing":
            options[name] = items or [""]
    return options
