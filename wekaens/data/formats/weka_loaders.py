"""Read XRFF, Weka's JSON and LibSVM, and give the rows that Weka's GUI sees."""

import json
import re
from collections.abc import Iterable
from xml.etree import ElementTree

import numpy as np

from wekaens.core.errors import InputError
from wekaens.core.wording import counted, fault
from wekaens.data.dataset import Dataset
from wekaens.data.formats.text import DataFile
from wekaens.data.limits import check_shape
from wekaens.data.numbers import PLAIN_NUMBER
from wekaens.data.readers import DatasetReader, InstancesReader, Reader
from wekaens.data.values import SparseValues, concatenate
from wekaens.jvm.instances import Attribute
from wekaens.jvm.loader import load_text

_XML_ELSEWHERE = re.compile(r"<!ENTITY|<!DOCTYPE[^[>]*(SYSTEM|PUBLIC)")
_LIBSVM_ROW = re.compile(
    rf"{PLAIN_NUMBER.pattern}(?>(\s++[1-9]\d{{0,17}}:{PLAIN_NUMBER.pattern})*)"
)


def read_xrff(file: DataFile) -> Reader:
    """Return a reader, with the class that the file marks."""
    text = file.text()
    if _XML_ELSEWHERE.search(text):
        raise InputError(f"{file.origin} declares XML entities or an outside DTD. Remove them.")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise InputError(f"Cannot read {file.origin} as XRFF: {error}.") from None
    if root.tag != "dataset":
        raise InputError(f"{file.origin} is XML, but not Weka's XRFF. Save it as CSV or ARFF.")
    width = len(root.findall("header/attributes/attribute"))
    for number, row in enumerate(root.iterfind("body/instances/instance"), 1):
        if row.get("type") != "sparse":
            _check_length(len(row.findall("value")), width, f"{file.origin}, row {number}")
    return InstancesReader(load_text("XRFF", text, file.origin), file.origin, "XRFF")


def read_json(file: DataFile) -> Reader:
    """Return a reader, with the class that the file marks."""
    text = file.text()
    try:
        saved = json.loads(text, strict=False)
        marks = [each.get("class") for each in saved["header"]["attributes"]]
        lengths = [len(marks if row.get("sparse") else row["values"]) for row in saved["data"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{file.origin} is not JSON as Weka saves it, with a 'header' and 'data'. Save its "
            "table as CSV, for example with pandas.read_json(...).to_csv(...)."
        ) from None
    for number, length in enumerate(lengths, 1):
        _check_length(length, len(marks), f"{file.origin}, row {number}")
    text = json.dumps(saved, ensure_ascii=False)  # Weka's parser does not decode \u00e9.
    reader = InstancesReader(load_text("JSON", text, file.origin), file.origin, "Weka's JSON")
    reader.default_class = marks.index(True) if True in marks else None  # Weka's loader forgets it.
    return reader


def _check_length(values: int, width: int, place: str) -> None:
    """Refuse what Weka would fill with zeros."""
    if values != width:
        raise InputError(
            f"{place}: the row has {counted(values, 'value')}, but the header declares "
            f"{counted(width, 'attribute')}."
        )


def read_libsvm(file: DataFile, expected: Iterable[str]) -> Reader:
    """Return a reader of the numbers ``att_1``, ``att_2``... and a ``class`` of undeclared type.

    The file cannot mention attributes that are 0 in every row, so those ``expected`` are added.
    Weka's loader is not used, because it holds every cell until it has read the last row.
    """
    rows = []
    for number, line in enumerate(file.text().split("\n"), 1):
        if line := line.partition("#")[0].strip():
            if not _LIBSVM_ROW.fullmatch(line):
                raise fault(
                    file.origin,
                    number,
                    "a LibSVM row is a number and then INDEX:NUMBER pairs, as in '-1 2:0.5'. "
                    "Indices start at 1: in scikit-learn, save with zero_based=False.",
                )
            label, *pairs = line.split()
            # As in Weka, indices may come in any order, and the last of a repeated one counts.
            cells = {int(pair.split(":")[0]): float(pair.split(":")[1]) for pair in pairs}
            rows.append((float(label), np.array(list(cells), np.intp) - 1, [*cells.values()]))
    needed = max((int(name[4:]) for name in expected if re.fullmatch(r"att_\d+", name)), default=0)
    if not rows:
        raise InputError(f"{file.origin} has no rows. Check that it is complete.")
    labels, indices, values = zip(*rows, strict=True)
    width = max(needed, np.hstack(indices).max(initial=-1) + 1)
    check_shape(0, width + 1, file.origin)
    starts = np.cumsum([0, *map(len, indices)])
    features = SparseValues((np.hstack(values), np.hstack(indices), starts), (len(rows), width))
    names = [*(f"att_{index + 1}" for index in range(width)), "class"]
    table = concatenate([features, np.array(labels)[:, None]], axis=1)
    reader = DatasetReader(Dataset.of(file.stem, map(Attribute, names), table, read_as="LibSVM"))
    reader.origin, reader.earlier_options, reader.declares_types = file.origin, None, False
    return reader
