"""Base learners: their interface, Weka's classifiers, and the data as each library takes it."""

import math
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from wekaens.core.errors import InputError, WekaensError, as_written
from wekaens.core.wording import listed
from wekaens.data.dataset import Dataset
from wekaens.data.values import Values
from wekaens.jvm.learners import THESIS_J48, UNPRUNED_REPTREE, can_use_strings, canonical
from wekaens.jvm.runtime import JavaObject
from wekaens.jvm.sampling import Indices
from wekaens.jvm.training import Bag, Bags, MemberPredictions, Trainer
from wekaens.methods.engines import check_engines, with_engine, without_engine, wraps_engine

if TYPE_CHECKING:
    import pandas as pd

_AUDITED_ROWS = 400
_UNFOLDING = re.compile(
    r"\b(?:(FastJ48|FastC45)|AutoEnsemble|RotationEnsemble|InputSmearing|OutputFlipping"
    r"|(?:rotation|smearing|flipping)(?=:))\b"
)


@dataclass(frozen=True)
class Learner(ABC):
    """A base learner. Immutable and picklable."""

    name: str
    """The learner as results print it."""
    command_line: str
    """What is trained, with every setting spelt out."""

    @property
    def identity(self) -> str:
        """Text that differs whenever the trained models could."""
        return without_engine(self.command_line)

    @abstractmethod
    def check(self, dataset: Dataset) -> None:
        """Fail if it cannot learn from this dataset."""

    @abstractmethod
    def fit_predict(
        self, dataset: Dataset, bags: Bags, train: Indices, rows: Indices
    ) -> MemberPredictions:
        """Fit a member on each bag of ``train``, and return its predictions for ``rows``."""

    def audit(self, dataset: Dataset, bags: Bags, train: Indices) -> None:  # noqa: B027
        """Fail if the fast grower's first tree differs from Weka's own."""


class WekaLearner(Learner):
    """A Weka classifier."""

    def check(self, dataset: Dataset) -> None:
        check_strings(dataset, self.command_line)
        _trainer(dataset, self.command_line)

    def fit_predict(
        self, dataset: Dataset, bags: Bags, train: Indices, rows: Indices
    ) -> MemberPredictions:
        # An engine settles close votes for equal members only.
        learner = self.command_line if bags.member_weights is None else self.identity
        return _trainer(dataset, learner).fit_predict(bags, train, rows)

    def audit(self, dataset: Dataset, bags: Bags, train: Indices) -> None:
        if not wraps_engine(self.command_line):
            _trainer(dataset, self.command_line).audit(bags, train)
            return
        # Only the learner around the engine knows the tree's data, so compare their predictions.
        # It may hold any number of trees, so it gets few rows.
        some = train[:: math.ceil(len(train) / _AUDITED_ROWS)]
        whole = Bags.of([Bag(np.arange(len(some)))], seed=None)
        fast, stock = (
            _trainer(dataset, learner).fit_predict(whole, some, some)
            for learner in (self.command_line, self.identity)
        )
        alike = np.allclose(fast.beliefs, stock.beliefs, rtol=0, atol=1e-12)
        if not (alike and np.all(fast.labels == stock.labels)):
            raise WekaensError(
                f"On {dataset.name}, {self.name} predicts differently with the fast grower than "
                "with Weka's J48. Please report this, and leave out `--fast`."
            )


def weka_learner(dataset: Dataset, typed: str | None, *, fast: bool = False) -> WekaLearner:
    """Return the Weka classifier of this command line; without one, the dataset's default."""
    typed = default_learner(dataset) if typed is None else typed
    chosen = canonical(typed)
    check_engines(chosen)
    check_strings(dataset, chosen)
    trained = with_engine(chosen) if fast else chosen
    check_cells(dataset, trained)
    return WekaLearner(short_name(typed), trained)


def is_estimator(source: object) -> bool:
    """Tell whether this follows scikit-learn's interface, without importing that."""
    return not isinstance(source, type) and hasattr(source, "fit") and hasattr(source, "get_params")


def short_name(command_line: str) -> str:
    """Return the class without its package, and the options as given."""
    return re.sub(r"^\s*(?:\S*\.)?(\S*)\s*", r"\1 ", command_line, count=1).strip()


def default_learner(dataset: Dataset) -> str:
    """Return the thesis's tree or, for a numeric class, an unpruned REPTree."""
    return THESIS_J48 if dataset.target.kind == "nominal" else UNPRUNED_REPTREE


def check_strings(dataset: Dataset, command_line: str) -> None:
    """Fail, naming them, if the dataset has string attributes that the classifier cannot use."""
    strings = [attribute.name for attribute in dataset.attributes if attribute.kind == "string"]
    if strings and not can_use_strings(command_line):
        raise InputError(
            f"{command_line.split()[0]} cannot use the string attributes of {dataset.name}: "
            f"{listed(strings)}. Leave each out with `--ignore NAME`, or turn the text into words "
            "with Weka's FilteredClassifier and its filter StringToWordVector."
        )


def check_cells(dataset: Dataset, command_line: str) -> None:
    """Fail if the line has a class of ours that unfolds sparse data, and this is too large."""
    if unfolding := _UNFOLDING.search(command_line):
        try:
            dataset.check_dense("The fast grower" if unfolding[1] else unfolding[0])
        except InputError as error:
            other = "leave out `--fast`" if unfolding[1] else "choose another `--scheme`"
            raise InputError(f"{as_written(error)} Or {other}.") from None


def features_and_truth(dataset: Dataset, values: Values) -> "tuple[pd.DataFrame, pd.Series[Any]]":
    """Return some rows' attributes and classes. Labels are categorical; dates are numbers."""
    import pandas as pd

    columns: dict[str, Any] = {}
    for attribute, column in zip(dataset.attributes, np.asarray(values).T, strict=True):
        if attribute.kind in ("nominal", "string"):
            codes = np.nan_to_num(column, nan=-1).astype(np.int64)
            columns[attribute.name] = pd.Categorical.from_codes(codes, pd.Index(attribute.labels))
        else:
            columns[attribute.name] = column
    features = pd.DataFrame(columns)
    return features, features.pop(dataset.target.name)


def labelled(dataset: Dataset) -> Indices:
    """Return the rows that have a class."""
    return np.flatnonzero(~np.isnan(dataset.truth)).astype(np.int32)


def with_class(dataset: Dataset, rows: Indices) -> Indices:
    """Return those of the rows that have a class, in their order."""
    return rows[~np.isnan(dataset.truth[rows])]


@lru_cache(maxsize=4)
def java_instances(dataset: Dataset) -> JavaObject:
    """Return the dataset in Java, shared by all its pieces and never changed."""
    return dataset.to_java()


@lru_cache(maxsize=4)
def _trainer(dataset: Dataset, command_line: str) -> Trainer:
    return Trainer(dataset.name, java_instances(dataset), command_line)
