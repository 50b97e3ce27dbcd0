"""What a release saved opens, whole. These files are never written anew."""

import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris

import wekaens
from wekaens.interop import load_model, train

RELEASED = Path(__file__).with_name("15c294e")
VOTES = ["probabilistic", "majority"]


def pieces(folder):
    return {path: path.stat().st_mtime_ns for path in folder.glob("pieces/*/*.npz")}


def assert_same(old, fresh):
    assert_frame_equal(*(each.fold_decomposition(vote=VOTES) for each in (old, fresh)))


def unpickled(name):
    return pickle.loads((RELEASED / "pickles" / f"{name}.pickle").read_bytes())


def test_a_study_of_format_1_opens_whole_and_needs_no_new_training(tmp_path):
    folder = shutil.copytree(RELEASED / "study", tmp_path / "study")
    before = pieces(folder)
    settings = {"schemes": ["base", "bagging:1:3"], "runs": 2, "folds": 2}
    settings |= {"bias_variance": True, "training_rows": True}
    data = ["labor", wekaens.load_dataset("iris", target="petalwidth")]

    old, fresh = wekaens.load_study(folder), wekaens.run(data, **settings)

    assert_frame_equal(old.fold_decomposition(), fresh.fold_decomposition(), check_exact=True)
    assert_frame_equal(old.bias_variance(), fresh.bias_variance(), check_exact=True)
    kept, trained = (next(study.folds("labor", "bagging:1:3")) for study in (old, fresh))
    assert np.array_equal(kept.training.beliefs, trained.training.beliefs)
    assert np.array_equal(kept.in_bag, trained.in_bag)
    wekaens.run(data, out=folder, **settings)
    assert pieces(folder) == before


def test_a_fast_study_of_format_1_opens_whole_and_needs_no_new_training(tmp_path):
    folder = shutil.copytree(RELEASED / "fast-study", tmp_path / "study")
    before = pieces(folder)
    schemes = ["base", "bagging:1:3", "weka.classifiers.trees.RandomForest -I 3"]
    settings = {"schemes": schemes, "runs": 1, "folds": 2}

    assert_same(wekaens.load_study(folder), wekaens.run("labor", **settings))
    wekaens.run("labor", fast=True, out=folder, **settings)
    assert pieces(folder) == before


@pytest.mark.parametrize("file", sorted(RELEASED.glob("models/*")), ids=lambda file: file.name)
def test_a_model_file_still_loads_and_predicts_the_same(file):
    model = load_model(file)

    retrained = train("labor", classifier=model.configuration)

    assert model.configuration.split()[0].endswith(file.name.split(".")[0].split("-")[0])
    assert_allclose(model.probabilities("labor"), retrained.probabilities("labor"), atol=1e-12)
    assert str(model) == str(retrained)


def test_a_pickled_model_still_predicts_the_same():
    retrained = train("labor", scheme="attributes:0.5:3")

    assert unpickled("Model").predict("labor").equals(retrained.predict("labor"))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("task", ["Classifier", "Regressor"])
@pytest.mark.parametrize("family", ["Bagging", "Cragging"])
def test_a_pickled_estimator_still_predicts_the_same(family, task):
    estimator = unpickled(family + task)
    flowers, species = load_iris(return_X_y=True, as_frame=True)
    flowers["size"] = pd.cut(flowers.iloc[:, 0], 3, labels=["s", "m", "l"])

    refitted = clone(estimator).fit(flowers, species if is_classifier(estimator) else 1.5 * species)

    assert np.array_equal(estimator.predict(flowers), refitted.predict(flowers))
