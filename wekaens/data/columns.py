"""Build a Dataset from columns that came without declarations: a CSV file's or a DataFrame's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekaens.data.dataset import Dataset
from wekaens.jvm.dates import from_clock_times
from wekaens.jvm.instances import Attribute

_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"

# Whole numbers are class labels if there are this few, or up to the most with rows to spare.
_FEW_CLASSES = 20
_MOST_CLASSES = 100
_ROWS_PER_CLASS = 10


class Column(NamedTuple):
    """An attribute, and its values in Weka's coding."""

    attribute: Attribute
    values: NDArray[np.float64]


def nominal(name: str, labels: Sequence[str | None], codes: NDArray[np.integer]) -> Column:
    """Return the column ``labels[codes]``. Equal labels merge; None and code -1 are missing."""
    declared = tuple(dict.fromkeys(label for label in labels if label is not None))
    index = {label: position for position, label in enumerate(declared)}
    recoded = [np.nan if label is None else index[label] for label in labels]
    return Column(Attribute(name, "nominal", declared), np.array([*recoded, np.nan])[codes])


def dates(name: str, times: pd.DatetimeIndex) -> Column:
    """Return a date column. Times without a zone are local, as they are in an ARFF file."""
    codes, distinct = times.factorize()
    counted = pd.DatetimeIndex(distinct).to_numpy("datetime64[ms]").astype(np.int64).tolist()
    instants = from_clock_times(counted) if times.tz is None else counted
    attribute = Attribute(name, "date", date_format=_DATE_FORMAT)
    return Column(attribute, np.array([*instants, np.nan])[codes])


def number_label(number: float) -> str:
    """Return the label that stands for a number: 1 for 1.0."""
    return repr(number + 0.0).removesuffix(".0")


def assemble(name: str, columns: list[Column], class_index: int, numeric_target: bool) -> Dataset:
    """Return the Dataset. A class of a few whole numbers is nominal unless ``numeric_target``."""
    attribute, truth = columns[class_index]
    if attribute.kind == "numeric" and not numeric_target and _are_class_labels(truth):
        codes, numbers = pd.factorize(truth)
        labels = [number_label(number) for number in numbers.tolist()]
        columns = columns.copy()
        columns[class_index] = nominal(attribute.name, labels, codes)
    return Dataset(
        name=name,
        relation=name,
        attributes=tuple(column.attribute for column in columns),
        values=np.column_stack([column.values for column in columns]),
        weights=np.ones(len(truth)),
        class_index=class_index,
    )


def _are_class_labels(truth: NDArray[np.float64]) -> bool:
    distinct = np.unique(truth[~np.isnan(truth)])
    most = max(_FEW_CLASSES, min(_MOST_CLASSES, len(truth) // _ROWS_PER_CLASS))
    return 0 < len(distinct) <= most and bool((distinct == distinct.round()).all())
