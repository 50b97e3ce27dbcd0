"""Train and score as the Explorer does, one fold after another."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from wekaens.analysis.arrays import Floats
from wekaens.core.errors import InputError, notify
from wekaens.core.vocabulary import PERCENT
from wekaens.data.dataset import Dataset
from wekaens.interop.explorer.modes import Mode, SuppliedSet
from wekaens.jvm.models import Trained, Untrained, subset
from wekaens.jvm.runtime import JavaObject
from wekaens.jvm.sampling import Rows
from wekaens.jvm.scoring import Scores
from wekaens.study.results import Predictions
from wekaens.study.views.decomposition import terms


@dataclass(frozen=True)
class Tested:
    """One model's predictions on its test rows, and Weka's figures for them."""

    rows: Rows
    distributions: Floats
    figures: dict[str, float]
    terms: dict[str, float]
    """The decomposition; empty unless the model is a voting ensemble and some row has a class."""


class Bench:
    """Scores models on rows of one dataset: each for itself, and all pooled."""

    def __init__(self, dataset: Dataset, *, decompose: bool) -> None:
        self.dataset = dataset
        self.instances = dataset.to_java()
        self.pooled = Scores(self.instances)
        self.tested: list[Tested] = []
        self._decompose = decompose

    def test(self, model: Trained, train: JavaObject | None, rows: Rows) -> None:
        """Score the model on the rows. ``train`` is what it learnt from, if that is known."""
        test = subset(self.instances, rows)
        distributions = model.distributions(test)
        own = Scores(self.instances)
        for scores in (own, self.pooled):
            scores.add(train, test, distributions)
        self.tested.append(Tested(rows, distributions, own.summary(), self._terms(model, rows)))

    def folds(self) -> pd.DataFrame:
        """Return each model's own figures, as the Experimenter records them."""
        rows = [
            tested.figures | (tested.terms if self._decompose else {}) for tested in self.tested
        ]
        return pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="fold"))

    def decomposition(self) -> dict[str, float]:
        """Return the terms over all test rows together, so that L is the Explorer's error."""
        folds = self.folds()
        if "L" not in folds:
            return {}
        folds = folds.dropna(subset="L")
        weight = folds["Number_of_testing_instances"]
        wrong = weight * folds["L"] / PERCENT
        # These three are means over the rows that the ensemble gets right, or wrong.
        weights = {"DT": weight - wrong, "DF": wrong, "DP": wrong}
        names = next(tested.terms for tested in self.tested if tested.terms)
        return {name: _mean(folds[name], weights.get(name, weight)) for name in names}

    def _terms(self, model: Trained, rows: Rows) -> dict[str, float]:
        dataset = self.dataset
        rows = rows[~np.isnan(dataset.truth[rows])]
        if not (self._decompose and model.votes and dataset.weights[rows].any()):
            return {}
        try:
            answers = model.consult(self.instances, rows)
        except InputError as error:
            notify(f"There is no decomposition. {error}")
            self._decompose = False
            return {}
        truth, nominal = dataset.truth[rows], bool(dataset.target.labels)
        predictions = Predictions(
            rows=rows.astype(np.int64),
            truth=truth.astype(np.int64) if nominal else truth,
            row_weights=dataset.weights[rows],
            beliefs=answers.beliefs,
            labels=None,
            variances=None,
            member_weights=answers.member_weights,
        )
        return terms(predictions, "probabilistic", "zero-one" if nominal else "squared")


class Setup:
    """A classifier, a dataset and a test mode."""

    def __init__(self, classifier: str, dataset: Dataset, mode: Mode) -> None:
        self.dataset, self.mode = dataset, mode
        self._untrained = Untrained(classifier)
        self._instances = dataset.to_java()
        self._trials = mode.trials(self._instances)

    @cached_property
    def model(self) -> Trained:
        """The model of all the rows."""
        return self._untrained.train(self._instances)

    def run(self, *, decompose: bool) -> Bench:
        """Train and test in every fold."""
        tested = self.mode.test if isinstance(self.mode, SuppliedSet) else self.dataset
        bench = Bench(tested, decompose=decompose)
        for model, train, rows in self._models():
            bench.test(model, train, rows)
        return bench

    def _models(self) -> Iterator[tuple[Trained, JavaObject, Rows]]:
        for trial in self._trials:
            if trial.train is None:
                yield self.model, self._instances, trial.test
            else:
                train = subset(self._instances, trial.train)
                yield self._untrained.train(train), train, trial.test


def _mean(values: "pd.Series[float]", weights: "pd.Series[float]") -> float:
    return float(np.average(values, weights=weights)) if weights.sum() > 0 else 0.0
