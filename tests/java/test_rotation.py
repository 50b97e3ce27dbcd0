from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.tree import DecisionTreeClassifier

import wekaens
from wekaens.jvm.runtime import java
from wekaens.methods.learners import features_and_truth, java_instances, labelled

ONCE = {"runs": 1, "folds": 2}


def rotation_of(data, seed=3):
    rotation = java("wekaens.Rotation")(data.to_java(), seed)
    return rotation, np.array([list(rotation.coordinates(row.tolist())) for row in data.values])


def scaled_columns(data):
    """Numbers and indicators in [0, 1], with the weighted mean for what is missing."""
    columns = {}
    for name, column in features_and_truth(data, data.values)[0].items():
        if column.dtype != "category":
            columns[name] = column
            continue
        labels = column.cat.categories
        for label in labels if len(labels) > 2 else labels[:1]:
            columns[f"{name}={label}"] = (column == label).astype(float).where(column.notna())
    frame = pd.DataFrame(columns)
    frame = ((frame - frame.min()) / (frame.max() - frame.min())).dropna(axis=1, how="all")
    return frame.fillna((data.weights @ frame.fillna(0)) / (data.weights @ frame.notna()))


@pytest.mark.parametrize(
    ("name", "target"), [("glass", None), ("labor", None), ("iris", "petalwidth")]
)
def test_the_axes_of_each_group_are_the_principal_components_of_its_sample(name, target):
    data = wekaens.load_dataset(name, target=target)
    data = replace(data, weights=np.random.default_rng(0).uniform(0.5, 3, len(data)))
    rotation, ours = rotation_of(data)
    names, columns = list(map(str, rotation.columnNames())), scaled_columns(data)

    assert sorted(names) == sorted(columns)
    compared = 0
    for number, rows in enumerate(map(list, rotation.samples)):
        group = slice(3 * number, 3 * number + 3)
        values = columns[names[group]].to_numpy()
        covariance = np.atleast_2d(np.cov(values[rows].T, aweights=data.weights[rows], ddof=0))
        variances, axes = (each[..., ::-1] for each in np.linalg.eigh(covariance))
        assert_allclose(ours[:, group] @ ours[:, group].T, values @ values.T, atol=1e-12)
        for variance, axis, found in zip(variances, axes.T, ours[:, group].T, strict=True):
            if np.isclose(variances, variance, atol=1e-9).sum() == 1:  # Else any basis will do.
                sign = np.sign(axis[np.abs(axis) > 1e-6][0])
                assert_allclose(found, values @ axis * sign, atol=1e-9)
                compared += 1
    assert compared > 0.8 * len(names)


def test_a_sample_is_three_quarters_of_the_rows_of_any_subset_of_the_classes():
    iris, subsets = wekaens.load_dataset("iris"), set()
    instances = iris.to_java()

    for seed in range(40):
        for rows in map(list, java("wekaens.Rotation")(instances, seed * 7919).samples):
            subsets.add(classes := frozenset(iris.truth[rows]))
            assert len(rows) == np.ceil(0.75 * 50 * len(classes))
    assert len(subsets) == 7


def test_the_unit_of_an_attribute_changes_nothing():
    iris = wekaens.load_dataset("iris")
    scaled = replace(iris, values=iris.values * [2.0**1020, 2.0**-900, 1, 1, 1])

    assert_array_equal(rotation_of(scaled)[1], rotation_of(iris)[1])


def test_other_training_rows_get_other_groups():
    glass, scheme = wekaens.load_dataset("glass"), wekaens.Rotation(1)

    def groups(train):
        (sample,) = scheme.draw_bags(glass, train).samples(java_instances(glass), train)
        return list(sample.rotation.columnNames())

    rows = labelled(glass)
    assert groups(rows[1:]) == groups(rows[1:]) != groups(rows[:-1])


@pytest.mark.parametrize("learner", ["ThesisJ48", "J48"])
def test_the_fast_grower_gives_the_same_members(learner):
    settings = {"schemes": "rotation:4", "learner": learner, **ONCE}
    stock, fast = (wekaens.run("labor", fast=fast, **settings) for fast in (False, True))

    for theirs, ours in zip(stock.folds(), fast.folds(), strict=True):
        assert_array_equal(ours.test.beliefs, theirs.test.beliefs)
        assert ours.measures["measureTreeSize"] == theirs.measures["measureTreeSize"]


def test_a_python_learner_sees_the_rotated_rows():
    x = np.random.default_rng(0).uniform(size=(200, 1)).repeat(2, axis=1)
    oblique = np.arange(200) % 2
    x[:, 1] += 0.05 * oblique
    stump = DecisionTreeClassifier(max_depth=1)

    study = wekaens.run((x, oblique), schemes=["base", "rotation:5"], learner=stump, **ONCE)

    losses = study.ranking().set_index("method")["L"]
    assert losses["rotation(5)"] < 5 < 35 < losses["base"]


@pytest.mark.filterwarnings("ignore:.*nearly every row has its own value")
def test_an_identifier_gets_columns_for_its_commonest_labels_only():
    names = [f"id{number}" for number in range(100)] + ["id70"] * 3
    frame = pd.DataFrame({"id": pd.Categorical(names), "class": list("ab" * 52)[:103]})

    columns = list(map(str, rotation_of(wekaens.load_dataset(frame))[0].columnNames()))

    assert len(columns) == 32
    assert "id=id70" in columns
