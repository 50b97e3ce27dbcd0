"""Make a Dataset from what the user has."""

import re
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Protocol, TypeAlias, TypedDict

import pandas as pd
from numpy.typing import ArrayLike

from wekaens.core.checks import as_list
from wekaens.core.errors import InputError
from wekaens.core.files import FilePath
from wekaens.data.catalog.entries import resolve
from wekaens.data.dataset import Dataset
from wekaens.data.formats.arff_reading import from_arff, from_weka
from wekaens.data.formats.csv_reading import from_table
from wekaens.data.formats.csv_table import read_table
from wekaens.data.formats.text import read_text
from wekaens.data.frames import from_arrays, from_frame
from wekaens.data.selection import Selection
from wekaens.jvm.instances import find_instances
from wekaens.jvm.runtime import JavaObject

_ARFF_START = re.compile(r"(?:\s++|%[^\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)


class WrappedInstances(Protocol):
    """python-weka-wrapper3's ``Instances``."""

    jobject: JavaObject


DataSource: TypeAlias = (
    Dataset | str | PathLike[str] | pd.DataFrame | tuple[ArrayLike, ArrayLike] | WrappedInstances
)


class Reading(TypedDict, total=False):
    """The keywords of ``load_dataset`` that every function which reads a file takes too."""

    target: str | None
    ignore: Iterable[str] | None
    encoding: str | None
    delimiter: str | None
    decimal: str | None
    data_dir: FilePath | None


def load_dataset(
    source: DataSource,
    *,
    target: str | None = None,
    ignore: Iterable[str] | None = (),
    name: str | None = None,
    numeric_target: bool = False,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    data_dir: FilePath | None = None,
) -> Dataset:
    """Return a Dataset from a file, a catalog name, a DataFrame, ``(X, y)`` or Weka's Instances.

    A file is ARFF, CSV or TSV, and may end in ``.gz``. ``target`` names the class (by default the
    last attribute, unless the source has a class) and ``ignore`` the attributes to leave out;
    ``"first"``, ``"last"`` and numbers from ``"1"`` serve as names too. Where no type is declared,
    a class of a few whole numbers is nominal unless ``numeric_target``. ``encoding``,
    ``delimiter`` and ``decimal`` are detected unless given; the last two concern CSV only.
    ``data_dir`` is searched first for the catalog's names.
    """
    selection = Selection(
        target=None if target is None else str(target),
        ignore=tuple(map(str, as_list(ignore))),
        numeric_target=numeric_target,
    )
    if isinstance(source, str | PathLike):
        path = resolve(source, None if data_dir is None else Path(data_dir))
        parsing = {"encoding": encoding, "delimiter": delimiter, "decimal": decimal}
        given = {"target": selection.target, "ignore": list(selection.ignore), **parsing}
        dataset = replace(
            _read_file(path, selection, **parsing),
            file=str(path),
            reading={option: value for option, value in given.items() if value},
        )
    else:
        dataset = _from_memory(source, selection)
        if not len(dataset):
            raise InputError("The data has no rows.")
    return replace(dataset, name=name) if name else dataset


def _read_file(
    path: Path,
    selection: Selection,
    *,
    encoding: str | None,
    delimiter: str | None,
    decimal: str | None,
) -> Dataset:
    origin = str(path)
    unpacked = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    text = read_text(path, encoding=encoding)
    if not text.strip(" \t\n,;"):
        raise InputError(f"{origin} is empty.")
    no_rows = InputError(f"{origin} has a header but no rows. Check that the file is whole.")
    if unpacked.suffix.lower() == ".arff" or _ARFF_START.match(text):
        dataset = from_arff(text, origin, selection)
        if not len(dataset):
            raise no_rows
        return replace(dataset, name=unpacked.stem, read_as=f"ARFF, relation {dataset.relation!r}")
    table = read_table(text, origin, delimiter=delimiter)
    if not table.rows:
        raise no_rows
    dataset, decimal = from_table(table, origin, selection, decimal)
    layout = (
        f"CSV, delimiter {table.delimiter!r}, decimal mark {decimal!r}, "
        f"header on line {table.header.line}"
    )
    return replace(dataset, name=unpacked.stem, relation=unpacked.stem, read_as=layout)


def _from_memory(source: object, selection: Selection) -> Dataset:
    if isinstance(source, Dataset):
        return selection.apply(source, source.name, source.class_index)
    if isinstance(source, pd.DataFrame):
        return from_frame(source, selection)
    if isinstance(source, tuple) and len(source) == 2:
        return from_arrays(source[0], source[1], selection)
    if (instances := find_instances(source)) is not None:
        return from_weka(instances, selection)
    raise InputError(
        f"Cannot make a dataset of this {type(source).__name__}. Give a path, a catalog name, "
        "a DataFrame, a pair (X, y) of arrays, or python-weka-wrapper3's Instances."
    )
