import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekaens
from wekaens.analysis.voting import combine
from wekaens.jvm.learners import make_classifier
from wekaens.jvm.models import subset
from wekaens.jvm.sampling import WekaFolds
from wekaens.methods.learners import Learner

META = "weka.classifiers.meta"
J48 = "weka.classifiers.trees.J48"


def study_of(data, scheme, **settings):
    return wekaens.run(data, schemes=scheme, runs=1, folds=3, jobs=1, **settings)


def trained_by_weka(dataset, ensemble):
    instances = dataset.to_java()
    folds = WekaFolds(instances, 3, 1)
    for fold, test in enumerate(folds.tests):
        model = make_classifier(ensemble)
        model.buildClassifier(subset(instances, folds.train(fold)))
        yield model, subset(instances, test)


@pytest.mark.parametrize("name", ["glass", "labor"])
@pytest.mark.parametrize(
    "ensemble",
    [
        f"{META}.Bagging -I 6 -P 50",
        "weka.classifiers.trees.RandomForest -I 6",
        f"{META}.RandomCommittee -I 6",
        f"{META}.RandomSubSpace -I 6",
        f"{META}.AdaBoostM1 -I 6",
        f"{META}.AdaBoostM1 -I 6 -W {J48}",
        f"{META}.AdaBoostM1 -I 6 -Q -W {J48}",
        f"{META}.Cragging -F 2 -R 3 -vote majority -W {J48}",
    ],
)
def test_our_vote_of_the_members_is_the_ensembles_own_prediction(name, ensemble):
    dataset = wekaens.load_dataset(name)
    folds = study_of(dataset, ensemble).folds()

    for fold, (model, test) in zip(folds, trained_by_weka(dataset, ensemble), strict=True):
        ours = combine(fold.test.beliefs, member_weights=fold.test.member_weights)
        assert_array_equal(ours.argmax(axis=1), [model.classifyInstance(row) for row in test])
        if "AdaBoost" not in ensemble:  # It passes the weighted votes through exp().
            assert_array_equal(ours, [list(model.distributionForInstance(row)) for row in test])


def test_the_members_mean_is_the_ensembles_own_number():
    dataset = wekaens.load_dataset("iris", target="petalwidth")
    ensemble = f"{META}.Bagging -I 5"
    folds = study_of(dataset, ensemble).folds()

    for fold, (model, test) in zip(folds, trained_by_weka(dataset, ensemble), strict=True):
        theirs = [model.classifyInstance(row) for row in test]
        assert_allclose(fold.test.beliefs.mean(axis=0), theirs, rtol=1e-14)


def test_boosting_that_stops_early_has_fewer_members():
    study = study_of("glass", f"{META}.AdaBoostM1 -I 10")  # A stump errs on half of glass.

    assert [len(fold.test.beliefs) for fold in study.folds()] == [1, 1, 1]
    assert study.decomposition()["mean"].notna().all()


def test_the_rows_out_of_bag_give_wekas_own_out_of_bag_error():
    dataset = wekaens.load_dataset("glass")
    ensemble = f"{META}.Bagging -I 25 -P 70 -S 4 -O"
    folds = study_of(dataset, ensemble, training_rows=True).folds()

    for fold, (model, _) in zip(folds, trained_by_weka(dataset, ensemble), strict=True):
        votes = (fold.training.beliefs * ~fold.in_bag[..., None]).sum(axis=0)
        error = (votes.argmax(axis=1) != fold.training.truth)[votes.any(axis=1)].mean()
        assert error == pytest.approx(model.measureOutOfBagError())


def test_a_study_names_the_ensemble_without_its_package():
    ensemble = "weka.classifiers.trees.RandomForest -I 2"
    study = study_of("iris", ensemble)

    assert study.methods == ["RandomForest -I 2"]
    assert len(list(study.folds(method=ensemble))) == 3


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        (f"{META}.Bagging -I 10001", "number of members"),
        (f"{META}.Baging", "no classifier named"),
        (f"{META}.Bagging -W weka.classifiers.j48.J48", "Weka 3.1.5"),
        (f"{META}.Bagging -W weka.classifiers.functions.LinearRegression", "nominal class"),
    ],
)
def test_what_cannot_be_trained_is_refused_before_training(scheme, message):
    with pytest.raises(wekaens.InputError, match=message):
        study_of("iris", scheme)


@pytest.mark.parametrize(
    ("ensemble", "member"),
    [
        (f"{META}.Bagging -W {J48} -- -U", f"{J48} -U -M 2"),
        (f"{META}.Cragging -F 2 -R 1 -W {J48} -- -U", f"{J48} -U -M 2"),
        (f"{META}.AdaBoostM1", "weka.classifiers.trees.DecisionStump"),
        ("weka.classifiers.trees.RandomForest -I 2", "weka.classifiers.trees.RandomTree"),
        (f"{META}.FilteredClassifier -W {META}.Bagging -- -W {J48}", f"{J48} -C 0.25 -M 2"),
        (f'{META}.Vote -B "{META}.Bagging -W {J48}" -B {J48}', ""),
    ],
)
def test_the_learner_of_wekas_own_ensemble_is_its_members(ensemble, member):
    assert list(study_of("iris", ensemble).provenance()["learner"]) == [member]


@pytest.mark.parametrize("outer", [f"{META}.FilteredClassifier -W", f"{META}.Vote -B"])
def test_an_engine_inside_another_classifier_is_audited(outer, monkeypatch):
    settings = {"classifiers": f"{outer} {J48}", "runs": 1, "folds": 2, "fast": True}
    wekaens.run("glass", **settings)
    monkeypatch.setattr(Learner, "identity", "weka.classifiers.trees.DecisionStump")

    with pytest.raises(wekaens.WekaensError, match="predicts differently with the fast grower"):
        wekaens.run("glass", **settings)


@pytest.mark.parametrize(("began_fast", "audits"), [(True, 0), (False, 1)])
def test_a_resumed_study_is_audited_unless_it_has_been(tmp_path, monkeypatch, began_fast, audits):
    settings, audited = {"schemes": "bagging:1:2", "folds": 2, "out": tmp_path}, []
    wekaens.run("iris", runs=1, fast=began_fast, **settings)
    monkeypatch.setattr("wekaens.methods.method.Method.audit", lambda *_: audited.append(1))

    wekaens.run("iris", runs=2, fast=True, **settings)

    assert len(audited) == audits
