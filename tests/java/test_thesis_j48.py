import numpy as np
import pytest

import wekaens
from wekaens.jvm.instances import Attribute, doubles
from wekaens.jvm.learners import THESIS_J48, make_classifier
from wekaens.jvm.runtime import java

STOCK = "weka.classifiers.trees.J48 -U -B -M 0"


def table(*rows):
    attributes = (Attribute("x"), Attribute("c", "nominal", ("a", "b")))
    return wekaens.Dataset(
        name="t",
        relation="t",
        attributes=attributes,
        values=np.array(rows, dtype=float),
        weights=np.ones(len(rows)),
        class_index=1,
    ).to_java()


def trained(command_line, instances):
    tree = make_classifier(command_line)
    tree.buildClassifier(instances)
    return tree


@pytest.mark.parametrize("name", ["iris", "voting", "soybean"])
def test_it_prints_the_tree_of_j48_without_a_minimum_leaf_size(name):
    instances = wekaens.load_dataset(name).to_java()

    assert str(trained(THESIS_J48, instances)) == str(trained(STOCK, instances))


def test_a_row_just_above_the_threshold_goes_left_unlike_in_todays_j48():
    train, test = table((1, 0), (1, 0), (2, 1), (2, 1)), table((1 + 5e-7, 0), (1 + 2e-6, 0))

    assert [trained(THESIS_J48, train).classifyInstance(row) for row in test] == [0, 1]
    assert [trained(STOCK, train).classifyInstance(row) for row in test] == [1, 1]


@pytest.mark.parametrize(("lead", "winner"), [(0, 0), (9e-7, 0), (2e-6, 1)])
def test_a_later_class_takes_the_lead_only_by_more_than_the_tolerance(lead, winner):
    distribution = doubles(np.array([0.5 - lead / 2, 0.5 + lead / 2]))

    assert java(THESIS_J48).prediction(distribution) == winner


@pytest.mark.parametrize("name", ["ThesisJ48", "FastJ48"])
def test_a_turkish_locale_changes_neither_the_print_nor_the_measures(name):
    locale = java("java.util.Locale")
    tree = trained(f"weka.classifiers.trees.{name}", table((1.5, 0), (2.5, 1)))
    before = locale.getDefault()
    locale.setDefault(locale.forLanguageTag("tr-TR"))
    try:
        assert "x <= 1.5: a (1.0)" in str(tree)
        assert tree.getMeasure("MEASURETREESIZE") == 3
    finally:
        locale.setDefault(before)


def test_the_shortcut_for_a_members_label_equals_asking_the_tree():
    instances = wekaens.load_dataset("soybean").to_java()
    tree = trained(THESIS_J48, java("weka.core.Instances")(instances, 0, 300))

    shortcut = [java(THESIS_J48).prediction(tree.distributionForInstance(row)) for row in instances]

    assert shortcut == [tree.classifyInstance(row) for row in instances]
