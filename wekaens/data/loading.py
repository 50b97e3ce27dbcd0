"""Load a Dataset from a file or from data in memory, and read new rows to match one."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, Union

from numpy.typing import ArrayLike

from wekaens.core.checks import as_list
from wekaens.core.errors import InputError
from wekaens.data.alignment import Aligned, Aligner
from wekaens.data.assembly import read_dataset
from wekaens.data.catalog.entries import catalog, resolve
from wekaens.data.dataset import Dataset
from wekaens.data.formats.recognition import reader_for
from wekaens.data.formats.text import data_file
from wekaens.data.readers import DatasetReader, InstancesReader, Reader
from wekaens.data.reading import COLUMN_OPTIONS, ReadOptions
from wekaens.jvm.instances import find_instances
from wekaens.jvm.runtime import JavaObject

if TYPE_CHECKING:
    import pandas as pd


class WrappedInstances(Protocol):
    """python-weka-wrapper3's ``Instances``."""

    jobject: JavaObject


DataSource: TypeAlias = Union[
    Dataset, str, PathLike[str], "pd.DataFrame", tuple[ArrayLike, ArrayLike], WrappedInstances
]


def load_dataset(
    source: DataSource, *, name: str | None = None, numeric_target: bool = False, **reading: Any
) -> Dataset:
    """Return a Dataset from a file, a catalog name, a DataFrame, ``(X, y)`` or Weka's Instances.

    A file is ARFF, CSV, Excel, Parquet, XRFF, C4.5, LibSVM, Weka's JSON or KEEL, and may end in
    ``.gz``; ``"-"`` is standard input. A column is chosen by its name, by ``"first"``, ``"last"``
    or a number from ``"1"``; several also by lists and ranges such as ``"a,b"`` and ``"1-3"``.

    Args:
        source: The data.
        name: Its name in results; by default the file's.
        numeric_target: Keep a class of a few whole numbers numeric, where no type is declared.
        **reading: The fields of ``ReadOptions``. ``target`` is the class: by default the source's
            own, or else the last column. ``classes`` lists all its labels, in order. ``ignore``
            leaves columns out, and ``nominal``, ``numeric`` and ``string`` give them that type.
            ``missing`` lists what marks a missing value, in place of ``?``, ``NA`` and the like.
            ``no_header`` says that the first row is data, and ``sheet`` chooses one in a workbook.
            ``encoding``, and a CSV's ``delimiter`` and ``decimal``, are detected unless given.
            ``data_dir`` is searched first for the catalog's names.

    >>> load_dataset("iris", ignore="1-2")
    <Dataset iris: 150 rows, 2 attributes, nominal class 'class'>

    """
    options = ReadOptions.of(reading)
    changes = options.given().keys() & {*COLUMN_OPTIONS, "missing"}
    if isinstance(source, Dataset) and len(source) and not changes:
        dataset = source
    else:
        with open_reader(source, options) as reader:
            dataset, _ = read_dataset(reader, numeric_target=numeric_target)
    return replace(dataset, name=name) if name else dataset


def read_like(
    source: DataSource, header: Dataset, *, with_class: bool | None = True, **reading: Any
) -> Aligned:
    """Return new rows, read with the header's column types and matched to it by name.

    Other columns are ignored. The class is required, ignored or read if it is there, as
    ``with_class`` is True, False or None. A predictor's label that the header lacks becomes
    missing, with a note. The header decides the class, the ignored columns and the types, and its
    own ``missing`` is the default.
    """
    with open_reader(source, ReadOptions.of(reading), header.names) as reader:
        aligner = Aligner(reader, header, with_class=with_class)
        aligned = aligner.align(reader.read(aligner.selection))
    aligner.note_unseen()
    return aligned


def read_chunks(
    source: DataSource, header: Dataset, *, keep: Iterable[str] | None = None, **reading: Any
) -> Iterator[tuple[Dataset, dict[str, list[str]]]]:
    """Yield new rows without their class in parts, each with the text of the ``keep`` columns.

    A CSV or ARFF file may have any size: memory does not grow with its rows.
    """
    with open_reader(source, ReadOptions.of(reading), header.names, limited=False) as reader:
        aligner = Aligner(reader, header, with_class=False)
        names = reader.named(map(str, as_list(keep)))
        for rows in reader.chunks(replace(aligner.selection, verbatim=reader.positions(names))):
            yield aligner.align(rows).dataset, dict(zip(names, rows.verbatim, strict=True))
    aligner.note_unseen()


@contextmanager
def open_reader(
    source: object, options: ReadOptions, expected: Collection[str] = (), *, limited: bool = True
) -> Iterator[Reader]:
    """Yield a reader of any source. ``expected`` names the columns that the caller will ask for."""
    if not isinstance(source, str | PathLike):
        reader = _in_memory(source)
        reader.options, reader.earlier_options = options, reader.earlier_options or ReadOptions()
        yield reader
        return
    path = resolve(source, Path(options.data_dir) if options.data_dir else None)
    with data_file(path, options.encoding, limited=limited) as file:
        reader = reader_for(file, options, expected)
        reader.options, reader.name = options, file.stem
        reader.file = None if file.is_copy else str(path)
        # The papers trained on every attribute of these, identifiers included.
        reader.prepared = file.suffix == ".arff" and file.stem in catalog()
        yield reader


def _in_memory(source: object) -> Reader:
    import pandas as pd

    from wekaens.data.frames import FrameReader, array_reader

    if isinstance(source, Dataset):
        return DatasetReader(source)
    if isinstance(source, pd.DataFrame):
        return FrameReader(source)
    if isinstance(source, tuple) and len(source) == 2:
        return array_reader(*source)
    if (instances := find_instances(source)) is not None:
        return InstancesReader(instances)
    raise InputError(
        f"Cannot make a dataset of this {type(source).__name__}. Give a path, a catalog name, "
        "a DataFrame, a pair (X, y) of arrays, or python-weka-wrapper3's Instances."
    )
