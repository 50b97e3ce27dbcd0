"""Row orders and folds, drawn with Java's generator so that they are Weka's and the thesis's."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wekaens.jvm.instances import ints
from wekaens.jvm.runtime import JavaObject, java

Rows: TypeAlias = NDArray[np.int32]


class ThesisRandom:
    """A ``java.util.Random`` that draws rows as Weka 3.1.5 did."""

    def __init__(self, seed: int) -> None:
        self._random = java("java.util.Random")(seed)
        self._sampling = java("wekaens.Sampling")

    def shuffle(self, rows: Rows) -> Rows:
        """Return the rows in a new order."""
        return as_rows(self._sampling.shuffle(ints(rows), self._random))

    def bootstrap(self, rows: Rows) -> Rows:
        """Draw as many rows again, with replacement; one draw for each."""
        return as_rows(self._sampling.bootstrap(ints(rows), len(rows), self._random))

    def skip(self, draws: int) -> None:
        """Move on by so many draws."""
        self._sampling.skip(self._random, draws)


def weka_folds(instances: JavaObject, folds: int, seed: int) -> list[tuple[Rows, Rows]]:
    """Return the training and test rows of each fold, as Weka's Experimenter orders them."""
    splits = java("wekaens.Bridge").wekaFolds(instances, folds, seed)
    return [(as_rows(train), as_rows(test)) for train, test in splits]


def stratify(instances: JavaObject, rows: Rows, folds: int) -> Rows:
    """Reorder the rows so that consecutive blocks have the same mix of classes."""
    return as_rows(java("wekaens.Bridge").stratify(instances, ints(rows), folds))


def as_rows(array: JavaObject) -> Rows:
    """Copy a Java ``int[]``."""
    return np.array(array, dtype=np.int32)
