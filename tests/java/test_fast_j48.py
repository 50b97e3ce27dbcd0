"""FastJ48 and FastC45 against their judges, ThesisJ48 and J48, which are Weka's own code."""

import os
import re
import subprocess
from os import pathsep

import jpype
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from wekaens import Bagging
from wekaens.analysis.voting import normalise
from wekaens.data import load_dataset
from wekaens.jvm.instances import Attribute, ints, to_instances
from wekaens.jvm.learners import make_classifier
from wekaens.jvm.runtime import class_path, flags, java, java_home
from wekaens.methods.engines import without_engine

FAST = "weka.classifiers.trees.FastJ48"
STOCK = "weka.classifiers.trees.ThesisJ48"
C45 = "weka.classifiers.trees.FastC45"
J48 = "weka.classifiers.trees.J48"
SWITCHES = ["-B", "-O", "-A", "-J", "-doNotMakeSplitPointActualValue"]

# For a long differential test, set this to a number such as 10.
EFFORT = int(os.environ.get("WEKAENS_EFFORT", "1"))

NUMBERS = {
    "distinct": lambda rng, n: rng.normal(size=n),
    "tied": lambda rng, n: rng.integers(0, 4, n) * 1.0,
    "near-equal": lambda rng, n: rng.integers(0, 3, n) + rng.integers(0, 12, n) * 4e-6,
    "near-midpoints": lambda rng, n: rng.integers(0, 9, n) / 2 + rng.choice([0, 5e-7, 2e-6], n),
    "signed-zeros": lambda rng, n: rng.choice([-1.0, -0.0, 0.0, 1.0], n),
    "adjacent-doubles": lambda rng, n: 2.0**52 + rng.integers(0, 6, n),
    "constant": lambda rng, n: np.ones(n),
}
WEIGHTS = {
    "unit": lambda rng, n: np.ones(n),
    "whole": lambda rng, n: rng.integers(0, 4, n) * 1.0,
    "heavy": lambda rng, n: rng.choice([1.0, 40.0, 500.0], n),
    "fractional": lambda rng, n: rng.uniform(0.05, 3, n),
    "tiny": lambda rng, n: 10 ** rng.uniform(-8, 0, n),
}


def nominal(name, count):
    return Attribute(name, "nominal", tuple(f"v{label}" for label in range(count)))


def table(attributes, values, weights=None, class_index=-1):
    values = np.asarray(values, dtype=np.float64)
    weights = np.ones(len(values)) if weights is None else weights
    data = to_instances("generated", attributes, values, weights)
    data.setClassIndex(class_index % len(attributes))
    return data


def generate(rng, *, weights="unit", missing=0.0, unlabelled=0.0):
    """Return awkward columns with a class, anywhere among them, that partly follows two."""
    rows = int(rng.choice([2, 9, 40, 150]))
    attributes, columns = [], []
    for index in range(rng.integers(1, 7)):
        if rng.random() < 0.6:
            attributes.append(Attribute(f"a{index}"))
            columns.append(NUMBERS[rng.choice(list(NUMBERS))](rng, rows))
        else:
            declared = int(rng.choice([1, 2, 3, 7, 300]))
            used = rng.choice(declared, rng.integers(1, declared + 3))
            attributes.append(nominal(f"a{index}", declared))
            columns.append(rng.choice(used, rows) * 1.0)
    classes = int(rng.choice([2, 3, 6, 70]))
    signal = sum(np.unique(c, return_inverse=True)[1] // rng.integers(1, 9) for c in columns[:2])
    truth = np.where(rng.random(rows) < 0.3, rng.integers(0, classes, rows), signal % classes)
    for column in columns:
        column[rng.random(rows) < missing * rng.choice([0, 1, 3])] = np.nan
    place = int(rng.integers(0, len(columns) + 1))
    attributes.insert(place, nominal("class", classes + int(rng.integers(0, 2))))
    columns.insert(place, np.where(rng.random(rows) < unlabelled, np.nan, truth))
    return table(attributes, np.column_stack(columns), WEIGHTS[weights](rng, rows), place)


def bootstrap(rng, data, size=1.0):
    count = max(1, int(size * data.size()))
    return java("wekaens.Bag")(ints(rng.integers(0, data.size(), count)))


def any_tree(rng):
    """Return the thesis's tree, or J48's with random options."""
    if rng.random() < 0.25:
        return FAST
    pruning = rng.choice(["-U", "-U", "", "", "", "-S", "-C 0.01", "-C 0.5", "-C 0.1 -S"])
    switches = [switch for switch in SWITCHES if rng.random() < 0.3]
    return " ".join([C45, pruning, f"-M {rng.choice([0, 1, 2, 2, 2, 5, 30])}", *switches])


def is_fast(member):
    return isinstance(member, (java(FAST), java(C45)))


def trainers(data, tree=FAST):
    lines = tree, without_engine(tree)
    return [java("wekaens.Trainer").of(make_classifier(line), data) for line in lines]


def built(command_line, data):
    model = make_classifier(command_line)
    model.buildClassifier(data)
    return model


def grown_fast(command_line, data):
    """As a member, since alone the tree of data with missing values is left to J48."""
    return trainers(data, command_line)[0].train(java("wekaens.Bag")(ints(np.arange(len(data)))))


def assert_same_votes(data, bags, rows, tree=FAST):
    """Check beliefs, members' predictions and the vote of every prefix; return both beliefs."""
    answers = [trainer.fitPredict(bags, ints(rows)) for trainer in trainers(data, tree)]
    fast, stock = (np.reshape(each.values, (len(bags), len(rows), -1)) for each in answers)
    assert_allclose(fast, stock, rtol=0, atol=1e-12)
    assert_array_equal(*(np.array(each.labels) for each in answers))
    assert_array_equal(*(prefix_winners(beliefs) for beliefs in (fast, stock)))
    return fast, stock


def prefix_winners(beliefs):
    return normalise(np.cumsum(beliefs, axis=0)).argmax(axis=-1)


@pytest.mark.parametrize("missing", [0, 0.15])
@pytest.mark.parametrize("weights", WEIGHTS)
def test_trees_on_generated_data_are_the_same(weights, missing):
    rng = np.random.default_rng(0)
    own = []
    for _ in range(30 * EFFORT):
        data = generate(rng, weights=weights, missing=missing, unlabelled=rng.choice([0, 0, 0.2]))
        for size in (0, 0.5, 2):
            tree = any_tree(rng)
            fast, stock = trainers(data, tree)
            bag = bootstrap(rng, data, size)
            fast.audit(bag)
            member = fast.train(bag)
            assert str(member) == str(stock.train(bag)), tree
            own.append(is_fast(member))

    # Equal trees would prove nothing if J48 had stood in for them all.
    assert np.mean(own) > (0.5 if weights == "tiny" else 0.8)


@pytest.mark.parametrize("weights", ["unit", "heavy", "fractional"])
def test_votes_on_generated_data_with_missing_values_are_the_same(weights):
    rng = np.random.default_rng(1)
    for _ in range(30 * EFFORT):
        data = generate(rng, weights=weights, missing=0.15)
        bags = [bootstrap(rng, data, 0.5) for _ in range(8)]
        assert_same_votes(data, bags, np.arange(data.size()), any_tree(rng))


def test_beliefs_from_whole_weights_have_the_same_bits():
    rng = np.random.default_rng(2)
    for weights in ["unit", "heavy"] * 20:
        data = generate(rng, weights=weights)
        bags = [bootstrap(rng, data) for _ in range(3)]
        assert_array_equal(*assert_same_votes(data, bags, np.arange(data.size()), any_tree(rng)))


def half_missing(rng):
    values = np.column_stack([rng.integers(0, 3, (24, 3)), np.arange(24) % 2]).astype(float)
    values[:, :3][rng.random((24, 3)) < 0.5] = np.nan
    return table([nominal(name, 3) for name in "abc"] + [nominal("class", 2)], values)


def test_votes_that_turn_on_the_last_bit_go_as_with_j48():
    rng = np.random.default_rng(3)
    data = half_missing(rng)
    fast, _ = trainers(data)
    turned = 0
    for _ in range(40):
        bags = [bootstrap(rng, data, 0.5) for _ in range(4)]
        _, stock = assert_same_votes(data, bags, np.arange(24))
        members = [fast.train(bag) for bag in bags]
        unsettled = [[member.distributionForInstance(row) for row in data] for member in members]
        turned += (prefix_winners(np.array(unsettled)) != prefix_winners(stock)).sum()

    assert turned > 0, "these data no longer have a vote that rounding decides"


def test_such_votes_go_as_with_j48_inside_weka_too_until_the_model_is_saved():
    data = half_missing(np.random.default_rng(3))
    turned = 0
    for seed in range(150):
        scheme = Bagging(0.5, 2, seed=seed)
        fast, stock = (make_classifier(scheme.configuration(tree)) for tree in (FAST, STOCK))
        fast.buildClassifier(data)
        stock.buildClassifier(data)
        saved = java("weka.classifiers.AbstractClassifier").makeCopy(fast)
        expected = [stock.classifyInstance(row) for row in data]
        assert [fast.classifyInstance(row) for row in data] == expected
        turned += [saved.classifyInstance(row) for row in data] != expected

    assert turned > 0, "these data no longer have a vote that rounding decides"


def test_a_bag_with_some_attributes_grows_the_tree_of_those_alone():
    rng = np.random.default_rng(4)
    for missing in [0, 0.15] * 25:
        data = generate(rng, missing=missing)
        width = data.numAttributes() - 1
        kept = [np.sort(rng.permutation(width)[: rng.integers(1, width + 1)]) for _ in range(3)]
        bags = [bootstrap(rng, data).withAttributes(ints(some)) for some in kept]
        tree = any_tree(rng)
        trainers(data, tree)[0].audit(bags[0])
        assert_same_votes(data, bags, np.arange(data.size()), tree)


def test_trees_and_votes_on_the_38_datasets_are_the_same(all_datasets):
    rng = np.random.default_rng(5)
    paths = sorted(all_datasets.glob("*.arff"))
    assert len(paths) == 38
    for path in paths:
        data = load_dataset(path).to_java()
        most = 600 * EFFORT / data.size()
        for tree in [FAST, *(any_tree(rng) for _ in range(EFFORT))]:
            bags = [bootstrap(rng, data, min(size, most)) for size in (1, 0.5)]
            trainers(data, tree)[0].audit(bags[0])
            assert_same_votes(data, bags, rng.integers(0, data.size(), 200), tree)


def continuous(rng, rows, missing):
    values = rng.normal(size=(rows, 5))
    values[:, -1] = values[:, 0] + values[:, 1] * values[:, 2] + values[:, -1] / 2 > 0
    values[:, :-1][rng.random((rows, 4)) < missing] = np.nan
    return table([*map(Attribute, "abcd"), nominal("class", 2)], values)


@pytest.mark.parametrize("tree", [FAST, C45])
def test_a_large_tree_on_continuous_values_with_gaps_needs_no_stand_in(tree):
    rng = np.random.default_rng(7)
    data = continuous(rng, 10_000, missing=0.1)
    fast, _ = trainers(data, tree)
    bag = bootstrap(rng, data)

    fast.audit(bag)

    assert is_fast(fast.train(bag))


@pytest.mark.parametrize(
    ("gap", "copies", "stays_fast"),
    [(np.nan, 20_000, True), (np.nan, 100_000, False), (0, 100_000, True)],
)
def test_probabilities_are_within_1e_12_of_j48s_over_very_many_rows(gap, copies, stays_fast):
    rows = [[0, 0], [0, 0], [1, 1], [gap, 0], [gap, 1]]
    data = table([nominal("a", 2), nominal("class", 2)], rows)
    bag = java("wekaens.Bag")(ints(np.tile(np.arange(5), copies)))
    fast, stock = trainers(data)

    fast.audit(bag)
    member = fast.train(bag)

    theirs = stock.train(bag).distributionForInstance(data[0])[0]
    assert member.distributionForInstance(data[0])[0] == pytest.approx(theirs, abs=1e-12, rel=0)
    assert is_fast(member) == stays_fast


def test_each_branch_of_a_column_with_many_labels_is_grown_as_in_j48():
    rng = np.random.default_rng(8)
    label, x, y = rng.integers(0, 80, 3000), *rng.normal(size=(2, 3000))
    truth = np.where(label < 40, x > label / 40, y > 0) + 2 * (label % 3)
    attributes = [nominal("label", 90), Attribute("x"), Attribute("y"), nominal("class", 6)]
    data = table(attributes, np.column_stack([np.where(y > 2, np.nan, label), x, y, truth]))

    for options in ("", " -U"):
        member = trainers(data, C45 + options)[0].train(java("wekaens.Bag")(ints(np.arange(3000))))
        assert is_fast(member)
        assert str(member) == str(built(J48 + options, data))
        assert "label = v89" in str(member)


def test_a_subtree_is_raised_as_in_j48(bundled):
    data = load_dataset(bundled / "soybean.arff").to_java()

    raised, unraised = (str(built(f"{C45} -M 1 {flag}", data)) for flag in ("", "-S"))

    assert raised != unraised
    assert raised == str(built(f"{J48} -M 1", data))


def test_a_chain_shaped_tree_is_the_same():
    data = table([nominal("id", 300), nominal("class", 2)], [[i, i % 2] for i in range(300)])

    fast = built(FAST, data)

    assert str(fast) == str(built(STOCK, data))
    assert fast.getMeasure("measureNumLeaves") == 151


def test_a_weight_below_the_tolerance_spoils_its_attribute_as_in_j48():
    attributes = [nominal("a", 3), nominal("b", 2), nominal("class", 3)]
    values = [[0, 0, 0], [1, 0, 1], [2, 0, 2], [1, 1, 1], [0, 1, 0], [1, 1, 0]]
    data = table(attributes, values, np.array([0.02, 0.01, 5e-7, 0.01, 0.001, 0.002]))

    assert str(built(FAST, data)) == str(built(STOCK, data))


def test_j48_stands_in_when_a_saving_is_exactly_at_the_limit_for_collapsing():
    attributes = [nominal("a", 2), nominal("class", 2)]
    everything = java("wekaens.Bag")([0, 1])

    def member(saving):
        data = table(attributes, [[0, 0], [1, 1]], np.array([1, saving]))
        return trainers(data)[0].train(everything)

    assert isinstance(member(0.001), java(STOCK))
    assert member(0.0011).getMeasure("measureNumLeaves") == 2
    assert member(0.0009).getMeasure("measureNumLeaves") == 1


@pytest.mark.parametrize(
    ("row", "attribute", "value", "difference"),
    [
        (2, 0, 1.5, r"x <= 1\.0 where J48 has x <= 1\.5"),
        (0, 1, 1, "a probability of 1.0 where J48 has a probability of 0.6"),
    ],
)
def test_audit_fails_on_a_tree_that_differs(row, attribute, value, difference):
    values = [[1, 0]] * 3 + [[5, 1]] * 3
    data = table([Attribute("x"), nominal("class", 2)], values)
    fast, _ = trainers(data)
    bag = java("wekaens.Bag")(ints(np.arange(6)))
    fast.audit(bag)

    data.instance(row).setValue(attribute, float(value))  # Only J48 reads the rows anew.

    with pytest.raises(java("java.lang.IllegalStateException"), match=difference):
        fast.audit(bag)


@pytest.mark.parametrize(
    ("name", "grow"), [("glass", built), ("labor", grown_fast), ("soybean", grown_fast)]
)
def test_it_drops_rows_without_a_class_and_prints_and_draws_as_thesis_j48(bundled, name, grow):
    data = load_dataset(bundled / f"{name}.arff").to_java()
    for row in range(0, data.size(), 7):
        data.instance(row).setClassMissing()

    fast, stock = grow(FAST, data), built(STOCK, data)

    assert str(fast) == str(stock)
    assert fast.graph() == stock.graph()
    assert fast.getMeasure("measureTreeSize") == stock.getMeasure("measureTreeSize")
    assert [fast.classifyInstance(row) for row in data] == [
        stock.classifyInstance(row) for row in data
    ]


@pytest.mark.parametrize("options", ["", "-B -A", "-L"])
def test_fast_c45_shows_itself_as_j48_does(bundled, options):
    data = load_dataset(bundled / "labor.arff").to_java()

    def shown(name):
        tree = grown_fast(f"{name} {options}", data)
        source = re.sub(r"N[0-9a-f]+\b", "", tree.toSource("Tree"))  # Methods are named at random.
        memberships = np.round([tree.getMembershipValues(row) for row in data], 12).tolist()
        measures = [tree.getMeasure(measure) for measure in tree.enumerateMeasures()]
        return str(tree), tree.graph(), tree.prefix(), source, memberships, measures

    assert shown(C45) == shown(J48)
    assert list(make_classifier(C45).getOptions()) == list(make_classifier(J48).getOptions())


@pytest.mark.parametrize(
    "wrapper",
    ["{}", "weka.classifiers.meta.Bagging -W {}", "weka.classifiers.meta.AdaBoostM1 -W {}"],
)
@pytest.mark.parametrize("tree", [FAST, C45])
@pytest.mark.parametrize("name", ["labor", "glass"])
def test_trained_by_weka_it_has_j48s_very_bits_even_once_saved(bundled, wrapper, tree, name):
    """Areas under curves count ties between rows, so the last bit shows in Weka's output."""
    data = load_dataset(bundled / f"{name}.arff").to_java()
    fast, stock = (built(wrapper.format(each), data) for each in (tree, without_engine(tree)))
    saved = java("weka.classifiers.AbstractClassifier").makeCopy(fast)

    for model in (fast, saved):
        assert_array_equal(*(each.distributionsForInstances(data) for each in (model, stock)))


def test_boosted_trees_make_the_same_ensemble_without_j48s_bits(bundled):
    data = load_dataset(bundled / "soybean.arff").to_java()
    fast, stock = (
        built(f"weka.classifiers.meta.AdaBoostM1 -I 4 -W {tree}", data)
        for tree in (f"{C45} -- -boosted", J48)
    )

    assert str(fast) == str(stock)
    assert_array_equal(*(each.distributionsForInstances(data) for each in (fast, stock)))


def test_without_rows_it_is_thesis_j48s_empty_leaf():
    data = table([Attribute("x"), nominal("class", 2)], [[1, np.nan]])

    assert str(built(FAST, data)) == str(built(STOCK, data))


def test_a_saved_model_predicts_alike_and_holds_no_rows(tmp_path):
    helper = java("weka.core.SerializationHelper")
    sizes = []
    for copies in (1, 500):
        data = table([Attribute("x"), nominal("class", 2)], [[1, 0], [2, 1]] * copies)
        path = tmp_path / f"{copies}.model"
        helper.write(str(path), built(FAST, data))
        sizes.append(path.stat().st_size)

    restored = helper.read(str(path))

    assert [restored.classifyInstance(data.instance(row)) for row in (0, 1)] == [0, 1]
    assert sizes[1] - sizes[0] < 16


def test_an_interrupt_stops_it_between_members():
    data = generate(np.random.default_rng(6))
    fast, _ = trainers(data)
    bags = [java("wekaens.Bag")([0])]

    java("java.lang.Thread").currentThread().interrupt()

    with pytest.raises(jpype.JException, match="interrupted"):
        fast.fitPredict(bags, ints(np.arange(1)))


def test_cragging_on_wekas_command_line_scores_the_same_with_either_tree(bundled):
    def confusion(learner):
        home = java_home()
        command = [home / "bin" / "java" if home else "java", *flags()]
        command += ["-cp", pathsep.join(map(str, class_path())), "weka.classifiers.meta.Cragging"]
        command += ["-t", bundled / "glass.arff", "-x", "2", "-R", "2", "-W", learner]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert f"Base learner: {learner}" in output
        return output[output.index("=== Stratified cross-validation") :]

    assert confusion(FAST) == confusion(STOCK)


def test_a_thinned_bag_keeps_each_rows_weight():
    bag = java("wekaens.Bag")(ints(np.arange(10, 17))).withWeights([0.5, 1, 2, 3, 4, 5, 6.0])

    assert (list(bag.thinned(3).rows()), list(bag.thinned(3).weights())) == (
        [10, 13, 16],
        [0.5, 3, 6],
    )
    assert list(bag.thinned(7).rows()) == list(bag.rows())
