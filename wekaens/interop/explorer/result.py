"""What the Explorer's Classify tab shows: as tables, and as text in the same layout."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from wekaens.analysis.arrays import Floats
from wekaens.core.errors import InputError
from wekaens.core.shells import Shell, shell_command
from wekaens.data.dataset import Dataset
from wekaens.interop.explorer.scoring import FoldPredictions, PooledScores
from wekaens.interop.model import Model, decide, decoded
from wekaens.interop.modes import CrossValidation, Mode, PercentageSplit, SuppliedSet, TrainingSet

if TYPE_CHECKING:
    import pandas as pd

_MOST_LISTED = 99
_HEADINGS = {
    PercentageSplit: ("test split", "test split"),
    TrainingSet: ("training set", "training data"),
    SuppliedSet: ("test set", "supplied test set"),
}
TERMS = {
    "L": "Ensemble's loss (L)",
    "Lbar": "Members' mean loss (Lbar)",
    "D": "Diversity (D)",
    "DT": "Diversity where it is right (DT)",
    "DF": "Diversity where it is wrong (DF)",
    "DP": "Right votes where it is wrong (DP)",
}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Evaluation:
    """The result of ``evaluate``. ``print`` it for the Explorer's text. Figures are unrounded."""

    text: str
    model: Model
    """The model of all the training data."""
    # Plain values, which can be pickled. Each becomes a table when it is first asked for.
    _summary: dict[str, float]
    _folds: list[dict[str, float]]
    _by_class: dict[str, list[float]]
    _confusion: Floats | None
    _terms: list[str]
    _predictions: list[FoldPredictions]
    _truth: Floats
    _labels: tuple[str, ...]
    _mode: Mode | None = None
    _training_data: Dataset | None = None

    @cached_property
    def summary(self) -> "pd.Series[float]":
        """Over all test rows together, as the Explorer counts; under the Experimenter's names."""
        import pandas as pd

        return pd.Series(self._summary)

    @cached_property
    def folds(self) -> "pd.DataFrame":
        """The summary and the decomposition of each fold, as the Experimenter counts."""
        import pandas as pd

        return pd.DataFrame(self._folds, pd.RangeIndex(1, len(self._folds) + 1, name="fold"))

    @cached_property
    def by_class(self) -> "pd.DataFrame":
        """The detailed accuracy by class. Empty for a numeric class."""
        import pandas as pd

        index = pd.Index(self._labels, name="class")
        return pd.DataFrame(self._by_class, index) if self._labels else pd.DataFrame()

    @cached_property
    def confusion(self) -> "pd.DataFrame":
        """A row for each true label, a column for each predicted one. Empty for a numeric class."""
        import pandas as pd

        rows, columns = (pd.Index(self._labels, name=name) for name in ("truth", "prediction"))
        return pd.DataFrame(self._confusion, rows, columns) if self._labels else pd.DataFrame()

    @cached_property
    def decomposition(self) -> "pd.Series[float]":
        """Over all test rows together; in percent for 0-1 loss. Empty unless an ensemble votes."""
        import pandas as pd

        from wekaens.study.views.decomposition import pooled_terms

        if not self._terms:
            return pd.Series({}, dtype=float)
        # Summed as a study's folds are, to the last bit; the text needs only four decimals.
        folds = self.folds.dropna(subset="L").rename(index=lambda _: 0)
        pooled = pooled_terms(folds[self._terms], folds["Number_of_testing_instances"])
        return pooled.iloc[0].fillna(0).rename(None)

    @cached_property
    def predictions(self) -> "pd.DataFrame":
        """The fold, truth and prediction of each test row, indexed by its position from 0."""
        import pandas as pd

        labels, folds = self._labels, self._predictions
        rows = np.concatenate([fold.rows for fold in folds])
        distributions = np.concatenate([fold.distributions for fold in folds])
        columns = {
            "fold": np.repeat(np.arange(len(folds)) + 1, [len(fold.rows) for fold in folds]),
            "truth": decoded(self._truth[rows], labels),
            "prediction": decoded(decide(distributions, bool(labels)), labels),
        }
        return pd.DataFrame(columns, index=pd.Index(rows, name="row")).sort_index()

    @property
    def configuration(self) -> str:
        """The classifier, to paste into Weka's GUI."""
        return self.model.configuration

    def java_command(self, shell: Shell | None = None) -> str:
        """Return the shell command with which Weka alone prints the same figures.

        ``shell`` is "posix", "cmd" or "powershell"; by default the one that ``subprocess`` uses.
        """
        from wekaens.interop.programs import java_words

        if self._mode is None or self._training_data is None:
            raise InputError(
                "This model was trained elsewhere, so no command reproduces it. "
                "Evaluate its configuration on its training data instead."
            )
        return shell_command(java_words(self.configuration, self._training_data, self._mode), shell)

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


def evaluation_of(
    scores: PooledScores,
    opening: str,
    model: Model,
    training_data: Dataset | None = None,
    mode: Mode | None = None,
) -> Evaluation:
    """Return the result, whose text starts with ``opening``."""
    pooled, terms, labels = scores.pooled, scores.decomposition(), scores.dataset.target.labels
    return Evaluation(
        text=opening + pooled.text() + _decomposition_section(terms),
        model=model,
        _summary=pooled.summary(),
        _folds=scores.folds(),
        _by_class=pooled.by_class() if labels else {},
        _confusion=pooled.confusion() if labels else None,
        _terms=list(terms),
        _predictions=scores.predictions,
        _truth=scores.dataset.truth,
        _labels=labels,
        _mode=mode,
        _training_data=training_data,
    )


def opening_text(classifier: str, model: Model, dataset: Dataset, mode: Mode) -> str:
    """Return the first two sections: the run's information, and the model of all the rows."""
    names = dataset.names
    listed = names if len(names) <= _MOST_LISTED else ["[list of attributes omitted]"]
    fields = [
        ("Scheme:", classifier),
        ("Relation:", dataset.relation),
        ("Instances:", len(dataset)),
        ("Attributes:", len(names)),
        *(("", name) for name in listed),
        ("Test mode:", mode),
    ]
    lines = "".join(f"{label:14}{value}\n" for label, value in fields)
    heading = "=== Classifier model (full training set) ==="
    return f"=== Run information ===\n\n{lines}\n{heading}\n\n{model}\n"


def timings_text(dataset: Dataset, mode: Mode, building: float, testing: float) -> str:
    """Return the lines between the model and the summary, given the seconds that each step took."""
    built = _timing("build model", building)
    if isinstance(mode, CrossValidation):
        name = "Stratified cross-validation" if dataset.target.labels else "Cross-validation"
        return f"{built}=== {name} ===\n"
    heading, rows = _HEADINGS[type(mode)]
    return f"{built}=== Evaluation on {heading} ===\n{_timing(f'test model on {rows}', testing)}"


def _decomposition_section(terms: dict[str, float]) -> str:
    """Return the section that wekaens adds for a voting ensemble."""
    if not terms:
        return ""
    loss, unit = ("0-1", " %") if "DT" in terms else ("squared", "")
    # Rounded twice, as in the plug-in metric, so that the order of summing decides no last digit.
    lines = "".join(
        f"{TERMS[name]:<36}{round(value, 9):z12.4f}{unit}\n" for name, value in terms.items()
    )
    return f"=== Decomposition of {loss} loss ===\n\n{lines}\n"


def _timing(task: str, seconds: float) -> str:
    return f"\nTime taken to {task}: {round(seconds, 2):g} seconds\n\n"
