from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose

from wekaens.analysis import kappa_error
from wekaens.core.errors import InputError


@pytest.mark.filterwarnings("ignore")  # scikit-learn warns of 0/0.
def test_kappa_and_error_match_scikit_learn(ensembles):
    metrics = pytest.importorskip("sklearn.metrics")
    for case in ensembles[:40]:
        labels, weights = case.labels[:4], {"sample_weight": case.row_weights}
        points = kappa_error(labels, case.truth, row_weights=case.row_weights)
        pairs = list(combinations(range(len(labels)), 2))
        kappas = [metrics.cohen_kappa_score(labels[i], labels[j], **weights) for i, j in pairs]
        errors = [metrics.zero_one_loss(case.truth, member, **weights) for member in labels]

        assert list(zip(points.first, points.second, strict=True)) == pairs
        assert_allclose(points.kappa, np.nan_to_num(kappas, nan=1), atol=1e-12)
        assert_allclose(points.error, [(errors[i] + errors[j]) / 2 for i, j in pairs], atol=1e-12)


def test_two_members_that_always_say_the_same_one_class_have_kappa_one():
    points = kappa_error([[1] * 7, [1] * 7, [0] * 7], [0] * 7, row_weights=np.arange(7) / 10)
    assert_allclose(points.kappa, [1, 0, 0], atol=1e-12)


def test_a_member_without_weight_leaves_the_means(spell):
    points = kappa_error(spell("aab bba aba"), [0, 1, 0], member_weights=[1, 1, 0])
    assert (points.mean_kappa, points.mean_error) == pytest.approx((0.4, 1 / 6))


def test_one_member_makes_no_pair():
    with pytest.raises(InputError, match="at least two members"):
        kappa_error([[0, 1]], [0, 1])
