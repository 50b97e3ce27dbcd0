import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binom

from wekaens.selection.moments import OutOfBag
from wekaens.selection.votes import CostMoments, ErrorMoments, chance_of_error


@pytest.mark.parametrize("concentration", [0.1, 1, 8, 200])
@pytest.mark.parametrize("mean", [[0.6, 0.4, 0], [0.4, 0.35, 0.25], [0.1, 0.2, 0.7]])
def test_the_chance_of_error_is_that_of_dirichlet_draws(mean, concentration):
    draws = np.random.default_rng(0).dirichlet(concentration * np.array(mean), 100_000)
    chance = chance_of_error(np.array([mean]), np.array([0]), np.array([concentration]))
    assert chance[0] == pytest.approx(np.mean(draws.argmax(axis=1) != 0), abs=0.006)


def test_a_fixed_vote_is_right_wrong_or_a_fair_lot():
    means = np.array([[0.6, 0.4], [0.4, 0.6], [0.5, 0.5], [1, 0]])
    assert_allclose(chance_of_error(means, np.zeros(4, int), np.full(4, np.inf)), [0, 1, 0.5, 0])


def moments_of(accuracy_by_fold, rng, kind=ErrorMoments, costs=((0, 1), (1, 0))):
    """Add two members a fold; each is right on a row with that fold's chance."""
    rows = accuracy_by_fold.shape[1]
    moments = kind(np.zeros(rows, int), np.array(costs, float))
    for accuracy in accuracy_by_fold:
        wrong = (rng.random((2, rows)) > accuracy).astype(int)
        moments.add([OutOfBag(np.arange(rows), np.eye(2)[member]) for member in wrong])
    return moments


@pytest.mark.parametrize("members", [1, 15, 31])
@pytest.mark.parametrize("folds", [16, 50])
def test_independent_members_give_the_binomial_loss_however_many_voted(members, folds):
    rng = np.random.default_rng(0)
    accuracy = rng.uniform(0.5, 0.9, 8000)
    moments = moments_of(np.tile(accuracy, (folds, 1)), rng)
    right_votes = np.arange(members // 2 + 1)[:, None]
    chances = binom.pmf(right_votes, members, accuracy)
    assert moments.loss(members).mean() == pytest.approx(chances.sum(axis=0).mean(), abs=0.015)
    overruled = (chances * right_votes / members).sum(axis=0).mean()
    assert moments.bad_diversity(members).mean() == pytest.approx(overruled, abs=0.015)


def test_a_handful_of_members_is_judged_on_the_cautious_side():
    # The Dirichlet has a heavier tail than five votes do.
    moments = moments_of(np.full((50, 4000), 0.75), np.random.default_rng(0))
    assert binom.cdf(2, 5, 0.75) < moments.loss(5).mean() < binom.cdf(1, 3, 0.75)


def test_variance_that_is_due_to_the_fold_is_not_voted_away():
    rng = np.random.default_rng(1)
    accuracy = rng.beta(1.4, 0.6, size=(60, 2000))  # Members correlate by 1 / (1.4 + 0.6 + 1).
    moments = moments_of(accuracy, rng)
    assert moments.correlation() == pytest.approx(1 / 3, abs=0.01)
    assert moments.loss(31).mean() == pytest.approx(binom.cdf(15, 31, accuracy).mean(), abs=0.01)


def test_simulated_votes_under_equal_costs_give_the_closed_form():
    accuracy = np.tile(np.linspace(0.2, 0.95, 300), (40, 1))
    exact, simulated = (
        moments_of(accuracy, np.random.default_rng(0), kind) for kind in (ErrorMoments, CostMoments)
    )
    assert_allclose(simulated.loss(15), exact.loss(15), atol=0.05)
    assert simulated.loss(15).mean() == pytest.approx(exact.loss(15).mean(), abs=0.001)
    assert simulated.bad_diversity(15).mean() == pytest.approx(
        exact.bad_diversity(15).mean(), abs=0.001
    )


def test_costs_move_the_threshold_of_the_vote():
    rng = np.random.default_rng(0)
    accuracy = rng.uniform(0.5, 1, 4000)
    moments = moments_of(np.tile(accuracy, (50, 1)), rng, CostMoments, [[0, 2], [6, 0]])
    # The second class is the cheaper once it has a quarter of the votes: 8 of 30.
    expected = 2 * binom.sf(7, 30, 1 - accuracy).mean()
    assert moments.loss(30).mean() == pytest.approx(expected, abs=0.02)
    assert moments.member_error().mean() == pytest.approx(2 * (1 - accuracy.mean()), abs=0.01)
