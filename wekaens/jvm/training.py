"""Bags in, beliefs out: one call into Java for each split."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wekaens.jvm.instances import ints
from wekaens.jvm.learners import make_classifier
from wekaens.jvm.runtime import JavaObject, explained, java
from wekaens.jvm.sampling import Rows, as_rows


@dataclass(frozen=True, kw_only=True)
class Answers:
    """What the members say: ``(members, rows, classes)``, or ``(members, rows)`` for a number."""

    beliefs: NDArray[np.float64]
    labels: NDArray[np.int32] | None = None
    variances: NDArray[np.float64] | None = None
    member_weights: NDArray[np.float64] | None = None
    own: NDArray[np.float64] | None = None
    """``(rows, classes)``: the ensemble's distribution, where it is not its members' mean."""
    seconds: tuple[float, float] = (np.nan, np.nan)
    """How long it took to train, and to answer."""

    @classmethod
    def from_java(cls, beliefs: JavaObject, rows: int, classes: int) -> Self:
        """Copy a ``wekaens.Beliefs``."""
        values = np.asarray(beliefs.values)  # JPype's buffer is already a copy.
        if beliefs.labels is not None:
            labels = as_rows(beliefs.labels).reshape(-1, rows)
            return cls(beliefs=values.reshape(-1, rows, classes), labels=labels)
        spread = (
            None if beliefs.variances is None else np.array(beliefs.variances).reshape(-1, rows)
        )
        return cls(beliefs=values.reshape(-1, rows), variances=spread)


@dataclass(frozen=True)
class Bags:
    """An ensemble's bags, kept in Java. Their rows are positions among the training rows."""

    array: JavaObject

    @classmethod
    def drawn_by(cls, ensemble: str, rows: int, attributes: int) -> Self:
        """Let one of our meta-classifiers, given by its command line, draw them."""
        with explained("draw the bags"):
            return cls(make_classifier(ensemble).drawBags(rows, attributes))

    @classmethod
    def of(cls, positions: Sequence[NDArray[np.integer]], seed: int | None) -> Self:
        """Take them as given. With a seed, a randomised learner gets its own for each member."""
        bag = java("wekaens.Bag")
        array = bag[:]([bag(ints(rows)) for rows in positions])
        return cls(array if seed is None else bag.seeded(array, seed))

    def only(self, member: int) -> Self:
        """Return one member's bag. A slice would not do: JPype hands Java the array behind it."""
        return type(self)(type(self.array)([self.array[member]]))

    def positions(self) -> list[Rows]:
        """Copy each bag's rows."""
        return [as_rows(bag.rows()) for bag in self.array]


class Trainer:
    """One learner, ready to train on bags of one dataset. Safe to share between threads."""

    def __init__(self, name: str, instances: JavaObject, learner: str) -> None:
        self.instances = instances
        self.attributes = int(instances.numAttributes()) - 1
        self.classes = int(instances.numClasses())
        self._doing = f"train {learner.split()[0]} on {name}"
        with explained(self._doing):
            self._trainer = java("wekaens.Trainer").of(make_classifier(learner), instances)

    def consult(self, bags: Bags, train: Rows, rows: Rows) -> Answers:
        """Train a member on each bag of ``train``, and ask it about ``rows``."""
        with explained(self._doing):
            located, start = self._trainer.locate(bags.array, ints(train)), time.perf_counter()
            beliefs = self._trainer.consult(located, ints(rows))
            testing = beliefs.nanoseconds / 1e9
            seconds = time.perf_counter() - start - testing, testing
            return replace(Answers.from_java(beliefs, len(rows), self.classes), seconds=seconds)

    def audit(self, bags: Bags, train: Rows) -> None:
        """Have a fast grower check its tree for the first bag against Weka's J48."""
        with explained(self._doing):
            self._trainer.audit(self._trainer.locate(bags.only(0).array, ints(train))[0])
