import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from wekaens.analysis import combine, decompose, error_curve, one_hot


def test_each_size_votes_exactly_as_combine_does(ensembles):
    for case in ensembles:
        count = len(case.beliefs)
        for weights in np.ones(count), np.append(np.full(count - 1, 0.1), 0.7):
            expected = [
                np.mean(
                    combine(case.beliefs[:n], member_weights=weights[:n]).argmax(1) != case.truth
                )
                for n in range(1, count + 1)
            ]
            curve = error_curve(case.beliefs, case.truth, member_weights=weights)
            assert curve.tolist() == expected


@pytest.mark.parametrize("name", ["costs", "squared", "absolute"])
def test_each_size_has_the_loss_of_its_own_decomposition(ensembles, name):
    for case in ensembles[:60]:
        loss, beliefs, truth = name, case.outputs, case.targets
        if name == "costs":
            loss = np.random.default_rng(0).random((case.classes, case.classes))
            beliefs, truth = case.beliefs, case.truth
        curve = error_curve(beliefs, truth, loss=loss, **case.weights)
        for size, value in enumerate(curve, 1):
            shares = case.member_shares[:size]
            if shares.any():
                weights = {**case.weights, "member_weights": shares}
                assert_allclose(value, decompose(beliefs[:size], truth, loss=loss, **weights).L)


def test_there_is_no_loss_until_a_member_has_weight(spell):
    curve = error_curve(one_hot(spell("aba"), 2), [0], member_weights=[0, 1, 2])
    assert_array_equal(curve, [np.nan, 1, 0])
