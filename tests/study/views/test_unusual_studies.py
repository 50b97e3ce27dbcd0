import tracemalloc

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import wekaens
from wekaens.importing.studies import study_from_arrays
from wekaens.replication.claims import check_claims

VIEWS = [
    "ranking",
    "compare_votes",
    "error_curves",
    "kappa_error",
    "kappa_summary",
    "margin_distribution",
    "margin_summary",
    "diversity",
    "accuracy_bounds",
    "consistency",
]


@pytest.fixture(scope="module")
def supplied():
    rng = np.random.default_rng(0)
    return rng.dirichlet(np.ones(3), size=(5, 40)), rng.integers(3, size=40), rng.integers(1, 4, 40)


@pytest.mark.parametrize("view", VIEWS)
def test_whole_row_weights_act_as_repeats_in_every_view(supplied, view):
    beliefs, truth, repeats = supplied
    weights = {"member_weights": [3, 1, 1, 2, 1]}
    weighted = study_from_arrays(beliefs, truth, row_weights=repeats, **weights)
    repeated = study_from_arrays(beliefs.repeat(repeats, axis=1), truth.repeat(repeats), **weights)
    assert_frame_equal(getattr(weighted, view)(), getattr(repeated, view)())


def test_one_split_allows_no_test_and_no_spread(supplied):
    study = study_from_arrays(*supplied[:2])
    (votes,) = study.compare_votes().itertuples()
    assert np.isnan(votes.p)
    assert not votes.significant
    assert votes.difference == pytest.approx(votes.probabilistic - votes.majority)
    assert study.error_curves()["sd"].isna().all()


def test_boosting_that_stops_early_has_whole_curves_and_no_false_diversity():
    boosting = "weka.classifiers.meta.AdaBoostM1 -I 5 -W weka.classifiers.trees.J48"
    study = wekaens.run("iris", schemes=boosting, runs=1, folds=5, bias_variance=True, jobs=1)
    assert len({len(fold.test.beliefs) for fold in study.folds()}) > 1

    assert study.error_curves()["mean"].iloc[-1] == pytest.approx(study.ranking()["L"].item())
    assert study.kappa_summary()["mean"].notna().all()
    assert study.diversity()["mean"].notna().all()
    assert study.bias_variance_diversity()["mean"].isna().all()


def test_a_study_of_both_kinds_of_class_leaves_out_what_does_not_apply():
    x = np.arange(30.0)
    numbers = wekaens.load_dataset(
        pd.DataFrame({"x": x, "y": x / 7}), numeric_target=True, name="n"
    )
    study = wekaens.run(["iris", numbers], schemes=["base", "bagging:1:3"], runs=1, folds=2, jobs=1)

    assert list(study.ranking()["loss"]) == ["zero-one"] * 2 + ["squared"] * 2
    assert set(study.margin_summary()["dataset"]) == {"iris"}
    assert check_claims(study).set_index("claim")["total"]["same-loss"] == 2


@pytest.fixture(scope="module")
def huge():
    rng = np.random.default_rng(0)
    truth = rng.integers(2, size=12)
    labels = np.where(rng.random((10_000, 12)) < np.linspace(0.1, 0.6, 12), 1 - truth, truth)
    return study_from_arrays(labels, truth), labels != truth


@pytest.mark.filterwarnings("ignore:.*seeded sample")
def test_ten_thousand_members_need_no_memory_for_every_pair(huge):
    tracemalloc.start()
    try:
        for view in VIEWS:
            getattr(huge[0], view)()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 10_000**2 / 2  # One byte for each pair.


def test_sampled_pairs_are_announced_repeatable_and_near_the_truth(huge, means):
    study, wrong = huge
    with pytest.warns(wekaens.WekaensWarning, match="seeded sample of 500 members"):
        points, again, measures = study.kappa_error(), study.kappa_error(), study.diversity()

    assert_frame_equal(points, again)
    errors = 100 * wrong.mean(axis=1)
    assert np.allclose(points["error"], (errors[points["first"]] + errors[points["second"]]) / 2)
    assert points["second"].max() > 9000
    assert points["error"].mean() == pytest.approx(errors.mean(), abs=1.5)
    fail = wrong.sum(axis=0)
    assert means(measures, "ensemble")["double_fault"] == pytest.approx(
        np.mean(fail * (fail - 1)) / (10_000 * 9_999)
    )


def test_the_largest_numbers_allowed_have_a_finite_spread_and_test():
    x = np.random.default_rng(0).random((20, 1))
    settings = {"schemes": ["base", "bagging:1:2"], "runs": 2, "folds": 2, "jobs": 1}
    study = wekaens.run((x, 1e149 * x[:, 0]), **settings)
    assert np.isfinite(study.decomposition()["sd"]).all()
    assert np.isfinite(study.compare()["t"]).all()


def test_folds_of_one_row_have_every_view_and_pool_to_the_whole(means):
    study = wekaens.run("labor", schemes="bagging:1:3", runs=1, folds=57, jobs=1)
    for view in [*VIEWS, "baseline", "members", "vote_bounds", "calibration"]:
        assert len(getattr(study, view)())

    pooled = means(study.decomposition(pooled=True), "bagging(1;3)")
    assert pooled["Lstar"] == pytest.approx(pooled["L"])
    assert study.scores(pooled=True)["mean"].notna().all()
