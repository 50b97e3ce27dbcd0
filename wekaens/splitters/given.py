"""Folds that the user gives: in a column, as a test set, or as any indices."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike

from wekaens.core.errors import InputError
from wekaens.core.options import option
from wekaens.core.wording import listed
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, read_like
from wekaens.data.values import concatenate
from wekaens.jvm.sampling import Indices
from wekaens.methods.learners import features_and_truth, labelled, with_class
from wekaens.splitters.folds import FoldPlan, Folds, Run, Split
from wekaens.splitters.splitter import Splitter, digest_of, groups_of, rows_by_fold


@dataclass(frozen=True, kw_only=True, eq=False)
class FoldColumn(Splitter):
    """One run, with a fold for each value of a column."""

    name = "column"
    description = "the folds given in a column"
    keyword = "fold_column"
    independent_rows = False

    fold_column: str = option("COLUMN", "Gives each row's fold.")

    @property
    def grouping(self) -> str:
        return self.fold_column

    def make_folds(self, dataset: Dataset) -> Folds:
        tests = rows_by_fold(labelled(dataset), groups_of(dataset)[labelled(dataset)])
        if len(tests) < 2:
            raise InputError(
                f"{self.fold_column!r} has only one value in {dataset.name}, so it names no folds."
            )
        dataset = replace(dataset, groups=None)  # Within a training fold, the rows are not grouped.
        return _folds(dataset, self.plan(), _checked(dataset, ((None, test) for test in tests)))


@dataclass(frozen=True, kw_only=True, eq=False)
class Holdout(Splitter):
    """One fold of a dataset that has the test set's rows after its own."""

    name = "test"
    description = "a separate test set"
    keyword = "test"

    test: DataSource = option("FILE", "Test on this file, in place of folds.", is_path=True)

    def make_folds(self, dataset: Dataset) -> Folds:
        aligned = read_like(self.test, dataset, **dataset.options.given())
        if unseen := dict.fromkeys(aligned.unseen_classes.values()):
            raise InputError(
                f"The test set has classes that {dataset.name} lacks: {listed(unseen)}. Declare "
                "them with `--classes`, or use 'wekaens evaluate', which counts such rows as wrong."
            )
        test = aligned.dataset
        both = replace(
            dataset,
            attributes=test.attributes,  # With the test set's strings too.
            values=concatenate([dataset.values, test.values]),
            hashed_cells=2 * dataset.hashed_cells,
            weights=np.concatenate([dataset.weights, test.weights]),
        )
        plan = self.plan(settings={"test": str(Path(test.file).resolve())} if test.file else None)
        return _folds(both, plan, _checked(both, [(None, np.arange(len(dataset), len(both)))]))


@dataclass(frozen=True, kw_only=True, eq=False)
class GivenSplits(Splitter):
    """The folds of a scikit-learn splitter, of pairs of indices, or of a study's saved file."""

    name = "given"
    description = "the folds given as cv="
    keyword = "cv"
    independent_rows = False

    cv: Any = option("", "", is_path=True)
    groups: str | ArrayLike | None = option("", "", default=None)

    def make_folds(self, dataset: Dataset) -> Folds:
        pairs, runs = self._pairs(dataset)
        splits = _checked(dataset, pairs)
        folds = _folds(dataset, self.plan(runs=runs), splits)
        parts = [rows for split in splits for rows in split]
        ends = np.cumsum([len(rows) for rows in parts])
        arrays = {"rows": np.concatenate(parts), "ends": ends, "runs": np.array(runs)}
        file = f"folds/{folds.plan.digest}.npz"
        return replace(folds, plan=replace(folds.plan, settings={"cv": file}), files={file: arrays})

    def _pairs(self, dataset: Dataset) -> tuple[Iterable[Any], int]:
        """Return each fold's training and test rows, and the number of runs among them."""
        cv, rows = self.cv, labelled(dataset)
        if isinstance(cv, str | PathLike):
            return _saved_pairs(Path(cv))
        if hasattr(cv, "split"):
            groups = None if dataset.groups is None else dataset.groups[rows]
            try:
                pairs = cv.split(*features_and_truth(dataset, dataset.values[rows]), groups)
                located = [(rows[train], rows[test]) for train, test in pairs]
            except ValueError as error:
                name = type(cv).__name__
                raise InputError(f"{name} cannot split {dataset.name}: {error}") from None
            return located, getattr(cv, "n_repeats", 1)
        if not isinstance(cv, Iterable):
            raise InputError(
                f"cv= is a splitter, or pairs of indices. For a number, give folds={cv}."
            )
        return cv, 1


def _saved_pairs(file: Path) -> tuple[Iterable[Any], int]:
    try:
        with np.load(file, allow_pickle=False) as saved:
            parts, runs = np.split(saved["rows"], saved["ends"][:-1]), int(saved["runs"])
    except (OSError, ValueError, KeyError, TypeError, BadZipFile):
        raise InputError(f"{file} holds no folds. Name a file from a study's folds/.") from None
    trains = (train if len(train) else None for train in parts[::2])
    return zip(trains, parts[1::2], strict=True), runs


def _checked(dataset: Dataset, pairs: Iterable[Any]) -> list[Split]:
    """Return the splits. All the other rows train where a pair has None, and a split has none."""
    splits = []
    for number, (train, test) in enumerate(pairs, 1):
        called = f"Fold {number} of {dataset.name}"
        tested = _checked_rows(dataset, test, f"{called} tests")
        others = np.setdiff1d(labelled(dataset), tested, assume_unique=True)
        rows = _checked_rows(dataset, others if train is None else train, f"{called} trains on")
        if np.isin(rows, tested).any():
            raise InputError(f"{called} trains on rows that it also tests. Keep them apart.")
        splits.append(Split(rows[:0].copy() if np.array_equal(rows, others) else rows, tested))
    if not splits:
        raise InputError("cv= gives no fold. A generator serves only once; pass a list.")
    return splits


def _folds(dataset: Dataset, plan: FoldPlan, splits: list[Split]) -> Folds:
    digest = digest_of([*(split.test for split in splits), *(split.train for split in splits)])
    count = len(splits) // plan.runs

    def run(number: int) -> Run:
        trains, tests = zip(*splits[(number - 1) * count : number * count], strict=True)
        if not any(map(len, trains)):
            return Run(tests)
        rows = [
            train if len(train) else np.setdiff1d(labelled(dataset), test)
            for train, test in zip(trains, tests, strict=True)
        ]
        return Run(tests, rows.__getitem__, list(map(len, rows)))

    return Folds(dataset, replace(plan, folds=count, digest=digest), run)


def _checked_rows(dataset: Dataset, indices: Any, doing: str) -> Indices:
    rows = np.asarray(indices)
    if rows.size and not (
        rows.ndim == 1 and rows.dtype.kind in "iu" and 0 <= rows.min() <= rows.max() < len(dataset)
    ):
        raise InputError(f"{doing} rows that are not indices from 0 to {len(dataset) - 1}.")
    kept = with_class(dataset, rows.astype(np.int32))
    if not dataset.weights[kept].any():
        raise InputError(f"{doing} no row with a class and a weight above 0.")
    return kept
