import json

from wekaens.advice import advise


def test_json_holds_the_advice_and_the_figure_is_drawn(cli, tmp_path):
    options = ["--budget", 130, "--seed", 100, "--fast", "--jobs", 1]
    done = cli("advise", "iris", *options, "--format", "json", "--figure", tmp_path / "why.png")
    printed, expected = json.loads(done.stdout), advise("iris", budget=130, seed=100, fast=True)
    assert (printed["scheme"], printed["loss"]) == (expected.scheme, expected.loss)
    assert printed["trees_trained"] == sum(row["trees"] for row in printed["candidates"]) == 130
    assert (tmp_path / "why.png").read_bytes().startswith(b"\x89PNG")


def test_the_text_ends_with_the_configuration_for_weka(cli):
    done = cli("advise", "iris", "--budget", 26, "--fast")
    assert done.stdout.splitlines()[-1].startswith("weka.classifiers.")
    assert "only 2 folds" in done.stderr


def test_a_figure_of_an_unknown_type_is_refused_before_anything_is_read(cli):
    done = cli("advise", "absent.arff", "--figure", "why.doc")
    assert (done.returncode, ".svg" in done.stderr) == (2, True)
