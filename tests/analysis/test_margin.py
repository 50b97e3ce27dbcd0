import numpy as np
from numpy.testing import assert_allclose

from wekaens.analysis import decompose, margin_distribution, margins, one_hot


def test_a_margin_is_the_lead_over_the_best_other_class(spell):
    beliefs = one_hot(spell("aaaa aabc abbc bbbb aabb"), 3)
    assert_allclose(margins(beliefs, [0] * 5), [1, 0.25, -0.25, -1, 0])


def test_the_sign_of_a_margin_tells_whether_the_vote_is_right(ensembles):
    for case in ensembles:
        values = margins(case.beliefs, case.truth, member_weights=case.member_weights)
        terms = decompose(case.beliefs, case.truth, loss="zero-one", **case.weights)
        assert not terms.L_by_row[values > 0].any()
        assert terms.L_by_row[values < 0].all()
        assert (values >= 1 - 2 * terms.Lbar_by_row - 1e-12).all()


def test_the_distribution_is_the_weighted_share_at_or_below_each_level():
    shares = margin_distribution([1, -0.5, 0], [-1, -0.5, 0.5, 1], row_weights=[5, 2, 3])
    assert_allclose(shares, [0, 0.2, 0.5, 1])


def test_a_margin_on_a_level_counts_however_it_rounds():
    right = np.arange(31)
    shares = margin_distribution(right / 30 - (30 - right) / 30, np.linspace(-1, 1, 31))
    assert_allclose(shares, (right + 1) / 31)
