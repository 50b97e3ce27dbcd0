"""The schemes that change a member's rows, or show it only a patch of them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.naive_bayes import GaussianNB

import wekaens
from wekaens.methods.learners import java_instances, labelled


def samples(scheme, name):
    """Return the data's own rows of each bag, and what the members learn from."""
    dataset = wekaens.load_dataset(name)
    bags = scheme.draw_bags(dataset, labelled(dataset))
    drawn = list(bags.samples(java_instances(dataset), labelled(dataset)))
    assert_array_equal(wekaens.load_dataset(java_instances(dataset)).values, dataset.values)
    return dataset.values[np.array(bags.positions())], drawn


def test_a_patch_is_some_distinct_rows_and_some_attributes():
    scheme = wekaens.RandomPatches(0.3, 0.5, 20)

    own, drawn = samples(scheme, "glass")

    assert {len(set(bag)) for bag in scheme.bags(214)} == {own.shape[1]} == {64}
    assert {len(set(sample.attributes)) for sample in drawn} == {4}
    assert set(np.concatenate([sample.attributes for sample in drawn])) == set(range(9))


def test_flipping_follows_breimans_matrix_and_so_keeps_the_mix_of_classes():
    own, drawn = samples(wekaens.OutputFlipping(0.2, 200), "creditg")
    noisy = np.array([sample.values for sample in drawn])

    mix = np.array([0.7, 0.3])
    chance = 0.2 / (1 - mix @ mix) * mix[::-1]  # Of changing, for a row of each class.
    changed = noisy[..., -1] != own[..., -1]
    assert_allclose([changed[own[..., -1] == label].mean() for label in (0, 1)], chance, atol=0.005)
    assert_allclose([changed.mean(), noisy[..., -1].mean()], [0.2, 0.3], atol=0.003)
    assert_array_equal(noisy[..., :-1], own[..., :-1])


def test_a_rate_that_would_erase_the_classes_is_refused():
    with pytest.raises(wekaens.InputError, match=r"nothing to learn.*below 0\.4"):
        wekaens.run("creditg", schemes="flipping:0.5:2", runs=1)


def test_smearing_adds_noise_in_each_numeric_attributes_own_spread_and_no_other():
    own, drawn = samples(wekaens.InputSmearing(0.25, 300), "labor")
    noisy = np.array([sample.values for sample in drawn])
    numeric = np.array([not each.labels for each in wekaens.load_dataset("labor").attributes])

    assert_array_equal(noisy[..., ~numeric], own[..., ~numeric])
    assert_array_equal(np.isnan(noisy), np.isnan(own))
    wages = (noisy - own)[..., 1] / np.nanstd(own[..., 1], axis=1, ddof=1, keepdims=True)
    assert_allclose([np.nanmean(wages), np.nanstd(wages)], [0, 0.25], atol=0.005)


def weighted(n_rows, rng):
    return [wekaens.Bag(range(n_rows), weights=rng.exponential(size=n_rows)) for _ in range(5)]


@pytest.mark.parametrize("learner", [None, "weka.classifiers.trees.J48"])
def test_the_fast_engine_grows_the_same_members(learner):
    schemes = ["patches:0.8:0.5:5", "flipping:0.1:5", "smearing:0.2:5", weighted]
    settings = {"schemes": schemes, "learner": learner, "runs": 1, "folds": 3}

    stock, fast = (wekaens.run(["labor", "glass"], fast=on, **settings) for on in (False, True))

    assert_allclose(
        fast.ranking()[["L", "Lbar", "D"]], stock.ranking()[["L", "Lbar", "D"]], rtol=1e-12
    )


def test_another_librarys_learner_gets_the_same_noise():
    iris, scheme = wekaens.load_dataset("iris"), wekaens.InputSmearing(1, 2)
    train, test = np.arange(0, 150, 2, dtype=np.int32), np.arange(1, 150, 2)

    (fold,) = wekaens.run(iris, schemes=scheme, learner=GaussianNB(), cv=[(train, test)]).folds()

    sample = next(scheme.draw_bags(iris, train).samples(java_instances(iris), train)).values
    member = GaussianNB().fit(sample[:, :4], sample[:, 4])
    assert_allclose(fold.test.beliefs[0], member.predict_proba(iris.values[test, :4]), rtol=1e-12)
    assert not np.isin(sample[:, 0], iris.values[:, 0]).any()
