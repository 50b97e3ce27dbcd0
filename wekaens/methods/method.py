"""A method, ready for one dataset: a scheme over a learner, or one of Weka's own ensembles."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Literal, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wekaens.analysis.voting import combine, settled
from wekaens.core.checks import check_count
from wekaens.core.errors import InputError, NoVoteError
from wekaens.data.dataset import Dataset
from wekaens.jvm.models import Trained, Untrained, subset
from wekaens.jvm.sampling import Indices
from wekaens.jvm.threads import interruptibly
from wekaens.jvm.training import Bags, MemberPredictions
from wekaens.methods.engines import without_engine
from wekaens.methods.learners import Learner, WekaLearner, check_strings, java_instances, labelled
from wekaens.methods.schemes import MAX_MEMBERS, Base, EnsemblePlan, Scheme, TrainingSets

MethodKind: TypeAlias = Literal["scheme", "function", "classifier"]
untrained = lru_cache(maxsize=16)(Untrained)


@dataclass(frozen=True, kw_only=True, eq=False)
class Method:
    """One model of the learner for each bag of the scheme. A plain classifier has one bag."""

    learner: Learner
    scheme: Scheme = Base()
    name: str = ""
    kind: MethodKind = "scheme"
    no_vote: str = ""
    """Why the learner, though an ensemble, is trained as a single model."""

    @property
    def takes_unlabelled(self) -> bool:
        """Whether Weka gets the whole training fold, where rows without a class can sway it."""
        return self.scheme == Base() and isinstance(self.learner, WekaLearner)

    def configuration(self) -> str:
        """Return the classifier to paste into Weka's GUI, or '' if Weka has none."""
        if not isinstance(self.learner, WekaLearner):
            return ""
        return self.scheme.configuration(self.learner.command_line)

    def measures(self) -> list[str] | None:
        """Return the names of the classifier's own measures that training records, if known."""
        if not isinstance(self.learner, WekaLearner):
            return []
        return untrained(self.learner.command_line).measures()

    def plan_for(self, dataset: Dataset, training_sets: TrainingSets) -> EnsemblePlan:
        """Return the ensemble's size and identity, or fail if it cannot learn from these rows."""
        interruptibly(partial(self.learner.check, dataset))
        return self.scheme.plan_for(dataset, training_sets)

    def for_workers(self, dataset: Dataset, samples: Sequence[Indices]) -> Self:
        """Return a picklable copy for one piece, which trains on these samples only."""
        return replace(self, scheme=self.scheme.for_workers(dataset, samples))

    def bags(self, dataset: Dataset, train: Indices) -> Bags:
        """Return each member's rows, as positions in ``train``."""
        return self.scheme.draw_bags(dataset, train)

    def fit_predict(self, dataset: Dataset, train: Indices, rows: Indices) -> MemberPredictions:
        """Fit on the training rows, and return each member's class probabilities for ``rows``."""
        predictions = self.learner.fit_predict(dataset, self.bags(dataset, train), train, rows)
        return replace(predictions, no_vote=self.no_vote)

    def in_bag(self, dataset: Dataset, train: Indices) -> NDArray[np.bool_] | None:
        """Return the boolean in-bag mask, shape ``(members, train)``, or None if it is unknown."""
        return self.bags(dataset, train).in_bag(len(train))

    def audit(self, dataset: Dataset, train: Indices) -> None:
        """Fail if the fast grower's first tree differs from Weka's own."""
        if self.learner.command_line != self.learner.identity:
            self.learner.audit(dataset, self.bags(dataset, train), train)


@dataclass(frozen=True, kw_only=True, eq=False)
class WekaEnsemble(Method):
    """Weka trains the whole ensemble, over its own base learner. We read out the members."""

    command_line: str

    def configuration(self) -> str:
        return self.command_line

    def measures(self) -> list[str] | None:
        return untrained(self.command_line).measures()

    def plan_for(self, dataset: Dataset, training_sets: TrainingSets) -> EnsemblePlan:
        ensemble = untrained(self.command_line)
        members = ensemble.members(min(training_sets.sizes))
        check_count("The number of members", members, 1, MAX_MEMBERS)
        check_strings(dataset, self.command_line)
        ensemble.check(java_instances(dataset))
        return EnsemblePlan(without_engine(self.command_line), members)

    def fit_predict(self, dataset: Dataset, train: Indices, rows: Indices) -> MemberPredictions:
        instances, start = java_instances(dataset), time.perf_counter()
        model = untrained(self.command_line).train(subset(instances, train))
        trained = time.perf_counter()
        own = model.disposable().distributions(subset(instances, rows))
        seconds = trained - start, time.perf_counter() - trained
        try:
            members = with_own(model.member_predictions(instances, rows), own)
        except NoVoteError as reason:
            members = self._undecomposed(dataset, own, str(reason))
        return replace(
            members, seconds=seconds, measures=members.measures | self._own_measures(model)
        )

    def _own_measures(self, model: Trained) -> dict[str, float]:
        return model.measures()

    def _undecomposed(
        self, dataset: Dataset, own: NDArray[np.float64], reason: str
    ) -> MemberPredictions:
        """Return the ensemble's own distributions as those of its only member."""
        nominal = bool(dataset.target.labels)
        if not (own.sum(axis=1) > 0 if nominal else np.isfinite(own)).all():
            raise InputError(f"{self.name} leaves rows of {dataset.name} unpredicted: {reason}")
        labels = own.argmax(axis=1)[None].astype(np.int32) if nominal else None
        beliefs = own[None] if nominal else own.T
        return MemberPredictions(beliefs=beliefs, labels=labels, no_vote=reason)

    def in_bag(self, dataset: Dataset, train: Indices) -> NDArray[np.bool_] | None:
        if np.isnan(dataset.truth[train]).any():
            return None  # Some ensembles draw such rows, and others leave them out first.
        return untrained(self.command_line).in_bag(java_instances(dataset), len(train))

    def audit(self, dataset: Dataset, train: Indices) -> None:
        learner = WekaLearner(self.name, self.learner.command_line or self.command_line)
        Method(learner=learner).audit(dataset, train)


def with_own(members: MemberPredictions, own: NDArray[np.float64]) -> MemberPredictions:
    """Return the members' predictions with their ensemble's distributions, and its ties."""
    weights = members.member_weights
    if members.labels is None or np.array_equal(
        own, combine(members.beliefs, member_weights=weights)
    ):
        return members
    return replace(members, beliefs=settled(members.beliefs, weights, own.argmax(axis=1)), own=own)


def member_of(ensemble: str) -> str:
    """Return the base learner in an ensemble's full command line, or '' if it has no single one."""
    unquoted = re.sub(r'"(?:\\.|[^"\\])*"', lambda quote: "_" * len(quote[0]), ensemble)
    *_, start = 0, *(flag.end() for flag in re.finditer(r" -W (?=\w+\.\D)", unquoted))
    innermost = ensemble[start:]
    if start:  # Before the "--", the options are still those of the ensemble.
        innermost = f"{innermost.split()[0]}{innermost.partition(' --')[2]}"
    if innermost.startswith("weka.classifiers.trees.RandomForest"):
        return "weka.classifiers.trees.RandomTree"
    return innermost if start and not innermost.startswith("weka.classifiers.meta.Vote") else ""


def audit(dataset: Dataset, learner: Learner) -> None:
    """Check the fast grower against Weka's J48, for a model that Weka itself will train."""
    interruptibly(partial(Method(learner=learner).audit, dataset, labelled(dataset)))
