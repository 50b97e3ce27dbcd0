from dataclasses import astuple

import numpy as np
import pytest
from numpy.testing import assert_allclose

from wekaens.analysis import bias_variance, bias_variance_diversity, decompose, one_hot
from wekaens.core.errors import InputError


def test_domingos_terms_by_hand(spell):
    # The last row is tied, and its first class is the truth.
    terms = bias_variance(spell("aaab bbac cccc aabb"), [0, 0, 0, 0])
    assert astuple(terms) == (10 / 16, 2 / 4, 2 / 16, 3 / 16, 1 / 16)


def test_loss_is_bias_plus_net_variance(ensembles):
    for case in ensembles:
        terms = bias_variance(case.labels, case.truth, row_weights=case.row_weights)
        assert_allclose(terms.loss, (case.labels != case.truth).mean(axis=0) @ case.row_shares)
        assert_allclose(terms.loss, terms.bias + terms.varU - terms.varB, atol=1e-12)


def test_woods_squared_terms_by_hand():
    # Centroids 1 and 5; the ensemble says 2, then 4.
    terms = bias_variance_diversity([[[0], [4]], [[2], [6]]], [1], loss="squared")
    assert astuple(terms) == (5, 8, 1, 4)


def test_woods_effects_by_hand(spell):
    # One word for each training. The members' modes are a, a and b.
    labels = spell("aab abb aab").T[..., None]
    by_majority = bias_variance_diversity(labels, [0], loss="zero-one")
    by_another_vote = bias_variance_diversity(labels, [0], loss="zero-one", ensemble=[[1]] * 3)
    assert astuple(by_majority) == pytest.approx((1 / 3, 1 / 3, 1 / 9, 1 / 9))
    assert astuple(by_another_vote) == pytest.approx((1, 1 / 3, 1 / 9, -5 / 9))


@pytest.mark.parametrize("loss", ["squared", "zero-one"])
def test_loss_is_bias_plus_variance_less_diversity(ensembles, loss):
    rng = np.random.default_rng(0)
    for case in ensembles[:80]:
        trainings = rng.integers(case.classes, size=(4, *case.labels.shape))
        terms = bias_variance_diversity(trainings, case.truth, loss=loss, **case.weights)
        beliefs = trainings if loss == "squared" else one_hot(trainings, case.classes)
        each = [decompose(one, case.truth, loss=loss, **case.weights) for one in beliefs]

        assert_allclose(terms.loss, terms.bias + terms.variance - terms.diversity, atol=1e-12)
        assert_allclose(terms.loss, np.mean([one.L for one in each]))
        assert_allclose(terms.bias + terms.variance, np.mean([one.Lbar for one in each]))


def test_other_losses_and_misshapen_votes_are_refused():
    with pytest.raises(InputError, match="'zero-one' or loss='squared'"):
        bias_variance_diversity([[[0]]], [0], loss="absolute")
    with pytest.raises(InputError, match=r"shape \(1, 1\)"):
        bias_variance_diversity([[[0]]], [0], loss="zero-one", ensemble=[[0, 1]])
    with pytest.raises(InputError, match=r"\(trainings, rows\)"):
        bias_variance([0, 1], [0, 1])
