"""Move a table between NumPy and Weka's Instances, a block of rows at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekaens.core.errors import InputError
from wekaens.jvm.runtime import JavaObject, explained, is_java, java

_BLOCK_CELLS = 400_000
_NARROWEST_BLOCK = 10  # A row costs something however few cells it has.
_LEAST_BLOCK_ROWS = 100
SPARSE_WIDTH = 100
"""The width that a sparse row counts as, in choosing the size of a block."""


@dataclass(frozen=True)
class Attribute:
    """One column's declaration. Nominal and string values are indices into ``labels``."""

    name: str
    kind: Literal["numeric", "nominal", "date", "string"] = "numeric"
    labels: tuple[str, ...] = ()
    date_format: str = ""


class InstancesSummary(NamedTuple):
    """The names of Instances and their attributes, the count of rows, and any class."""

    relation: str
    names: list[str]
    rows: int
    class_index: int | None


def to_instances(
    relation: str,
    attributes: Sequence[Attribute],
    values: Any,
    weights: NDArray[np.float64],
    class_index: int = -1,
) -> JavaObject:
    """Return Instances, by default without a class, of a NumPy array or of a SciPy CSR array."""
    with explained(f"hand {relation} to Weka"):
        columns = java("java.util.ArrayList")([_declare(attribute) for attribute in attributes])
        instances = java("weka.core.Instances")(relation, columns, len(weights))
        bridge = java("wekaens.Bridge")
        if isinstance(values, np.ndarray):
            for part in in_blocks(*values.shape):
                bridge.addRows(instances, doubles(values[part]), doubles(weights[part]))
        else:
            matrix = ints(values.indptr), ints(values.indices), doubles(values.data)
            bridge.addSparseRows(instances, *matrix, doubles(weights))
        instances.setClassIndex(class_index)
    return instances


def attributes_of(instances: JavaObject, kept: Sequence[int]) -> tuple[Attribute, ...]:
    """Return the attributes at these positions."""
    return tuple(_describe(instances.attribute(position)) for position in kept)


def rows_of(
    instances: JavaObject, kept: Sequence[int] | None = None
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the dense ``(rows, kept)`` values, by default of all attributes, and the weights."""
    bridge = java("wekaens.Bridge")
    rows, width = int(instances.numInstances()), int(instances.numAttributes())
    kept = range(width) if kept is None else kept
    values = np.empty((rows, len(kept)))
    with explained(f"take {instances.relationName()} from Weka"):
        for part in in_blocks(rows, width):
            block = java("weka.core.Instances")(instances, part.start, part.stop - part.start)
            values[part] = np.array(bridge.values(block)).reshape(-1, width).take(kept, axis=1)
        return values, np.array(bridge.weights(instances), dtype=np.float64)


def entries_of(instances: JavaObject) -> tuple[Any, NDArray[np.float64]]:
    """Return the stored values as SciPy's ``(values, (rows, columns))``, and the weights."""
    bridge = java("wekaens.Bridge")
    with explained(f"take {instances.relationName()} from Weka"):
        values, rows, columns = map(np.array, bridge.entries(instances))
        return (values, (rows, columns)), np.array(bridge.weights(instances), dtype=np.float64)


def is_sparse(instances: JavaObject) -> bool:
    """Return whether the first row is sparse."""
    return len(instances) > 0 and isinstance(instances.get(0), java("weka.core.SparseInstance"))


def block_rows(width: int) -> int:
    """Return how many rows of this width to copy or parse at a time."""
    return max(_LEAST_BLOCK_ROWS, _BLOCK_CELLS // max(width, _NARROWEST_BLOCK))


def in_blocks(rows: int, width: int) -> list[slice]:
    """Return slices of the rows, each small enough that a copy of it costs little memory."""
    step = block_rows(width)
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]


def outline_of(instances: JavaObject) -> InstancesSummary:
    """Return a summary of the Instances. It copies no rows, and suits any kind of attribute."""
    names = [str(instances.attribute(i).name()) for i in range(instances.numAttributes())]
    class_index = None if instances.classIndex() < 0 else int(instances.classIndex())
    return InstancesSummary(str(instances.relationName()), names, len(instances), class_index)


def find_instances(source: object) -> JavaObject | None:
    """Return the Java Instances that ``source`` is or wraps, if any. Starts no JVM."""
    inner = getattr(source, "jobject", source)
    return inner if is_java(inner) and isinstance(inner, java("weka.core.Instances")) else None


def ints(array: NDArray[np.integer]) -> JavaObject:
    """Return the array as a flat Java ``int[]``."""
    return java("int[]")(np.ascontiguousarray(array, dtype=np.int32).ravel())


def doubles(array: NDArray[np.float64]) -> JavaObject:
    """Return the array as a flat Java ``double[]``."""
    return java("double[]")(np.ascontiguousarray(array, dtype=np.float64).ravel())


def _declare(attribute: Attribute) -> JavaObject:
    declare = java("weka.core.Attribute")
    match attribute.kind:
        case "numeric":
            return declare(attribute.name)
        case "nominal":
            return declare(attribute.name, java("java.util.ArrayList")(list(attribute.labels)))
        case "date":
            return declare(attribute.name, attribute.date_format)
        case "string":
            declared = declare(attribute.name, True)
            for text in attribute.labels:
                declared.addStringValue(text)
            return declared


def _describe(attribute: JavaObject) -> Attribute:
    name = str(attribute.name())
    if attribute.isRelationValued():
        raise InputError(
            f"Attribute {name!r} is relational, which wekaens cannot use. Leave it out with "
            "`--ignore`, or flatten it with Weka's MultiInstanceToPropositional filter."
        )
    if attribute.isDate():
        return Attribute(name, "date", date_format=str(attribute.getDateFormat()))
    if attribute.isNumeric():
        return Attribute(name)
    labels = tuple(str(attribute.value(i)) for i in range(attribute.numValues()))
    return Attribute(name, "nominal" if attribute.isNominal() else "string", labels)
