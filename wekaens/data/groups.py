"""Read a dataset together with the group of each row, such as its patient or its fold."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from wekaens.core.errors import InputError, notify
from wekaens.core.wording import counted, listed, quoted
from wekaens.data.assembly import given_types, read_dataset
from wekaens.data.catalog.entries import catalog
from wekaens.data.dataset import Dataset
from wekaens.data.formats.csv_cells import NO_NUMBER
from wekaens.data.loading import DataSource, load_dataset, open_reader
from wekaens.data.notes import note_spellings
from wekaens.data.numbers import PLAIN_NUMBER
from wekaens.data.readers import Reader
from wekaens.data.reading import ReadOptions
from wekaens.data.values import SparseValues, Values, extremes
from wekaens.jvm.instances import in_blocks

DUPLICATES = "duplicates"
"""In place of a column: each row forms a group with its copies."""

_ZERO_FRACTION = re.compile(r"(-?[0-9]+)(?:\.0*|,00?)")
_LEAST_SHARE_OF_COPIES = 0.05
_LEAST_DISTINCT_ROWS = 20
_COPIES_PER_NEAR_COPY = 4


def load_grouped(
    source: DataSource,
    by: str | ArrayLike | None,
    reading: Mapping[str, Any],
    *,
    numeric_target: bool = False,
) -> Dataset:
    """Return the dataset with a number for each row's group, unless ``by`` is None.

    ``by`` is a value for each row, or columns, which are then left out of the dataset, or
    ``"duplicates"`` if no column has that name.
    """
    if not isinstance(by, str):
        dataset = load_dataset(source, numeric_target=numeric_target, **reading)
        if by is None:
            return dataset
        return replace(dataset, groups=_numbered(dataset, pd.Series(np.ravel(by)), "groups="))
    with open_reader(source, ReadOptions.of(reading)) as reader:
        names = () if by == DUPLICATES and by not in reader.names else reader.named([by])
        ignore = tuple(dict.fromkeys(reader.options.ignore + names))
        reader.options = replace(reader.options, ignore=ignore)
        dataset, texts = read_dataset(
            reader, numeric_target=numeric_target, verbatim=reader.positions(names)
        )
    if not names:
        return replace(dataset, groups=_distinct_rows(dataset.values))
    columns = (_group_names(reader, dataset, *each) for each in zip(names, texts, strict=True))
    groups = reduce(lambda first, second: first + "\0" + second, columns)
    return replace(dataset, groups=_numbered(dataset, groups, quoted(by)))


def note_duplicates(dataset: Dataset) -> None:
    """Warn if many rows are copies of others, as they are after oversampling."""
    rows = np.flatnonzero(~np.isnan(dataset.truth))
    originals = rows[np.unique(_distinct_rows(dataset.values)[rows], return_index=True)[1]]
    copies = len(rows) - len(originals)
    if not copies or copies < _LEAST_SHARE_OF_COPIES * len(rows):
        return
    if _repeat_by_chance(dataset.values[originals], dataset.class_index, copies):
        return
    if all(entry.digest != dataset.digest for entry in catalog().values()):
        notify(
            f"{dataset.name}: {copies:,} of {len(rows):,} rows are copies of other rows. A model "
            "that is tested on a copy of a training row looks better than it is. "
            f"`--groups {DUPLICATES}` keeps a row and its copies in one fold."
        )


def _repeat_by_chance(distinct: Values, class_index: int, copies: int) -> bool:
    """Return whether the predictors have so few values that unrelated rows can be equal.

    Then many of the distinct rows agree on half of the predictors too, whichever half it is.
    """
    varying = np.setdiff1d(np.flatnonzero(np.less(*extremes(distinct))), class_index)
    if len(varying) < 2 or len(distinct) < _LEAST_DISTINCT_ROWS:
        return True
    halves = distinct.take(varying[::2], axis=1), distinct.take(varying[1::2], axis=1)
    near_copies = min(len(half) - 1 - _distinct_rows(half).max() for half in halves)
    return bool(near_copies * _COPIES_PER_NEAR_COPY > min(copies, len(distinct)))


def _distinct_rows(values: Values) -> NDArray[np.int64]:
    """Return a number for each row, which equal rows share, in order of first appearance."""
    numbers: dict[bytes, int] = {}
    found = []
    blocks: Iterable[NDArray[np.float64]]
    if isinstance(values, SparseValues):
        blocks = map(np.atleast_2d, values.packed())
    else:
        blocks = (values[part] for part in in_blocks(*values.shape))
    for block in blocks:
        # NaNs differ in their bits, and so do 0.0 and -0.0.
        for row in np.where(np.isnan(block), np.nan, block + 0.0):
            digest = hashlib.blake2b(row.tobytes(), digest_size=16).digest()
            found.append(numbers.setdefault(digest, len(numbers)))
    return np.array(found, dtype=np.int64)


def _group_names(reader: Reader, dataset: Dataset, name: str, cells: list[str]) -> "pd.Series[Any]":
    """Return each row's group, under the first spelling that it has, or NaN if it is missing.

    The cells stay text, since a float would merge long identifiers, and codes such as 007 and 7.
    """
    position, texts = reader.position(name), pd.Series(cells, dtype=object).str.strip()
    given = given_types(reader).get(position)
    kind = given.kind if given else reader.declared_kind(position)
    first: dict[object, str] = {}
    groups = {
        text: first.setdefault(_identity(text, kind), text)
        for text in _present(texts.unique().tolist(), kind, reader)
    }
    if kind is None:
        note_spellings(reader.origin, name, first.values())
        _note_equal_numbers(reader.origin, name, first.values())
    # A row without a class needs no group, but saved studies gave its marker a number.
    markers = texts.where(np.isnan(dataset.truth) & ~texts.isin(["", "?"]))
    return texts.map(groups).astype(object).where(texts.isin(groups), markers)


def _present(texts: list[str], kind: str | None, reader: Reader) -> list[str]:
    """Return the texts that would not be missing in any other column."""
    markers = {"", "?", *(reader.options.markers or reader.usual_markers)}
    numbers = {_identity(marker, "numeric") for marker in markers}
    texts = [text for text in texts if text not in markers]
    if kind in (None, "numeric"):
        texts = [text for text in texts if _identity(text, "numeric") not in numbers]
        others = [text for text in texts if text.lower() not in NO_NUMBER]
        if reader.usual_markers and others and all(map(PLAIN_NUMBER.fullmatch, others)):
            return others
    return texts


def _identity(text: str, kind: str | None) -> Decimal | str:
    """Return what the cells of one group share. With no declared type, 7.0 is 7 but 007 is not."""
    if kind == "numeric" and PLAIN_NUMBER.fullmatch(text):
        with suppress(InvalidOperation):  # A code such as 1e99999999999999999999.
            return Decimal(text)
    if kind is None and (whole := _ZERO_FRACTION.fullmatch(text)):
        return whole[1]
    return text


def _note_equal_numbers(origin: str, name: str, groups: Collection[str]) -> None:
    seen: dict[object, str] = {}
    for text in groups:
        if (twin := seen.setdefault(_identity(text, "numeric"), text)) != text:
            notify(
                f"{origin}: {listed([twin, text])} in column {quoted(name)} are different groups. "
                "If they are one number, name the column in `--numeric`."
            )
            return


def _numbered(dataset: Dataset, values: "pd.Series[Any]", called: str) -> NDArray[np.int64]:
    """Return each value's rank: short before long, so that '2' comes before '10'.

    A saved study holds a digest of these numbers, so their order must not change.
    """
    if len(values) != len(dataset):
        raise InputError(f"{called} needs a value for each of the {len(dataset)} rows.")
    if missing := int(values[~np.isnan(dataset.truth)].isna().sum()):
        raise InputError(
            f"{called} has no value in {counted(missing, 'row')} of {dataset.name}, so their fold "
            "is unknown. Fill it in, or remove those rows. If a mark such as NA names a group, "
            "list the true marks of a missing value, as in `--missing '?'`."
        )
    texts = values.map(str)
    distinct = sorted(set(texts), key=lambda text: (len(text), text))
    return pd.Index(distinct).get_indexer(pd.Index(texts)).astype(np.int64)
