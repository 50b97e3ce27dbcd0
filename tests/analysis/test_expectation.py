from math import comb
from statistics import NormalDist

import numpy as np
import pytest
from numpy.testing import assert_allclose

from wekaens.analysis import independent_accuracy, place_ensemble, typical_accuracy

GRID = np.linspace(0, 1, 21)


def chance_of(hits, k, p):
    return sum(comb(k, n) * p**n * (1 - p) ** (k - n) for n in hits)


@pytest.mark.parametrize("k", [1, 2, 5, 10, 31])
def test_the_binomial_form_counts_ties_as_wins(k):
    wins = [n for n in range(k + 1) if 2 * n >= k]
    assert_allclose(independent_accuracy(GRID, members=k), chance_of(wins, k, GRID), atol=1e-12)


@pytest.mark.parametrize("k", [2, 10])
def test_erratum_the_beta_form_tosses_a_coin_for_ties(k):
    tossed = chance_of(range(k // 2 + 1, k + 1), k, GRID) + chance_of([k // 2], k, GRID) / 2
    assert_allclose(independent_accuracy(GRID, members=k, form="beta"), tossed, atol=1e-12)


def test_erratum_the_beta_form_is_wrong_for_an_odd_number_of_members():
    # Three fair coins are right half of the time.
    assert independent_accuracy(0.5, members=3) == pytest.approx(0.5)
    assert independent_accuracy(0.5, members=3, form="beta") == pytest.approx(0.25)


def test_erratum_the_normal_form_depends_on_the_number_of_members():
    few, many = (independent_accuracy(0.6, members=k, form="normal") for k in (6, 96))
    assert (few, many) == pytest.approx((NormalDist().cdf(0.5), NormalDist().cdf(2)))


def test_the_normal_form_nears_the_binomial_and_takes_certain_members():
    normal = independent_accuracy(GRID, members=10_000, form="normal")
    assert_allclose(normal, independent_accuracy(GRID, members=10_000), atol=0.005)
    assert list(independent_accuracy([0, 1], members=1, form="normal")) == [0, 1]


def test_the_normal_form_is_integrated_from_the_votes_that_win():
    votes = NormalDist(5 * 0.7, (5 * 0.7 * 0.3) ** 0.5)
    assert independent_accuracy(0.7, members=5, form="normal") == pytest.approx(1 - votes.cdf(3))


def test_typical_curves_of_two_members_by_hand():
    # I(x; 1, 1) is x.
    values = [typical_accuracy(0.6, members=2, curve=curve) for curve in ("lower", "mean", "upper")]
    assert values == pytest.approx([0.6, 0.7 * 0.6 + 0.3 * 0.85, 0.4 * 0.6 + 0.6])


def test_a_measured_ensemble_is_placed_between_its_bounds():
    place = place_ensemble(0.8, 0.6, members=2, classes=3)
    assert (place.lower_bound, place.upper_bound, place.position) == pytest.approx((0.2, 1, 0.75))
    assert (place.independent, place.typical_upper) == pytest.approx((1 - 0.4**2, 0.84))
    assert np.isnan(place_ensemble(1, 1, members=2, classes=3).position)
