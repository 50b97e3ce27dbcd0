"""Our figures against those of Weka in a separate process, and `compare` on what that prints."""

import os
import shlex
import subprocess
from dataclasses import replace
from itertools import product

import arff
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekaens
from tests.interop.separate_weka import figures_in, run_many
from wekaens.data import save_arff
from wekaens.interop import compare, evaluate, export_study, java_command, train
from wekaens.jvm.learners import make_classifier
from wekaens.jvm.runtime import class_path, java

J48 = "weka.classifiers.trees.J48"
BAGGING = "weka.classifiers.meta.Bagging -I 3"
# Each classifier, and the same as a scheme and learner for wekaens.run.
CLASSIFIERS = {
    J48: ("base", J48),
    BAGGING: (BAGGING, None),
    "weka.classifiers.meta.VariableBagging -size 0.5 -I 3": ("bagging:0.5:3", None),
    "weka.classifiers.meta.Cragging -F 2 -R 2": ("cragging:2:2", None),
}
DATASETS = ["breastc", "glass", "iris", "labor", "voting"]
SEEDS = [1, 2, 3]
FOLDS = 5
GRID = list(product(CLASSIFIERS, DATASETS))

# Settings of `evaluate`, whose java commands are run too.
OTHERS = {
    "split": {"scheme": "cragging:2:1", "learner": f"{J48} -U -M 1", "split": 62.5, "seed": 7},
    "in order": {"classifier": J48, "split": 70, "preserve_order": True},
    "training": {"classifier": "weka.classifiers.lazy.IBk -K 3", "on_training": True},
    "test set": {"classifier": "weka.classifiers.bayes.NaiveBayes"},
    "numeric": {"classifier": BAGGING, "target": "duration", "folds": 3},
    "weights and gaps": {"classifier": BAGGING, "folds": 4},
}


def experiment_file(folder, bundled):
    experiment = java("weka.experiment.Experiment")()
    producer = java("weka.experiment.CrossValidationResultProducer")()
    producer.setNumFolds(FOLDS)
    evaluator = producer.getSplitEvaluator()
    steps = [
        ("splitEvaluator", producer, evaluator),
        ("classifier", evaluator, make_classifier(J48)),
    ]
    node, describe = java("weka.experiment.PropertyNode"), java("java.beans.PropertyDescriptor")
    path = [node(value, describe(name, of.getClass()), of.getClass()) for name, of, value in steps]
    experiment.setResultProducer(producer)
    experiment.setPropertyPath(node[:](path))
    experiment.setPropertyArray(
        java("weka.classifiers.Classifier")[:]([make_classifier(each) for each in CLASSIFIERS])
    )
    experiment.setUsePropertyIterator(True)
    experiment.setRunLower(SEEDS[0])
    experiment.setRunUpper(SEEDS[-1])
    for name in DATASETS:
        experiment.getDatasets().addElement(java("java.io.File")(str(bundled / f"{name}.arff")))
    listener = java("weka.experiment.InstancesResultListener")()
    listener.setOutputFile(java("java.io.File")(str(folder / "results.arff")))
    experiment.setResultListener(listener)
    java("weka.experiment.Experiment").write(str(folder / "experiment.exp"), experiment)
    return folder / "experiment.exp"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("separate")


@pytest.fixture(scope="module")
def others(folder):
    labor = wekaens.load_dataset("labor")
    values = labor.values.copy()
    values[::9, -1] = np.nan
    weighted = replace(labor, values=values, weights=1 + np.arange(len(labor)) % 3 / 2)
    save_arff(weighted, folder / "weighted.arff")
    save_arff(
        replace(labor, values=labor.values[::2], weights=labor.weights[::2]), folder / "t.arff"
    )
    sources = {
        "test set": {"data": "labor", "test": folder / "t.arff"},
        "weights and gaps": {"data": folder / "weighted.arff"},
    }
    sources = {case: sources.get(case, {"data": "labor"}) for case in OTHERS}
    with pytest.warns(wekaens.WekaensWarning, match="without a class"):
        return {case: (evaluate(**sources[case], **OTHERS[case]), sources[case]) for case in OTHERS}


@pytest.fixture(scope="module")
def printed(folder, bundled, others):
    commands = {}
    for (classifier, name), seed in product(GRID, SEEDS):
        class_name, *options = classifier.split()
        general = ["-t", bundled / f"{name}.arff", "-x", FOLDS, "-s", seed, "-v"]
        commands[classifier, name, seed] = [class_name, *general, *options]
    for case, (result, _) in others.items():
        words = shlex.split(result.java_command(), posix=os.name != "nt")
        commands[case] = words[words.index("-cp") + 2 :]
    iris = bundled / "iris.arff"
    train(iris, scheme="cragging:2:2").save(folder / "ours.model.gz")
    commands["load"] = [
        "weka.classifiers.meta.Cragging",
        "-l",
        folder / "ours.model.gz",
        "-T",
        iris,
    ]
    experiment = experiment_file(folder, bundled)
    commands["experiment"] = ["weka.experiment.Experiment", "-l", experiment, "-r"]
    outputs = run_many(list(commands.values()), home=folder, jars=class_path())
    return dict(zip(commands, outputs, strict=True))


@pytest.fixture(scope="module")
def experimenter(printed, folder):
    results = arff.loads((folder / "results.arff").read_text())
    return pd.DataFrame(results["data"], columns=[name for name, _ in results["attributes"]])


def rows_of(experimenter, classifier, dataset):
    relation = dataset.relation.replace(" ", "_")
    ours = experimenter["Key_Dataset"].str.replace(" ", "_") == relation
    return experimenter[ours & (experimenter["Key_Scheme"] == classifier.split()[0])]


@pytest.mark.parametrize(("classifier", "name"), GRID)
def test_evaluate_counts_as_the_explorer_and_as_the_experimenter(
    printed, experimenter, classifier, name
):
    dataset = wekaens.load_dataset(name)
    runs = rows_of(experimenter, classifier, dataset)
    for seed in SEEDS:
        ours = evaluate(dataset, classifier=classifier, folds=FOLDS, seed=seed)

        assert figures_in(ours.text) == figures_in(printed[classifier, name, seed])
        assert str(ours.model) in printed[classifier, name, seed]
        measures = list(ours.summary.index)
        theirs = runs.loc[runs["Key_Run"] == str(seed), measures].to_numpy(float)
        assert_allclose(ours.folds[measures], theirs, rtol=0, atol=5.1e-7)  # Its six decimals.


@pytest.mark.parametrize(("classifier", "name"), GRID)
def test_a_study_has_the_experimenters_counts_fold_by_fold(
    experimenter, classifier, name, tmp_path
):
    dataset = wekaens.load_dataset(name)
    scheme, learner = CLASSIFIERS[classifier]
    study = wekaens.run(dataset, schemes=scheme, learner=learner, runs=3, folds=FOLDS, jobs=1)

    ours = export_study(study, tmp_path / "folds.arff")

    counts = ["Key_Run", "Key_Fold", *(name for name in ours if name.startswith("Number_"))]
    assert_array_equal(
        ours[counts], rows_of(experimenter, classifier, dataset)[counts].astype(float)
    )


@pytest.mark.parametrize("case", OTHERS)
def test_the_java_command_gives_the_same_figures_in_every_mode(printed, others, case):
    assert figures_in(others[case][0].text) == figures_in(printed[case])


@pytest.mark.filterwarnings("ignore::wekaens.WekaensWarning")
@pytest.mark.parametrize(
    ("case", "causes"),
    [
        ("split", ("seed",)),
        ("in order", ("order",)),
        ("training", ()),
        ("test set", ()),
        ("numeric", ("class", "folds")),
        ("weights and gaps", ("folds",)),
    ],
)
def test_compare_finds_what_the_command_line_did_not_print(printed, others, case, causes, tmp_path):
    (tmp_path / "output.txt").write_text(printed[case])

    comparison = compare(tmp_path / "output.txt", **others[case][1])

    assert comparison.reproduced, comparison.verdict
    assert comparison.causes == causes


def test_weka_loads_a_model_that_we_saved(printed):
    ours = evaluate("iris", scheme="cragging:2:2", on_training=True)

    assert figures_in(printed["load"])[:5] == figures_in(ours.text)[:5]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_the_java_command_survives_a_shell(bundled, tmp_path):
    file = tmp_path / 'it\'s $(touch x) "mine".arff'
    file.write_bytes((bundled / "iris.arff").read_bytes())
    classifier = (
        "weka.classifiers.meta.FilteredClassifier "
        f'-F "weka.filters.unsupervised.attribute.Remove -R 3,4" -W {J48} -- -U'
    )
    command = java_command(file, classifier, folds=2, seed=5)

    environment = {**os.environ, "WEKA_HOME": str(tmp_path / "home")}
    weka = subprocess.run(
        command, shell=True, capture_output=True, text=True, cwd=tmp_path, env=environment
    )

    ours = evaluate(file, classifier=classifier, folds=2, seed=5)
    assert figures_in(weka.stdout) == figures_in(ours.text)
    assert str(file) in shlex.split(command)
    assert not (tmp_path / "x").exists()
