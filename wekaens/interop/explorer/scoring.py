"""Train and score in each fold as the Explorer does, and pool the folds."""

import time
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from wekaens.analysis.arrays import Floats
from wekaens.core.errors import InputError, as_written, notify
from wekaens.data.dataset import Dataset
from wekaens.interop.model import Model, fit
from wekaens.interop.modes import Mode, SuppliedSet, TrainingSet, with_class
from wekaens.jvm.models import Trained, Untrained, subset
from wekaens.jvm.runtime import JavaObject
from wekaens.jvm.sampling import Indices
from wekaens.jvm.scoring import WekaEvaluation
from wekaens.jvm.threads import interruptibly
from wekaens.jvm.training import MemberPredictions
from wekaens.methods.learners import java_instances
from wekaens.splitters.folds import Split
from wekaens.study.results import Predictions
from wekaens.study.terms import term_weights, terms
from wekaens.training.runner import Runner


@dataclass(frozen=True)
class FoldPredictions:
    """One model's predictions for its test rows."""

    rows: Indices
    distributions: Floats
    seconds: float
    """How long the model took to predict them."""
    terms: dict[str, float]
    """The decomposition; empty unless the model is a voting ensemble and some row has a class."""
    failure: str = ""
    """Why an ensemble has no decomposition."""


class PooledScores:
    """Weka's figures for models tested on rows of one dataset: each one's own, and all pooled."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._instances = java_instances(dataset)
        self.pooled = WekaEvaluation(self._instances)
        self.predictions: list[FoldPredictions] = []
        self._figures: list[dict[str, float]] = []
        self._failed = False

    def add(self, fold: FoldPredictions, train: JavaObject | None) -> None:
        """Score the next fold. ``train`` is its model's training data, if known."""
        test, own = subset(self._instances, fold.rows), WekaEvaluation(self._instances)
        for scores in (own, self.pooled):
            scores.add(train, test, fold.distributions)
        if fold.failure and not self._failed:
            notify(f"The ensemble has no decomposition: {fold.failure}")
            self._failed = True
        self.predictions.append(fold)
        self._figures.append(own.summary())

    def folds(self) -> list[dict[str, float]]:
        """Return each model's own figures, as the Experimenter records them."""
        folds = zip(self._figures, self.predictions, strict=True)
        return [figures if self._failed else figures | fold.terms for figures, fold in folds]

    def decomposition(self) -> dict[str, float]:
        """Return the terms over all test rows together, so that L is the Explorer's error."""
        if not (folds := [fold for fold in self.folds() if not np.isnan(fold.get("L", np.nan))]):
            return {}
        names = next(fold.terms for fold in self.predictions if fold.terms)
        values = {name: np.array([fold[name] for fold in folds]) for name in names}
        sizes = np.array([fold["Number_of_testing_instances"] for fold in folds])
        # A mean over no rows is 0, as in the thesis.
        return {
            name: float(np.average(values[name], weights=weights)) if weights.any() else 0.0
            for name, weights in zip(names, term_weights(values, sizes), strict=True)
        }


@dataclass(frozen=True)
class _ModelPiece:
    digest: str
    classifier: str
    source: object
    cost = 0
    label = "Cross-validating"

    def train(self, dataset: Dataset) -> tuple[Model, float]:
        started = time.perf_counter()
        return fit(self.classifier, dataset, self.source), time.perf_counter() - started


@dataclass(frozen=True)
class _FoldPiece:
    digest: str
    classifier: str
    split: Split
    decompose: bool
    label = "Cross-validating"

    @property
    def cost(self) -> int:
        return len(self.split.test)

    def train(self, dataset: Dataset) -> FoldPredictions:
        instances = java_instances(dataset)
        model = Untrained(self.classifier).train(subset(instances, self.split.train))
        return _predict(model, instances, dataset, self.split.test, self.decompose)


def score(
    classifier: str,
    dataset: Dataset,
    mode: Mode,
    *,
    decompose: bool,
    with_model: bool = False,
    source: object = None,
    jobs: int | None = None,
    progress: bool = False,
) -> tuple[PooledScores, tuple[Model, float] | None]:
    """Return the scores under this test mode, and any model of all the rows with its seconds.

    ``with_model`` trains that model, beside the folds, even where the mode does not test it.
    """
    whole = _ModelPiece(dataset.digest, classifier, source)
    if isinstance(mode, TrainingSet | SuppliedSet):
        model, seconds = whole.train(dataset)
        test = mode.test if isinstance(mode, SuppliedSet) else dataset
        return score_model(model, test, dataset, decompose=decompose), (model, seconds)
    scores = PooledScores(dataset)
    pieces = (_FoldPiece(dataset.digest, classifier, s, decompose) for s in mode.splits(dataset))
    first: list[Any] = [whole] if with_model else []
    with Runner([dataset], jobs=jobs, total=len(dataset) if progress else None) as runner:
        results = runner.train(chain(first, pieces), in_order=True)
        built = next(results)[1] if with_model else None
        for piece, fold in results:
            scores.add(fold, subset(java_instances(dataset), piece.split.train))
    return scores, built


def score_model(
    model: Model, test: Dataset, train: Dataset | None, *, decompose: bool
) -> PooledScores:
    """Return the model's scores on ``test``. ``train`` is its training data, if known."""
    scores = PooledScores(test)
    unlabelled = with_class(test, model.header.target, np.nan).to_java()
    rows = np.arange(len(test), dtype=np.int32)
    fold = interruptibly(lambda: _predict(model.trained, unlabelled, test, rows, decompose))
    scores.add(fold, None if train is None else java_instances(train))
    return scores


def _predict(
    model: Trained, instances: JavaObject, dataset: Dataset, rows: Indices, decompose: bool
) -> FoldPredictions:
    """Predict ``instances``: the dataset's rows, with the classes that the model knows."""
    decomposition, failure = {}, model.why_no_vote if decompose else ""
    if decompose and model.votes and dataset.weights[rows][~np.isnan(dataset.truth[rows])].any():
        try:
            decomposition = _terms(model.member_predictions(instances, rows), dataset, rows)
        except InputError as error:
            failure = as_written(error)
    started = time.perf_counter()
    distributions = _padded(model.distributions(subset(instances, rows)), dataset)
    seconds = time.perf_counter() - started
    return FoldPredictions(rows, distributions, seconds, decomposition, failure)


def _terms(members: MemberPredictions, dataset: Dataset, rows: Indices) -> dict[str, float]:
    labelled = ~np.isnan(dataset.truth[rows])
    known, nominal = rows[labelled], bool(dataset.target.labels)
    predictions = Predictions(
        rows=known.astype(np.int64),
        truth=dataset.truth[known].astype(np.int64 if nominal else np.float64),
        row_weights=dataset.weights[known],
        beliefs=_padded(members.beliefs[:, labelled], dataset),
        labels=None,
        variances=None,
        member_weights=members.member_weights,
    )
    return terms(predictions, "probabilistic", "zero-one" if nominal else "squared")


def _padded(probabilities: Floats, dataset: Dataset) -> Floats:
    """Add a probability of 0 for each class that the model never saw."""
    unseen = max(0, len(dataset.target.labels) - probabilities.shape[-1])
    return np.pad(probabilities, [*[(0, 0)] * (probabilities.ndim - 1), (0, unseen)])
