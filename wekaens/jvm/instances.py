"""Move a table between NumPy and Weka's Instances, in one copy each way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import jpype
import numpy as np
from numpy.typing import NDArray

from wekaens.core.errors import InputError
from wekaens.jvm.runtime import JavaObject, explained, java


@dataclass(frozen=True)
class Attribute:
    """One column's declaration. Nominal and string values are indices into ``labels``."""

    name: str
    kind: Literal["numeric", "nominal", "date", "string"] = "numeric"
    labels: tuple[str, ...] = ()
    date_format: str = ""


class Outline(NamedTuple):
    """The name, the ``(rows, attributes)`` and the class, if any, of Instances."""

    relation: str
    shape: tuple[int, int]
    class_index: int | None


def to_instances(
    relation: str,
    attributes: Sequence[Attribute],
    values: NDArray[np.float64],
    weights: NDArray[np.float64],
    class_index: int = -1,
) -> JavaObject:
    """Return Instances, by default without a class, of ``(rows, attributes)`` values."""
    with explained(f"hand {relation} to Weka"):
        columns = java("java.util.ArrayList")([_declare(attribute) for attribute in attributes])
        instances = java("weka.core.Instances")(relation, columns, len(values))
        java("wekaens.Bridge").addRows(instances, doubles(values), doubles(weights))
        instances.setClassIndex(class_index)
    return instances


def from_instances(
    instances: JavaObject,
) -> tuple[tuple[Attribute, ...], NDArray[np.float64], NDArray[np.float64]]:
    """Return the attributes, the ``(rows, attributes)`` values and the rows' weights."""
    bridge = java("wekaens.Bridge")
    attributes = tuple(_describe(instances.attribute(i)) for i in range(instances.numAttributes()))
    with explained(f"take {instances.relationName()} from Weka"):
        values = np.array(bridge.values(instances), dtype=np.float64)
        weights = np.array(bridge.weights(instances), dtype=np.float64)
    return attributes, values.reshape(-1, len(attributes)), weights


def outline_of(instances: JavaObject) -> Outline:
    """Return what can be known of the Instances without copying them."""
    class_index = int(instances.classIndex())
    shape = int(instances.numInstances()), int(instances.numAttributes())
    return Outline(str(instances.relationName()), shape, class_index if class_index >= 0 else None)


def find_instances(source: object) -> JavaObject | None:
    """Return the Java Instances that ``source`` is or wraps, if any. Starts no JVM."""
    inner = getattr(source, "jobject", source)
    if isinstance(inner, jpype.JObject) and isinstance(inner, java("weka.core.Instances")):
        return inner
    return None


def ints(array: NDArray[np.integer]) -> JavaObject:
    """Return the array as a flat Java ``int[]``."""
    return jpype.JArray(jpype.JInt)(np.ascontiguousarray(array, dtype=np.int32).ravel())


def doubles(array: NDArray[np.float64]) -> JavaObject:
    """Return the array as a flat Java ``double[]``."""
    return jpype.JArray(jpype.JDouble)(np.ascontiguousarray(array, dtype=np.float64).ravel())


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
            f"Attribute {name} is relational, which wekaens cannot use. Remove it, or flatten it "
            "with Weka's MultiInstanceToPropositional filter."
        )
    if attribute.isDate():
        return Attribute(name, "date", date_format=str(attribute.getDateFormat()))
    if attribute.isNumeric():
        return Attribute(name)
    labels = tuple(str(attribute.value(i)) for i in range(attribute.numValues()))
    return Attribute(name, "nominal" if attribute.isNominal() else "string", labels)
