"""A study's unit of work: one method in one fold."""

import json
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version

import numpy as np

from wekaens.analysis.arrays import Floats
from wekaens.analysis.measures import prior_of
from wekaens.analysis.voting import combine
from wekaens.core.errors import WekaensError
from wekaens.data.dataset import Dataset
from wekaens.jvm.runtime import versions
from wekaens.jvm.sampling import Indices
from wekaens.methods.method import Method
from wekaens.study.experiment import Experiment
from wekaens.study.storage.packing import TRAINING, Arrays, narrow, pack_predictions, pack_rows


@dataclass(frozen=True, kw_only=True, eq=False)
class StudyPiece:
    """One method on one fold, with its train and test indices."""

    experiment: Experiment
    method: Method
    places: list[tuple[int, int]]
    """The (run, fold) of this split, and of any that repeat it."""
    train_size: int
    samples: list[Indices]
    """The rows of each training: one, or many for bias and variance."""
    test: Indices
    cost: float
    label: str
    audit: bool
    changes: tuple[Indices, Floats] | None = None
    """The training rows that get another class, and those classes."""

    @property
    def digest(self) -> str:
        """SHA-256 of the dataset to train on."""
        return self.experiment.dataset.digest

    def train(self, dataset: Dataset) -> Arrays | WekaensError:
        """Train, and return the arrays to save, or the error that prevented it."""
        dataset = with_changes(dataset, self.changes)
        try:
            if self.audit:
                self.method.audit(dataset, self.samples[0])
            results = self._once(dataset) if len(self.samples) == 1 else self._repeatedly(dataset)
        except WekaensError as error:
            return error
        return {
            "origin": np.array(json.dumps({"versions": _versions()}).encode()),
            "train_size": np.array(self.train_size),
            **pack_rows(dataset, self.test),
            **results,
            **({"audited": np.array(True)} if self.audit else {}),
        }

    def _once(self, dataset: Dataset) -> Arrays:
        (train,), tested = self.samples, len(self.test)
        known = ~np.isnan(dataset.truth[train])
        labelled = train[known]
        asked = np.concatenate([self.test, labelled]) if self.experiment.training else self.test
        predictions = self.method.fit_predict(dataset, train, asked)
        arrays = pack_predictions(predictions, slice(tested))
        arrays["seconds"] = np.multiply(predictions.seconds, [1, tested / len(asked)])
        classes = len(dataset.target.labels)
        arrays["prior"] = prior_of(dataset.truth[labelled], dataset.weights[labelled], classes)
        if predictions.measures:
            arrays["measures"] = np.array(json.dumps(predictions.measures).encode())
        if predictions.no_vote:
            arrays["no_vote"] = np.array(predictions.no_vote.encode())
        if predictions.approximate:
            arrays["approximate"] = np.array(True)
        if predictions.member_weights is not None:
            arrays["member_weights"] = predictions.member_weights
        if self.experiment.training:
            training = pack_rows(dataset, labelled)
            training |= pack_predictions(predictions, slice(tested, None))
            arrays |= {TRAINING + name: array for name, array in training.items()}
            if (in_bag := self.method.in_bag(dataset, train)) is not None:
                arrays["in_bag"] = in_bag[:, known]
        return arrays

    def _repeatedly(self, dataset: Dataset) -> Arrays:
        members, ensemble = [], []
        for sample in self.samples:
            fitted = self.method.fit_predict(dataset, sample, self.test)
            probabilities, labels, weights = fitted.beliefs, fitted.labels, fitted.member_weights
            members.append(probabilities if labels is None else narrow(labels))
            if labels is None:
                ensemble.append(np.average(probabilities, axis=0, weights=weights))
            elif self.experiment.is_single:  # Appendix F asks a single tree for its own label.
                ensemble.append(narrow(labels[0]))
            else:
                ensemble.append(narrow(combine(probabilities, member_weights=weights).argmax(1)))
        if len({len(each) for each in members}) > 1:
            # Boosting may stop early, so only the ensembles line up from training to training.
            members = [prediction[None] for prediction in ensemble]
        return {"trial_members": np.stack(members), "trial_ensemble": np.stack(ensemble)}


def with_changes(dataset: Dataset, changes: tuple[Indices, Floats] | None) -> Dataset:
    """Return the dataset with these classes. It is a new one, so learners prepare it anew."""
    if changes is None:
        return dataset
    values, (rows, classes) = dataset.values.copy(), changes
    values[rows, dataset.class_index] = classes
    return replace(dataset, values=values)


@cache
def _versions() -> dict[str, str]:
    return {"wekaens": version("wekaens"), **versions()}
