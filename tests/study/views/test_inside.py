import numpy as np
import pytest
from numpy.testing import assert_allclose

import wekaens

BAGGING = "bagging(1;6)"


def test_every_row_is_predicted_once_in_each_run(study):
    glass, rows = wekaens.load_dataset("glass"), study.predictions(method=BAGGING)
    wrong = (rows["truth"] != rows["prediction"]).groupby([rows["run"], rows["fold"]]).mean()

    assert sorted(rows.query("run == 2")["row"]) == list(range(214))
    assert list(rows["truth"]) == [glass.target.labels[int(y)] for y in glass.truth[rows["row"]]]
    assert_allclose(100 * wrong, study.fold_decomposition().query("method == @BAGGING")["L"])
    assert_allclose(rows.filter(like="p(").sum(axis="columns"), 1)


def test_a_row_is_summed_up_over_its_tests(study):
    tests = study.predictions(method=BAGGING, vote="majority").query("row == 105")
    beliefs = tests.filter(like="p(")
    on_truth = beliefs.pop(f"p({tests['truth'].iloc[0]})")

    rows = study.rows(method=BAGGING, vote="majority").set_index("row")

    row = rows.loc[105]
    assert (row.tested, row.wrong) == (2, (tests["truth"] != tests["prediction"]).sum())
    assert row.margin == pytest.approx((on_truth - beliefs.max(axis="columns")).mean())
    assert row.member_error == pytest.approx(100 * (1 - on_truth).mean())
    assert set(rows["wrong"]) == {0, 1, 2}
    assert_allclose(rows["L"], 50 * rows["wrong"].astype(float))


def test_members_average_to_the_ensembles_terms(study, means):
    members = study.members(method=BAGGING, vote="majority")
    terms = means(study.decomposition(vote="majority"), BAGGING)
    unseen = [
        (fold.training.labels[4] != fold.training.truth)[~fold.in_bag[4]].mean()
        for fold in study.folds(method=BAGGING)
    ]

    assert_allclose(members[["member_error", "disagreement"]].mean(), terms[["Lbar", "D"]])
    assert_allclose(members["weight"], 1 / 6)
    assert members["out_of_bag_error"][4] == pytest.approx(100 * np.mean(unseen))


def test_a_numeric_class_has_the_same_columns(numeric, study, means):
    method = "bagging(1;4)"
    rows, members = numeric.rows(method=method), numeric.members(method=method)
    terms = means(numeric.decomposition(), method)

    assert list(rows) == list(study.rows(method="base"))
    assert rows[["wrong", "margin"]].isna().all(axis=None)
    assert_allclose([rows["L"].mean(), members["disagreement"].mean()], terms[["L", "D"]])
    assert members["out_of_bag_error"].isna().all()


def test_bounds_lie_above_the_vote_and_cragging_has_no_tandem_certificate(study, means):
    bagging, cragging = (means(study.vote_bounds(), name) for name in (BAGGING, "cragging(3;2)"))
    errors = means(study.decomposition(), BAGGING)["member_error"]

    assert bagging["first_order_bound"] == pytest.approx(2 * errors)
    assert bagging["L"] < bagging["tandem_bound"] < bagging["tandem_certificate"]
    assert list(cragging.index[cragging.isna()]) == ["tandem_certificate"]


def test_bags_that_may_have_seen_the_rows_certify_nothing(means):
    def halves(n_rows, rng):
        return [rng.permutation(n_rows)[: n_rows // 2] for _ in range(3)]

    study = wekaens.run("iris", schemes=halves, runs=1, folds=2, training_rows=True, jobs=1)
    bounds = means(study.vote_bounds(), "halves")
    assert list(bounds.index[bounds.isna()]) == ["first_order_certificate", "tandem_certificate"]


def test_rows_that_come_in_groups_certify_nothing(means):
    settings = {"groups": np.arange(150) % 5, "runs": 1, "folds": 2, "training_rows": True}
    bounds = wekaens.run("iris", schemes="bagging:1:2", jobs=1, **settings).vote_bounds()
    assert means(bounds, "bagging(1;2)").filter(like="certificate").isna().all()
