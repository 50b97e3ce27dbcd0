"""Print a frame as a table, CSV or JSON."""

import json
import sys

import pandas as pd

from wekaens.cli.options import (
    Format,
)
from wekaens.report.render.csv import to_csv


def print_frame(frame: pd.DataFrame, form: Format) -> None:
    """Print the frame without its index. CSV and JSON are unrounded."""
    match form:
        case "table":
            print(frame.to_string(index=False, na_rep="", float_format="{:.2f}".format))
        case "csv":
            sys.stdout.write(to_csv(frame))
        case "json":
            # DataFrame.to_json would round to 15 digits.
            rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
            print(json.dumps(rows, indent=2, ensure_ascii=False))
