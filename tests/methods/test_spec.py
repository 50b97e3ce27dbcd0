"""Every function that takes a method takes it in the same forms."""

import ast
import re

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier

import wekaens
from wekaens.advice import advise
from wekaens.interop import evaluate, train
from wekaens.interop.estimators import BaggingClassifier
from wekaens.jvm.learners import canonical
from wekaens.methods.schemes import FAMILIES

ONCE = {"runs": 1, "folds": 2}
STUMP = "weka.classifiers.trees.DecisionStump"


@pytest.mark.parametrize(
    "scheme",
    ["bagging:1:3", "Bagging(1; 3)", "mine=bagging:1:3", wekaens.Bagging(1, 3), ["bagging:1:3"]],
    ids=str,
)
@pytest.mark.parametrize(
    "learner",
    [STUMP, f"stump={STUMP}", "one=DecisionStump -batch-size 9", {"stump": STUMP}],
    ids=str,
)
def test_run_train_and_evaluate_make_the_same_classifier(scheme, learner):
    study = wekaens.run("labor", schemes=scheme, learner=learner, **ONCE)
    model = train("labor", scheme=scheme, learner=learner)
    result = evaluate("labor", scheme=scheme, learner=learner, folds=2)

    assert model.configuration == result.configuration
    assert canonical(study.provenance()["configuration"].item()) == model.configuration


def test_advice_takes_a_scikit_learn_learner():
    advice = advise("iris", learner=DecisionTreeClassifier(), schemes="bagging:1:5", budget=30)

    assert (advice.scheme, advice.configuration) == ("bagging(1;5)", "")
    assert advice.loss < 15


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        (lambda: train("iris", learner=DecisionTreeClassifier()), "Give a Weka learner"),
        (lambda: train("iris", scheme=lambda n_rows, rng: [[0]]), "a built-in scheme"),
        (lambda: train("iris", scheme="bagging:1,2:3"), "2 methods, and only one"),
        (lambda: wekaens.run("iris", learner=DecisionTreeClassifier), "an instance of"),
        (
            lambda: BaggingClassifier(learner=DecisionTreeClassifier()).fit([[0], [1]], [0, 1]),
            "a Weka learner",
        ),
    ],
)
def test_a_form_that_makes_no_sense_there_is_refused_with_the_remedy(call, remedy):
    with pytest.raises(wekaens.InputError, match=remedy):
        call()


def test_an_unknown_scheme_is_answered_with_all_the_known():
    with pytest.raises(wekaens.InputError, match="Did you mean 'bagging'") as refusal:
        wekaens.run("iris", schemes="baging:1:30")

    assert all(name in str(refusal.value) for name in [*FAMILIES, "base", "auto"])


def test_a_tuple_of_names_is_several_datasets_and_a_pair_of_arrays_is_one():
    arrays = np.arange(20).reshape(-1, 1), np.arange(20) % 2

    assert wekaens.run(("iris", "glass"), schemes="base", **ONCE).datasets == ["iris", "glass"]
    assert wekaens.run(arrays, schemes="base", **ONCE).datasets == ["data"]


def test_a_function_may_give_its_generator_a_default():
    def by_data(X, y, rng=None):  # noqa: N803
        return [np.flatnonzero(y == label) for label in y.cat.categories]

    def by_size(n_rows, rng=None, members=2):
        return [rng.integers(n_rows, size=n_rows) for _ in range(members)]

    study = wekaens.run("iris", schemes=[by_data, by_size], **ONCE)

    assert [len(next(study.folds(method=name)).test.beliefs) for name in study.methods] == [3, 2]


@pytest.mark.parametrize("saved_before", [False, True])
def test_a_study_can_be_saved_after_it_has_run(saved_before, tmp_path):
    out = tmp_path / "first" if saved_before else None
    study = wekaens.run("labor", schemes=["base", "bagging:1:3"], cv=KFold(2), out=out)

    folder = study.save(tmp_path / "study")

    for again in wekaens.load_study(folder), wekaens.run(folder / "experiment.toml"):
        assert_frame_equal(again.fold_decomposition(), study.fold_decomposition())


@pytest.mark.parametrize("family", [FAMILIES[name] for name in FAMILIES if name != "rotation"])
def test_a_scheme_with_too_few_settings_shows_a_call_that_works(family):
    with pytest.raises(wekaens.InputError, match=r"needs .* in that order") as refusal:
        family(30)

    example = re.search(r"as in \w+\((.*?)\)", str(refusal.value))[1]
    assert family(*ast.literal_eval(example)).n_members == 30
