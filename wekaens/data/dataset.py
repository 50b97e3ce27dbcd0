"""A table of rows with one class attribute, as Weka sees it."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wekaens.data.limits import check_shape
from wekaens.data.reading import ReadOptions
from wekaens.data.values import SparseValues, Values
from wekaens.jvm.instances import Attribute, in_blocks, to_instances
from wekaens.jvm.runtime import JavaObject


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Dataset:
    """Rows in Weka's coding: a label is its index, a date its milliseconds, a missing value NaN.

    ``values`` has shape ``(rows, attributes)``, the class among them; ``weights`` ``(rows,)``.
    Sparse data has ``SparseValues``, and reaches Weka as sparse rows.
    Rows without a class stay here, because Weka counts them when it makes folds.
    """

    name: str
    relation: str
    attributes: tuple[Attribute, ...]
    values: Values
    weights: NDArray[np.float64]
    class_index: int
    file: str | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    """The options that read these rows from ``file``."""
    read_as: str = ""
    """The detected format, in words."""
    unordered: frozenset[str] = frozenset()
    """The attributes whose labels are only in order of appearance, as in a CSV file."""
    empty: tuple[str, ...] = ()
    """The attributes that have no value in any row, so their type says nothing of new rows."""
    groups: NDArray[np.int64] | None = None
    """Each row's group, such as its patient, if the data was read with one."""
    hashed_cells: int = 100_000_000
    """Up to this many cells, sparse data has its dense form's digest, as saved studies expect."""

    def __post_init__(self) -> None:
        # Saved results are stored under the digest, so the rows must not change afterwards.
        self.values.flags.writeable = False
        self.weights.flags.writeable = False

    @classmethod
    def of(cls, name: str, attributes: Iterable[Attribute], values: Values, **fields: Any) -> Self:
        """Return a dataset: by default with weights of 1, and the last attribute as its class."""
        rows, width = values.shape
        usual = {"relation": name, "weights": np.ones(rows), "class_index": width - 1}
        return cls(name=name, attributes=tuple(attributes), values=values, **usual | fields)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return (
            f"<Dataset {self.name}: {len(self)} rows, {len(self.attributes) - 1} attributes, "
            f"{self.target.kind} class {self.target.name!r}>"
        )

    @property
    def names(self) -> list[str]:
        """The attributes' names."""
        return [attribute.name for attribute in self.attributes]

    @property
    def reading(self) -> dict[str, Any]:
        """The keywords for ``load_dataset`` that studies and models save: all but ``data_dir``."""
        return replace(self.options, data_dir=None).given()

    @property
    def ordered_classes(self) -> bool:
        """Whether the data or the user declared the order of the class's labels."""
        return self.target.name not in self.unordered

    @property
    def target(self) -> Attribute:
        """The class attribute."""
        return self.attributes[self.class_index]

    @property
    def truth(self) -> NDArray[np.float64]:
        """Each row's class value, NaN where it has none."""
        return self.values[:, self.class_index]

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of the attributes, rows and weights: not of the name, comments or layout."""
        header = [self.class_index, [[*vars(each).values()] for each in self.attributes]]
        digest = hashlib.sha256(json.dumps(header).encode())
        parts: Iterable[NDArray[np.float64]]
        if isinstance(self.values, SparseValues) and prod(self.values.shape) > self.hashed_cells:
            parts = self.values.packed()
        else:
            parts = (np.asarray(self.values[part]) for part in in_blocks(*self.values.shape))
        for values in parts:  # NaNs differ in their bits.
            digest.update(np.where(np.isnan(values), np.nan, values).astype("<f8").tobytes())
        digest.update(self.weights.astype("<f8").tobytes())
        return digest.hexdigest()

    def to_java(self) -> JavaObject:
        """Return a new ``weka.core.Instances`` with these rows and this class."""
        values = self.values.by_row if isinstance(self.values, SparseValues) else self.values
        return to_instances(self.relation, self.attributes, values, self.weights, self.class_index)

    def check_dense(self, user: str) -> None:
        """Refuse sparse data that is too large for ``user``, which needs every cell."""
        if isinstance(self.values, SparseValues):
            check_shape(*self.values.shape, f"{user} needs dense data, but {self.name}")
