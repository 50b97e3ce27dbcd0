"""Make a Dataset from what the user has."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd
from numpy.typing import ArrayLike

from wekaens.data.catalog import catalog, locate
from wekaens.data.dataset import Dataset
from wekaens.data.selection import select
from wekaens.jvm.instances import from_instances
from wekaens.jvm.runtime import explained, java

DataSource: TypeAlias = Dataset | str | PathLike[str] | pd.DataFrame | tuple[ArrayLike, ArrayLike]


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
) -> Dataset:
    """Read an ARFF file. The class is the attribute named ``target``, or else the last."""
    if isinstance(source, Dataset):
        return source
    assert isinstance(source, str | PathLike)
    path = Path(source)
    if not path.is_file() and source in catalog():
        path = locate(str(source))
    with explained(f"read {path}"):
        instances = java("weka.core.Instances")(java("java.io.FileReader")(str(path)))
    attributes, values, weights = from_instances(instances)
    names = [attribute.name for attribute in attributes]
    kept, class_position = select(names, target=target, ignore=ignore or (), origin=str(path))
    dataset = Dataset(
        name=path.stem,
        relation=str(instances.relationName()),
        attributes=tuple(attributes[position] for position in kept),
        values=values.take(kept, axis=1),
        weights=weights,
        class_index=kept.index(class_position),
    )
    return replace(dataset, name=name) if name else dataset
