import numpy as np
import pytest

from wekaens.selection.moments import NumberMoments, OutOfBag


@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1e-8, 0), (1, 1e9), (1e100, 0)])
def test_squared_loss_is_bias_and_the_variance_that_averaging_leaves(unit, origin):
    rng = np.random.default_rng(0)
    truth = origin + unit * rng.normal(size=4000)
    moments = NumberMoments(truth)
    for _ in range(30):  # A bias of 1, a variance of 1 between folds, and of 9 within one.
        misses = 1 + rng.normal(size=4000) + 3 * rng.normal(size=(2, 4000))
        moments.add([OutOfBag(np.arange(4000), truth + unit * miss) for miss in misses])
    assert moments.member_error().mean() / unit**2 == pytest.approx(11, rel=0.01)
    for members in (3, 90):
        assert moments.loss(members).mean() / unit**2 == pytest.approx(2 + 9 / members, rel=0.03)
