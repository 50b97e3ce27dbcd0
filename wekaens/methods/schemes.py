"""The resampling schemes: how an ensemble's bags are drawn from the training rows."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import KW_ONLY, astuple, dataclass
from functools import lru_cache
from numbers import Real
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from wekaens.core.checks import MAX_SEED, check_count
from wekaens.core.errors import InputError
from wekaens.jvm.learners import THESIS_J48
from wekaens.jvm.sampling import Rows
from wekaens.jvm.training import Answers, Bags, Trainer

MAX_MEMBERS = 10_000


class Scheme(ABC):
    """A way to build an ensemble. Immutable, so it can name results and travel to a worker."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The scheme as results print it, such as ``bagging(0.5;30)``."""

    def __str__(self) -> str:
        return self.name

    def bags(self, n_rows: int) -> list[Rows]:
        """Return each member's rows, as positions among ``n_rows`` training rows."""
        return self._draw(n_rows, 1).positions()

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        """Return the classifier to paste into Weka's GUI, or '' if Weka has none."""
        return ""

    # The rest is for the runner.

    @property
    @abstractmethod
    def n_members(self) -> int:
        """The ensemble's size."""

    @property
    def round_size(self) -> int:
        """The first k members are an ensemble of this family when k is a multiple of this."""
        return 1

    @property
    def effort(self) -> float:
        """One member's work, relative to a model of all the training data."""
        return 1.0

    @property
    def identity(self) -> str:
        """Text that differs whenever the members could."""
        return self.name

    @abstractmethod
    def _draw(self, n_rows: int, n_attributes: int) -> Bags:
        """Draw the bags, the same each time."""

    def _ready(self, trainer: Trainer, sizes: Collection[int]) -> "Scheme":
        """Fail now if training sets of these sizes will not do; return the scheme to run."""
        drawn(self, min(sizes), trainer.attributes)
        return self

    def _consult(self, trainer: Trainer, train: Rows, rows: Rows) -> Answers:
        """Train the ensemble on ``train`` and ask each member about ``rows``."""
        return trainer.consult(drawn(self, len(train), trainer.attributes), train, rows)

    def _in_bag(self, trainer: Trainer, n_rows: int) -> NDArray[np.bool_] | None:
        """Return ``(members, n_rows)``: who learns from which row, or None if that is unknown."""
        bags = drawn(self, n_rows, trainer.attributes).positions()
        return np.stack([np.bincount(bag, minlength=n_rows) > 0 for bag in bags])

    def _audit(self, trainer: Trainer, train: Rows) -> None:
        """Check one member against Weka's own."""
        trainer.audit(drawn(self, len(train), trainer.attributes), train)


@lru_cache(maxsize=4)
def drawn(scheme: Scheme, n_rows: int, n_attributes: int) -> Bags:
    """Return the scheme's bags. Every fold starts from the same seed, so folds share them."""
    return scheme._draw(n_rows, n_attributes)


@dataclass(frozen=True)
class Base(Scheme):
    """No ensemble: one model of all the training rows."""

    @property
    def name(self) -> str:
        """Always ``base``."""
        return "base"

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        """Return the learner itself."""
        return learner

    @property
    def n_members(self) -> int:
        return 1

    def _draw(self, n_rows: int, n_attributes: int) -> Bags:
        return Bags.of([np.arange(n_rows)], seed=None)


class _MetaClassifier(Scheme):
    """A scheme whose bags are drawn by the class that also runs in Weka's GUI."""

    family: ClassVar[str]
    _java_class: ClassVar[str]
    _flags: ClassVar[tuple[str, str]]

    @property
    def name(self) -> str:
        first, second, seed = self._settings()
        return f"{self.family}({first};{second}{'' if seed == '1' else f';seed={seed}'})"

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        learner_class, _, options = learner.strip().partition(" ")
        ensemble = f"{self._command_line()} -vote {vote} -W {learner_class}"
        return f"{ensemble} -- {options}" if options else ensemble

    def _draw(self, n_rows: int, n_attributes: int) -> Bags:
        return Bags.drawn_by(self._command_line(), n_rows, n_attributes)

    def _command_line(self) -> str:
        options = zip((*self._flags, "-S"), self._settings(), strict=True)
        return " ".join([self._java_class, *(f"{flag} {value}" for flag, value in options)])

    def _settings(self) -> list[str]:
        values = astuple(self)  # type: ignore[call-overload]
        return [np.format_float_positional(float(value), trim="-") for value in values]


@dataclass(frozen=True)
class _Sized(_MetaClassifier):
    """A scheme of so many members, each with a sample of some relative size."""

    size: float
    members: int
    _: KW_ONLY
    seed: int = 1

    _flags = ("-size", "-I")
    _largest: ClassVar[float] = 1

    def __post_init__(self) -> None:
        size = self.size
        if not (isinstance(size, Real) and math.isfinite(size) and 0 < size <= self._largest):
            limit = "" if math.isinf(self._largest) else " and at most 1"
            raise InputError(
                f"The size of {self.family} is a multiple of the training data, above 0{limit}, "
                f"such as 0.5 for half; not {size!r}."
            )
        check_count("The number of members", self.members, 1, MAX_MEMBERS)
        check_count("A scheme's seed", self.seed, 0, MAX_SEED)

    @property
    def n_members(self) -> int:
        return int(self.members)

    @property
    def effort(self) -> float:
        return self.size


class Bagging(_Sized):
    """``members`` bootstrap samples, each ``size`` times the training rows; above 1 too."""

    family = "bagging"
    _java_class = "weka.classifiers.meta.VariableBagging"
    _largest = math.inf


class Subagging(_Sized):
    """``members`` samples without replacement, each the share ``size`` of the training rows."""

    family = "subagging"
    _java_class = "weka.classifiers.meta.Subagging"


class AttributeResampling(_Sized):
    """``members`` models of all training rows, each on the share ``size`` of the attributes."""

    family = "attributes"
    _java_class = "weka.classifiers.meta.AttributeResampling"


@dataclass(frozen=True)
class Cragging(_MetaClassifier):
    """``rounds`` cross-validations of ``folds`` folds, with a member on each training part."""

    folds: int
    rounds: int
    _: KW_ONLY
    seed: int = 1

    family = "cragging"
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


PUBLISHED_SCHEMES = (
    Bagging(0.5, 30),
    Bagging(1, 30),
    Bagging(2, 30),
    Cragging(2, 15),
    Cragging(3, 10),
    Cragging(30, 1),
)
SWEEP = tuple(Cragging(folds, 1) for folds in range(2, 31))
