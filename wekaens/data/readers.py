"""The interface that every source of data implements, and the readers of Datasets and Instances."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from wekaens.core.errors import InputError
from wekaens.core.wording import listed, quoted, suggestion
from wekaens.data.columns import Column, as_text, converted, without
from wekaens.data.dataset import Dataset
from wekaens.data.limits import check_shape
from wekaens.data.reading import ReadOptions
from wekaens.data.values import SparseValues, Values, extremes, values_of
from wekaens.jvm.instances import Attribute, attributes_of, is_sparse, outline_of
from wekaens.jvm.runtime import JavaObject

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Selection:
    """Which columns to read, by their positions in the source, and as what."""

    kept: list[int]
    types: dict[int, Attribute] = field(default_factory=dict)
    """The types that are not left to the source, with any labels that they must have."""
    missing: frozenset[str] | None = None
    """The user's markers of a missing value, in place of the usual ones."""
    class_position: int = -1
    """-1 if no column is read as the class."""
    numeric_target: bool = False
    convert: bool = True
    """False if ``types`` only guides the parsing of text, and the caller converts the columns."""
    verbatim: Sequence[int] = ()
    """More columns, whose text is wanted as it is written, such as groups or identifiers."""
    empty_rows: bool = False
    """Whether a row without any value counts, as it does when each row needs a prediction."""


@dataclass
class Rows:
    """The kept columns of some rows, in Weka's coding. The caller may change them."""

    origin: str
    attributes: list[Attribute]
    values: Values
    weights: NDArray[np.float64]
    lines: NDArray[np.int64] | None = None
    verbatim: list[list[str]] = field(default_factory=list)
    """The text of each of the selection's ``verbatim`` columns."""

    @classmethod
    def blank(cls, origin: str, rows: int, columns: int) -> Self:
        """Return rows to be filled, a column at a time."""
        values = np.empty((rows, columns), order="F")
        return cls(origin, [Attribute("")] * columns, values, np.ones(rows))

    def __iter__(self) -> Iterator[Column]:
        return map(self.__getitem__, range(len(self.attributes)))

    def __getitem__(self, index: int) -> Column:
        return Column(self.attributes[index], self.values[:, index])

    def __setitem__(self, index: int, column: Column) -> None:
        self.attributes[index], self.values[:, index] = column

    def filled(self, least: int) -> Sequence[int]:
        """Return the indices of the columns, without sparse ones that store fewer values."""
        if isinstance(self.values, SparseValues):
            return [i for i, (rows, _) in enumerate(self.values.columns) if len(rows) >= least]
        return range(len(self.attributes))

    def place(self, row: int) -> str:
        """Return the row's location for a message, such as 'iris.csv, line 3'."""
        where = f"row {row + 1}" if self.lines is None else f"line {self.lines[row]}"
        return f"{self.origin}, {where}"

    def check(self) -> None:
        """Refuse no rows, an infinite value, and weights that are negative or sum to infinity."""
        if not len(self.values):
            raise InputError(f"{self.origin} has no rows. Check that it is complete.")
        if infinite := np.flatnonzero(np.isinf(extremes(self.values)).any(axis=0)).tolist():
            row, column = min((int(np.isinf(self[i].values).argmax()), i) for i in infinite)
            raise InputError(
                f"{self.place(row)}: {quoted(self.attributes[column].name)} is infinite. "
                "Give a finite number, or mark it as missing."
            )
        with np.errstate(over="ignore", invalid="ignore"):
            invalid = ~np.isfinite(self.weights.cumsum()) | (self.weights < 0)
        if invalid.any():
            row = int(invalid.argmax())
            raise InputError(
                f"{self.place(row)}: {self.weights[row]} is not a weight that can be used. "
                "Give numbers of at least 0, whose sum is finite."
            )


class Reader(ABC):
    """An open source of data. A subclass sets what it knows of the columns, and parses the rows."""

    origin: str
    """The source's name in messages."""
    names: list[str]
    options = ReadOptions()
    earlier_options: ReadOptions | None = None
    """For data in memory, the options with which it was first read."""
    name = "data"
    file: str | None = None
    groups: NDArray[np.int64] | None = None
    relation = ""
    read_as = ""
    declares_types = True
    has_header = True
    """False if the names only number the columns."""
    usual_markers: Collection[str] = ()
    """The texts that are missing values unless the user lists others."""
    prepared = False
    """Whether a program has already chosen the columns, so that none gets a warning."""
    default_class: int | None = None
    class_warning = ""
    """A note for a user who names no class."""
    unused: Collection[int] = ()
    """The columns that the source itself excludes."""

    @abstractmethod
    def parse(self, selection: Selection) -> Rows:
        """Return all rows, with the types that the source gives them."""

    def parse_chunks(self, selection: Selection) -> Iterator[Rows]:
        """Yield what ``parse`` returns, in parts."""
        yield self.parse(selection)

    def declared_kind(self, position: int) -> str | None:
        """Return the type that the source declares for a column; "nominal" includes an order."""
        return None

    def verbatim(self, position: int) -> list[str]:
        """Return a column as text, for a reader that does not collect it while it parses."""
        return as_text(self.parse(Selection([position]))[0])

    def read(self, selection: Selection) -> Rows:
        """Return all rows, checked, with the selection's types and missing values."""
        return self._finished(self.parse(selection), selection)

    def chunks(self, selection: Selection) -> Iterator[Rows]:
        """Return what ``read`` does, in parts."""
        return (self._finished(rows, selection) for rows in self.parse_chunks(selection))

    def texts(self, names: Sequence[str]) -> "pd.DataFrame":
        """Return these columns as text, '' where a cell is empty. The index locates each row."""
        import pandas as pd

        types = {self.names.index(name): Attribute(name, "nominal") for name in names}
        rows = self.read(Selection(list(types), types, missing=frozenset(), convert=False))
        places = list(map(rows.place, range(len(rows.values))))
        return pd.DataFrame({column.attribute.name: as_text(column) for column in rows}, places)

    def numbers(self, names: Sequence[str]) -> NDArray[np.float64]:
        """Return these columns as ``(rows, names)`` numbers, or name a cell that holds none."""
        types = {self.names.index(name): Attribute(name) for name in names}
        return np.asarray(self.read(Selection(list(types), types, self.options.markers)).values)

    def dataset(self, rows: Rows, class_index: int, **fields: Any) -> Dataset:
        """Return rows of this source as a Dataset that records where they came from."""
        return Dataset.of(
            self.name,
            rows.attributes,
            rows.values,
            relation=self.relation or self.name,
            weights=rows.weights,
            class_index=class_index,
            file=self.file,
            read_as=self.read_as,
            groups=self.groups,
            **fields,
        )

    def position(self, choice: str) -> int:
        """Return the column meant by a name, by first or last, or by a number from 1."""
        names = self.names
        position = names.index(choice) if choice in names else self._numbered(choice)
        if position is None:
            raise InputError(
                f"{self.origin} has no attribute {quoted(choice)}.{suggestion(choice, names)} "
                f"Its attributes are {listed(names)}."
            )
        return position

    def positions(self, choices: Iterable[str]) -> list[int]:
        """Return the columns meant by names, or by lists and ranges such as ``a,b`` or ``1-3``."""
        found: list[int] = []
        for choice in choices:
            for part in [choice] if choice in self.names else map(str.strip, choice.split(",")):
                first, last = map(self._numbered, part.partition("-")[::2])
                if part in self.names or first is None or last is None:
                    first = last = self.position(part)
                found += range(min(first, last), max(first, last) + 1)
        return list(dict.fromkeys(found))

    def named(self, choices: Iterable[str]) -> tuple[str, ...]:
        """Return the names of the columns that ``positions`` finds."""
        return tuple(self.names[position] for position in self.positions(choices))

    def _finished(self, rows: Rows, selection: Selection) -> Rows:
        for index, position in enumerate(selection.kept):
            wanted = selection.types.get(position)
            if selection.missing:
                markers = selection.missing.difference(wanted.labels if wanted else ())
                rows[index] = without(rows[index], markers)
            if wanted and selection.convert:
                rows[index] = converted(rows[index], wanted, rows.place)
        rows.check()
        rows.verbatim = rows.verbatim or list(map(self.verbatim, selection.verbatim))
        return rows

    def _numbered(self, choice: str) -> int | None:
        if re.fullmatch("[1-9][0-9]{0,8}", choice) and int(choice) <= len(self.names):
            return int(choice) - 1
        return {"first": 0, "last": len(self.names) - 1}.get(choice)


class DatasetReader(Reader):
    """Reads a Dataset again, with other options."""

    prepared = True

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self.origin = self.name = dataset.name
        self.relation, self.read_as = dataset.relation, dataset.read_as
        self.file, self.earlier_options = dataset.file, dataset.options
        self.names, self.default_class = dataset.names, dataset.class_index
        self.groups = dataset.groups

    def declared_kind(self, position: int) -> str | None:
        """Return the attribute's type, unless its labels are only in order of appearance."""
        attribute = self._dataset.attributes[position]
        return None if attribute.name in self._dataset.unordered else attribute.kind

    def parse(self, selection: Selection) -> Rows:
        """Return a copy of the kept columns."""
        dataset, kept = self._dataset, selection.kept
        attributes = [dataset.attributes[position] for position in kept]
        return Rows(self.origin, attributes, dataset.values.take(kept, axis=1), dataset.weights)


class InstancesReader(Reader):
    """Reads Weka's Instances. Their class, if they have one, is the default."""

    prepared = True

    def __init__(self, data: JavaObject, origin: str | None = None, read_as: str = "") -> None:
        self._data, self.read_as = data, read_as
        self.relation, self.names, rows, self.default_class = outline_of(data)
        self.origin, self.name = origin or self.relation, self.relation
        check_shape(0 if is_sparse(data) else rows, len(self.names), self.origin)

    def declared_kind(self, position: int) -> str | None:
        """Return the attribute's type."""
        return attributes_of(self._data, [position])[0].kind

    def parse(self, selection: Selection) -> Rows:
        """Return a copy of the kept columns."""
        attributes = list(attributes_of(self._data, selection.kept))
        found = values_of(self._data, selection.kept, sparse=is_sparse(self._data))
        rows = Rows(self.origin, attributes, *found)
        for attribute, codes in rows:
            if attribute.labels and (undeclared := codes < 0).any():  # The XRFF loader leaves -1.
                raise InputError(
                    f"{rows.place(int(undeclared.argmax()))}: the value of "
                    f"{quoted(attribute.name)} is none of its labels, {listed(attribute.labels)}."
                )
        return rows
