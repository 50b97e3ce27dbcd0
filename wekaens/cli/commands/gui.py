"""``wekaens gui``: Weka's GUI, with our classifiers."""

from typing import Annotated

import typer

from wekaens.cli.reading import DecimalOption, DelimiterOption, EncodingOption, IgnoreOption
from wekaens.data.loading import load_dataset
from wekaens.interop.programs import show_gui


def command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Open the Explorer on this ARFF or CSV file."),
    ] = None,
    ignore: IgnoreOption = None,
    encoding: EncodingOption = None,
    delimiter: DelimiterOption = None,
    decimal: DecimalOption = None,
) -> None:
    """Open Weka's GUI with our classifiers in its chooser."""
    if file is None:
        show_gui(None, None)
    else:
        dataset = load_dataset(
            file, ignore=ignore, encoding=encoding, delimiter=delimiter, decimal=decimal
        )
        show_gui(dataset, file)
