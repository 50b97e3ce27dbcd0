"""Read a workbook's sheet as the CSV file that it would be saved as, but with every digit."""

import io
import math
from collections.abc import Mapping
from typing import Any
from zipfile import ZipFile

import pandas as pd

from wekaens.core.errors import InputError, notify
from wekaens.core.wording import counted, listed, quoted, suggestion
from wekaens.data.formats.csv_reading import CsvTable
from wekaens.data.formats.csv_writing import csv_lines
from wekaens.data.formats.extras import through_extra
from wekaens.data.formats.text import DataFile
from wekaens.data.limits import check_bytes
from wekaens.data.table import Table


def read_excel(file: DataFile, options: Mapping[str, Any]) -> Table:
    """Return the sheet that ``options`` name or number, or else the first."""
    content = io.BytesIO(file.content())
    with through_extra("excel", file.origin):
        check_bytes(sum(entry.file_size for entry in ZipFile(content).infolist()), file.origin)
        with pd.ExcelFile(content, engine="openpyxl") as book:
            sheet = _sheet(list(map(str, book.sheet_names)), options.get("sheet"), file.origin)
            cells = pd.read_excel(book, sheet, header=None, dtype=object, na_filter=False)
    if errors := int(cells.isna().to_numpy().sum()):
        notify(f"{file.origin}: {counted(errors, 'error')} such as #DIV/0! taken as missing.")
    decimal = options.get("decimal", ".")  # For numbers that were typed as text.
    text = csv_lines(
        [_spelt(cell, decimal) for cell in row] for row in cells.itertuples(index=False)
    )
    saved = DataFile(file.path, "utf-8", copy=text.encode())
    return CsvTable(
        saved, {**options, "delimiter": ",", "decimal": decimal}, f"Excel, sheet {sheet!r}"
    )


def _spelt(cell: object, decimal: str) -> str:
    if not isinstance(cell, float):
        return str(cell)
    return "" if math.isnan(cell) else str(cell).replace(".", decimal)


def _sheet(names: list[str], choice: str | None, origin: str) -> str:
    if choice is None:
        if names[1:]:
            notify(f"{origin} has the sheets {listed(names)}. The first is read; see `--sheet`.")
        return names[0]
    known = {str(number): name for number, name in enumerate(names, 1)} | {n: n for n in names}
    if choice not in known:
        raise InputError(
            f"{origin} has no sheet {quoted(choice)}.{suggestion(choice, names)} "
            f"Its sheets are {listed(names)}."
        )
    return known[choice]
