"""Print a frame as a table, CSV or JSON."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import pandas as pd
import typer

from wekaens.report.spreadsheet import to_csv


class Format(StrEnum):
    """How a command prints its result."""

    TABLE = "table"
    CSV = "csv"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]


def print_frame(frame: pd.DataFrame, form: Format) -> None:
    """Print the frame without its index. CSV and JSON are unrounded."""
    match form:
        case Format.TABLE:
            print(frame.to_string(index=False, na_rep="", float_format="{:.2f}".format))
        case Format.CSV:
            sys.stdout.write(to_csv(frame))
        case Format.JSON:
            # DataFrame.to_json would round to 15 digits.
            rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
            print(json.dumps(rows, indent=2, ensure_ascii=False))


def with_spread(mean: float, sd: float, number: str = ".2f") -> str:
    """Return 'mean ± sd', without what is missing."""
    return " ± ".join(format(value, number) for value in (mean, sd) if pd.notna(value))
