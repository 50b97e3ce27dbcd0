"""The options of every command that reads a dataset."""

from pathlib import Path
from typing import Annotated

import typer

ClassOption = Annotated[
    str | None,
    typer.Option(
        "--class",
        metavar="NAME",
        help="The class attribute: its name, first, last, or its number from 1. Default: last.",
    ),
]
IgnoreOption = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="NAME", help="Leave this attribute out. May be repeated."),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The file's encoding, such as cp1252. Default: detected."
    ),
]
DelimiterOption = Annotated[
    str | None,
    typer.Option(
        "--delimiter",
        metavar="MARK",
        help="What separates a CSV file's cells, such as ';' or tab. Default: detected.",
    ),
]
DecimalOption = Annotated[
    str | None,
    typer.Option(
        "--decimal",
        metavar="MARK",
        help="A CSV file's decimal mark, '.' or ','. Default: detected.",
    ),
]
DataDirOption = Annotated[
    Path | None,
    typer.Option(
        "--data-dir",
        metavar="DIR",
        help="A folder of NAME.arff files, searched before the bundled and downloaded datasets. "
        "Default: WEKAENS_DATA.",
    ),
]
