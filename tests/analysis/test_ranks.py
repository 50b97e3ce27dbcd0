from itertools import permutations, product

import baycomp
import numpy as np
import pytest
import scikit_posthocs
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from wekaens.analysis import corrected_t_test, ranks

SHAPES = [(8, 3), (15, 5), (60, 4)]


def scores(datasets, methods):
    rng = np.random.default_rng(datasets)
    return rng.normal(np.linspace(0, 0.02, methods), 0.02, (datasets, methods))


def test_values_that_only_rounding_parts_share_a_rank():
    assert list(ranks.ranks([0.3, 0.1, 0.1 + 0.2, 0.30001])) == [2.5, 1, 2.5, 4]


@pytest.mark.parametrize("shape", SHAPES)
def test_friedmans_test_with_ties_is_scipys(shape):
    table = scores(*shape).round(2)
    ours = ranks.friedman(ranks.ranks(table))
    assert_allclose([ours.chi2, ours.p], stats.friedmanchisquare(*table.T))
    assert ours.chi2_uncorrected < ours.chi2


def test_friedmans_test_at_its_extremes():
    tied, agreeing = (
        ranks.friedman(np.full((4, 3), 2.0)),
        ranks.friedman(np.tile([1.0, 2, 3], (4, 1))),
    )
    assert (tied.chi2, tied.p, tied.F_p) == (0, 1, 1)
    assert (agreeing.chi2, agreeing.F) == (8, np.inf)


@pytest.mark.parametrize(("datasets", "methods"), [(2, 2), (5, 2), (4, 3), (2, 4)])
def test_iman_and_davenports_p_of_full_agreement_is_its_share_of_all_rankings(datasets, methods):
    orders = list(permutations(range(1, methods + 1)))
    tests = [ranks.friedman(np.array(table)) for table in product(orders, repeat=datasets)]
    assert tests[0].F_p == np.isinf([test.F for test in tests]).mean()


@pytest.mark.parametrize("shape", SHAPES)
def test_the_critical_difference_is_the_gap_at_which_scikit_posthocs_has_that_p(shape):
    table = scores(*shape)
    first, second, *_ = ranks.ranks(table).mean(axis=0)
    p = scikit_posthocs.posthoc_nemenyi_friedman(table).iloc[0, 1]
    assert ranks.nemenyi(*shape, p) == pytest.approx(abs(first - second), rel=1e-4)


@pytest.mark.parametrize("shape", [(8, 3), (15, 5), (50, 4), (201, 3)])
def test_wilcoxon_with_holm_is_scikit_posthocs(shape):
    table = scores(*shape)
    pairs = np.triu_indices(shape[1], 1)
    ours = ranks.holm(
        [ranks.wilcoxon(table[:, a] - table[:, b])[2] for a, b in np.transpose(pairs)]
    )
    theirs = scikit_posthocs.posthoc_wilcoxon(table.T, zero_method="zsplit", p_adjust="holm")
    assert_allclose(ours, theirs.to_numpy()[pairs])


def test_five_wins_and_a_tie_are_not_significant():
    assert ranks.wilcoxon(np.array([1.0, 2, 3, 4, 5, 0])) == (20.5, 0.5, 0.0625)


@pytest.mark.parametrize("seed", range(20))
def test_wilcoxons_p_with_ties_and_zeros_counts_every_way_to_sign_the_gains(seed):
    rng = np.random.default_rng(seed)
    gains = rng.integers(-2, 5, size=rng.integers(1, 14)).astype(float)
    signed = stats.rankdata(np.abs(gains)) * np.sign(gains)
    sums = np.array(list(product([-1, 1], repeat=len(gains)))) @ signed

    assert ranks.wilcoxon(gains)[2] == np.mean(np.abs(sums) >= abs(signed.sum()))


@pytest.mark.parametrize("seed", range(5))
def test_wilcoxon_on_many_tied_gains_is_scipys(seed):
    gains = np.random.default_rng(seed).choice([-3, -2, -1, 1, 2, 3.5], 3000)
    won, lost, p = ranks.wilcoxon(gains)
    assert_allclose([min(won, lost), p], stats.wilcoxon(gains), rtol=1e-10)


def test_wilcoxons_p_of_equal_gains_is_the_sign_tests_and_nearly_so_beyond_200():
    def p_values(wins, losses):
        ours = ranks.wilcoxon(np.repeat([1.0, -1, 0], [wins, losses, 50]))[2]
        return ours, stats.binomtest(wins, wins + losses).pvalue

    assert_allclose(*p_values(115, 85))
    assert_allclose(*p_values(530, 470), atol=0.005)


def test_holm_does_not_count_a_test_that_was_not_made():
    assert_allclose(ranks.holm([0.04, np.nan, 0.01, 0.011]), [0.04, np.nan, 0.03, 0.03])


@pytest.mark.parametrize(("datasets", "rope"), [(6, 0.01), (15, 0.015), (15, 0)])
def test_the_bayesian_signed_rank_test_is_baycomps_and_seeded(datasets, rope):
    a, b = scores(datasets, 3).T[:2]
    test = baycomp.SignedRankTest(a, b, rope=rope, nsamples=10_000, random_state=1)
    (ours,) = ranks.signed_rank_probabilities([a - b], rope)

    assert_allclose(ours, test.probs(), atol=0.02)  # Three standard errors.
    assert_array_equal([ours], ranks.signed_rank_probabilities([a - b], rope))


@pytest.mark.parametrize("rope", [0, 0.5, 1])
def test_the_bayesian_test_of_several_pairs_weighs_every_two_gains_of_each(rope):
    def by_definition(gains):
        values = np.append(np.sort(gains), 0)
        weights = np.random.default_rng(0).dirichlet([*np.ones(len(gains)), 0.5], 20_000)
        means = (values[:, None] + values) / 2
        above, below = (np.heaviside(side * means - rope, 0.5) for side in (1, -1))
        regions = [(weights @ x * weights).sum(axis=1) for x in (above, 1 - above - below, below)]
        return np.bincount(np.argmax(regions, axis=0), minlength=3) / 20_000

    rng = np.random.default_rng(1)
    gains = [rng.integers(-3, 5, size).astype(float) for size in (30, 4, 30, 9)]
    *ours, without_datasets = ranks.signed_rank_probabilities([*gains, np.array([])], rope)

    assert_array_equal(ours, [by_definition(each) for each in gains])
    assert np.isnan(without_datasets).all()


def test_methods_that_always_tie_favour_neither():
    assert ranks.wilcoxon(np.zeros(4)) == (5, 5, 1)
    assert ranks.signed_rank_probabilities([np.zeros(4)], 0).tolist() == [[0.5, 0, 0.5]]
    assert ranks.signed_rank_probabilities([np.zeros(4)], 0.01).tolist() == [[0, 1, 0]]


def test_the_bayesian_correlated_t_test_is_baycomps():
    a, b = scores(30, 3).T[:2]
    ours = corrected_t_test(a, b, test_train_ratio=1 / 9).probabilities(0.01)
    assert_allclose(ours, baycomp.two_on_single(a, b, rope=0.01, runs=3))
    assert corrected_t_test(a, a, test_train_ratio=1).probabilities(0.01) == (0, 1, 0)
