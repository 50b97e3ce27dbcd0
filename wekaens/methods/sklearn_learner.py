"""A scikit-learn estimator as a learner: on the same folds, and the same bags, as Weka's."""

import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekaens.analysis.arrays import Floats
from wekaens.analysis.voting import one_hot
from wekaens.core.errors import InputError, NoVoteError
from wekaens.data.dataset import Dataset
from wekaens.jvm.sampling import Indices
from wekaens.jvm.training import Bags, MemberPredictions, Sample
from wekaens.methods.learners import Learner, features_and_truth, java_instances
from wekaens.methods.method import Method, with_own
from wekaens.methods.schemes import EnsemblePlan, TrainingSets
from wekaens.methods.sklearn_members import member_outputs, planned_members, votes, why_no_vote

_SEED = 1  # Weka's default, for a single model that was given none.
# scikit-learn swaps the process's warning filters as it works, which threads would scramble.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class SklearnLearner(Learner):
    """Members see NaN for a missing number, and one-hot labels unless they have an encoder."""

    estimator: Any = field(compare=False)

    @classmethod
    def of(cls, estimator: Any) -> Self:
        """Name the estimator, and identify it by all of its settings and its code."""
        from sklearn.base import clone

        from wekaens.methods.fingerprint import fingerprint

        unfitted = clone(estimator)
        name = " ".join(repr(unfitted).split())
        return cls(name, f"{name} #{fingerprint(unfitted)[:12]}", unfitted)

    def as_method(self, name: str) -> Method:
        """Return the method that trains this estimator, and decomposes it if its members vote."""
        if votes(self.estimator):
            return SklearnEnsemble(name=name, kind="classifier", learner=self)
        reason = why_no_vote(self.estimator)
        return Method(name=name, kind="classifier", learner=self, no_vote=reason)

    def check(self, dataset: Dataset) -> None:
        from sklearn.base import is_classifier, is_regressor

        dataset.check_dense(self.name)
        nominal = bool(dataset.target.labels)
        if not (is_classifier if nominal else is_regressor)(self.estimator):
            raise InputError(
                f"The class of {dataset.name} is {dataset.target.kind}, and {self.name} is no "
                f"{'classifier' if nominal else 'regressor'}."
            )

    def fit_predict(
        self,
        dataset: Dataset,
        bags: Bags,
        train: Indices,
        rows: Indices,
        *,
        as_ensemble: bool = False,
    ) -> MemberPredictions:
        """With ``as_ensemble``, there is one bag, and its model's own members are returned."""
        classes = _typed(dataset.target.labels)
        probabilities, labels, seconds = [], [], np.zeros(2)
        for sample in bags.samples(java_instances(dataset), train):
            features = _seen(dataset, sample, sample.values)
            test = _seen(dataset, sample, np.asarray(dataset.values[rows]))
            truth, weights = sample.values[:, dataset.class_index], sample.weights
            if len(classes):
                truth = classes.to_numpy()[truth.astype(np.int64)]
            try:
                with _one_at_a_time:
                    start, member = time.perf_counter(), self._member(sample.seed)
                    weighting = {} if (weights == 1).all() else {_weight_keyword(member): weights}
                    member.fit(self._encoded(features), truth, **weighting)
                    trained = time.perf_counter()
                    encoded = self._encoded(test)
                    predicted = np.ravel(member.predict(encoded))
                    if len(classes):
                        predicted = classes.get_indexer(pd.Index(predicted))
                    labels.append(predicted)
                    probabilities.append(_distribution(member, encoded, predicted, classes))
                    seconds += trained - start, time.perf_counter() - trained
            except Exception as error:
                cause = str(error).strip().partition("\n")[0]
                raise InputError(f"Cannot train {self.name} on {dataset.name}: {cause}") from error
        predictions = MemberPredictions(
            beliefs=np.array(probabilities, dtype=np.float64),
            labels=np.array(labels, dtype=np.int32) if len(classes) else None,
            member_weights=bags.member_weights,
            seconds=(seconds[0], seconds[1]),
        )
        return _of_members(member, encoded, classes, predictions) if as_ensemble else predictions

    def _member(self, seed: int | None) -> Any:
        """Return a copy with the bag's seed. A single model keeps its own, if it has one."""
        from sklearn.base import clone

        seeds = {
            name: _SEED if seed is None else seed % 2**32
            for name, value in self.estimator.get_params().items()
            if name.rpartition("__")[2] == "random_state" and (seed is not None or value is None)
        }
        return clone(self.estimator).set_params(**seeds)

    def _encoded(self, features: pd.DataFrame) -> pd.DataFrame:
        parts = (type(part).__name__ for part in self.estimator.get_params().values())
        if any(name.endswith(("ColumnTransformer", "Encoder")) for name in parts):
            return features
        return pd.get_dummies(features, prefix_sep="=", dtype=np.float64)


@dataclass(frozen=True, kw_only=True, eq=False)
class SklearnEnsemble(Method):
    """scikit-learn trains the whole ensemble, which is the learner. We read out the members."""

    learner: SklearnLearner

    def plan_for(self, dataset: Dataset, training_sets: TrainingSets) -> EnsemblePlan:
        self.learner.check(dataset)
        members = max(1, planned_members(self.learner.estimator))
        return EnsemblePlan(self.learner.identity, members, effort=1 / members)

    def fit_predict(self, dataset: Dataset, train: Indices, rows: Indices) -> MemberPredictions:
        bags = self.bags(dataset, train)
        return self.learner.fit_predict(dataset, bags, train, rows, as_ensemble=True)

    def in_bag(self, dataset: Dataset, train: Indices) -> NDArray[np.bool_] | None:
        return None


def _seen(dataset: Dataset, sample: Sample, values: Floats) -> pd.DataFrame:
    """Return these rows' attributes as the sample's member sees them."""
    if (rotated := sample.rotated(values)) is not None:
        return pd.DataFrame(rotated).add_prefix("axis")
    return features_and_truth(dataset, values)[0].iloc[:, sample.attributes]


def _of_members(
    ensemble: Any, features: pd.DataFrame, classes: "pd.Index[Any]", whole: MemberPredictions
) -> MemberPredictions:
    """Return the members' predictions in place of the ensemble's, or else add the reason."""
    try:
        with _one_at_a_time:
            outputs, weights = member_outputs(ensemble, features)
    except NoVoteError as reason:
        return replace(whole, no_vote=str(reason))
    if not len(classes):
        return replace(whole, beliefs=outputs, member_weights=weights)
    declared = np.zeros((*outputs.shape[:2], len(classes)))
    declared[..., classes.get_indexer(ensemble.classes_)] = outputs
    labels = classes.get_indexer(ensemble.classes_)[outputs.argmax(axis=2)].astype(np.int32)
    members = replace(whole, beliefs=declared, labels=labels, member_weights=weights)
    return with_own(members, whole.beliefs[0])


def _weight_keyword(member: Any) -> str:
    """Return the keyword of ``fit`` that reaches the last step of a pipeline."""
    steps = getattr(member, "steps", None)
    return f"{steps[-1][0]}__{_weight_keyword(steps[-1][1])}" if steps else "sample_weight"


def _typed(labels: Sequence[str]) -> "pd.Index[Any]":
    """Return the labels as pandas reads them, since settings such as class_weight name them so."""
    if labels and set(labels) <= {"True", "False"}:
        return pd.Index([label == "True" for label in labels])
    if labels and all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", label) for label in labels):
        return pd.Index(list(map(int, labels)))
    return pd.Index(labels, dtype=object)


def _distribution(
    member: Any, features: pd.DataFrame, predicted: Any, classes: "pd.Index[Any]"
) -> Any:
    """Return a column for every declared class, though a bag may lack some; or the numbers."""
    if not len(classes):
        return predicted
    if not hasattr(member, "predict_proba"):
        return one_hot(predicted, len(classes))
    distribution = np.zeros((len(features), len(classes)))
    distribution[:, classes.get_indexer(member.classes_)] = member.predict_proba(features)
    return distribution
