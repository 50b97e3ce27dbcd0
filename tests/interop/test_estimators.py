import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekaens
from wekaens.interop import train

pytest.importorskip("sklearn")

from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import check_estimator

from wekaens.interop.estimators import (
    AutoClassifier,
    AutoRegressor,
    BaggingClassifier,
    BaggingRegressor,
    CraggingClassifier,
    CraggingRegressor,
)

# docs/guides/scikit-learn.md lists the same.
EXCEPTIONS = {
    "check_sample_weight_equivalence_on_dense_data": "Repeating a row changes the draws.",
}


def as_frame(dataset):
    columns = {}
    for attribute, values in zip(dataset.attributes, dataset.values.T, strict=True):
        codes = np.nan_to_num(values, nan=-1).astype(int)
        columns[attribute.name] = (
            pd.Categorical.from_codes(codes, attribute.labels) if attribute.labels else values
        )
    frame = pd.DataFrame(columns)
    return frame.drop(columns=dataset.target.name), frame[dataset.target.name]


@pytest.mark.parametrize(
    "estimator",
    [
        BaggingClassifier(members=3),
        CraggingClassifier(2, 2),
        BaggingRegressor(members=3),
        CraggingRegressor(2, 2),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_scikit_learns_checks_pass_but_for_the_listed_exception(estimator):
    results = check_estimator(estimator, on_fail=None, on_skip=None)

    failed = {
        each["check_name"]: each["exception"] for each in results if each["status"] == "failed"
    }
    assert failed.keys() == EXCEPTIONS.keys(), failed
    assert sum(each["status"] == "passed" for each in results) > 40


@pytest.mark.parametrize("name", ["labor", "glass"])
def test_a_frame_with_categories_and_gaps_gives_the_model_of_the_arff_file(name):
    features, truth = as_frame(wekaens.load_dataset(name))
    model = train(name, scheme="cragging:2:1", vote="majority")  # Two votes often tie.

    estimator = CraggingClassifier(2, 1, vote="majority").fit(features, truth)

    probabilities = model.probabilities(name)[estimator.classes_]
    assert (probabilities == 0.5).any(axis=None)
    assert_array_equal(estimator.predict_proba(features), probabilities)
    assert_array_equal(estimator.predict(features), model.predict(name))


@pytest.mark.parametrize(
    ("kind", "reading"), [(AutoClassifier, {}), (AutoRegressor, {"target": "4", "ignore": "class"})]
)
def test_the_estimators_of_auto_are_its_model(kind, reading):
    iris = wekaens.load_dataset("iris", **reading)
    features, truth = as_frame(iris)

    estimator = clone(kind(random_state=3)).fit(features, truth)

    assert_array_equal(estimator.predict(features), train(iris, scheme="auto:seed=3").predict(iris))


def test_a_label_that_training_never_saw_counts_as_missing():
    features = pd.DataFrame({"colour": ["red", "green", "blue"] * 6})
    estimator = BaggingClassifier(members=3).fit(features, [0, 1, 1] * 6)

    with pytest.warns(wekaens.WekaensWarning, match="'pink'"):
        asked = estimator.predict_proba(pd.DataFrame({"colour": ["blue", "red", "pink", None]}))

    assert asked[:2].tolist() == [[0, 1], [1, 0]]
    assert_array_equal(asked[2], asked[3])
    assert 0 < asked[2, 0] < 1


@pytest.mark.parametrize("vote", ["probabilistic", "majority"])
def test_the_members_predictions_average_to_the_ensembles(vote):
    features, truth = as_frame(wekaens.load_dataset("labor"))
    truth = truth.cat.reorder_categories(["good", "bad"])
    classifier = CraggingClassifier(3, 1, vote=vote).fit(features, truth)
    regressor = BaggingRegressor(members=3).fit(features, np.arange(len(features)))

    assert_allclose(
        classifier.member_predictions(features).mean(0), classifier.predict_proba(features)
    )
    assert_allclose(regressor.member_predictions(features).mean(0), regressor.predict(features))


def test_weights_reach_the_members():
    features, truth = np.zeros((10, 1)), [0] * 7 + [1] * 3
    estimator = CraggingClassifier(10, 1)

    assert estimator.fit(features, truth).predict([[0]]) == [0]
    assert estimator.fit(features, truth, sample_weight=[1] * 7 + [9] * 3).predict([[0]]) == [1]


def test_the_best_estimator_of_a_search_survives_pickling():
    features, truth = as_frame(wekaens.load_dataset("labor"))
    search = GridSearchCV(BaggingClassifier(members=2), {"size": [0.5, 2]}, cv=2)
    best = search.fit(features, truth).best_estimator_

    restored = pickle.loads(pickle.dumps(best))

    assert_array_equal(restored.predict_proba(features), best.predict_proba(features))


@pytest.mark.parametrize("scale", [1 / 150, 1e6])
def test_the_scale_of_the_weights_does_not_matter(scale):
    features, truth = load_iris(return_X_y=True)
    estimator = BaggingClassifier(members=3, learner="weka.classifiers.trees.J48")

    plain = estimator.fit(features, truth).predict_proba(features)
    scaled = estimator.fit(features, truth, np.full(150, scale)).predict_proba(features)

    assert np.array_equal(scaled, plain)


def test_scikit_learns_boosting_runs_over_an_estimator():
    features, truth = load_iris(return_X_y=True)

    boosted = AdaBoostClassifier(BaggingClassifier(members=3), n_estimators=3, random_state=0)

    assert boosted.fit(features, truth).score(features, truth) > 0.95
