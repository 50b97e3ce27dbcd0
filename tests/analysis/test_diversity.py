from dataclasses import asdict, astuple

import numpy as np
import pytest
from numpy.testing import assert_allclose

from wekaens.analysis import diversity_measures
from wekaens.core.errors import InputError


def test_all_ten_measures_by_hand(spell):
    # Members right on each row: 3, 3, 2, 2, 1, 0. Counts of (a, b, c, d) for the three pairs:
    # (3, 2, 0, 1), (3, 2, 0, 1) and (2, 1, 1, 2). Mean accuracy is 11/18.
    measures = diversity_measures(spell("aaa aaa aab aca abc bbc"), [0] * 6)
    assert asdict(measures) == pytest.approx(
        {
            "q_statistic": (1 + 1 + 3 / 5) / 3,
            "correlation": (2 * 3 / 45**0.5 + 3 / 9) / 3,
            "disagreement": 2 / 6,
            "double_fault": 4 / 18,
            "entropy": 3 / 6,
            "kohavi_wolpert": 6 / 6 / 9,
            "interrater_kappa": 1 - 1 / (6 * 11 / 18 * 7 / 18),
            "difficulty": 27 / 54 - (11 / 18) ** 2,
            "generalised_diversity": 1 - (1 / 6 * 2 / 6 + 1 / 6) / (7 / 18),
            "coincident_failure": (2 / 6 + 1 / 6 / 2) / (4 / 6),
        }
    )


@pytest.mark.parametrize(("truth", "double_fault"), [(0, 0), (1, 1)])
def test_members_that_are_always_right_or_always_wrong_count_as_identical(truth, double_fault):
    measures = diversity_measures(np.zeros((3, 7), int), [truth] * 7)
    assert astuple(measures) == pytest.approx((1, 1, 0, double_fault, 0, 0, 1, 0, 0, 0))


def test_a_flawless_member_is_unrelated_to_one_that_errs(spell):
    measures = diversity_measures(spell("aa ab"), [0, 0])
    assert (measures.q_statistic, measures.correlation) == (0, 0)


def test_kohavi_wolpert_variance_is_scaled_disagreement(ensembles):
    for case in ensembles:
        count = len(case.labels)
        measures = diversity_measures(case.labels, case.truth, row_weights=case.row_weights)
        assert_allclose(measures.kohavi_wolpert, measures.disagreement * (count - 1) / (2 * count))
        assert np.isfinite(astuple(measures)).all()


def test_whole_row_weights_act_as_repeats(ensembles):
    for case in ensembles:
        repeats = (np.arange(len(case.truth)) + 1) % 3
        weighted = diversity_measures(case.labels, case.truth, row_weights=repeats)
        plain = diversity_measures(case.labels.repeat(repeats, axis=1), case.truth.repeat(repeats))
        assert_allclose(astuple(weighted), astuple(plain), atol=1e-12)


def test_one_member_has_no_diversity_to_measure():
    with pytest.raises(InputError, match="at least two"):
        diversity_measures([[0, 1]], [0, 1])
