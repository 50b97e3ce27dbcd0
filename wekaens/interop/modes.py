"""The Explorer's four test options: which rows train, and which are predicted."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wekaens.core.checks import MAX_SEED, check_count, check_percentage
from wekaens.core.errors import InputError, notify
from wekaens.core.wording import counted, listed
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, read_like
from wekaens.jvm.instances import Attribute
from wekaens.jvm.sampling import WekaFolds, shuffled
from wekaens.methods.learners import java_instances
from wekaens.splitters.folds import Split


def with_class(dataset: Dataset, target: Attribute, truth: ArrayLike) -> Dataset:
    """Return the dataset with another class in the place of its own."""
    attributes, values = list(dataset.attributes), dataset.values.copy()
    attributes[dataset.class_index], values[:, dataset.class_index] = target, truth
    return replace(dataset, attributes=tuple(attributes), values=values)


@dataclass(frozen=True)
class CrossValidation:
    """Cross-validation, which is stratified for a nominal class."""

    folds: int
    seed: int

    def __post_init__(self) -> None:
        check_count("The number of folds", self.folds, 2, MAX_SEED)
        check_count("The seed", self.seed, -MAX_SEED - 1, MAX_SEED)

    def __str__(self) -> str:
        return f"{self.folds}-fold cross-validation"

    def splits(self, dataset: Dataset) -> Iterable[Split]:
        """Return the folds, each made when it is needed, with the rows that have no class."""
        if self.folds > (rows := len(dataset)):
            raise InputError(
                f"{rows} rows are too few for {self.folds} folds. Use `--folds {rows}` or fewer."
            )
        folds = WekaFolds(java_instances(dataset), self.folds, self.seed)
        return (Split(folds.train(fold), test) for fold, test in enumerate(folds.tests))

    def options(self) -> list[str]:
        """Return this test mode as options of Weka's command line."""
        return ["-v", "-x", str(self.folds), "-s", str(self.seed)]


@dataclass(frozen=True)
class PercentageSplit:
    """``percent`` of the rows train, shuffled first unless ``preserve_order``."""

    percent: float
    seed: int
    preserve_order: bool = False

    def __post_init__(self) -> None:
        check_count("The seed", self.seed, -MAX_SEED - 1, MAX_SEED)
        check_percentage(self.percent)

    def __str__(self) -> str:
        return f"split {float(self.percent)}% train, remainder test"

    def splits(self, dataset: Dataset) -> list[Split]:
        """Return the one split."""
        count = len(dataset)
        size = math.floor(count * self.percent / 100 + 0.5)  # Java rounds halves up.
        if not 0 < size < count:
            raise InputError(
                f"A split at {self.percent}% leaves {size} of {count} rows to train on and "
                f"{count - size} to test. Choose a percentage that gives both some."
            )
        in_order = np.arange(count, dtype=np.int32)
        rows = in_order if self.preserve_order else shuffled(count, self.seed)
        return [Split(rows[:size], rows[size:])]

    def options(self) -> list[str]:
        """Return this test mode as options of Weka's command line."""
        order = ["-preserve-order"] if self.preserve_order else ["-s", str(self.seed)]
        return ["-v", "-split-percentage", str(float(self.percent)), *order]


@dataclass(frozen=True)
class TrainingSet:
    """Test on the training data."""

    def __str__(self) -> str:
        return "evaluate on training data"

    def options(self) -> list[str]:
        """Return this test mode as options of Weka's command line."""
        return ["-no-cv"]


@dataclass(frozen=True)
class SuppliedSet:
    """Train on all the rows and test on ``test``, which has the same header."""

    test: Dataset

    @classmethod
    def read(cls, source: DataSource, header: Dataset, reading: Mapping[str, Any]) -> Self:
        """Return the test set matched to the header, with any unseen classes appended."""
        aligned = read_like(source, header, **reading)
        test, unseen = aligned.dataset, aligned.unseen_classes
        if not unseen:
            return cls(test)
        new = tuple(dict.fromkeys(unseen.values()))
        notify(
            f"{test.name}: counted as wrong, since training never saw the class: "
            f"{counted(len(unseen), 'row')}, of {listed(new)}."
        )
        target = replace(test.target, labels=test.target.labels + new)
        truth = test.truth.copy()
        truth[list(unseen)] = list(map(target.labels.index, unseen.values()))
        return cls(with_class(test, target, truth))

    def __str__(self) -> str:
        return f"user supplied test set: {len(self.test)} instances"

    def options(self) -> list[str]:
        """Return this test mode as options of Weka's command line, without the file."""
        return ["-v"]


Mode: TypeAlias = CrossValidation | PercentageSplit | TrainingSet | SuppliedSet
