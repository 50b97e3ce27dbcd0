"""Choose a reader's columns and their types by the user's options, and make a Dataset of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from wekaens.core.errors import InputError, notify
from wekaens.core.wording import listed, quoted
from wekaens.data.columns import Column, as_labels
from wekaens.data.dataset import Dataset
from wekaens.data.formats.csv_cells import USUAL_MARKERS
from wekaens.data.notes import note_identifiers, note_leaks, note_spellings, note_totals
from wekaens.data.numbers import are_whole
from wekaens.data.readers import Reader, Rows, Selection
from wekaens.data.reading import TYPES, ReadOptions
from wekaens.data.values import extremes
from wekaens.jvm.instances import Attribute

# Whole numbers are class labels if there are this few, or up to the most with enough rows for each.
FEW_CLASSES = 20
_MOST_CLASSES = 100
_ROWS_PER_CLASS = 10
_PANDAS_INDEX = re.compile(r"Unnamed: 0(\.\d+)?")


def read_dataset(
    reader: Reader, *, numeric_target: bool = False, verbatim: Sequence[int] = ()
) -> tuple[Dataset, list[list[str]]]:
    """Return the Dataset that the reader's options ask for, and the ``verbatim`` columns' text.

    An undeclared class of a few whole numbers becomes nominal, unless ``numeric_target`` is true.
    """
    selection = replace(choose_columns(reader, numeric_target), verbatim=verbatim)
    rows, kept, types = reader.read(selection), selection.kept, selection.types
    target = selection.class_position
    class_index, class_name = kept.index(target), reader.names[target]
    has_type = numeric_target or target in types or reader.declares_types
    if not has_type and _are_class_labels(rows[class_index]):
        rows[class_index] = truth = as_labels(rows[class_index])
        if len(truth.attribute.labels) > 2 and not reader.prepared:
            notify(
                f"{reader.origin}: the whole numbers of the class {quoted(class_name)} "
                f"are taken as {len(truth.attribute.labels)} labels. If they are quantities, name "
                "it in `--numeric`; `--nominal` confirms that they are labels."
            )
    unordered = frozenset(
        attribute.name
        for position, attribute in zip(kept, rows.attributes, strict=True)
        if attribute.labels
        and not (position == target and reader.options.classes)
        and not attribute.kind == reader.declared_kind(position) == "nominal"
    )
    if not reader.prepared:
        note_totals(rows)
        class_index = _drop_empty_strings(rows, class_index)
        confirmed = {each.name for each in types.values() if each.kind == "numeric"}
        note_identifiers(rows, confirmed | {class_name})
        note_leaks(rows, class_index)
        inferred = unordered - {each.name for each in types.values()}
        for attribute in rows.attributes:
            if attribute.kind == "nominal" and attribute.name in inferred:
                note_spellings(rows.origin, attribute.name, attribute.labels)
    is_empty = np.isnan(extremes(rows.values)[0]).tolist()
    empty = tuple(attribute.name for attribute in compress(rows.attributes, is_empty))
    options = _options_to_record(reader)
    dataset = reader.dataset(rows, class_index, options=options, unordered=unordered, empty=empty)
    return dataset, rows.verbatim


def choose_columns(reader: Reader, numeric_target: bool) -> Selection:
    """Return the kept columns, the class (by default the source's own, or the last), and types."""
    names, origin, options = reader.names, reader.origin, reader.options
    if not names:
        raise InputError(f"{origin} has no attributes.")
    ignored, types = set(reader.positions(options.ignore)), given_types(reader)
    target = reader.default_class if options.target is None else reader.position(options.target)
    if target in ignored:
        raise InputError(
            f"{quoted(names[target])} is the class of {origin}, so it cannot be ignored. "
            "Choose another with `--class`."
        )
    named = {target, *ignored, *types}
    ignored |= set(reader.unused) - named
    for position, name in enumerate(names):
        if _PANDAS_INDEX.fullmatch(name) and position not in named and not reader.prepared:
            ignored.add(position)
            notify(f"{origin}: {quoted(name)} is an index that pandas saved, and is left out.")
    kept = [position for position in range(len(names)) if position not in ignored]
    if not kept:
        raise InputError(f"Every attribute of {origin} is ignored. Keep at least the class.")
    if reader.class_warning and options.target is None:
        notify(reader.class_warning)
    target = kept[-1] if target is None else target
    if options.classes:
        if target in types and types[target].kind != "nominal":
            raise InputError(
                f"The class {quoted(names[target])} cannot be `--{types[target].kind}` and have "
                "`--classes`. Leave out one of them."
            )
        types[target] = Attribute(names[target], "nominal", options.classes)
    return Selection(kept, types, options.markers, target, numeric_target)


def given_types(reader: Reader) -> dict[int, Attribute]:
    """Return the columns to which the reader's options give a type."""
    types: dict[int, Attribute] = {}
    for kind in TYPES:
        for position in reader.positions(getattr(reader.options, kind)):
            name = reader.names[position]
            if position in types:
                raise InputError(
                    f"{quoted(name)} cannot be both `--{types[position].kind}` and `--{kind}`."
                )
            types[position] = Attribute(name, kind)
    return types


def _options_to_record(reader: Reader) -> ReadOptions:
    """Return the options that give the same dataset from its file, in one reading."""
    first, now = reader.earlier_options, reader.options
    if first is None:
        # Without a header, the ignored names tell how many columns new rows must have.
        return now if reader.has_header else replace(now, ignore=reader.named(now.ignore))
    # Columns go by name, because positions have moved since the first reading.
    for option in ("ignore", *TYPES):
        names = getattr(first, option) + reader.named(getattr(now, option))
        first = replace(first, **{option: names})
    if now.missing:
        first = replace(first, missing=(first.missing or USUAL_MARKERS) + now.missing)
    if now.target is not None:
        target = reader.position(now.target)
        classes = first.classes if target == reader.default_class else ()
        first = replace(first, target=reader.names[target], classes=classes)
    return replace(first, classes=now.classes or first.classes)


def _are_class_labels(column: Column) -> bool:
    attribute, truth = column
    distinct = np.unique(truth[~np.isnan(truth)])
    most = max(FEW_CLASSES, min(_MOST_CLASSES, len(truth) // _ROWS_PER_CLASS))
    return attribute.kind == "numeric" and 0 < len(distinct) <= most and are_whole(distinct)


def _drop_empty_strings(rows: Rows, class_index: int) -> int:
    """Return the class's index afterwards. Learners ignore other kinds of empty attribute."""
    empty = [
        index
        for index, attribute in enumerate(rows.attributes)
        if attribute.kind == "string" and not attribute.labels and index != class_index
    ]
    if empty:
        names = [rows.attributes.pop(index).name for index in reversed(empty)]
        rows.values = rows.values.take(np.delete(np.arange(rows.values.shape[1]), empty), axis=1)
        notify(f"{rows.origin}: left out for having no value: {listed(reversed(names))}.")
    return class_index - sum(index < class_index for index in empty)
