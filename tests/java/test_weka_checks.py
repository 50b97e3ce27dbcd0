"""Our classes, installed from the package into a clean Weka that has no other copy of them."""

import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekaens
from tests.interop.separate_weka import (
    OURS,
    RELEASES,
    figures_in,
    run_java,
    run_many,
    virtual_display,
)
from wekaens.data import save_arff
from wekaens.interop import compare, evaluate, load_model, train, write_package
from wekaens.jvm.installation import classes_in
from wekaens.jvm.runtime import JAR

pytestmark = pytest.mark.releases

# Without any attribute to go by, a sample's most frequent class need not be the data's.
PASSED = r"\.\.\.yes$|^100% missing predictor values.*warning: performs worse than ZeroR$"
# What the tree cannot learn from, and data without a class to draw bags from.
BEYOND_CAPABILITIES = (
    r"(numeric|date|string|relational) class|(string|relational) predictors"
    r"|zero training instances|100% missing class"
)
CRAGGING = "weka.classifiers.meta.Cragging"
# Two balanced bags happen to vote alike with and without the weights of CheckClassifier.
ENSEMBLES = {
    "AutoEnsemble": "-S 2",
    "Cragging": "-F 2 -R 1",
    "BalancedBagging": "-I 3",
    "MixedEnsemble": "-schemes bagging:1:2+rotation:1",
}
J48 = "weka.classifiers.trees.J48"
TRAINED = {
    "base": {"scheme": "base"},
    "cragging": {"scheme": "cragging:2:2"},
    "patches": {"scheme": "patches:0.8:0.5:3", "learner": J48},
    "smearing": {"scheme": "smearing:0.1:3"},
    "mixture": {"scheme": "bagging:1:2+rotation:2"},
    "auto": {"scheme": "auto"},
    "j48": {"classifier": f"{J48} -A"},
    "boosting": {"classifier": f"weka.classifiers.meta.AdaBoostM1 -I 3 -W {J48}"},
}
MODELS = [*TRAINED, *(f"{name} --fast" for name in TRAINED)]


def small(name):
    return ENSEMBLES.get(name.rpartition(".")[2], "-I 2" if ".meta." in name else "").split()


@pytest.fixture(scope="module")
def weighted(tmp_path_factory):
    """Labor with weights, and with rows that have no class."""
    labor = wekaens.load_dataset("labor")
    values = labor.values.copy()
    values[::9, -1] = np.nan
    file = tmp_path_factory.mktemp("data") / "weighted.arff"
    save_arff(replace(labor, values=values, weights=1 + np.arange(len(labor)) % 3 / 2), file)
    return file


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    for name in MODELS:
        settings = TRAINED[name.removesuffix(" --fast")]
        train("labor", fast=name.endswith("--fast"), **settings).save(folder / f"{name}.model")
    return {name: folder / f"{name}.model" for name in MODELS}


@pytest.fixture(scope="module", params=RELEASES)
def installed(request, tmp_path_factory):
    jars = RELEASES[request.param]
    home = tmp_path_factory.mktemp("weka-home")
    package = write_package(tmp_path_factory.mktemp("download") / "wekaens.zip")
    install = ["weka.core.WekaPackageManager", "-offline", "-install-package", package]
    run_java(install, home=home, jars=jars)
    return {"home": home, "jars": jars}


@pytest.fixture(scope="module")
def printed(installed, bundled, weighted, models):
    commands = {
        "chooser": ["chooser", "weka.classifiers.Classifier"],
        "load": ["load", *classes_in(JAR)],
    }
    for name, file in models.items():
        commands["model", name] = ["predict", file, bundled / "labor.arff"]
    for name in OURS:
        options = ["--", *small(name)]
        commands["classifier", name] = ["weka.classifiers.CheckClassifier", "-W", name, *options]
        commands["options", name] = ["weka.core.CheckOptionHandler", "-W", name, *options]
        commands["labor", name] = [name, "-t", bundled / "labor.arff", "-x", 2, "-v", *small(name)]
    labor, results = bundled / "labor.arff", installed["home"] / "results.csv"
    commands["weighted"] = [CRAGGING, "-t", weighted, "-x", 3, "-v", "-vote", "majority"]
    commands["single"] = ["weka.classifiers.trees.J48", "-t", labor, "-x", 3, "-v"]
    commands["numeric"] = ["weka.classifiers.trees.REPTree", "-t", labor, "-c", 1, "-x", 2]
    commands["experiment"] = [
        *("weka.experiment.Experiment", "-r", "-L", 1, "-U", 1, "-T", labor),
        *("-D", f"weka.experiment.CSVResultListener -O {results.as_posix()}"),
        *("-P", "weka.experiment.CrossValidationResultProducer", "--", "-X", 3),
        *("-W", "weka.experiment.ClassifierSplitEvaluator", "--", "-W", CRAGGING),
    ]
    outputs = run_many(list(commands.values()), **installed)
    return dict(zip(commands, outputs, strict=True)) | {"results": pd.read_csv(results)}


def test_every_class_loads(printed):
    assert set(printed["load"].split()) == classes_in(JAR)


def test_the_explorer_opens(installed, bundled):
    with virtual_display() as display:
        (tabs,) = run_many([["explorer", bundled / "iris.arff"]], display=display, **installed)

    assert {"Preprocess", "Classify"} <= set(tabs.split())


@pytest.mark.parametrize("name", MODELS)
def test_a_model_that_we_saved_predicts_the_same_to_the_last_bit(printed, models, name):
    model = load_model(models[name])

    theirs = [json.loads(line) for line in printed["model", name].splitlines()]
    assert_array_equal(theirs, model.probabilities("labor"))
    assert ("Fast" in model.configuration) == name.endswith("--fast")


def test_the_chooser_offers_our_classifiers(printed):
    offered = printed["chooser"].split()

    assert set(OURS) <= set(offered)
    assert "weka.classifiers.meta.ResamplingEnsemble" not in offered


@pytest.mark.parametrize("name", OURS)
def test_the_installed_class_gives_our_figures(printed, name):
    ours = evaluate("labor", classifier=" ".join([name, *small(name)]), folds=2)

    theirs = figures_in(printed["labor", name])
    assert [line for line in theirs if line not in terms_in(printed["labor", name])] == figures_in(
        ours.text
    )
    if ".meta." in name:
        assert terms_in(ours.text) == terms_in(printed["labor", name])


def terms_in(text):
    lines = re.findall(r"(?m)^.* \((?:L|Lbar|D|DT|DF|DP)\) .*", text)
    assert len(lines) == 6
    return lines


@pytest.mark.filterwarnings("ignore:.*without a class")
def test_the_plug_in_prints_our_terms_also_with_weights_and_rows_without_a_class(printed, weighted):
    ours = evaluate(weighted, scheme="cragging:3:10", vote="majority", folds=3)

    assert terms_in(printed["weighted"]) == terms_in(ours.text)


def test_the_plug_in_decomposes_any_classifiers_distribution_but_no_number(printed):
    alone = "weka.classifiers.meta.Vote -B weka.classifiers.trees.J48"

    assert terms_in(printed["single"]) == terms_in(
        evaluate("labor", classifier=alone, folds=3).text
    )
    assert "Correlation coefficient" in printed["numeric"]
    assert "Diversity" not in printed["numeric"]


def test_the_experimenter_records_the_terms_of_each_fold(printed):
    ours = evaluate("labor", classifier=CRAGGING, folds=3)

    terms = list(ours.decomposition.index)
    assert_allclose(printed["results"][terms], ours.folds[terms], rtol=1e-12)


def test_the_experimenter_records_our_out_of_bag_error(printed):
    study = wekaens.run("labor", schemes="cragging:3:10", runs=1, folds=3, training_rows=True)

    errors = []
    for fold in study.folds():
        votes = (fold.training.beliefs * ~fold.in_bag[..., None]).sum(axis=0)
        errors.append(np.mean(votes.argmax(axis=1) != fold.training.truth))
    assert_allclose(printed["results"]["measureOutOfBagError"], errors)


def test_compare_checks_the_plug_ins_figures_too(printed, tmp_path):
    text = printed["single"]
    (tmp_path / "true.txt").write_text(text)
    (tmp_path / "false.txt").write_text(text.replace(terms_in(text)[2], "Diversity (D) 1.0 %"))

    true, false = (compare(tmp_path / name, "labor", folds=3) for name in ("true.txt", "false.txt"))

    assert true.agrees
    assert "Members' mean loss (Lbar)" in true.table.index
    assert false.verdict.startswith("1 of ")


@pytest.mark.parametrize("name", OURS)
def test_check_classifier_passes(printed, name):
    # It exits with 0 whatever it finds.
    tests = printed["classifier", name].split("--> Classifier tests\n")[1].splitlines()
    refused = [test for test in tests if not re.search(PASSED, test)]

    assert len(tests) - len(refused) >= 15
    for test in refused:
        assert test.endswith("...no (OK error message)")
        assert re.search(BEYOND_CAPABILITIES, test)


@pytest.mark.parametrize("name", OURS)
def test_check_option_handler_passes(printed, name):
    answers = re.findall(r"^.+\.\.\.(yes|no)$", printed["options", name], re.MULTILINE)

    assert answers == ["yes"] * 6
