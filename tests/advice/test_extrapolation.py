from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

import wekaens
from wekaens.advice import predict_untried, prediction_errors, prediction_steps
from wekaens.advice.extrapolation import FAMILIES, Slopes, predictions, published_steps, steps


def test_steps_follow_equation_6_1():
    # 1 - DP - DF is 1/2, 1/4 and 1/2, so A is 40, 64, 30 and B is 30, 56, 18.
    terms = {"L": [10, 8, 12], "Lbar": [20, 16, 15], "D": [15, 14, 9]}
    terms |= {"DF": [30, 40, 25], "DP": [20, 35, 25]}
    frame = pd.DataFrame(
        {"dataset": "d", "vote": "probabilistic", "method": method, "quantity": name, "mean": mean}
        for name, means in terms.items()
        for method, mean in zip(FAMILIES["cragging"], means, strict=True)
    )
    (step,) = steps(frame).to_dict("records")
    assert_allclose([step[name] for name in ("A_first", "A_second")], [24, -34])
    assert_allclose([step[name] for name in ("B_first", "B_second")], [26, -38])
    assert (step["L_first"], step["L_second"]) == (-2, 4)
    assert (step["no_change"], step["measured"]) == (8, 12)


def test_slopes_are_least_squares_through_the_origin():
    known = published_steps().query("family == 'bagging'")
    expected = np.linalg.lstsq(known[["A_first"]], known["A_second"])[0]
    assert pytest.approx(expected[0]) == Slopes.fit(known).A


def test_the_method_beats_no_change_for_cragging_only():
    errors = prediction_errors()
    assert errors["datasets"].tolist() == [36, 36]
    assert errors["error"].round(2).tolist() == [0.68, 1.38]
    assert errors["no_change_error"].round(2).tolist() == [0.61, 1.94]
    assert errors["right_direction"].tolist() == [27, 34]
    assert (errors["within_interval"] >= 0.9 * 36).all()


def test_a_datasets_published_answer_never_reaches_its_prediction():
    known = published_steps()
    own = known.query("dataset == 'glass'")
    spoilt = known.copy()
    spoilt.loc[own.index, ["A_second", "B_second", "measured"]] = 99.0
    assert_frame_equal(predictions(own, spoilt), predictions(own, known))


def predicted(data, **settings):
    settings = {"schemes": FAMILIES["cragging"][:2], "runs": 1, "folds": 2, **settings}
    study = wekaens.run(data, **settings)
    return prediction_steps(study), predict_untried(study)


@pytest.mark.parametrize(
    ("rows", "left_out"),
    [(slice(None), ["iris"]), (slice(None, None, -1), ["iris"]), (slice(9, None), [])],
)
def test_a_dataset_is_left_out_by_its_content_whatever_its_name(rows, left_out):
    iris = wekaens.load_dataset("iris")
    own, foreseen = predicted(
        replace(iris, name="glass", values=iris.values[rows], weights=iris.weights[rows])
    )
    others = published_steps().query(f"family == 'cragging' and dataset not in {left_out}")
    assert foreseen["predicted"].item() == Slopes.fit(others).predict(own.iloc[0])


def test_another_learner_gets_a_warning_and_no_interval():
    with pytest.warns(wekaens.WekaensWarning, match="is a guess"):
        _, foreseen = predicted("iris", learner="weka.classifiers.bayes.NaiveBayes")
    assert foreseen[["predicted", "low", "high"]].isna().to_numpy().tolist() == [[0, 1, 1]]
    assert predicted("iris", fast=True)[1]["low"].notna().all()


def test_a_study_of_two_schemes_predicts_the_third():
    study = wekaens.run("iris", schemes=FAMILIES["cragging"][:2], runs=1, folds=3, jobs=1)
    (row,) = predict_untried(study).to_dict("records")
    measured = study.decomposition().query("quantity == 'L'")["mean"]
    assert row["scheme"] == "cragging(30;1)"
    assert row["no_change"] == measured.iloc[1]
    assert row["low"] <= row["predicted"] < row["high"]
    assert np.isnan(row["measured"])


@pytest.mark.parametrize("scheme", ["base", "cragging:2:15"])
def test_a_study_without_a_pair_is_told_what_to_run(scheme):
    study = wekaens.run("iris", schemes=scheme, runs=1, folds=2, jobs=1)
    with pytest.raises(wekaens.InputError, match=r"cragging\(2;15\) and cragging\(3;10\)"):
        predict_untried(study)
