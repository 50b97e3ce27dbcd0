"""``wekaens gui``: Weka's GUI, with our classifiers."""

from typing import Annotated

import typer

from wekaens.cli.reading import Reading
from wekaens.data.loading import load_dataset
from wekaens.interop.programs import show_gui


def command(
    *,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Open the Explorer on this ARFF or CSV file."),
    ] = None,
    reading: Reading,
) -> None:
    """Open Weka's GUI with our classifiers in its chooser."""
    show_gui(None if file is None else load_dataset(file, **reading), file)
