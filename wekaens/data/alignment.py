"""Match new rows to the header of a training set or a model."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from wekaens.core.errors import InputError, notify
from wekaens.core.wording import counted, joined, listed, quoted, suggestion
from wekaens.data.columns import (
    Column,
    Place,
    as_dates,
    as_labels,
    as_numbers,
    as_text,
    matching_labels,
)
from wekaens.data.dataset import Dataset
from wekaens.data.numbers import parse_number
from wekaens.data.readers import DatasetReader, Reader, Rows, Selection
from wekaens.data.values import concatenate
from wekaens.jvm.instances import Attribute

_NUMBERED = re.compile(r"att[1-9][0-9]{0,5}")


@dataclass(frozen=True)
class Aligned:
    """Rows with another dataset's attributes. A label that it never declared is missing here."""

    dataset: Dataset
    unseen_classes: dict[int, str]
    """The class of each row whose class the header lacks."""


def align(test: Dataset, train: Dataset) -> Dataset:
    """Return the test rows with the training set's attributes, labels and class.

    Attributes and labels are matched by name, and attributes that only the test set has are left
    out. What cannot be matched is refused. A string attribute gains the test set's new strings.
    """
    reader = DatasetReader(test)
    aligner = Aligner(reader, train, with_class=True, strict=True)
    return aligner.align(reader.parse(aligner.selection)).dataset


class Aligner:
    """Aligns one reader's rows, part by part, and counts the labels that the header lacks."""

    def __init__(
        self, reader: Reader, header: Dataset, *, with_class: bool | None, strict: bool = False
    ) -> None:
        self._reader, self._header, self._strict = reader, header, strict
        self._empty = set(header.empty)
        self._unseen: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        self.selection = self._select(with_class)

    def _select(self, with_class: bool | None) -> Selection:
        """Return the columns that have the header's names, in its order. See ``read_like``."""
        reader, header = self._reader, self._header
        names = reader.names if reader.has_header else _training_names(reader, header, with_class)
        index = {name: position for position, name in enumerate(names)}
        with_class = header.target.name in index if with_class is None else with_class
        types = {}
        for attribute in header.attributes:
            name = attribute.name
            if attribute is header.target and not with_class:
                continue
            if name not in index:
                spare = sorted(index.keys() - set(header.names))
                raise InputError(
                    f"{reader.origin} lacks attribute {quoted(name)} of {header.name}."
                    f"{suggestion(name, spare)} It has {listed(reader.names)}."
                )
            untyped = self._untyped(attribute)
            types[index[name]] = Attribute(name, "nominal") if untyped else attribute
        markers = reader.options.markers or header.options.markers
        return Selection(list(types), types, markers, convert=False, empty_rows=not with_class)

    def _untyped(self, attribute: Attribute) -> bool:
        """Return whether the attribute is numeric only because training had no value of it."""
        return attribute.kind == "numeric" and attribute.name in self._empty

    def align(self, rows: Rows) -> Aligned:
        """Return rows that were read with ``selection``, with the header's attributes."""
        header = self._header
        if len(rows.attributes) < len(header.attributes):
            rows.attributes.insert(header.class_index, header.target)
            width = rows.values.shape[1]
            order = np.insert(np.arange(width), header.class_index, width)
            unknown = np.full((len(rows.values), 1), np.nan)
            rows.values = concatenate([rows.values, unknown], axis=1).take(order, axis=1)
        unseen_classes = {}
        for index, wanted in enumerate(header.attributes):
            if rows.attributes[index] == wanted:
                continue
            recoded = self._recode(rows[index], wanted, rows.place)
            unseen = _lost(rows[index], recoded)
            rows[index] = recoded
            if index == header.class_index:
                unseen_classes = unseen
            elif unseen:
                self._unseen[wanted.name] += len(unseen)
                self._examples.setdefault(wanted.name, next(iter(unseen.values())))
        options = self._reader.earlier_options or self._reader.options
        dataset = self._reader.dataset(
            rows, header.class_index, options=options, unordered=header.unordered
        )
        return Aligned(dataset, unseen_classes)

    def note_unseen(self) -> None:
        """Tell the user, once, of all the predictors' labels that were taken as missing."""
        if self._unseen:
            each = (
                f"{count:,} in {quoted(name)} (such as {quoted(self._examples[name])})"
                for name, count in self._unseen.items()
            )
            notify(
                f"{self._reader.origin}: {counted(self._unseen.total(), 'value')} taken as "
                f"missing, since training never saw the label: {joined(each)}."
            )

    def _recode(self, given: Column, wanted: Attribute, place: Place) -> Column:
        """Return the column as wanted. A label that matches none becomes missing."""
        kind, source = given.attribute.kind, self._header.name
        if np.isnan(given.values).all():
            return Column(wanted, given.values)
        if self._untyped(wanted) and kind != "numeric" and not self._strict:
            given = as_labels(given)  # Its numbers count, and its text is missing.
            numbers = np.array(list(map(parse_number, given.attribute.labels)), dtype=np.float64)
            return given.recoded(wanted, np.where(np.isinf(numbers), np.nan, numbers))
        if wanted.kind == "date" and kind != "numeric":
            dates = given if kind == "date" else as_dates(given, place, wanted.date_format)
            return Column(wanted, dates.values)
        if "date" in (kind, wanted.kind):
            raise InputError(
                f"{place(0)}: {quoted(wanted.name)} is {kind}, but {wanted.kind} in {source}. "
                "Give it the same type in both."
            )
        if wanted.kind == "numeric":
            remedy = f"It is numeric in {source}: correct it, or list it in `--missing`."
            return Column(wanted, as_numbers(given, place, remedy).values)
        given = given.used()
        labels = given.attribute.labels
        if wanted.kind == "string":
            wanted = replace(wanted, labels=tuple(dict.fromkeys([*wanted.labels, *labels])))
        matches = matching_labels(labels, wanted.labels, spelling_is_lost=kind == "numeric")
        for label, found in zip(labels, matches, strict=True):
            if len(found) != 1 and (self._strict or (found and kind == "numeric")):
                raise InputError(
                    f"{given.locate(label, place)} matches no single label of {source} "
                    f"({listed(wanted.labels)}).{suggestion(label, wanted.labels)} Correct it, "
                    "or read the column as `--nominal`."
                )
        return given.recoded(wanted, [f[0] if len(f) == 1 else np.nan for f in matches])


def _lost(given: Column, recoded: Column) -> dict[int, str]:
    """Return the label of each row that recoding made missing."""
    rows = np.flatnonzero(np.isnan(recoded.values) & ~np.isnan(given.values))
    texts = as_text(as_labels(given.take(rows))) if rows.size else []
    return dict(zip(rows.tolist(), texts, strict=True))


def _training_names(reader: Reader, header: Dataset, with_class: bool | None) -> list[str]:
    """Return the training data's name for each column of a file that has no header.

    The file has the training file's columns, those without the class, or the predictors alone.
    """
    used, target = header.names, header.target.name
    if not all(map(_NUMBERED.fullmatch, used)):
        return reader.names
    known = [name for name in (*used, *header.options.ignore) if _NUMBERED.fullmatch(name)]
    width, count = max(int(name[3:]) for name in known), len(reader.names)
    every = [f"att{number}" for number in range(1, width + 1)]
    without_class = [name for name in every if name != target]
    predictors = [name for name in used if name != target]
    start = f"{reader.origin} has {counted(count, 'column')} and no header"
    if not header.options.no_header and count >= width:
        # Columns may have been ignored after the last known one, so the class may be absent.
        if with_class or target == used[-1]:
            return reader.names
        raise InputError(
            f"{start}, and {header.name} does not record how many its training file had, so the "
            f"class {quoted(target)} may or may not be among them. Give just the "
            f"{counted(len(predictors), 'predictor')} ({listed(predictors)}), or add a header."
        )
    if count == width or (with_class and count < width and set(used) <= set(reader.names)):
        return reader.names
    if with_class:
        raise InputError(f"{start}, but {header.name} was read from {width}, with the class.")
    for names in (without_class, predictors):
        if count == len(names):
            return names
    raise InputError(
        f"{start}, but {header.name} was read from {width}. Give those, or {width - 1} without "
        f"the class {quoted(target)}, or add a header."
    )
