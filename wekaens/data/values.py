"""A dataset's ``(rows, attributes)`` values: a NumPy array, or only those that are not 0."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from types import SimpleNamespace
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from wekaens.data.limits import check_shape, check_stored
from wekaens.jvm.instances import Attribute, attributes_of, entries_of, is_sparse, rows_of
from wekaens.jvm.runtime import JavaObject


class SparseValues:
    """Weka's sparse rows, with the part of NumPy's interface that datasets need.

    A column comes out as an array, and a selection of rows stays sparse. ``np.asarray`` gives
    every cell, within the limit on cells. ``by_row`` is SciPy's CSR array.
    """

    def __init__(self, matrix: Any, shape: tuple[int, int] | None = None) -> None:
        from scipy.sparse import csr_array  # Dense data need not wait for SciPy.

        self.by_row = csr_array(matrix, shape, dtype=np.float64, copy=True)
        self.by_row.sum_duplicates()
        self.by_row.eliminate_zeros()
        self.shape: tuple[int, int] = self.by_row.shape
        self.flags, self._stored = SimpleNamespace(writeable=True), self.by_row.nnz
        check_stored(self._stored)

    @cached_property
    def by_row(self) -> Any:
        """The CSR array, which is made anew after columns have changed."""
        rows, values = zip(*self.columns, strict=True)
        columns = np.repeat(np.arange(len(rows)), list(map(len, rows)))
        return SparseValues((np.hstack(values), (np.hstack(rows), columns)), self.shape).by_row

    @cached_property
    def columns(self) -> list[tuple[NDArray[np.intp], NDArray[np.float64]]]:
        """For each column, the rows in which it is not 0, and its values there."""
        matrix = self.by_row.tocsc()
        return [(matrix.indices[a:b], matrix.data[a:b]) for a, b in pairwise(matrix.indptr)]

    @property
    def T(self) -> Iterator[NDArray[np.float64]]:  # noqa: N802
        """Each column in turn."""
        return (self[:, index] for index in range(self.shape[1]))

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[np.float64]:
        check_shape(*self.shape, "As a dense array, the data")
        return np.asarray(self.by_row.toarray(), dtype)

    @overload
    def __getitem__(self, key: tuple[Any, int]) -> NDArray[np.float64]: ...
    @overload
    def __getitem__(self, key: slice | NDArray[Any]) -> Self: ...
    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, tuple):
            return SparseValues(self.by_row[key])
        column, (rows, values) = np.zeros(len(self)), self.columns[key[1]]
        column[rows] = values
        return column[key[0]]

    def __setitem__(self, key: tuple[Any, int], values: Any) -> None:
        if not self.flags.writeable:
            raise ValueError("These values are read-only. Change a copy.")
        column = self[:, key[1]]
        column[key[0]] = values
        rows = np.flatnonzero(column)
        self._stored += len(rows) - len(self.columns[key[1]][0])
        check_stored(self._stored)
        self.columns[key[1]] = rows, column[rows]
        vars(self).pop("by_row", None)

    def copy(self) -> "SparseValues":
        """Return values that may be changed."""
        return SparseValues(self.by_row)

    def take(self, indices: Sequence[int] | NDArray[np.intp], axis: int) -> "SparseValues":
        """Return these rows or, on axis 1, these columns."""
        return SparseValues(self.by_row[:, indices] if axis else self.by_row[indices])

    def packed(self) -> Iterator[NDArray[np.float64]]:
        """Yield each row as the count of its values, their columns, and the values."""
        matrix = self.by_row
        for a, b in pairwise(matrix.indptr):
            yield np.concatenate([[b - a], matrix.indices[a:b], matrix.data[a:b]])


Values: TypeAlias = NDArray[np.float64] | SparseValues


def extremes(values: Values) -> NDArray[np.float64]:
    """Return each column's least and greatest value, ``(2, attributes)``; NaN if it has none."""
    if isinstance(values, np.ndarray):
        return np.array([np.fmin.reduce(values), np.fmax.reduce(values)])
    matrix, (rows, width) = values.by_row, values.shape
    has_zero = np.bincount(matrix.indices, minlength=width) < rows
    ends = np.where([has_zero, has_zero], 0.0, np.nan)
    np.fmin.at(ends[0], matrix.indices, matrix.data)
    np.fmax.at(ends[1], matrix.indices, matrix.data)
    return ends


def concatenate(parts: Sequence[Values], axis: int = 0) -> Values:
    """Return the parts below or, on axis 1, beside each other. The first decides if sparse."""
    if isinstance(parts[0], np.ndarray):
        return np.concatenate(parts, axis)
    from scipy.sparse import hstack, vstack

    matrices = [(SparseValues(p) if isinstance(p, np.ndarray) else p).by_row for p in parts]
    return SparseValues(hstack(matrices) if axis else vstack(matrices))


def values_of(
    instances: JavaObject, kept: Sequence[int], *, sparse: bool
) -> tuple[Values, NDArray[np.float64]]:
    """Return the ``(rows, kept)`` values and the rows' weights."""
    if not sparse:
        return rows_of(instances, kept)
    entries, weights = entries_of(instances)
    return SparseValues(entries, (len(weights), instances.numAttributes())).take(kept, 1), weights


def from_instances(
    instances: JavaObject,
) -> tuple[tuple[Attribute, ...], Values, NDArray[np.float64]]:
    """Return the attributes, their ``(rows, attributes)`` values and the rows' weights."""
    kept = range(instances.numAttributes())
    return attributes_of(instances, kept), *values_of(instances, kept, sparse=is_sparse(instances))
