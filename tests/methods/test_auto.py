from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.tree import DecisionTreeClassifier

import wekaens
from wekaens.methods.spec import parse_schemes

FAMILY = np.array([family for family, _ in wekaens.Auto().order])


def one_fold(data, **settings):
    """Train on four rows in five, in their order."""
    rows = np.arange(len(data))
    cv = [(rows[rows % 5 > 0], rows[::5])]
    (fold,) = wekaens.run(data, schemes="auto", cv=cv, **settings).folds()
    return fold


def shares_of(fold):
    return np.bincount(FAMILY, fold.test.member_weights)


def least_squares_shares(fold):
    """Try every share in twentieths on the out-of-bag votes, less the noise of few voters."""
    rows = fold.training
    members = np.atleast_3d(rows.beliefs)
    truth = np.eye(members.shape[2])[rows.truth] if rows.beliefs.ndim == 3 else rows.truth[:, None]
    means, noises = [], []
    for family in range(3):
        unseen = ~fold.in_bag[family == FAMILY]
        votes = np.where(unseen[..., None], members[family == FAMILY], np.nan)
        means.append(np.nanmean(votes, axis=0))
        fewer = 1 / unseen.sum(axis=0) - 1 / len(unseen)
        noises.append(np.nanvar(votes, axis=0, ddof=1).sum(axis=1) * fewer)

    def loss(shares):
        squares = np.square(np.tensordot(shares, means, 1) - truth).sum(axis=1)
        return np.nansum(squares - np.square(shares) @ noises)

    grid = [np.array(each) / 20 for each in product(range(1, 19), repeat=3) if sum(each) == 20]
    return min(grid, key=loss)


@pytest.mark.parametrize(
    ("name", "target", "settings"),
    [
        ("glass", None, {"fast": True}),
        ("labor", None, {}),
        ("iris", "petalwidth", {}),
        ("iris", None, {"learner": DecisionTreeClassifier()}),
    ],
    ids=["nominal", "missing values", "numeric", "scikit-learn"],
)
@pytest.mark.filterwarnings("ignore:Degrees of freedom", "ignore:Mean of empty slice")
def test_the_shares_have_the_least_squared_error_out_of_bag(name, target, settings):
    fold = one_fold(wekaens.load_dataset(name, target=target), training_rows=True, **settings)

    assert np.bincount(FAMILY).tolist() == [50, 100, 30]
    assert_allclose(shares_of(fold), least_squares_shares(fold))


def test_patches_get_the_least_share_where_every_attribute_is_needed():
    bits = np.array(list(product([0.0, 1.0], repeat=4)) * 20)
    data = wekaens.load_dataset((bits, np.where(bits.sum(axis=1) >= 2, "many", "few")))

    fold = one_fold(data, fast=True)

    assert shares_of(fold)[1] == pytest.approx(0.05)


@pytest.mark.parametrize(("name", "target"), [("labor", None), ("iris", "petalwidth")])
def test_the_class_in_weka_has_the_bags_and_the_vote_of_the_study(name, target):
    data = wekaens.load_dataset(name, target=target)
    rows = np.arange(len(data))
    train = rows[rows % 5 > 0].astype(np.int32)
    fold = one_fold(data)

    model = wekaens.train(replace(data, values=data.values[train], weights=data.weights[train]))

    theirs, ours = model.trained.classifier.bags(), wekaens.Auto().draw_bags(data, train).array
    assert [(list(x.rows()), list(x.attributes() or [])) for x in theirs] == [
        (list(x.rows()), list(x.attributes() or [])) for x in ours
    ]
    voted = np.average(fold.test.beliefs, axis=0, weights=fold.test.member_weights)
    own = model.predict(data) if target else model.probabilities(data)
    assert_allclose(own.to_numpy()[::5], voted, atol=1e-12)
    assert "bagging {:.2f}, patches {:.2f}, rotation {:.2f}".format(*shares_of(fold)) in str(model)


def test_the_fast_grower_and_threads_change_no_weight_and_no_prediction(tmp_path):
    stock = wekaens.train("labor", jobs=1)
    wekaens.train("labor", fast=True, jobs=3).save(tmp_path / "fast.model")
    fast = wekaens.load_model(tmp_path / "fast.model")

    assert_array_equal(*(each.trained.classifier.memberWeights() for each in (stock, fast)))
    assert_allclose(fast.probabilities("labor"), stock.probabilities("labor"), atol=1e-12)


def test_a_study_without_the_fast_grower_does_not_reuse_approximate_pieces(tmp_path):
    labor = wekaens.load_dataset("labor")
    one_fold(labor, fast=True, out=tmp_path)

    assert_array_equal(one_fold(labor, out=tmp_path).test.beliefs, one_fold(labor).test.beliefs)


def test_the_majority_vote_counts_each_members_weight():
    model = wekaens.train("iris", vote="majority", fast=True)
    weights, labels = model.trained.classifier.memberWeights(), model.member_predictions("iris")

    expected = {
        label: (labels == label) @ np.array(weights) for label in model.header.target.labels
    }
    assert_allclose(model.probabilities("iris"), pd.DataFrame(expected))


def test_a_saved_study_repeats_from_its_file_and_splits_the_diversity(cli, tmp_path):
    words = "run iris --scheme mine=auto:seed=4 --runs 1 --folds 2 --fast --out study"
    first = cli(*words.split(), cwd=tmp_path)
    again = cli("run", "study/experiment.toml", "--out", "study", cwd=tmp_path)
    study = wekaens.load_study(tmp_path / "study")

    assert (first.returncode, again.stdout) == (0, first.stdout)
    assert "AutoEnsemble -S 4" in study.provenance()["configuration"].item()
    assert (study.mixture_diversity(loss="brier")["mean"] > 0).all()


def test_its_name_is_its_notation():
    assert parse_schemes("auto:seed=1,7") == [wekaens.Auto(), wekaens.Auto(seed=7)]
    assert parse_schemes(wekaens.Auto(seed=7).name) == [wekaens.Auto(seed=7)]


def test_two_rows_are_enough():
    model = wekaens.train(([[0.0], [1.0]], ["a", "b"]))

    assert "bagging 0.20, patches 0.40, rotation 0.40" in str(model)
