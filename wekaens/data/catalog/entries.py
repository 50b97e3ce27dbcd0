"""The datasets that the papers use, and where each is on this machine."""

import csv
import os
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from wekaens.core.errors import InputError
from wekaens.core.files import FilePath
from wekaens.core.wording import suggestion
from wekaens.jvm.extensions import cache_root

_INSTALLED = Path(__file__).with_name("bundled")
BUNDLED = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[3] / "arff"


@dataclass(frozen=True, kw_only=True)
class CatalogEntry:
    """One dataset of the catalog. ``digest`` is the ``Dataset.digest`` of the papers' edition."""

    name: str
    title: str
    rows: int
    numeric_attributes: int
    nominal_attributes: int
    declared_classes: int
    classes_present: int
    bundled: bool
    in_thesis: bool
    credit: str
    note: str
    digest: str
    source_urls: tuple[str, ...]
    source_sha256: tuple[str, ...]


def catalog() -> dict[str, CatalogEntry]:
    """Return all 38 datasets by name, in alphabetical order."""
    with (BUNDLED / "catalog.csv").open(encoding="utf-8", newline="") as file:
        return {row["name"]: _entry(row) for row in csv.DictReader(file)}


def look_up(name: str) -> CatalogEntry:
    """Return the catalog's entry of this name."""
    entries = catalog()
    if name not in entries:
        raise InputError(
            f"The catalog has no dataset {name!r}.{suggestion(name, entries)} "
            "`wekaens datasets list` shows them all."
        )
    return entries[name]


def cache_folder() -> Path:
    """Return the folder of downloaded datasets: WEKAENS_CACHE, else the user's cache."""
    chosen = os.environ.get("WEKAENS_CACHE")
    return Path(chosen).expanduser() if chosen else cache_root() / "datasets"


def find(name: str, data_dir: Path | None = None) -> Path | None:
    """Return what ``locate`` does, or None if the dataset is not on this machine."""
    folders = [BUNDLED, cache_folder()]
    if named := data_dir or os.environ.get("WEKAENS_DATA"):
        folders.insert(0, own := Path(named).expanduser())
        if not own.is_dir():
            setting = "`--data-dir`" if data_dir else "WEKAENS_DATA"
            raise InputError(
                f"{setting} names {own}, which is not a folder. Give a folder of NAME.arff files."
            )
    files = (folder / f"{name}.arff" for folder in folders)
    return next((file for file in files if file.is_file()), None)


def locate(name: str, data_dir: Path | None = None) -> Path:
    """Return a dataset's file, without using the network.

    It is looked for in ``data_dir`` (or else WEKAENS_DATA), then among the bundled datasets, then
    among the downloaded ones.
    """
    if file := find(name, data_dir):
        return file
    raise InputError(
        f"Dataset {look_up(name).name} is not on this machine. Download it with `wekaens datasets "
        f"fetch {name}`, or name a folder that holds {name}.arff with `--data-dir`."
    )


def resolve(source: FilePath, data_dir: Path | None = None) -> Path:
    """Return the file that a user means: the one at this path, or else the catalog's dataset."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises for an unknown user)
    if str(source) == "-" or (path.exists() and not path.is_dir()):
        return path
    name, entries = str(source), catalog()
    if name in entries:
        return locate(name, data_dir)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name files in it, such as {path / '*.arff'}.")
    if name == path.name and (file := find(name, data_dir)):
        return file
    neighbours = [str(file) for file in path.parent.glob("*") if file.is_file()]
    raise InputError(f"There is no file {path}.{suggestion(name, [*neighbours, *entries])}")


def _entry(row: dict[str, str]) -> CatalogEntry:
    parsers: dict[Any, Any] = {
        str: str,
        int: int,
        bool: lambda cell: cell == "yes",
        tuple[str, ...]: lambda cell: tuple(cell.split()),
    }
    values = {each.name: parsers[each.type](row[each.name]) for each in fields(CatalogEntry)}
    return CatalogEntry(**values)
