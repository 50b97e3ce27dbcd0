import pytest

import wekaens
from wekaens.core.errors import WekaensWarning
from wekaens.jvm.learners import canonical
from wekaens.methods.engines import with_engine, without_engine

J48 = "weka.classifiers.trees.J48"
META = "weka.classifiers.meta"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("typed", "engines"),
    [
        ("weka.classifiers.trees.ThesisJ48", 1),
        (f"{J48} -U -B -M 0", 1),
        (f"{META}.Bagging -W {META}.AdaBoostM1 -- -W {J48} -- -C 0.5", 1),
        (f'{META}.FilteredClassifier -F "weka.filters.unsupervised.attribute.Remove -R 1"', 1),
        (f'{META}.Vote -B "{J48}" -B "{J48} -A" -R MAJ', 2),
    ],
)
def test_every_j48_gets_an_engine_that_leaves_its_identity_alone(typed, engines):
    fast = with_engine(canonical(typed))

    assert fast.count(".Fast") == engines
    assert canonical(fast) == fast == with_engine(fast)
    assert without_engine(fast) == canonical(typed)


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("weka.classifiers.bayes.NaiveBayes", "J48's trees only"),
        (f"{J48} -R", "leaves J48 to Weka"),
        (f"{META}.Bagging -W {J48} -- -C 0.55", "leaves J48 to Weka"),
    ],
)
def test_other_learners_stay_wekas_own_with_one_note(typed, note):
    with pytest.warns(WekaensWarning, match=note) as notes:
        assert with_engine(canonical(typed)) == canonical(typed)

    assert len(notes) == 1


def test_only_a_tree_directly_under_adaboost_is_told_that_it_is_boosted():
    direct = canonical(f"{META}.AdaBoostM1 -W {J48}")
    indirect = canonical(f"{META}.AdaBoostM1 -W {META}.Bagging -- -W {J48}")

    assert "-boosted" in with_engine(direct)
    assert "-boosted" not in with_engine(indirect)


def test_a_study_of_j48_in_every_role_is_the_same_with_an_engine():
    def study(**engine):
        nested = [f"{META}.{name} -I 3 -W {J48}" for name in ("Bagging", "AdaBoostM1")]
        roles = {"schemes": ["bagging:1:5", *nested], "classifiers": f"{META}.FilteredClassifier"}
        return wekaens.run("labor", learner=J48, runs=1, folds=3, **roles, **engine)

    fast, stock = study(fast=True).decomposition(), study().decomposition()

    assert list(fast["method"]) == list(stock["method"])
    assert list(fast["mean"]) == pytest.approx(list(stock["mean"]), abs=1e-10, nan_ok=True)
