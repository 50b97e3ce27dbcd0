from itertools import product

import numpy as np
import pytest

from wekaens.analysis import certified_bounds, vote_bounds
from wekaens.analysis.certificates import certified_error
from wekaens.analysis.voting import tally


def test_the_certificates_of_masegosas_published_run_on_letter():
    assert 2 * certified_error(0.18557, 5762, 0, 0.05) == pytest.approx(0.4133, abs=5e-5)
    # The tandem loss is printed as 0.08922, and the bound's last digit turns within its rounding.
    ends = [round(4 * certified_error(t, 2014, 0, 0.05), 4) for t in (0.089215, 0.089225)]
    assert ends == [0.4633, 0.4634]


def test_the_bounds_follow_their_definitions_and_hold():
    rng = np.random.default_rng(0)
    for _ in range(50):
        labels, truth, weights = (
            rng.integers(3, size=(4, 3)),
            np.zeros(3, int),
            rng.dirichlet([1] * 4),
        )
        wrong = labels != truth
        pairs = product(range(4), repeat=2)
        tandem = sum(weights[i] * weights[j] * (wrong[i] & wrong[j]).mean() for i, j in pairs)

        bounds = vote_bounds(labels, truth, member_weights=weights)

        assert bounds.first_order == pytest.approx(2 * weights @ wrong.mean(axis=1))
        assert bounds.tandem == pytest.approx(4 * tandem)
        error = (tally(labels, 3, weights).argmax(axis=1) != truth).mean()
        assert error <= min(bounds.first_order, bounds.tandem)


def test_a_certificate_uses_only_the_rows_that_members_did_not_learn_from():
    rng = np.random.default_rng(1)
    wrong, in_bag = rng.random((3, 400)) < 0.1, rng.random((3, 400)) < 0.6
    weights = np.array([0.5, 0.3, 0.2])
    divergence = weights @ np.log(3 * weights)
    unseen = {(i, j): ~in_bag[i] & ~in_bag[j] for i, j in product(range(3), repeat=2)}
    error = sum(weights[i] * wrong[i, unseen[i, i]].mean() for i in range(3))
    tandem = sum(
        weights[i] * weights[j] * (wrong[i] & wrong[j])[rows].mean()
        for (i, j), rows in unseen.items()
    )

    found = certified_bounds(
        wrong.astype(int), np.zeros(400, int), in_bag, member_weights=weights, delta=0.1
    )

    alone, together = (~in_bag).sum(axis=1).min(), min(map(np.sum, unseen.values()))
    assert found.first_order == pytest.approx(2 * certified_error(error, alone, divergence, 0.1))
    assert found.tandem == pytest.approx(4 * certified_error(tandem, together, 2 * divergence, 0.1))
