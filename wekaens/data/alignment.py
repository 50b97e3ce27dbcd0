"""Recode a test set to a training set's header."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wekaens.core.errors import InputError
from wekaens.core.wording import listed, quoted, suggestion
from wekaens.data.columns import Column, nominal, number_label
from wekaens.data.dataset import Dataset
from wekaens.data.formats.numbers import parse_number
from wekaens.jvm.instances import Attribute


def align(test: Dataset, train: Dataset) -> Dataset:
    """Return the test rows with the training set's attributes, labels and class.

    Attributes and labels are matched by name, and attributes that only the test set has are left
    out. What cannot be matched is refused. A string attribute gains the test set's new strings.
    """
    positions = {attribute.name: position for position, attribute in enumerate(test.attributes)}
    columns = []
    for wanted in train.attributes:
        if wanted.name not in positions:
            spare = positions.keys() - {attribute.name for attribute in train.attributes}
            raise InputError(
                f"The test set {test.name} lacks attribute {quoted(wanted.name)} of the training "
                f"set.{suggestion(wanted.name, sorted(spare))} Give both the same attribute names."
            )
        position = positions[wanted.name]
        given = Column(test.attributes[position], test.values[:, position])
        columns.append(_recode(given, wanted, f"{quoted(wanted.name)} in the test set {test.name}"))
    return replace(
        test,
        attributes=tuple(column.attribute for column in columns),
        values=np.column_stack([column.values for column in columns]),
        class_index=train.class_index,
    )


def _recode(given: Column, wanted: Attribute, what: str) -> Column:
    kind, values = given.attribute.kind, given.values
    if np.isnan(values).all() or (kind == wanted.kind and kind in ("numeric", "date")):
        return Column(wanted, values)
    if "date" in (kind, wanted.kind):
        raise InputError(
            f"Attribute {what} is {kind}, but {wanted.kind} in the training set. "
            "Give it the same type in both."
        )
    # A table without declarations makes numbers of labels such as 1 and 2, and the reverse.
    if kind == "numeric":
        given = _as_labels(given)
    used = np.unique(given.values[~np.isnan(values)]).astype(int).tolist()
    labels = {code: given.attribute.labels[code] for code in used}
    if wanted.kind == "string":
        wanted = replace(wanted, labels=tuple(dict.fromkeys([*wanted.labels, *labels.values()])))
    if wanted.kind == "numeric":
        recoded = {code: _number(label, what) for code, label in labels.items()}
    else:
        index = {label: float(position) for position, label in enumerate(wanted.labels)}
        spellings: defaultdict[float | None, list[str]] = defaultdict(list)
        for label in wanted.labels:
            spellings[parse_number(label)].append(label)
        recoded = {}
        for code, label in labels.items():
            # A number has lost its spelling, so 1 matches neither if both 1 and 01 are labels.
            number = None if label in index and kind != "numeric" else parse_number(label)
            matches = [label] if number is None else spellings[number]
            if len(matches) != 1 or matches[0] not in index:
                raise _unmatched(label, wanted, what)
            recoded[code] = index[matches[0]]
    return Column(wanted, _look_up(recoded, given.values))


def _as_labels(column: Column) -> Column:
    numbers, codes = np.unique(column.values, return_inverse=True)
    labels = [None if np.isnan(number) else number_label(number) for number in numbers.tolist()]
    return nominal(column.attribute.name, labels, codes)


def _number(label: str, what: str) -> float:
    number = parse_number(label)
    if number is None or "," in label or np.isinf(number):
        raise InputError(
            f"Attribute {what} has the label {quoted(label)}, but is numeric in the training set. "
            "Give it the same type in both."
        )
    return number


def _unmatched(label: str, wanted: Attribute, what: str) -> InputError:
    return InputError(
        f"Attribute {what} has the value {quoted(label)}, which matches no single label of the "
        f"training set ({listed(wanted.labels)}).{suggestion(label, wanted.labels)} Correct it, "
        "mark it as missing, or declare it in the training set."
    )


def _look_up(recoded: dict[int, float], codes: NDArray[np.float64]) -> NDArray[np.float64]:
    table = np.full(max(recoded) + 2, np.nan)
    table[list(recoded)] = list(recoded.values())
    return table[np.nan_to_num(codes, nan=-1).astype(np.intp)]
