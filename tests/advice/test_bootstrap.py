import numpy as np
import pytest
from scipy import stats

from wekaens.advice.bootstrap import mean_and_margin, reselect


def test_the_winner_among_equals_is_not_flattered():
    rng = np.random.default_rng(0)
    raw, corrected = [], []
    for _ in range(40):
        losses = (rng.random((6, 100)) < 0.3).astype(float)
        raw.append(losses.mean(axis=1).min())
        corrected.append(raw[-1] + reselect(losses, np.ones(100), rng).optimism)
    assert np.mean(raw) < 0.26
    assert np.mean(corrected) == pytest.approx(0.3, abs=0.012)


def test_a_sure_winner_needs_no_correction_and_twins_share_their_chance():
    losses = np.array([[0.1, 0.2, 0.3], [0.1, 0.2, 0.3], [0.5, 0.6, 0.7]])
    chances, optimism = reselect(losses, np.ones(3), np.random.default_rng(0))
    assert (chances.tolist(), optimism) == ([0.5, 0.5, 0], 0)


def test_the_interval_is_students_for_equal_weights():
    values = np.random.default_rng(0).normal(size=12)
    mean, margin = mean_and_margin(values, np.full(12, 3.0))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (mean - margin, mean + margin) == pytest.approx(tuple(expected))


def test_a_handicap_decides_the_choice_and_is_no_part_of_the_score():
    losses = np.array([[3.0] * 20, [2.0] * 20])

    chances, optimism = reselect(losses, np.ones(20), np.random.default_rng(0), np.array([0, 1.5]))

    assert (chances.tolist(), optimism) == ([1, 0], 0)
