"""Our classes, installed from the package into a clean Weka that has no other copy of them."""

import re

import pytest

from tests.interop.separate_weka import OURS, WEKA_JARS, run_java, run_many
from wekaens.interop import evaluate, write_package

# Without any attribute to go by, a sample's most frequent class need not be the data's.
PASSED = r"\.\.\.yes$|^100% missing predictor values.*warning: performs worse than ZeroR$"
# What the tree cannot learn from, and data without a class to draw bags from.
BEYOND_CAPABILITIES = (
    r"(numeric|date|string|relational) class|(string|relational) predictors"
    r"|zero training instances|100% missing class"
)
ENSEMBLES = {"Cragging": "-F 2 -R 1"}


def small(name):
    return ENSEMBLES.get(name.rpartition(".")[2], "-I 2" if ".meta." in name else "").split()


@pytest.fixture(scope="module")
def printed(tmp_path_factory, bundled):
    home = tmp_path_factory.mktemp("weka-home")
    package = write_package(tmp_path_factory.mktemp("download") / "wekaens.zip")
    install = ["weka.core.WekaPackageManager", "-offline", "-install-package", package]
    run_java(install, home=home, jars=WEKA_JARS)

    commands = {"chooser": ["chooser", "weka.classifiers.Classifier"]}
    for name in OURS:
        options = ["--", *small(name)]
        commands["classifier", name] = ["weka.classifiers.CheckClassifier", "-W", name, *options]
        commands["options", name] = ["weka.core.CheckOptionHandler", "-W", name, *options]
        commands["labor", name] = [name, "-t", bundled / "labor.arff", "-x", 2, "-v", *small(name)]
    outputs = run_many(list(commands.values()), home=home, jars=WEKA_JARS)
    return dict(zip(commands, outputs, strict=True))


def test_the_chooser_offers_our_classifiers(printed):
    offered = printed["chooser"].split()

    assert set(OURS) <= set(offered)
    assert "weka.classifiers.meta.ResamplingEnsemble" not in offered


@pytest.mark.parametrize("name", OURS)
def test_the_installed_class_gives_our_figures(printed, name):
    ours = evaluate("labor", classifier=" ".join([name, *small(name)]), folds=2)

    summary = ours.text.split("=== Summary ===\n")[1].split("===")[0]
    assert summary in printed["labor", name]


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
