"""``wekaens compare``: why Weka gives another number."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wekaens.cli.reading import Reading
from wekaens.interop import compare

NOT_REPRODUCED = 1


def command(
    *,
    saved_output: Annotated[
        Path,
        typer.Argument(
            metavar="SAVED_OUTPUT", help="The Explorer's result buffer, or the command line's text."
        ),
    ],
    file: Annotated[str, typer.Argument(metavar="FILE", help="The data that Weka was given.")],
    classifier: Annotated[
        str | None,
        typer.Option(metavar="'CLASS OPTIONS'", help="Default: the one in the saved output."),
    ] = None,
    test: Annotated[
        str | None, typer.Option(metavar="FILE", help="The test set, if Weka had one.")
    ] = None,
    folds: Annotated[
        int | None,
        typer.Option(metavar="N", help="The folds, if the output does not say. Default: 10."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed to try first.")] = 1,
    reading: Reading,
) -> None:
    """Rerun a result saved from Weka, and explain any difference. Exits with 1 if one remains."""
    data_encoding, reading["encoding"] = reading["encoding"], None
    comparison = compare(
        saved_output,
        file,
        classifier=classifier,
        test=test,
        folds=folds,
        seed=seed,
        data_encoding=data_encoding,
        **reading,
    )
    print(replace(comparison, verdict=comparison.message.with_flags()))
    if not comparison.reproduced:
        raise typer.Exit(NOT_REPRODUCED)
