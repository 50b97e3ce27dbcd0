"""Warn of columns that were read correctly, but may mislead a learner."""

import re
import shlex
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from wekaens.core.errors import notify
from wekaens.core.wording import joined, listed, quoted
from wekaens.data.columns import Column, folded
from wekaens.data.numbers import are_whole
from wekaens.data.readers import Rows

_IDENTIFIER = re.compile(r"(?i:(.*[ _.-])?(id|index|key|no\.?|nr|row))|.*[a-z]I[Dd]")
_TOTAL = re.compile(r"(grand )?totals?:?|sum", re.IGNORECASE)
_LEAST_IDENTIFIED_ROWS = 8
_NEARLY_ALL = 0.9
_LEAST_WORDS = 4

# A few values match the class by chance unless each recurs, and so do thresholds on few rows.
_LEAST_MINORITY_ROWS = 10
_MINORITY_ROWS_PER_VALUE = 3
_LEAST_ROWS_FOR_THRESHOLDS = 100
_FIRST_ROWS = 1000


def note_totals(rows: Rows) -> None:
    """Warn of a last row that is labelled as a total."""
    last = len(rows.values) - 1
    for attribute, codes in rows:
        label = attribute.labels[int(codes[last])] if attribute.labels and codes[last] >= 0 else ""
        if _TOTAL.fullmatch(label) and codes[last] not in codes[:last]:
            notify(f"{rows.place(last)}: if {quoted(label)} sums up the rows, remove it.")


def note_identifiers(rows: Rows, exempt: Collection[str]) -> None:
    """Warn of columns in which few rows share a value: identifiers and free text."""
    filled = map(rows.__getitem__, rows.filled(len(rows.values) // 3))
    columns = [column for column in filled if column.attribute.name not in exempt]
    if texts := [column.attribute.name for column in columns if _is_free_text(column)]:
        option = f"`--string {shlex.quote(','.join(texts))} | string={texts!r}`"
        notify(
            f"{rows.origin}: each text in {listed(texts)} is taken as one label, which tells a "
            f"learner nothing about new rows. {option} reads it as text, for "
            "Weka's StringToWordVector; `--ignore` leaves it out."
        )
    names = [column.attribute.name for column in columns if _identifies_rows(column)]
    if names := [name for name in names if name not in texts]:
        notify(
            f"{rows.origin}: nearly every row has its own value of {listed(names)}. A learner can "
            "split on an identifier and learn nothing of new rows: `--ignore` leaves it out."
        )


def note_spellings(origin: str, name: str, labels: Collection[str]) -> None:
    """Warn of labels that differ only in case, spaces or a final full stop."""
    spellings = defaultdict(list)
    for label in labels:
        spellings[folded(label)].append(label)
    if alike := [f"({listed(each)})" for each in spellings.values() if len(each) > 1]:
        notify(
            f"{origin}: column {quoted(name)} has labels that look alike but are kept apart: "
            f"{joined(alike, most=4)}. If they mean the same, spell them the same."
        )


def note_leaks(rows: Rows, class_index: int) -> None:
    """Warn of predictors that alone determine the class of every row."""
    target, truth = rows[class_index]
    known = np.flatnonzero(~np.isnan(truth))
    counts = np.unique(truth[known], return_counts=True)[1]
    minority = len(known) - counts.max(initial=0)
    if minority < _LEAST_MINORITY_ROWS:
        return
    most_values = minority // _MINORITY_ROWS_PER_VALUE
    # A leak's zeros all have one class, so it has at least as many other values as the minority.
    leaks = [index for index in rows.filled(minority) if index != class_index]
    # The first rows rule out most columns, which avoids sorting all of them.
    for part in (known[:_FIRST_ROWS], known):
        classes = rows[class_index].take(part)
        leaks = [i for i in leaks if _determines(rows[i].take(part), classes, most_values)]
    if names := [rows.attributes[index].name for index in leaks]:
        notify(
            f"{rows.origin}: {'each of ' if names[1:] else ''}{listed(names)} alone determines the "
            f"class {quoted(target.name)}. If it is not known when a prediction is needed, the "
            "results are too good: `--ignore` leaves it out."
        )


def _determines(predictor: Column, target: Column, most_values: int) -> bool:
    """Return whether the class follows from a few values of the predictor, or from its order."""
    values = np.where(np.isnan(predictor.values), np.inf, predictor.values)
    order = np.argsort(values)
    values, truth = values[order], target.values[order]
    new_value, new_class = values[1:] != values[:-1], truth[1:] != truth[:-1]
    if (new_class & ~new_value).any():
        return False
    if new_value.sum() < most_values:
        return True
    if predictor.attribute.labels or len(values) < _LEAST_ROWS_FOR_THRESHOLDS:
        return False
    if not target.attribute.labels:
        return bool((truth[1:] >= truth[:-1]).all() or (truth[1:] <= truth[:-1]).all())
    return bool(new_class.sum() < min(most_values, len(target.attribute.labels)))


def _is_free_text(column: Column) -> bool:
    attribute, values = column
    labels = attribute.labels
    if attribute.kind != "nominal" or len(labels) < _LEAST_IDENTIFIED_ROWS:
        return False
    if 2 * len(labels) < np.count_nonzero(~np.isnan(values)):
        return False
    return 2 * sum(len(label.split()) >= _LEAST_WORDS for label in labels) >= len(labels)


def _identifies_rows(column: Column) -> bool:
    attribute, values = column
    count = len(values)
    if count < _LEAST_IDENTIFIED_ROWS or attribute.kind not in ("nominal", "numeric"):
        return False
    if attribute.kind == "nominal":
        enough = _NEARLY_ALL * count
        return len(attribute.labels) >= enough and len(column.used().attribute.labels) >= enough
    if not are_whole(values[:_LEAST_IDENTIFIED_ROWS]):
        return False
    numbered = _IDENTIFIER.fullmatch(attribute.name) or values.max() - (count - 1) == values.min()
    return bool(numbered) and are_whole(values) and len(np.unique(values)) == count
