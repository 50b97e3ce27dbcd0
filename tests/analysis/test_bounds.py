from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from wekaens.analysis import accuracy_bounds, decompose_zero_one, extreme_ensemble, one_hot
from wekaens.core.errors import InputError

GRID = np.linspace(0, 1, 21)


def accuracies(labels, truth, classes):
    terms = decompose_zero_one(one_hot(labels, classes), truth)
    return 1 - terms.L, 1 - terms.Lbar


def test_no_weights_and_no_vote_escape_the_bounds(ensembles):
    for case in ensembles:
        for beliefs in case.beliefs, one_hot(case.labels, case.classes):
            terms = decompose_zero_one(beliefs, case.truth, **case.weights)
            lower, upper = accuracy_bounds(1 - terms.Lbar, classes=case.classes)
            assert lower - 1e-12 <= 1 - terms.L <= upper + 1e-12
            assert case.classes * (terms.Lbar - 1) + 1 - 1e-12 <= terms.L <= 2 * terms.Lbar + 1e-12


@pytest.mark.parametrize(("members", "classes"), [(1, 2), (3, 2), (4, 2), (4, 3), (5, 3), (3, 4)])
def test_no_pattern_of_votes_escapes_the_narrower_bounds(members, classes):
    # The bounds are convex, so what holds for each row alone holds for any set of rows.
    for *votes, truth in product(range(classes), repeat=members + 1):
        right = np.bincount(votes).argmax() == truth
        lower, upper = accuracy_bounds(
            votes.count(truth) / members, classes=classes, members=members
        )
        assert lower - 1e-12 <= right <= upper + 1e-12


@pytest.mark.parametrize(("members", "classes"), list(product([1, 2, 5, 6, 9], [2, 3, 7])))
def test_extreme_ensembles_reach_the_bounds_with_equally_accurate_members(members, classes):
    rows = 100
    for target in GRID:
        bounds = accuracy_bounds(target, classes=classes, members=members)
        for name, bound in zip(("lower", "upper"), bounds, strict=True):
            labels, truth = extreme_ensemble(
                name, member_accuracy=target, members=members, rows=rows, classes=classes
            )
            assert_allclose((labels == truth).mean(axis=1), target, atol=1e-12)
            assert abs(accuracies(labels, truth, classes)[0] - bound) < 1 / rows - 1e-9


@pytest.mark.parametrize(("bound", "target", "reached"), [("upper", 0.3, 0.6), ("lower", 0.7, 0.4)])
def test_erratum_the_bounds_are_not_strict(bound, target, reached):
    ensemble = extreme_ensemble(bound, member_accuracy=target, members=4, rows=10)
    assert accuracies(*ensemble, 2) == pytest.approx((reached, target))


@pytest.mark.parametrize("k", [1, 3, 9])
def test_erratum_the_slack_for_an_odd_number_of_members(k):
    lower, upper = accuracy_bounds(GRID, classes=2, members=k)
    assert_allclose(upper, np.clip(2 * GRID * k / (k + 1), 0, 1))
    assert_allclose(lower, np.clip(2 * GRID - 1 + 2 * (1 - GRID) / (k + 1), 0, 1), atol=1e-12)


def test_percentages_and_impossible_counts_are_refused():
    with pytest.raises(InputError, match="Divide percentages"):
        accuracy_bounds(70, classes=2)
    with pytest.raises(InputError, match="members must be a whole number from 1"):
        accuracy_bounds(0.7, classes=2, members=0)
    with pytest.raises(InputError, match="'lower' or 'upper'"):
        extreme_ensemble("best", member_accuracy=0.5, members=3, rows=4)
