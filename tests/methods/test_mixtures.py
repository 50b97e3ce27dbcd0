import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

import wekaens
from wekaens.methods.spec import parse_schemes

FIRST, SECOND = wekaens.RandomPatches(0.7, 0.5, 4), wekaens.Rotation(2, seed=3)
MIXTURE = FIRST + SECOND
ONCE = {"runs": 1, "folds": 2}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    smaller = "patches:0.7:0.5:2+rotation:1:seed=3"
    out = tmp_path_factory.mktemp("mixture") / "study"
    return wekaens.run("glass", schemes=[MIXTURE, FIRST, SECOND, smaller], out=out, **ONCE)


def test_the_notation_the_name_and_the_objects_agree():
    assert MIXTURE.name == "patches(0.7;0.5;4)+rotation(2;seed=3)"
    assert parse_schemes("patches:0.7:0.5:4 + rotation:2:seed=3") == [MIXTURE]
    assert parse_schemes(MIXTURE.name) == [wekaens.Mixture(FIRST, SECOND)]
    assert (MIXTURE + FIRST).families == (FIRST, SECOND, FIRST)
    assert len(parse_schemes("bagging:1e+0,2:3+rotation:2,4")) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("base+rotation:2", "two or more built-in ensembles"),
        ("auto+rotation:2", "other than auto"),
        ("rotation:2+", "is not a scheme"),
        ("rotation:6000+bagging:1:6000", "number of members"),
    ],
)
def test_what_cannot_be_mixed_is_refused(text, cause):
    with pytest.raises(wekaens.InputError, match=cause):
        parse_schemes(text)


def test_the_families_keep_their_members_and_take_turns(study):
    mixed, first, second = (
        next(study.folds(method=each)).test.beliefs for each in (MIXTURE, FIRST, SECOND)
    )

    assert_array_equal(mixed[[0, 2, 3, 5]], first)
    assert_array_equal(mixed[[1, 4]], second)


def test_a_point_of_the_error_curve_is_a_smaller_mixture(study):
    curves = study.error_curves(loss="brier").set_index(["method", "members"])["mean"]

    assert curves[MIXTURE.name, 3] == curves[study.methods[-1], 3]


def test_with_cragging_the_curve_has_only_whole_rounds():
    study = wekaens.run("iris", schemes="cragging:3:2+bagging:1:4", **ONCE)

    assert list(study.error_curves()["members"]) == [5, 10]


def parts(study, loss):
    found = study.mixture_diversity(loss=loss).query("method == @MIXTURE.name")
    return found.set_index("quantity")["mean"][["D", "within", "between"]]


@pytest.mark.parametrize("loss", ["zero-one", "brier"])
def test_the_parts_of_diversity_are_those_of_their_definitions(study, loss):
    expected = []
    for folds in zip(study.folds(method=FIRST), study.folds(method=SECOND), strict=True):
        families = [fold.test.beliefs for fold in folds]
        whole, within, between = np.concatenate(families).mean(axis=0), 0, 0
        for members in families:
            share, own = len(members) / 6, members.mean(axis=0)
            if loss == "brier":
                within += share * np.square(members - own).sum(axis=2).mean()
                between += share * np.square(own - whole).sum(axis=1).mean()
            else:
                winners = own[np.arange(len(own)), whole.argmax(axis=1)]
                within += 100 * share * (1 - own.max(axis=1)).mean()
                between += 100 * share * (own.max(axis=1) - winners).mean()
        expected.append([within + between, within, between])

    assert_allclose(parts(study, loss), np.mean(expected, axis=0))


def test_for_numbers_the_part_between_is_the_variance_of_the_families_means():
    iris = wekaens.load_dataset("iris", target="petalwidth")
    study = wekaens.run(iris, schemes=[MIXTURE, FIRST, SECOND], **ONCE)

    folds = zip(study.folds(method=FIRST), study.folds(method=SECOND), strict=True)
    gaps = [np.square(a.test.beliefs.mean(0) - b.test.beliefs.mean(0)).mean() for a, b in folds]
    assert parts(study, "squared")["between"] == pytest.approx(4 / 6 * 2 / 6 * np.mean(gaps))


def test_the_experiment_file_repeats_a_mixture(study, tmp_path):
    again = wekaens.run(study.save(tmp_path / "copy") / "experiment.toml")

    assert_frame_equal(again.mixture_diversity(), study.mixture_diversity())


@pytest.mark.parametrize("fast", [False, True])
def test_a_saved_mixture_predicts_as_its_families_do(fast, tmp_path):
    wekaens.train("labor", scheme=MIXTURE, fast=fast).save(tmp_path / "mixed.model")

    first, second = (wekaens.train("labor", scheme=each) for each in (FIRST, SECOND))
    expected = (4 * first.probabilities("labor") + 2 * second.probabilities("labor")) / 6
    assert_allclose(wekaens.load_model(tmp_path / "mixed.model").probabilities("labor"), expected)
