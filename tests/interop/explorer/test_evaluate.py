import pickle
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import wekaens
from wekaens.analysis import decompose_zero_one
from wekaens.interop import evaluate, evaluate_model, train

J48 = "weka.classifiers.trees.J48"


def test_the_pooled_terms_are_those_of_all_folds_rows_together():
    study = wekaens.run("glass", schemes="bagging:0.5:4", runs=1, folds=3, seed=2, jobs=1)
    tests = [fold.test for fold in study.folds()]
    beliefs = np.concatenate([test.beliefs for test in tests], axis=1)
    expected = vars(decompose_zero_one(beliefs, np.concatenate([test.truth for test in tests])))

    result = evaluate("glass", scheme="bagging:0.5:4", folds=3, seed=2)

    assert result.decomposition.to_dict() == pytest.approx(
        {k: 100 * v for k, v in expected.items()}
    )
    assert_allclose(result.folds[list(expected)], study.fold_decomposition()[list(expected)])
    for name, share in expected.items():
        assert re.search(rf"\({name}\) +{100 * share:.4f} %", result.text)


@pytest.mark.parametrize(
    "settings",
    [
        {"scheme": "cragging:2:2", "vote": "majority", "fast": True},
        {"scheme": "weka.classifiers.meta.AdaBoostM1 -I 4"},
        {"classifier": "weka.classifiers.trees.RandomForest -I 4"},
        {"classifier": f"weka.classifiers.meta.Vote -R MAJ -B {J48} -B weka.classifiers.lazy.IBk"},
    ],
)
def test_the_ensembles_loss_is_wekas_error_also_with_weights(settings):
    labor = wekaens.load_dataset("labor")
    weighted = replace(labor, weights=1 + np.arange(len(labor)) % 4 / 2)

    result = evaluate(weighted, folds=3, **settings)

    assert result.decomposition["L"] == pytest.approx(result.summary["Percent_incorrect"])
    assert "=== Decomposition of 0-1 loss ===" in str(result)


def test_the_squared_loss_is_wekas_mean_squared_error():
    result = evaluate("iris", target="petalwidth", scheme="bagging:1:4", folds=3)

    terms = result.decomposition
    assert terms["L"] == pytest.approx(result.summary["Root_mean_squared_error"] ** 2)
    assert terms["L"] == pytest.approx(terms["Lbar"] - terms["D"])
    assert result.confusion.empty


def test_the_predictions_add_up_to_the_confusion_matrix():
    result = evaluate("glass", classifier=J48, folds=3)

    predictions = result.predictions
    counted = pd.crosstab(predictions["truth"], predictions["prediction"], dropna=False)
    assert counted.to_numpy().tolist() == result.confusion.to_numpy().tolist()
    assert predictions["truth"].cat.codes.tolist() == wekaens.load_dataset("glass").truth.tolist()
    assert result.decomposition.empty


def test_a_test_set_with_labels_in_another_order_is_matched_by_name(bundled, tmp_path):
    text = (bundled / "iris.arff").read_text()
    declared = "{Iris-setosa,Iris-versicolor,Iris-virginica}"
    assert declared in text
    reordered = tmp_path / "test.arff"
    reordered.write_text(text.replace(declared, "{Iris-virginica,Iris-setosa,Iris-versicolor}"))

    result = evaluate("iris", classifier=J48, test=reordered)

    assert result.summary["Number_correct"] == 147
    assert str(reordered) not in result.java_command()  # Weka gets a copy that it can use.


COLOURS = pd.DataFrame({"colour": ["red"] * 4 + ["blue"] * 6, "class": list("aaaabbbbbb")})


def test_a_predictors_unseen_label_counts_as_missing():
    test = pd.DataFrame({"colour": ["red", "green", "pink"], "class": list("aab")})

    with pytest.warns(wekaens.WekaensWarning, match="2 in 'colour'") as notes:
        result = evaluate(COLOURS, test=test)

    assert len(notes) == 1
    missing = evaluate(COLOURS, test=test.assign(colour=["red", None, None]))
    assert result.summary.equals(missing.summary)
    assert result.predictions["prediction"].tolist() == list("abb")


@pytest.mark.parametrize("saved", [False, True])
def test_an_unseen_class_counts_as_wrong(saved):
    test = pd.DataFrame({"colour": ["red", "blue", "blue", "red"], "class": list("abcd")})
    model = train(COLOURS, scheme="cragging:10:1")

    with pytest.warns(wekaens.WekaensWarning, match="as wrong.*2 rows, of 'c' and 'd'"):
        result = (
            evaluate_model(model, test)
            if saved
            else evaluate(COLOURS, scheme="cragging:10:1", test=test)
        )

    assert result.summary[["Number_correct", "Number_incorrect"]].tolist() == [2, 2]
    assert result.decomposition[["L", "Lbar", "DP"]].tolist() == [50, 50, 0]
    assert result.confusion.loc["c"].to_dict() == {"a": 0, "b": 1, "c": 0, "d": 0}
    assert result.predictions["truth"].tolist() == list("abcd")
    with pytest.raises(wekaens.InputError, match=r"(?i)no command reproduces"):
        result.java_command()


@pytest.mark.parametrize("huge", ["x", "y"])
def test_values_near_the_largest_number_are_refused_before_training(huge):
    frame = pd.DataFrame({"x": np.linspace(1, 1.7, 30), "y": np.linspace(1, 1.7, 30)})
    frame[huge] *= 1e308

    with pytest.raises(wekaens.InputError, match=r"overflow.*larger units"):
        evaluate(frame, folds=2, numeric="y")


def test_the_result_does_not_depend_on_the_threads():
    one, three = (evaluate("labor", scheme="bagging:1:2", jobs=jobs) for jobs in (1, 3))

    assert one.summary.equals(three.summary)
    assert one.folds.equals(three.folds)


def test_the_tables_survive_pickling_before_they_are_built():
    result = evaluate("iris", scheme="bagging:1:2", folds=2)
    copy = pickle.loads(pickle.dumps(result))
    for name in ("summary", "folds", "by_class", "confusion", "decomposition", "predictions"):
        assert len(getattr(copy, name))
        assert getattr(copy, name).equals(getattr(result, name))


def test_a_test_set_without_classes_is_still_predicted():
    iris = wekaens.load_dataset("iris")
    unlabelled = replace(iris, values=np.c_[iris.values[:, :-1], np.full(150, np.nan)])

    result = evaluate(iris, scheme="cragging:3:1", test=unlabelled)

    assert result.predictions["prediction"].iloc[0] == "Iris-setosa"
    assert result.decomposition.empty


def test_members_that_abstain_cost_only_the_decomposition():
    forest = "weka.classifiers.meta.RandomCommittee -I 3 -W weka.classifiers.trees.RandomTree -- -U"

    with pytest.warns(wekaens.WekaensWarning, match="no decomposition"):
        result = evaluate("breastc", classifier=forest, folds=2)

    assert result.decomposition.empty
    assert result.summary["Number_of_testing_instances"] == 286


def test_labels_stay_text_in_a_notebook():
    frame = pd.DataFrame({"x": np.arange(8) / 2, "class": ["<i>", "b"] * 4})

    page = evaluate(frame, folds=2)._repr_html_()

    assert "<table" in page
    assert "&lt;i&gt;" in page
    assert "<i>" not in page


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"classifier": "weka.classifiers.j48.J48 -U -B"}, "ThesisJ48"),
        ({"classifier": f"{J48} -Z"}, "does not know the option '-Z'. Its options are -U"),
        ({"classifier": "weka.classifiers.meta.ResamplingEnsemble"}, "no classifier named"),
        ({"classifier": "weka.classifiers.functions.LinearRegression"}, "nominal class"),
        ({"classifier": J48, "scheme": "base"}, "not both"),
        ({"classifier": J48, "learner": J48}, "Leave out"),
        ({"vote": "majority"}, "does not vote"),
        ({"scheme": "bagging:1:3", "vote": "loudest"}, "'loudest'"),
        ({"scheme": lambda n, rng: [range(n)]}, "A Weka model cannot hold <lambda>"),
        ({"folds": 3, "split": 50}, "only one of"),
        ({"folds": 151}, "too few"),
        ({"folds": 1}, "number of folds"),
        ({"split": 100}, "below 100"),
        ({"split": 0.1}, "0 of 150 rows"),
        ({"preserve_order": True}, "split=66"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_remedy(settings, message):
    with pytest.raises(wekaens.InputError, match=message):
        evaluate("iris", **settings)
