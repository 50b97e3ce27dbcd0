"""Train an ensemble's members on their bags and predict, in one call into Java per split."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekaens.jvm.instances import doubles, ints, rows_of
from wekaens.jvm.learners import make_classifier
from wekaens.jvm.runtime import JavaObject, explained, java
from wekaens.jvm.sampling import Indices, as_rows

_AUDITED_ROWS = 10_000  # On more, J48's one tree would cost as much as a dozen of ours.


@dataclass(frozen=True, kw_only=True)
class MemberPredictions:
    """Members' predictions: ``(members, rows, classes)``; ``(members, rows)`` for regression."""

    beliefs: NDArray[np.float64]
    labels: NDArray[np.int32] | None = None
    variances: NDArray[np.float64] | None = None
    member_weights: NDArray[np.float64] | None = None
    own: NDArray[np.float64] | None = None
    """``(rows, classes)``: the ensemble's distribution, where it is not its members' mean."""
    approximate: bool = False
    """Whether a fast engine's probabilities may differ from Weka's in their last bits."""
    seconds: tuple[float, float] = (np.nan, np.nan)
    """How long it took to train, and to predict."""
    measures: dict[str, float] = field(default_factory=dict)
    """The model's own measures, such as ``measureTreeSize``; or the mean of its members'."""
    no_vote: str = ""
    """Why an ensemble is given as one member, if it is."""

    @classmethod
    def from_java(cls, source: JavaObject, rows: int, classes: int) -> Self:
        """Return a copy of a ``wekaens.MemberPredictions``."""
        values = np.asarray(source.values)  # JPype's buffer is already a copy.
        labels = None if source.labels is None else as_rows(source.labels).reshape(-1, rows)
        return cls(
            beliefs=values.reshape((-1, rows) if labels is None else (-1, rows, classes)),
            labels=labels,
            variances=None
            if source.variances is None
            else np.reshape(source.variances, (-1, rows)),
            member_weights=None if source.weights is None else np.array(source.weights),
            approximate=bool(source.approximate),
            measures=as_measures(source.meanMeasures()),
        )


def as_measures(values: JavaObject) -> dict[str, float]:
    """Return a copy of a Java map from names to numbers."""
    return {str(name): float(value) for name, value in values.items()}


@dataclass(frozen=True, eq=False)
class Bag:
    """One member's training sample, as a scheme's function may yield it."""

    rows: ArrayLike
    """Positions among the training rows, from 0, in order and with any repeats."""
    _: KW_ONLY
    weights: ArrayLike | None = None
    """A factor on the weight of each of ``rows``."""
    attributes: ArrayLike | None = None
    """The attributes that the member sees: their names, or positions without the class."""
    member_weight: float | None = None
    """The member's weight in the vote; by default 1."""


class Sample(NamedTuple):
    """One member's training rows, with any noise; the attributes that it sees; and its seed."""

    values: NDArray[np.float64]
    weights: NDArray[np.float64]
    attributes: Indices | slice
    seed: int | None
    rotation: JavaObject | None

    def rotated(self, values: NDArray[np.float64]) -> NDArray[np.float64] | None:
        """Return any rows' coordinates on the member's own axes, or None if it has none."""
        if self.rotation is None:
            return None
        return np.array([np.array(self.rotation.coordinates(doubles(row))) for row in values])


@dataclass(frozen=True)
class Bags:
    """An ensemble's bags, kept in Java. Their rows are positions among the training rows."""

    array: JavaObject
    member_weights: NDArray[np.float64] | None = None

    @classmethod
    def drawn_by(cls, ensemble: str, rows: int | NDArray[np.float64], attributes: int) -> Self:
        """Return the bags that our meta-classifier draws, given a row count or the classes."""
        with explained("draw the bags"):
            training = rows if isinstance(rows, int) else doubles(rows)
            return cls(make_classifier(ensemble).drawBags(training, attributes))

    @classmethod
    def of(cls, bags: Sequence[Bag], seed: int | None) -> Self:
        """Return these bags in Java. With a seed, each member's learner gets a seed of its own."""
        java_bag, copies = java("wekaens.Bag"), []
        for bag in bags:
            copy = java_bag(ints(np.asarray(bag.rows)))
            if bag.weights is not None:
                copy = copy.withWeights(doubles(np.asarray(bag.weights)))
            if bag.attributes is not None:
                copy = copy.withAttributes(ints(np.asarray(bag.attributes)))
            copies.append(copy)
        array = java_bag[:](copies)
        given = [1 if bag.member_weight is None else bag.member_weight for bag in bags]
        weights = np.array(given, float) if len(set(given)) > 1 else None
        return cls(array if seed is None else java_bag.seeded(array, seed), weights)

    @classmethod
    def mixed(cls, families: Sequence[Self], order: Sequence[tuple[int, int]]) -> Self:
        """Return the bags that ``order`` lists, each by its family and its place in that."""
        return cls(java("wekaens.Bag")[:]([families[family].array[i] for family, i in order]))

    def samples(self, instances: JavaObject, train: Indices) -> Iterator[Sample]:
        """Yield each member's training data, for a learner that is not Weka's."""
        for bag in self.array:
            with explained("draw the bags"):
                located = bag.within(ints(train))
                values, weights = rows_of(located.sample(instances))
                rotation = located.rotation(instances)
            attributes, seed = bag.attributes(), bag.seed()
            columns = slice(None) if attributes is None else as_rows(attributes)
            yield Sample(values, weights, columns, None if seed is None else int(seed), rotation)

    def in_bag(self, n_rows: int) -> NDArray[np.bool_]:
        """Return the boolean in-bag mask, of shape ``(members, n_rows)``."""
        weights = (None if (own := bag.weights()) is None else np.array(own) for bag in self.array)
        pairs = zip(self.positions(), weights, strict=True)
        return np.stack([np.bincount(rows, own, n_rows) > 0 for rows, own in pairs])

    def only(self, member: int) -> Self:
        """Return one member's bag. A slice would not do: JPype hands Java the array behind it."""
        return type(self)(type(self.array)([self.array[member]]))

    def positions(self) -> list[Indices]:
        """Return a copy of each bag's row positions."""
        return [as_rows(bag.rows()) for bag in self.array]


class AttributeSampler:
    """Draws the attributes of one meta-classifier's members, for training rows of one dataset."""

    def __init__(self, ensemble: str, instances: JavaObject) -> None:
        self._ensemble = make_classifier(ensemble)
        self._attributes = int(instances.numAttributes()) - 1
        self._hashes = java("wekaens.RowHashes")(instances)

    def restrict(self, bags: Bags, train: Indices) -> Bags:
        """Return the bags with the attributes that each member sees."""
        with explained("draw the attributes"):
            draw = self._ensemble.drawAttributes
            return Bags(draw(bags.array, self._attributes, self._hashes, ints(train)))


class Trainer:
    """One learner, ready to train on bags of one dataset. Safe to share between threads."""

    def __init__(self, name: str, instances: JavaObject, learner: str) -> None:
        self._classes = int(instances.numClasses())
        self._doing = f"train {learner.split()[0]} on {name}"
        with explained(self._doing):
            self._trainer = java("wekaens.Trainer").of(make_classifier(learner), instances)

    def fit_predict(self, bags: Bags, train: Indices, rows: Indices) -> MemberPredictions:
        """Fit a member on each bag of ``train``, and return their predictions for ``rows``."""
        with explained(self._doing):
            located, start = self._trainer.locate(bags.array, ints(train)), time.perf_counter()
            predicted = self._trainer.fitPredict(located, ints(rows))
            testing = predicted.nanoseconds / 1e9
            seconds = time.perf_counter() - start - testing, testing
            predictions = MemberPredictions.from_java(predicted, len(rows), self._classes)
        return replace(predictions, member_weights=bags.member_weights, seconds=seconds)

    def audit(self, bags: Bags, train: Indices) -> None:
        """Raise an error if a fast grower's tree for the first bag differs from Weka's J48."""
        with explained(self._doing):
            (bag,) = self._trainer.locate(bags.only(0).array, ints(train))
            self._trainer.audit(bag.thinned(_AUDITED_ROWS))


def rows_to_weigh(n_rows: int) -> slice:
    """Return which of so many training rows ``family_weights`` needs."""
    return slice(None, None, int(java("wekaens.FamilyWeights").step(n_rows)))


def family_weights(
    families: Sequence[int],
    rows: Sequence[JavaObject],
    predictions: NDArray[np.float64],
    in_bag: NDArray[np.bool_],
) -> NDArray[np.float64]:
    """Return each member's weight in ``auto``, from the members' predictions for training rows."""
    weights = java("wekaens.FamilyWeights")(ints(np.array(families)))
    for number, row in enumerate(rows):
        own = zip(predictions[:, number], in_bag[:, number], strict=True)
        weights.add(row, [None if seen else doubles(np.ravel(each)) for each, seen in own])
    return np.array(weights.ofMembers())
