"""The resampling schemes. A scheme draws a *bag* for each member: the rows that it trains on."""

import inspect
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import astuple, dataclass, field, fields
from functools import cached_property, lru_cache, partial
from numbers import Real
from typing import ClassVar, NamedTuple, Self, cast

import numpy as np

from wekaens.core.checks import MAX_SEED, check_count
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import check_weka_vote
from wekaens.core.wording import joined
from wekaens.data.dataset import Dataset
from wekaens.jvm.learners import THESIS_J48
from wekaens.jvm.sampling import Indices
from wekaens.jvm.threads import interruptibly
from wekaens.jvm.training import AttributeSampler, Bag, Bags
from wekaens.methods.learners import java_instances

MAX_MEMBERS = 10_000
MAX_BAG_ROWS = 10_000_000
"""In one bag, unless it is at most twice the training rows."""
MAX_DRAWN_ROWS = 250_000_000
"""In all of an ensemble's bags: a gigabyte."""

# Every fold starts from the same seed, so folds of one size share their bags.
_drawn = lru_cache(maxsize=4)(Bags.drawn_by)


@lru_cache(maxsize=8)
def _attribute_sampler(ensemble: str, dataset: Dataset) -> AttributeSampler:
    return AttributeSampler(ensemble, java_instances(dataset))


def _over(ensemble: str, learner: str, vote: str) -> str:
    learner_class, _, options = learner.strip().partition(" ")
    ensemble = f"{ensemble} -vote {check_weka_vote(vote)} -W {learner_class}"
    return f"{ensemble} -- {options}" if options else ensemble


class TrainingSets(NamedTuple):
    """The sizes of all training folds, and the first run's training rows."""

    sizes: Collection[int]
    first_run: Callable[[], Iterator[Indices]]


class EnsemblePlan(NamedTuple):
    """What is known of an ensemble before it is trained."""

    identity: str
    """Text that differs whenever the members' bags could."""
    members: int
    round_size: int = 1
    """The first k members are an ensemble of this family when k is a multiple of this."""
    effort: float = 1
    """One member's work, relative to a model of all the training rows."""


class Scheme(ABC):
    """A way to draw each member's training rows. Immutable and picklable."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The scheme as results print it, such as ``bagging(0.5;30)``."""

    def __str__(self) -> str:
        return self.name

    def __add__(self, other: "Scheme") -> "Mixture":
        """Return the mixture of both schemes."""
        return Mixture(self, other)

    @abstractmethod
    def bags(self, n_rows: int) -> list[Indices]:
        """Return each member's rows, as positions among ``n_rows`` training rows."""

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        """Return the classifier to paste into Weka's GUI, or '' if Weka has none."""
        return ""

    # The rest is for training.

    @abstractmethod
    def plan_for(self, dataset: Dataset, training_sets: TrainingSets) -> EnsemblePlan:
        """Return the ensemble's size and identity, or fail if these training sets will not do."""

    @abstractmethod
    def draw_bags(self, dataset: Dataset, train: Indices) -> Bags:
        """Return the bags, as positions in ``train``. Each call gives the same."""

    def for_workers(self, dataset: Dataset, samples: Sequence[Indices]) -> Self:
        """Return a picklable scheme that has the same bags on these training sets."""
        return self


class BuiltIn(Scheme):
    """A scheme whose ``EnsemblePlan`` does not depend on the data."""

    _needs_labels: ClassVar[bool] = False

    @property
    def n_members(self) -> int:
        return 1

    @property
    def round_size(self) -> int:
        return 1

    @property
    def effort(self) -> float:
        return 1

    @property
    def bag_size(self) -> float:
        """A bag's rows, relative to the training rows."""
        return self.effort

    def plan_for(self, dataset: Dataset, training_sets: TrainingSets) -> EnsemblePlan:
        if self._needs_labels and not dataset.target.labels:
            raise InputError(f"{self.name} draws by class, and that of {dataset.name} is numeric.")
        rows = max(training_sets.sizes)
        bag = self.bag_size * rows
        if bag > max(MAX_BAG_ROWS, 2 * rows) or bag * self.n_members > MAX_DRAWN_ROWS:
            raise InputError(
                f"{self.name} would draw {self.n_members:,} bags of {bag:,.0f} rows from "
                f"{dataset.name}. The limits are {MAX_BAG_ROWS:,} rows in a bag and "
                f"{MAX_DRAWN_ROWS:,} in all. Choose a smaller size, or fewer members."
            )
        fewest = next(training_sets.first_run())[: min(training_sets.sizes)]
        interruptibly(partial(self.draw_bags, dataset, fewest))
        return EnsemblePlan(self.name, self.n_members, self.round_size, self.effort)


@dataclass(frozen=True)
class Base(BuiltIn):
    """No ensemble: one model of all the training rows."""

    @property
    def name(self) -> str:
        return "base"

    def bags(self, n_rows: int) -> list[Indices]:
        return [np.arange(n_rows, dtype=np.int32)]

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        return learner

    def draw_bags(self, dataset: Dataset, train: Indices) -> Bags:
        return Bags.of([Bag(np.arange(len(train)))], seed=None)


class _MetaClassifier(BuiltIn):
    """A scheme whose bags are drawn by the class that also runs in Weka's GUI."""

    family: ClassVar[str]
    _java_class: ClassVar[str]
    _flags: ClassVar[tuple[str, ...]]
    _example: ClassVar[str] = "0.5, 30"
    _samples_attributes: ClassVar[bool] = False

    def __new__(cls, *given: object, **named: object) -> Self:
        """Explain a call with too few settings, such as ``Bagging(30)``."""
        needed = [each.name for each in fields(cls)[:-1]]  # type: ignore[arg-type]
        if (given or named) and not set(needed[len(given) :]) <= named.keys():
            raise InputError(
                f"{cls.__name__} needs {joined(needed)}, in that order, as in "
                f"{cls.__name__}({cls._example}). {inspect.getdoc(cls)}".replace("``", "")
            )
        return super().__new__(cls)

    @classmethod
    def notation(cls) -> str:
        """Return how to write one, such as ``bagging:SIZE:MEMBERS``."""
        return ":".join([cls.family, *(each.name.upper() for each in fields(cls)[:-1])])  # type: ignore[arg-type]

    @cached_property
    def name(self) -> str:
        *settings, seed = self._settings()
        return f"{self.family}({';'.join(settings)}{'' if seed == '1' else f';seed={seed}'})"

    def bags(self, n_rows: int) -> list[Indices]:
        return _drawn(self._command_line, int(n_rows), 1).positions()

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        return _over(self._command_line, learner, vote)

    def draw_bags(self, dataset: Dataset, train: Indices) -> Bags:
        bags = _drawn(self._command_line, len(train), len(dataset.attributes) - 1)
        if self._samples_attributes:  # They depend on the training rows, so each fold has its own.
            return _attribute_sampler(self._command_line, dataset).restrict(bags, train)
        return bags

    @cached_property
    def _command_line(self) -> str:
        options = zip((*self._flags, "-S"), self._settings(), strict=True)
        return " ".join([self._java_class, *(f"{flag} {value}" for flag, value in options)])

    def _settings(self) -> list[str]:
        values = astuple(self)  # type: ignore[call-overload]
        return [np.format_float_positional(float(value), trim="-") for value in values]


class _Independent(_MetaClassifier):
    """A scheme whose members are drawn independently. ``members`` is its last setting."""

    members: int
    seed: int
    _largest: ClassVar[float] = 1

    def __post_init__(self) -> None:
        limit = "" if math.isinf(self._largest) else " and at most 1"
        for setting in fields(self)[:-2]:  # type: ignore[arg-type]
            value = getattr(self, setting.name)
            finite = isinstance(value, Real) and math.isfinite(value)
            if not (finite and 0 < value <= self._largest):
                raise InputError(
                    f"In {self.notation()}, {setting.name.upper()} is a number above 0{limit}, "
                    f"such as 0.5 for half; not {value!r}."
                )
        check_count("The number of members", self.members, 1, MAX_MEMBERS)
        check_count("A scheme's seed", self.seed, 0, MAX_SEED)

    @property
    def n_members(self) -> int:
        return int(self.members)


@dataclass(frozen=True)
class _Sized(_Independent):
    """Each member's sample has some size, relative to the training data."""

    size: float
    members: int
    seed: int = field(default=1, kw_only=True)

    _flags = ("-size", "-I")

    @property
    def effort(self) -> float:
        return self.size


@dataclass(frozen=True)
class Bagging(_Sized):
    """Bagging: ``members`` bootstrap samples, each of ``size`` times the training rows."""

    family = "bagging"
    _java_class = "weka.classifiers.meta.VariableBagging"
    _largest = math.inf


@dataclass(frozen=True)
class BalancedBagging(_Sized):
    """``Bagging`` whose samples draw each class that occurs equally often."""

    family = "balanced"
    _java_class = "weka.classifiers.meta.BalancedBagging"
    _largest = math.inf
    _needs_labels = True

    def draw_bags(self, dataset: Dataset, train: Indices) -> Bags:
        return Bags.drawn_by(self._command_line, dataset.truth[train], len(dataset.attributes) - 1)


@dataclass(frozen=True)
class Subagging(_Sized):
    """``members`` samples without replacement, each the share ``size`` of the training rows."""

    family = "subagging"
    _java_class = "weka.classifiers.meta.Subagging"


@dataclass(frozen=True)
class AttributeResampling(_Sized):
    """``members`` models of all training rows, each on the share ``size`` of the attributes."""

    family = "attributes"
    _java_class = "weka.classifiers.meta.AttributeResampling"
    _samples_attributes = True

    @property
    def bag_size(self) -> float:
        return 1


@dataclass(frozen=True)
class RandomPatches(_Independent):
    """``members`` models, each on a share of the ``rows`` and of the ``attributes``."""

    rows: float
    attributes: float
    members: int
    seed: int = field(default=1, kw_only=True)

    family = "patches"
    _example = "0.7, 0.5, 30"
    _java_class = "weka.classifiers.meta.RandomPatches"
    _samples_attributes = True
    _flags = ("-size", "-attributes", "-I")

    @property
    def effort(self) -> float:
        return self.rows * self.attributes

    @property
    def bag_size(self) -> float:
        return self.rows


@dataclass(frozen=True)
class OutputFlipping(_Independent):
    """``members`` models of all rows, each with the share ``rate`` of their classes changed."""

    rate: float
    members: int
    seed: int = field(default=1, kw_only=True)

    family = "flipping"
    _example = "0.1, 30"
    _java_class = "weka.classifiers.meta.OutputFlipping"
    _flags = ("-rate", "-I")
    _needs_labels = True


@dataclass(frozen=True)
class InputSmearing(_Independent):
    """Bagging with Gaussian ``noise`` on numeric attributes, in their standard deviations."""

    noise: float
    members: int
    seed: int = field(default=1, kw_only=True)

    family = "smearing"
    _java_class = "weka.classifiers.meta.InputSmearing"
    _flags = ("-noise", "-I")
    _largest = math.inf


@dataclass(frozen=True)
class Rotation(_Independent):
    """Rotation Forest: ``members`` models of all rows, each on principal axes of its own."""

    members: int
    seed: int = field(default=1, kw_only=True)

    family = "rotation"
    _example = "30"
    _java_class = "weka.classifiers.meta.RotationEnsemble"
    _samples_attributes = True
    _flags = ("-I",)


@dataclass(frozen=True)
class Cragging(_MetaClassifier):
    """Cross-validation aggregating: a member for each training part of repeated k-fold splits."""

    folds: int
    rounds: int
    seed: int = field(default=1, kw_only=True)

    family = "cragging"
    _example = "3, 10"
    _java_class = "weka.classifiers.meta.Cragging"
    _flags = ("-F", "-R")

    def __post_init__(self) -> None:
        check_count("Cragging's number of folds", self.folds, 2, MAX_MEMBERS)
        check_count("Cragging's number of rounds", self.rounds, 1, MAX_MEMBERS)
        check_count("The number of members (folds times rounds)", self.n_members, 1, MAX_MEMBERS)
        check_count("A scheme's seed", self.seed, 0, MAX_SEED)

    @property
    def n_members(self) -> int:
        return int(self.folds * self.rounds)

    @property
    def round_size(self) -> int:
        return int(self.folds)

    @property
    def effort(self) -> float:
        return 1 - 1 / self.folds


@dataclass(frozen=True, init=False)
class Mixture(Scheme):
    """The members that each of several schemes has alone, in one equal vote.

    >>> (Bagging(1, 10) + Rotation(20)).name
    'bagging(1;10)+rotation(20)'
    """

    families: tuple[_MetaClassifier, ...]

    def __init__(self, *schemes: Scheme) -> None:
        parts = [
            x for each in schemes for x in (each.families if type(each) is Mixture else [each])
        ]
        if len(parts) < 2 or not all(isinstance(each, _MetaClassifier) for each in parts):
            raise InputError(
                "A mixture joins two or more built-in ensembles other than auto, such as "
                "bagging:1:15+rotation:15 or Bagging(1, 15) + Rotation(15); "
                f"not {'+'.join(map(str, parts))!r}."
            )
        object.__setattr__(self, "families", tuple(parts))
        check_count("The number of members", self.n_members, 1, MAX_MEMBERS)

    @property
    def name(self) -> str:
        return "+".join(each.name for each in self.families)

    @property
    def n_members(self) -> int:
        return sum(each.n_members for each in self.families)

    @cached_property
    def order(self) -> list[tuple[int, int]]:
        """Each member's family and its place in that. Saved studies rely on this order."""
        sizes = [each.n_members for each in self.families]
        members = [(family, i) for family, size in enumerate(sizes) for i in range(size)]
        return sorted(members, key=lambda member: (member[1] + 0.5) / sizes[member[0]])

    def bags(self, n_rows: int) -> list[Indices]:
        drawn = [each.bags(n_rows) for each in self.families]
        return [drawn[family][i] for family, i in self.order]

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        schemes = self.name.translate(str.maketrans("(;", "::", ")"))
        return _over(f"weka.classifiers.meta.MixedEnsemble -schemes {schemes} -S 1", learner, vote)

    def plan_for(self, dataset: Dataset, training_sets: TrainingSets) -> EnsemblePlan:
        plans, step = [each.plan_for(dataset, training_sets) for each in self.families], 1
        if any(plan.round_size > 1 for plan in plans):
            step = self.n_members // math.gcd(*(plan.members // plan.round_size for plan in plans))
        effort = sum(plan.members * plan.effort for plan in plans) / self.n_members
        return EnsemblePlan(self.name, self.n_members, step, effort)

    def draw_bags(self, dataset: Dataset, train: Indices) -> Bags:
        return Bags.mixed([each.draw_bags(dataset, train) for each in self.families], self.order)


@dataclass(frozen=True)
class _RotatedSamples(_Sized):
    """``Rotation`` of a share of the rows, which leaves the others out of the bag."""

    family = "rotation"
    _java_class = "weka.classifiers.meta.RotationEnsemble"
    _samples_attributes = True


@dataclass(frozen=True, init=False)
class Auto(Mixture):
    """Bagged, patched and rotated members, with a weight for each family from out-of-bag rows."""

    def __init__(self, *, seed: int = 1) -> None:
        super().__init__(
            Bagging(1, 50, seed=seed),
            RandomPatches(0.7, 0.5, 100, seed=seed + 1),
            _RotatedSamples(0.7, 30, seed=seed + 2),
        )

    @property
    def seed(self) -> int:
        return cast(Bagging, self.families[0]).seed

    @property
    def name(self) -> str:
        return "auto" if self.seed == 1 else f"auto(seed={self.seed})"

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        return _over(f"weka.classifiers.meta.AutoEnsemble -S {self.seed}", learner, vote)


_ROW_SAMPLING = Bagging, Cragging, Subagging, BalancedBagging
_OTHERS = AttributeResampling, RandomPatches, OutputFlipping, InputSmearing, Rotation
FAMILIES = {scheme.family: scheme for scheme in (*_ROW_SAMPLING, *_OTHERS)}
PUBLISHED_SCHEMES = (
    *(Bagging(size, 30) for size in (0.5, 1, 2)),
    *(Cragging(folds, 30 // folds) for folds in (2, 3, 30)),
)
SWEEP = tuple(Cragging(folds, 1) for folds in range(2, 31))
