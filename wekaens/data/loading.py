"""Make a Dataset from what the user has."""

from os import PathLike
from pathlib import Path
from typing import TypeAlias

from wekaens.data.dataset import Dataset
from wekaens.jvm.instances import from_instances
from wekaens.jvm.runtime import explained, java

DataSource: TypeAlias = Dataset | str | PathLike[str]


def load_dataset(source: DataSource, *, target: str | None = None) -> Dataset:
    """Read an ARFF file. The class is the attribute named ``target``, or else the last."""
    if isinstance(source, Dataset):
        return source
    path = Path(source)
    with explained(f"read {path}"):
        instances = java("weka.core.Instances")(java("java.io.FileReader")(str(path)))
    attributes, values, weights = from_instances(instances)
    names = [attribute.name for attribute in attributes]
    return Dataset(
        name=path.stem,
        relation=str(instances.relationName()),
        attributes=attributes,
        values=values,
        weights=weights,
        class_index=len(names) - 1 if target is None else names.index(target),
    )
