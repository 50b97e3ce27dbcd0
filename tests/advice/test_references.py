import numpy as np
import pytest

import wekaens


def losses(advice):
    return advice.references.set_index("method")["L"]


def test_auto_and_the_forest_have_their_out_of_bag_errors():
    advice = wekaens.advise("glass", fast=True)

    auto = wekaens.train("glass", fast=True).trained.classifier
    forest = wekaens.train("glass", classifier="RandomForest -O").trained.classifier
    assert losses(advice)["auto"] == pytest.approx(100 * auto.measureOutOfBagError())
    assert losses(advice)["RandomForest"] == pytest.approx(100 * forest.measureOutOfBagError())
    behind = advice.references["L"] - advice.candidates.set_index("method")["L"][advice.scheme]
    assert advice.references["behind"].to_list() == pytest.approx(behind.to_list())


@pytest.mark.filterwarnings("ignore:.*nothing tried is significantly better")
def test_copies_in_a_group_do_not_vote_on_each_other():
    random = np.random.default_rng(0)
    groups = np.arange(30).repeat(4)
    data = random.normal(size=(30, 3))[groups], np.array(list("ab" * 15))[groups]

    # The classes are noise. Out of bag, a row's copies would bring the loss near 0.
    assert (losses(wekaens.advise(data, groups=groups, fast=True)) > 15).all()


def test_named_candidates_are_compared_with_each_other_alone():
    assert wekaens.advise("iris", schemes="bagging:1:5", fast=True).references.empty
