"""Row orders, folds and synthetic data, drawn in Java so that they are Weka's and the thesis's."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wekaens.jvm.instances import Attribute, attributes_of, ints, rows_of
from wekaens.jvm.runtime import JavaObject, explained, java

Indices: TypeAlias = NDArray[np.int32]


class ThesisRandom:
    """A ``java.util.Random`` that draws rows as Weka 3.1.5 did."""

    def __init__(self, seed: int) -> None:
        self._random = java("java.util.Random")(seed)
        self._sampling = java("wekaens.Sampling")

    def shuffle(self, rows: Indices) -> Indices:
        """Return the rows in a new order."""
        return as_rows(self._sampling.shuffle(ints(rows), self._random))

    def bootstrap(self, rows: Indices) -> Indices:
        """Return a bootstrap sample of the same size, using one random draw for each row."""
        return as_rows(self._sampling.bootstrap(ints(rows), len(rows), self._random))

    def skip(self, draws: int) -> None:
        """Advance the generator by this number of draws."""
        self._sampling.skip(self._random, draws)


class WekaFolds:
    """The folds of Weka's Experimenter and Explorer, counted from 0."""

    def __init__(self, instances: JavaObject, folds: int, seed: int) -> None:
        with explained(f"make the folds of {instances.relationName()}"):
            self._folds = java("wekaens.Folds")(instances, folds, seed)
        self.tests: list[Indices] = np.array_split(as_rows(self._folds.order()), folds)

    def train(self, fold: int) -> Indices:
        """Return a fold's training rows, in the order that Weka shuffles them into."""
        return as_rows(self._folds.train(fold))


def random_split(instances: JavaObject, percent: float, run: int) -> list[Indices]:
    """Return the training and test rows of one run of the Experimenter's percentage split."""
    with explained(f"split {instances.relationName()}"):
        return list(map(as_rows, java("wekaens.Folds").split(instances, percent, run)))


def shuffled(n_rows: int, seed: int) -> Indices:
    """Return the order in which the Explorer takes the rows for a percentage split."""
    return as_rows(java("wekaens.Batches").shuffled(n_rows, seed))


def stratify(instances: JavaObject, rows: Indices, folds: int) -> Indices:
    """Return the rows reordered so that consecutive blocks have the same class proportions."""
    return as_rows(java("wekaens.Folds").stratify(instances, ints(rows), folds))


def as_rows(array: JavaObject) -> Indices:
    """Return a NumPy copy of a Java ``int[]``."""
    return np.array(array, dtype=np.int32)


def sample_network(
    *, variables: int, arcs: int, cardinality: int, rows: int, seed: int
) -> tuple[tuple[Attribute, ...], NDArray[np.float64], NDArray[np.float64]]:
    """Return the attributes, values and weights of rows from one network with random tables."""
    generator = java("weka.datagenerators.classifiers.classification.BayesNet")()
    with explained("sample a Bayesian network"):
        generator.setNumAttributes(variables)
        generator.setNumArcs(arcs)
        generator.setCardinality(cardinality)
        generator.setNumExamples(rows)
        generator.setSeed(seed)  # setOptions accepts -S, but the network ignores it.
        generator.defineDataFormat()
        sample = generator.generateExamples()
        return attributes_of(sample, range(variables)), *rows_of(sample)
