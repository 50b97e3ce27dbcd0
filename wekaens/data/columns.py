"""One column in Weka's coding, and its conversions between numbers, labels, dates and text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekaens.core.errors import InputError, notify
from wekaens.core.wording import listed, quoted, suggestion
from wekaens.data.numbers import number_label, parse_number
from wekaens.jvm.dates import format_dates, from_clock_times, parse_dates
from wekaens.jvm.instances import Attribute

if TYPE_CHECKING:
    import pandas as pd

Place: TypeAlias = Callable[[int], str]
"""Returns a row's location, such as 'iris.csv, line 3'."""

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(?P<zone>Z|[-+]\d\d:?\d\d)?)?")
SKIPPED_TIME = "is a time that the local clock skips. With TZ=UTC it is read as written"
ISO_FORMAT = "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"


class Column(NamedTuple):
    """An attribute, and its values in Weka's coding."""

    attribute: Attribute
    values: NDArray[np.float64]

    def recoded(self, attribute: Attribute, by_label: ArrayLike) -> "Column":
        """Return the column in which each label has become its value in ``by_label``."""
        table = np.append(np.asarray(by_label, dtype=np.float64), np.nan)
        return Column(attribute, table[np.nan_to_num(self.values, nan=-1).astype(np.intp)])

    def take(self, rows: NDArray[np.intp]) -> "Column":
        """Return the column of these rows."""
        return Column(self.attribute, self.values[rows])

    def used(self) -> "Column":
        """Return the column with the labels that rows have, in order of first appearance."""
        import pandas as pd

        codes, distinct = pd.factorize(self.values)
        labels = self.attribute.labels
        texts = [labels[int(code)] if labels else number_label(code) for code in distinct.tolist()]
        return nominal(self.attribute.name, texts, codes)

    def locate(self, label: str, place: Place) -> str:
        """Return the start of a message that locates the first row with this label."""
        row = int(np.argmax(self.values == self.attribute.labels.index(label)))
        return f"{place(row)}: {quoted(label)} in column {quoted(self.attribute.name)}"


def nominal(name: str, labels: Sequence[str | None], codes: ArrayLike) -> Column:
    """Return the column ``labels[codes]``. Equal labels merge; None, -1 and NaN are missing."""
    declared = tuple(dict.fromkeys(label for label in labels if label is not None))
    index = {label: position for position, label in enumerate(declared)}
    attribute = Attribute(name, "nominal", declared)
    by_label = [np.nan if label is None else index[label] for label in labels]
    return Column(attribute, np.asarray(codes)).recoded(attribute, by_label)


def without(column: Column, markers: Collection[str]) -> Column:
    """Return the column with these labels, or the numbers that they spell, made missing."""
    attribute, values = column
    if attribute.kind == "nominal":
        labels = [None if label in markers else label for label in attribute.labels]
        return nominal(attribute.name, labels, values)
    if attribute.kind == "numeric":
        numbers = [number for number in map(parse_number, markers) if number is not None]
        return Column(attribute, np.where(np.isin(values, numbers), np.nan, values))
    return column


def converted(column: Column, wanted: Attribute, place: Place) -> Column:
    """Return any column with the type, and any labels, that the user asked for."""
    if wanted.kind == "numeric":
        return as_numbers(column, place, "Correct it, or list it in `--missing`.")
    if wanted.labels:
        return _as_classes(column, wanted.labels, place)
    if wanted.kind == "nominal":
        return as_labels(column)
    attribute, values = as_labels(column).used()
    return Column(Attribute(attribute.name, "string", attribute.labels), values)


def as_labels(column: Column) -> Column:
    """Return any column as a nominal one."""
    if column.attribute.kind != "date":
        return column if column.attribute.kind == "nominal" else column.used()
    texts = [text or None for text in as_text(column)]
    return nominal(column.attribute.name, texts, range(len(texts)))


def _as_classes(column: Column, classes: tuple[str, ...], place: Place) -> Column:
    """Return any column as a nominal one with exactly these labels, or name a row that has none."""
    was_numeric = column.attribute.kind == "numeric"
    column = as_labels(column).used()
    labels = column.attribute.labels
    matches = matching_labels(labels, classes, spelling_is_lost=was_numeric)
    for label, found in zip(labels, matches, strict=True):
        if len(found) != 1:
            raise InputError(
                f"{column.locate(label, place)} is not one of the classes {listed(classes)}."
                f"{suggestion(label, classes)} Correct it, or add it to `--classes`."
            )
    attribute = Attribute(column.attribute.name, "nominal", classes)
    return column.recoded(attribute, [found[0] for found in matches])


def as_numbers(column: Column, place: Place, remedy: str) -> Column:
    """Return any column as a numeric one. A date is its milliseconds."""
    attribute = Attribute(column.attribute.name)
    if not column.attribute.labels:
        return Column(attribute, column.values)
    column = column.used()
    numbers = []
    for label in column.attribute.labels:
        number = parse_number(label.strip())
        if number is None or "," in label or np.isinf(number):
            raise InputError(f"{column.locate(label, place)} is not a number. {remedy}")
        numbers.append(number)
    return column.recoded(attribute, numbers)


def as_dates(column: Column, place: Place, date_format: str = "") -> Column:
    """Return labels as dates: those in ISO 8601, or else in Weka's ``date_format``."""
    import pandas as pd

    column = column.used()
    labels = list(column.attribute.labels)
    spellings = list(map(ISO_DATE.fullmatch, labels))
    # Weka's parser ignores what follows a date, so ISO 8601 is tried first, unless Weka's format
    # has the day before the month.
    if date_format and (not all(spellings) or date_format.startswith("yyyy-dd")):
        attribute = Attribute(column.attribute.name, "date", date_format=date_format)
        instants = np.array(parse_dates(labels, date_format), dtype=np.float64)
        if np.isnan(instants).any():
            label = labels[int(np.isnan(instants).argmax())]
            raise InputError(f"{column.locate(label, place)} {why_no_date(label, date_format)}.")
        return column.recoded(attribute, instants)
    zoned = [bool(spelling and spelling["zone"]) for spelling in spellings]
    times = pd.to_datetime(labels, format="ISO8601", utc=True, errors="coerce")
    for label, has_zone, invalid in zip(labels, zoned, times.isna(), strict=True):
        if invalid or has_zone != zoned[0]:
            cause = "is not a date" if invalid else "differs from the dates above in naming a zone"
            raise InputError(f"{column.locate(label, place)} {cause}. Correct it.")
    local = times if any(zoned) else times.tz_localize(None)
    return column.recoded(*dates(column.attribute.name, local))


def why_no_date(text: str, date_format: str) -> str:
    """Return why Weka refuses this text as a date."""
    if parse_dates([text], date_format, zone="UTC") != [None]:
        return SKIPPED_TIME
    return f"is not a date in the format {quoted(date_format)}"


def dates(name: str, times: "pd.DatetimeIndex") -> Column:
    """Return a date column. Times without a zone are local, as they are in an ARFF file."""
    import pandas as pd

    codes, distinct = times.factorize()
    instants = pd.DatetimeIndex(distinct).to_numpy("datetime64[ms]").astype(np.int64).tolist()
    if times.tz is None:
        instants, skipped = from_clock_times(instants)
        if skipped:
            time = distinct[skipped[0]]
            notify(f"{time} in column {quoted(name)} {SKIPPED_TIME}; here it is moved forward.")
    attribute = Attribute(name, "date", date_format=ISO_FORMAT)
    return Column(attribute, np.array([*instants, np.nan])[codes])


def as_text(column: Column, quote: Callable[[str], str] = str, missing: str = "") -> list[str]:
    """Return each row's value as text. Labels and dates go through ``quote``."""
    attribute, values = column
    if attribute.labels:
        texts = np.array([*map(quote, attribute.labels), missing], dtype=object)
        return list(texts[np.nan_to_num(values, nan=-1).astype(np.intp)])
    present = ~np.isnan(values)
    known: list[float] = values[present].tolist()
    cells = np.full(len(values), missing, dtype=object)
    if attribute.kind == "date":
        exact = format_dates(known, attribute.date_format) or format_dates(known, ISO_FORMAT)
        cells[present] = list(map(quote, exact or map(number_label, known)))
    else:
        cells[present] = [repr(number).removesuffix(".0") for number in known]
    return list(cells)


def folded(label: str) -> str:
    """Return what spellings of a label share, whatever their case, spaces and final full stop."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(" .")


def matching_labels(
    labels: tuple[str, ...], declared: tuple[str, ...], *, spelling_is_lost: bool
) -> list[list[int]]:
    """Return for each label the indices of the declared ones that it equals, or else resembles."""
    index = {} if spelling_is_lost else {label: [code] for code, label in enumerate(declared)}
    similar = defaultdict(list)
    if not index.keys() >= set(labels):
        for code, label in enumerate(declared):
            similar[_meaning(label)].append(code)
    return [index.get(label) or similar[_meaning(label)] for label in labels]


def _meaning(label: str) -> float | str:
    """Return what remains of a label when pandas or a spreadsheet has read it: 1 for 01."""
    label = unicodedata.normalize("NFC", label.strip())
    if (number := parse_number(label)) is not None and abs(number) <= 2**53:
        return number
    return label.lower() if label.lower() in ("true", "false") else label
