"""``wekaens gui``: Weka's GUI, with our classifiers."""

from typing import Annotated

import typer

from wekaens.cli.reading import Reading
from wekaens.interop.gui import open_gui


def command(
    *,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Open the Explorer on this ARFF or CSV file."),
    ] = None,
    reading: Reading,
) -> None:
    """Open Weka's GUI with our classifiers in its chooser."""
    open_gui(file, **reading)
