import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.csgraph import shortest_path

from wekaens.analysis import combine, decompose, decompose_zero_one, error_curve, one_hot
from wekaens.core.errors import InputError


def means(terms):
    return terms.L, terms.Lbar, terms.D


def test_zero_one_costs_give_the_plain_vote_with_its_ties(ensembles):
    for case in ensembles:
        vote = combine(case.beliefs, member_weights=case.member_weights).argmax(axis=1)
        special = decompose_zero_one(case.beliefs, case.truth, **case.weights)
        for loss in "zero-one", 1 - np.eye(case.classes):
            general = decompose(case.beliefs, case.truth, loss=loss, **case.weights)
            assert_array_equal(general.prediction, vote)
            assert_allclose(means(general), means(special), atol=1e-12)


def test_rows_of_a_cost_matrix_are_the_truth():
    # Calling a true 1 a 0 costs 10, so a belief of 0.2 in class 1 is enough to predict it.
    terms = decompose([[[0.8, 0.2]]], [0], loss=[[0, 1], [10, 0]])
    assert terms.prediction.tolist() == [1]
    assert means(terms) == pytest.approx((1, 0.2, 8))


def test_squared_loss_is_member_loss_less_diversity_on_every_row(ensembles):
    for case in ensembles:
        for variances in None, case.beliefs[..., 0]:
            terms = decompose(
                case.outputs, case.targets, loss="squared", variances=variances, **case.weights
            )
            assert_allclose(terms.prediction, case.member_shares @ case.outputs, atol=1e-12)
            assert_allclose(terms.L_by_row, terms.Lbar_by_row - terms.D_by_row, atol=1e-12)
            assert_allclose(terms.L, terms.Lbar - terms.D, atol=1e-12)


def test_a_member_with_a_variance_acts_as_two_members_one_deviation_either_side(ensembles):
    for case in ensembles:
        spread = case.beliefs[..., 0]
        split = np.concatenate([case.outputs - spread, case.outputs + spread])
        assert_allclose(
            means(decompose(case.outputs, case.targets, loss="squared", variances=spread**2)),
            means(decompose(split, case.targets, loss="squared")),
            atol=1e-12,
        )


def test_no_number_has_less_expected_absolute_loss_than_the_vote(ensembles):
    for case in ensembles:
        terms = decompose(case.outputs, case.targets, loss="absolute", **case.weights)
        rivals = [case.member_shares @ np.abs(case.outputs - rival) for rival in case.outputs]
        assert_allclose(terms.D_by_row, np.min(rivals, axis=0), atol=1e-12)


@pytest.mark.parametrize("loss", ["squared", "absolute"])
def test_whole_weights_act_as_repeats(ensembles, loss):
    rng = np.random.default_rng(0)
    for case in ensembles:
        members, rows = (np.append(1, rng.integers(0, 4, n - 1)) for n in case.outputs.shape)
        repeated = case.outputs.repeat(members, axis=0).repeat(rows, axis=1)
        weighted = decompose(
            case.outputs, case.targets, loss=loss, member_weights=members / 10, row_weights=rows
        )
        plain = decompose(repeated, case.targets.repeat(rows), loss=loss)
        assert_allclose(means(weighted), means(plain), atol=1e-12)


def test_bounds_hold_for_every_loss_that_meets_their_conditions(ensembles):
    rng = np.random.default_rng(0)
    for case in ensembles:
        lengths = rng.random((case.classes, case.classes)) + 0.1
        one_way = shortest_path(lengths)
        for loss in "zero-one", "absolute", one_way + one_way.T:
            numeric = isinstance(loss, str) and loss == "absolute"
            data = (case.outputs, case.targets) if numeric else (case.beliefs, case.truth)
            terms = decompose(*data, loss=loss, **case.weights)
            assert terms.lower_bound - 1e-12 <= terms.L <= terms.upper_bound + 1e-12
            assert (abs(terms.L_by_row - terms.Lbar_by_row) <= terms.D_by_row + 1e-12).all()

        terms = decompose(case.beliefs, case.truth, loss=one_way, **case.weights)
        assert terms.lower_bound - 1e-12 <= terms.L
        assert terms.upper_bound is None


def test_erratum_squared_loss_is_not_triangular(spell):
    squared_distances = np.subtract.outer(range(3), range(3)) ** 2
    terms = decompose(one_hot(spell("aab"), 3), [2], loss=squared_distances)
    assert terms.Lbar + terms.D < terms.L
    assert (terms.lower_bound, terms.upper_bound) == (None, None)

    terms = decompose([[0], [2]], [1], loss="squared")
    assert (terms.lower_bound, terms.upper_bound) == (None, None)


def test_the_lower_bound_fails_without_the_triangle_inequality(spell):
    costs = [[0, 1, 9], [1, 0, 1], [9, 1, 0]]
    terms = decompose(one_hot(spell("bbc"), 3), [0], loss=costs)
    assert terms.Lbar - terms.D > terms.L
    assert terms.lower_bound is None


@pytest.mark.parametrize(
    ("beliefs", "settings", "message"),
    [
        ([[[1, 0]]], {"loss": "hinge"}, "or 'log', not 'hinge'"),
        ([[[1, 0]]], {"loss": np.ones((3, 3))}, "2 classes"),
        ([[[1, 0]]], {"loss": [[0, np.inf], [1, 0]]}, "finite"),
        ([[[1, 0]]], {"loss": "squared"}, r"\(members, rows\)"),
        ([[1, 2]], {"loss": "squared"}, "each of the 2 rows"),
        ([[np.nan]], {"loss": "absolute"}, "finite"),
        ([[1]], {"loss": "absolute", "variances": [[1]]}, "squared loss only"),
        ([[1]], {"loss": "squared", "variances": [[-1]]}, "at least 0"),
    ],
)
def test_what_does_not_fit_the_loss_is_refused(beliefs, settings, message):
    with pytest.raises(InputError, match=message):
        decompose(beliefs, [0], **settings)


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("analysis", [decompose, error_curve])
def test_numbers_whose_loss_overflows_get_a_message(loss, analysis):
    with pytest.raises(InputError, match=f"{loss} loss overflows.*larger units"):
        analysis([[1e308, 0], [1e308, 1]], [-1e308, 0.5], loss=loss)
