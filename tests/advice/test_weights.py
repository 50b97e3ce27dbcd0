import numpy as np
import pytest

import wekaens
from wekaens.advice import weighting_gain
from wekaens.analysis.weighting import out_of_bag_weights


def test_the_gain_is_measured_on_test_rows_with_weights_from_training_rows():
    schemes = ["base", "bagging:0.2:6"]
    study = wekaens.run("glass", schemes=schemes, runs=1, folds=4, training_rows=True, jobs=1)
    gains = []
    for fold in study.folds(method=schemes[1]):
        weights = out_of_bag_weights(fold.training.beliefs, fold.training.truth, fold.in_bag)
        votes = fold.test.beliefs.sum(axis=0), np.tensordot(weights, fold.test.beliefs, 1)
        equal, weighted = (np.mean(vote.argmax(axis=1) != fold.test.truth) for vote in votes)
        gains.append(100 * (equal - weighted))

    (row,) = weighting_gain(study).to_dict("records")
    assert any(gains)
    assert row["gain"] == pytest.approx(np.mean(gains))
    assert row["low"] < row["gain"] < row["high"]


def test_a_study_without_training_rows_is_told_how_to_get_them():
    study = wekaens.run("iris", schemes="bagging:1:3", runs=1, folds=2, jobs=1)
    with pytest.raises(wekaens.InputError, match="training_rows=True"):
        weighting_gain(study)
