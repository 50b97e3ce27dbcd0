"""A method: one row of a study. It is a scheme over a learner, or an ensemble of Weka's own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wekaens.core.vocabulary import Vote
from wekaens.data.dataset import Dataset
from wekaens.jvm.sampling import Rows
from wekaens.jvm.threads import interruptibly
from wekaens.jvm.training import Answers
from wekaens.methods.learners import Learner, WekaLearner
from wekaens.methods.schemes import Base, Outline, Scheme, TrainingSets


@dataclass(frozen=True, kw_only=True)
class Method(ABC):
    """Immutable, so that it can travel to a worker."""

    name: str
    learner: Learner
    """What the members are."""
    over: str = ""
    """The learner's name, to add to the method's where a study has several."""

    @abstractmethod
    def configuration(self, vote: Vote = "probabilistic") -> str:
        """Return the classifier to paste into Weka's GUI, or '' if Weka has none."""

    @abstractmethod
    def outline(self, dataset: Dataset, training_sets: TrainingSets) -> Outline:
        """Describe the ensemble, or fail now if it cannot learn from these rows."""

    @abstractmethod
    def consult(self, dataset: Dataset, train: Rows, rows: Rows) -> Answers:
        """Train on ``train``, and ask each member about ``rows``."""

    @abstractmethod
    def in_bag(self, dataset: Dataset, train: Rows) -> NDArray[np.bool_] | None:
        """Return ``(members, train)``: who learns from which row, or None if that is unknown."""

    def audit(self, dataset: Dataset, train: Rows) -> None:  # noqa: B027
        """Fail if a fast engine's first member is not Weka's own."""

    def sealed(self, dataset: Dataset, samples: Sequence[Rows]) -> Self:
        """Return the method for these training sets, free of anything that cannot travel."""
        return self


@dataclass(frozen=True, kw_only=True)
class Resampling(Method):
    """A scheme over a learner. A plain classifier is ``Base`` over itself."""

    scheme: Scheme

    def configuration(self, vote: Vote = "probabilistic") -> str:
        if not isinstance(self.learner, WekaLearner):
            return ""
        return self.scheme.configuration(self.learner.command_line, vote)

    def outline(self, dataset: Dataset, training_sets: TrainingSets) -> Outline:
        interruptibly(partial(self.learner.check, dataset))
        return self.scheme.outline(dataset, training_sets)

    def consult(self, dataset: Dataset, train: Rows, rows: Rows) -> Answers:
        return self.learner.consult(dataset, self.scheme.draw_bags(dataset, train), train, rows)

    def in_bag(self, dataset: Dataset, train: Rows) -> NDArray[np.bool_]:
        bags = self.scheme.draw_bags(dataset, train).positions()
        return np.stack([np.bincount(bag, minlength=len(train)) > 0 for bag in bags])

    def audit(self, dataset: Dataset, train: Rows) -> None:
        self.learner.audit(dataset, self.scheme.draw_bags(dataset, train), train)

    def sealed(self, dataset: Dataset, samples: Sequence[Rows]) -> Self:
        return replace(self, scheme=self.scheme.sealed(dataset, samples))


def over(schemes: Iterable[Scheme], learner: Learner) -> list[Method]:
    """Return each scheme over the learner."""
    return [
        Resampling(name=scheme.name, scheme=scheme, learner=learner, over=learner.name)
        for scheme in schemes
    ]


def audit(dataset: Dataset, learner: Learner) -> None:
    """Check a fast engine against Weka's own learner, for a model that Weka trains whole."""
    if learner.command_line != learner.identity:
        labelled = np.flatnonzero(~np.isnan(dataset.truth)).astype(np.int32)
        (lone,) = over([Base()], learner)
        interruptibly(partial(lone.audit, dataset, labelled))
