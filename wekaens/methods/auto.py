"""The scheme ``auto`` as a method. Its members' weights come from training, not from its bags."""

from dataclasses import dataclass, replace

import numpy as np

from wekaens.data.dataset import Dataset
from wekaens.jvm.models import Trained
from wekaens.jvm.sampling import Indices
from wekaens.jvm.training import MemberPredictions, family_weights, rows_to_weigh
from wekaens.methods.learners import Learner, WekaLearner, java_instances
from wekaens.methods.method import Method, WekaEnsemble
from wekaens.methods.schemes import Auto, EnsemblePlan, TrainingSets


@dataclass(frozen=True, kw_only=True, eq=False)
class _InWeka(WekaEnsemble):
    """Trained whole, by the class that also runs in Weka's GUI."""

    def plan_for(self, dataset: Dataset, training_sets: TrainingSets) -> EnsemblePlan:
        return Method.plan_for(self, dataset, training_sets)

    def measures(self) -> list[str] | None:
        return Method.measures(self)

    def _own_measures(self, model: Trained) -> dict[str, float]:
        return {}  # As for any scheme. Its out-of-bag error would need every training row.


@dataclass(frozen=True, kw_only=True, eq=False)
class _InPython(Method):
    """The same bags and the same rule for the weights, over a learner that is not Weka's."""

    scheme: Auto

    def fit_predict(self, dataset: Dataset, train: Indices, rows: Indices) -> MemberPredictions:
        some, asked = rows_to_weigh(len(train)), len(rows)
        both = super().fit_predict(dataset, train, np.concatenate([rows, train[some]]))
        weights = family_weights(
            [family for family, _ in self.scheme.order],
            [java_instances(dataset)[int(row)] for row in train[some]],
            both.beliefs[:, asked:],
            self.bags(dataset, train).in_bag(len(train))[:, some],
        )
        labels = None if both.labels is None else both.labels[:, :asked]
        return replace(both, beliefs=both.beliefs[:, :asked], labels=labels, member_weights=weights)


def auto_method(name: str, scheme: Auto, learner: Learner) -> Method:
    """Return the method that trains this scheme over the learner."""
    if not isinstance(learner, WekaLearner):
        return _InPython(name=name, scheme=scheme, learner=learner)
    whole = scheme.configuration(learner.command_line)
    return _InWeka(name=name, scheme=scheme, learner=learner, command_line=whole)
