"""Our ensembles as scikit-learn estimators. Needs the extra ``wekaens[sklearn]``."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from wekaens.analysis.arrays import Floats
from wekaens.core.checks import MAX_SEED
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import WekaVote
from wekaens.data.loading import load_dataset, read_like
from wekaens.interop.model import fit
from wekaens.jvm.threads import interruptibly
from wekaens.methods.schemes import Auto, Bagging, Cragging, Scheme
from wekaens.methods.spec import parse_method

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import check_array, check_consistent_length, check_random_state, column_or_1d
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as missing:
    raise ImportError(
        "The estimators need scikit-learn 1.6 or later: pip install scikit-learn."
    ) from missing

__all__ = [
    "AutoClassifier",
    "AutoRegressor",
    "BaggingClassifier",
    "BaggingRegressor",
    "CraggingClassifier",
    "CraggingRegressor",
]

# ruff: noqa: N803, N806 (scikit-learn calls the features X)


@dataclass(kw_only=True, eq=False, repr=False)
class _Ensemble(BaseEstimator):  # type: ignore[misc]
    """The base of the estimators. One subclass gives the scheme, and another reads the target."""

    learner: Any = None
    random_state: int | np.random.RandomState | None = 1

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _scheme(self, seed: int) -> Scheme:
        raise NotImplementedError

    def _checked_target(self, y: ArrayLike | None, dtype: type | None) -> NDArray[Any]:
        if y is None:
            raise InputError("fit requires y to be passed, but the target y is None.")
        checked = check_array(y, ensure_2d=False, dtype=dtype, input_name="y", estimator=self)
        return np.asarray(column_or_1d(checked, warn=True))

    def _train(self, features: pd.DataFrame, truth: Any, weights: Any, **settings: Any) -> Self:
        check_consistent_length(features, truth)
        dataset = load_dataset((features, truth), numeric_target=True)
        if weights is not None:
            dataset = replace(dataset, weights=_checked_weights(weights, len(dataset)))
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(MAX_SEED)
        spec = parse_method(scheme=self._scheme(int(seed)), learner=self.learner)
        self.model_ = fit(spec.classifier_for(dataset, **settings), dataset)
        return self

    def _features(self, X: Any, *, reset: bool) -> pd.DataFrame:
        """Return a frame with the columns' own types, since an array would lose the categories."""
        least = 2 if reset else 1
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=reset, skip_check_array=True)
            check_array(np.broadcast_to(0.0, X.shape), ensure_min_samples=least, estimator=self)
        else:
            array = validate_data(
                self, X, reset=reset, ensure_all_finite="allow-nan", ensure_min_samples=least
            )
            X = array.astype(np.float64)
        numbered = [f"x{number + 1}" for number in range(X.shape[1])]
        return pd.DataFrame(X).set_axis(getattr(self, "feature_names_in_", numbered), axis=1)

    def _outputs(self, X: Any, *, of_members: bool) -> Floats:
        check_is_fitted(self, "model_")
        features, trained = self._features(X, reset=False), self.model_.trained
        instances = read_like(features, self.model_.header, with_class=False).dataset.to_java()
        if of_members:
            rows = np.arange(len(features), dtype=np.int32)
            return interruptibly(lambda: trained.member_predictions(instances, rows)).beliefs
        return interruptibly(lambda: trained.distributions(instances))


@dataclass(kw_only=True, eq=False, repr=False)
class _Classifier(ClassifierMixin, _Ensemble):  # type: ignore[misc]
    vote: WekaVote = "probabilistic"
    fast: bool = False

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit and return self. A DataFrame's categories, text and booleans become nominal."""
        features = self._features(X, reset=True)
        labels = self._checked_target(y, None)
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        # Weka breaks ties, and sizes splits, by the declared classes: those of a categorical y.
        categorical = isinstance(getattr(y, "dtype", None), pd.CategoricalDtype)
        declared = pd.Index(pd.Categorical(y).categories if categorical else self.classes_)  # type: ignore[arg-type]
        self._positions = declared.get_indexer(pd.Index(self.classes_))
        names = declared.astype(str)
        truth = pd.Categorical.from_codes(declared.get_indexer(pd.Index(labels)), names)
        return self._train(features, truth, sample_weight, vote=self.vote, fast=self.fast)

    def predict_proba(self, X: Any) -> Floats:
        """Return the class probabilities, with a column for each of ``classes_``."""
        return self._outputs(X, of_members=False)[:, self._positions]

    def member_predictions(self, X: Any) -> Floats:
        """Return each member's contribution to the vote: ``(members, rows, classes)``."""
        return self._outputs(X, of_members=True)[..., self._positions]

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the most probable class; of equals, the first declared, as Weka does."""
        probabilities = self.predict_proba(X)
        as_declared = np.argsort(self._positions)
        return np.asarray(self.classes_[as_declared][probabilities[:, as_declared].argmax(axis=1)])


class _Regressor(RegressorMixin, _Ensemble):  # type: ignore[misc]
    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit and return self. A DataFrame's categories, text and booleans become nominal."""
        features = self._features(X, reset=True)
        return self._train(features, self._checked_target(y, np.float64), sample_weight)

    def predict(self, X: Any) -> Floats:
        """Return the mean of the members' predictions."""
        return self._outputs(X, of_members=False)[:, 0]

    def member_predictions(self, X: Any) -> Floats:
        """Return each member's prediction: ``(members, rows)``."""
        return self._outputs(X, of_members=True)


@dataclass(eq=False, repr=False)
class _Bagging(_Ensemble):
    size: float = 1.0
    members: int = 30

    def _scheme(self, seed: int) -> Scheme:
        return Bagging(self.size, self.members, seed=seed)


@dataclass(eq=False, repr=False)
class _Cragging(_Ensemble):
    folds: int = 3
    rounds: int = 10

    def _scheme(self, seed: int) -> Scheme:
        return Cragging(self.folds, self.rounds, seed=seed)


class _Auto(_Ensemble):
    def _scheme(self, seed: int) -> Scheme:
        return Auto(seed=seed)


@dataclass(eq=False, repr=False)
class BaggingClassifier(_Classifier, _Bagging):
    """Bagging(size; members): each member learns from ``size`` times the rows, with replacement.

    ``learner`` is a Weka class and its options; by default the thesis's J48, which ``fast`` grows
    faster. ``random_state`` is the seed of Weka's VariableBagging. ``model_`` is the Weka model.

    >>> BaggingClassifier(members=5).fit([[0], [1], [8], [9]] * 5, [0, 0, 1, 1] * 5).predict([[9]])
    array([1])
    """


@dataclass(eq=False, repr=False)
class CraggingClassifier(_Classifier, _Cragging):
    """Cragging(folds; rounds): a member for each training part of ``rounds`` cross-validations.

    The other settings are those of ``BaggingClassifier``.
    """


class AutoClassifier(_Classifier, _Auto):
    """The scheme ``auto``: bagged, patched and rotated members, weighted on out-of-bag rows.

    Its settings are ``learner``, ``random_state``, ``vote`` and ``fast``, as in
    ``BaggingClassifier``.
    """


class AutoRegressor(_Regressor, _Auto):
    """``AutoClassifier`` for a numeric target; by default over Weka's unpruned REPTree."""


class BaggingRegressor(_Regressor, _Bagging):
    """``BaggingClassifier`` for a numeric target; by default over Weka's unpruned REPTree."""


class CraggingRegressor(_Regressor, _Cragging):
    """``CraggingClassifier`` for a numeric target; by default over Weka's unpruned REPTree."""


def _checked_weights(sample_weight: ArrayLike, rows: int) -> Floats:
    weights = np.array(check_array(sample_weight, ensure_2d=False), dtype=np.float64)
    if weights.shape != (rows,) or weights.min() < 0 or not weights.any():
        raise InputError(
            f"sample_weight needs a weight for each of the {rows} rows, none negative and not "
            "all zero."
        )
    # Weka takes weights as counts of rows, and scikit-learn ignores their scale.
    weights /= weights.max()  # Equal weights become exactly 1.
    return weights / float(weights[weights > 0].mean())
