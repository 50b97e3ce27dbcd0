"""Read an ARFF file, or take Weka's Instances, as a Dataset."""

from collections.abc import Callable

import numpy as np

from wekaens.core.errors import InputError
from wekaens.core.wording import fault, listed, quoted, suggestion
from wekaens.data.dataset import Dataset
from wekaens.data.formats.arff_syntax import Outline, cells, outline
from wekaens.data.limits import check_shape
from wekaens.data.selection import Selection
from wekaens.jvm.arff_reader import ArffRefusalError, parse_arff
from wekaens.jvm.instances import from_instances, outline_of
from wekaens.jvm.runtime import JavaObject


def from_arff(text: str, origin: str, selection: Selection) -> Dataset:
    """Return the rows that Weka sees in this text, if they are what its author can have meant."""
    found = outline(text, origin)
    try:
        instances = parse_arff(text, origin)
    except ArffRefusalError as refusal:
        raise fault(origin, refusal.line, _explain(refusal, text, found)) from None
    return _take(instances, origin, selection, lambda row: f"line {found.row_lines[row]}")


def from_weka(instances: JavaObject, selection: Selection) -> Dataset:
    """Return a copy of the Instances. Their class, if they have one, is the default."""
    origin, shape, _ = outline_of(instances)
    check_shape(*shape, origin)
    return _take(instances, origin, selection, lambda row: f"row {row + 1}")


def _take(
    instances: JavaObject, origin: str, selection: Selection, place: Callable[[int], str]
) -> Dataset:
    attributes, values, weights = from_instances(instances)
    relation, _, class_index = outline_of(instances)
    whole = Dataset(
        name=relation,
        relation=relation,
        attributes=attributes,
        values=values,
        weights=weights,
        class_index=len(attributes) - 1,
    )
    dataset = selection.apply(whole, origin, class_index)
    for row, column in np.argwhere(np.isinf(dataset.values))[:1].tolist():
        raise InputError(
            f"{origin}, {place(row)}: {quoted(dataset.attributes[column].name)} is infinite. "
            "Give a finite number, or ? for a missing one."
        )
    for row in np.flatnonzero(~np.isfinite(weights) | (weights < 0))[:1].tolist():
        raise InputError(
            f"{origin}, {place(row)}: {weights[row]} is not a weight. "
            "Give a finite number of at least 0."
        )
    return dataset


def _explain(refusal: ArffRefusalError, text: str, found: Outline) -> str:
    """Say which value Weka refused, and what would do instead."""
    token = refusal.token
    if refusal.line in found.row_lines:
        row = cells(text.split("\n")[refusal.line - 1])
        for position in (position for position, cell in row.items() if cell == token):
            name, labels = quoted(found.names[position]), found.labels[position]
            if "nominal" in refusal.cause and labels and token not in labels:
                remedy = suggestion(token, labels) or f" Its labels are {listed(labels)}."
                return f"{quoted(token)} is not a label of {name}.{remedy}"
            if "number" in refusal.cause and not labels:
                return (
                    f"{quoted(token)} is not a number, as {name} needs. Write ? if it is missing."
                )
            if "date" in refusal.cause and not labels:
                return f"{quoted(token)} is not a date in the format that {name} declares."
    return f"Weka's reader stopped at {quoted(token)}: {refusal.cause}."
