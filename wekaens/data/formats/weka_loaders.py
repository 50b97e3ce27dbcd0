"""Read XRFF, C4.5, LibSVM and Weka's JSON with Weka's own loaders, so as to see the GUI's rows."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from wekaens.core.errors import InputError
from wekaens.data.formats.text import DataFile, read_text
from wekaens.data.limits import check_shape
from wekaens.data.table import InstancesTable, Table
from wekaens.jvm.loader import load_c45, load_text, load_xrff

_XML_ELSEWHERE = re.compile(r"<!ENTITY|<!DOCTYPE[^[>]*(SYSTEM|PUBLIC)")


def read_xrff(file: DataFile) -> Table:
    """Return the table, with the class that the file marks."""
    text = file.text()
    if "<dataset" not in text:
        raise InputError(f"{file.origin} is XML, but not Weka's XRFF. Save it as CSV or ARFF.")
    if _XML_ELSEWHERE.search(text):
        raise InputError(f"{file.origin} declares XML entities or an outside DTD. Remove them.")
    return InstancesTable(load_xrff(text, file.origin), file.origin, "XRFF")


def read_json(file: DataFile) -> Table:
    """Return the table, with the class that the file marks."""
    text = file.text()
    try:
        marks = [each.get("class") for each in json.loads(text)["header"]["attributes"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{file.origin} is not JSON as Weka saves it, with a 'header' and 'data'. Save its "
            "table as CSV, for example with pandas.read_json(...).to_csv(...)."
        ) from None
    table = InstancesTable(load_text("JSON", text, file.origin), file.origin, "Weka's JSON")
    table.usual_class = marks.index(True) if True in marks else None  # Weka's loader forgets it.
    return table


def read_c45(file: DataFile, names: Path, data: Path, encoding: str | None) -> Table:
    """Return the table that a ``.names`` and a ``.data`` file hold between them."""
    header, rows = (read_text(path, encoding=encoding) for path in (names, data))
    table = InstancesTable(
        load_c45(header, rows, file.origin), file.origin, f"C4.5, with {names.name}"
    )
    table.relation = file.stem
    return table


def read_libsvm(file: DataFile, expected: Iterable[str]) -> Table:
    """Return sparse numbers, ``att_1`` and on, and a ``class`` whose type is not declared.

    The file cannot mention attributes that are 0 in every row, so those ``expected`` are added.
    """
    lines = [line for line in map(str.strip, file.text().split("\n")) if line]
    last = (re.search(r"(\d{1,18}):\S*$", line[-60:]) for line in lines)
    widest = max((int(pair[1]) for pair in last if pair), default=0)
    needed = max((int(name[4:]) for name in expected if re.fullmatch(r"att_\d+", name)), default=0)
    check_shape(len(lines), widest + 1, file.origin)
    if needed > widest:
        lines[0] += f" {needed}:0"
    table = InstancesTable(
        load_text("LibSVM", "\n".join(lines), file.origin), file.origin, "LibSVM"
    )
    table.relation, table.declares_types = file.stem, False
    return table
