"""The options of every command that reads a file."""

from pathlib import Path
from typing import Annotated, Any, TypedDict

from wekaens.cli.options import text

IgnoreOption = Annotated[
    list[str] | None, text("--ignore", "NAME", "Leave this attribute out. May be repeated.")
]
DataDirOption = Annotated[
    Path | None,
    text(
        "--data-dir", "DIR", "Look here first for the catalog's NAME.arff. Default: WEKAENS_DATA."
    ),
]


class Parsing(TypedDict):
    """How a file's text is split into cells."""

    encoding: Annotated[
        str | None, text("--encoding", "NAME", "Such as cp1252. Default: detected.")
    ]
    delimiter: Annotated[
        str | None,
        text(
            "--delimiter", "MARK", "Between a CSV's cells, such as ';' or tab. Default: detected."
        ),
    ]
    decimal: Annotated[
        str | None, text("--decimal", "MARK", "A CSV's decimal mark, . or , Default: detected.")
    ]


class Columns(TypedDict):
    """What a file's columns are for."""

    target: Annotated[
        str | None,
        text("--class", "NAME", "The class: its name, first, last or its number. Default: last."),
    ]
    ignore: IgnoreOption


class Reading(Columns, Parsing):
    """All that ``load_dataset`` needs to know of a file."""

    data_dir: DataDirOption


def parsing_of(reading: Reading) -> dict[str, Any]:
    """Return the options that also hold for a second file, such as a test set."""
    return {name: value for name, value in reading.items() if name not in Columns.__annotations__}
