"""What the Explorer's Classify tab shows, as text and as tables."""

from dataclasses import dataclass
from html import escape
from os import PathLike
from typing import Self

import numpy as np
import pandas as pd

from wekaens.core.errors import InputError
from wekaens.data.dataset import Dataset
from wekaens.interop.explorer.modes import Mode
from wekaens.interop.explorer.scoring import Bench
from wekaens.interop.explorer.text import decomposition_section
from wekaens.interop.model import Model, predicted
from wekaens.interop.programs import classifier_command


@dataclass(frozen=True)
class Recipe:
    """How an evaluation came about. The files are those that the data came from, if known."""

    dataset: Dataset
    mode: Mode
    file: str | PathLike[str] | None = None
    test_file: str | PathLike[str] | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Evaluation:
    """The result of ``evaluate``. ``print`` it for the Explorer's text. Figures are unrounded."""

    text: str
    summary: "pd.Series[float]"
    """Over all test rows together, as the Explorer counts; under the Experimenter's names."""
    folds: pd.DataFrame
    """The summary and the decomposition of each fold, as the Experimenter counts."""
    by_class: pd.DataFrame
    """The detailed accuracy by class. Empty for a numeric class."""
    confusion: pd.DataFrame
    """A row for each true label, a column for each predicted one. Empty for a numeric class."""
    decomposition: "pd.Series[float]"
    """Over all test rows together; in percent for 0-1 loss. Empty unless an ensemble votes."""
    predictions: pd.DataFrame
    """The fold, truth and prediction of each test row, indexed by its position from 0."""
    model: Model
    """The model of all the training data."""
    _recipe: Recipe | None

    @classmethod
    def _of(cls, bench: Bench, opening: str, model: Model, recipe: Recipe | None) -> Self:
        scores, terms = bench.pooled, bench.decomposition()
        by_class = confusion = pd.DataFrame()
        if labels := bench.dataset.target.labels:
            by_class = pd.DataFrame(scores.by_class(), index=pd.Index(labels, name="class"))
            confusion = pd.DataFrame(
                scores.confusion(),
                index=pd.Index(labels, name="truth"),
                columns=pd.Index(labels, name="prediction"),
            )
        return cls(
            text=opening + scores.text() + decomposition_section(terms),
            summary=pd.Series(scores.summary()),
            folds=bench.folds(),
            by_class=by_class,
            confusion=confusion,
            decomposition=pd.Series(terms, dtype=float),
            predictions=_predictions(bench),
            model=model,
            _recipe=recipe,
        )

    @property
    def configuration(self) -> str:
        """The classifier, to paste into Weka's GUI."""
        return self.model.configuration

    def java_command(self) -> str:
        """Return the shell command with which Weka alone prints the same figures."""
        if (recipe := self._recipe) is None:
            raise InputError(
                "This model was trained elsewhere, so no command reproduces it. "
                "Evaluate its configuration on its training data instead."
            )
        return classifier_command(
            self.configuration, recipe.dataset, recipe.mode, recipe.file, recipe.test_file
        )

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        name = "Percent_correct" if len(self.confusion) else "Root_mean_squared_error"
        return (
            f"<Evaluation of {self.configuration.split()[0]}: {name} {self.summary[name]:.4f}; "
            "try print() or .summary>"
        )

    def _repr_html_(self) -> str:
        tables = {
            "Summary": self.summary.to_frame("value"),
            "Decomposition": self.decomposition.to_frame("value").T,
            "Detailed accuracy by class": self.by_class,
            "Confusion matrix": self.confusion,
        }
        return f"<p><code>{escape(self.configuration)}</code></p>" + "".join(
            f"<h4>{title}</h4>{table.to_html(float_format='{:.6g}'.format)}"
            for title, table in tables.items()
            if not table.empty
        )


def _predictions(bench: Bench) -> pd.DataFrame:
    target = bench.dataset.target
    rows = np.concatenate([tested.rows for tested in bench.tested])
    distributions = np.concatenate([tested.distributions for tested in bench.tested])
    truth = bench.dataset.truth[rows]
    codes = np.nan_to_num(truth, nan=-1).astype(int).tolist() if target.labels else []
    columns = {
        "fold": np.repeat(bench.folds().index, [len(tested.rows) for tested in bench.tested]),
        "truth": pd.Categorical.from_codes(codes, pd.Index(target.labels)) if codes else truth,
        "prediction": predicted(distributions, target).array,
    }
    return pd.DataFrame(columns, index=pd.Index(rows, name="row")).sort_index()
