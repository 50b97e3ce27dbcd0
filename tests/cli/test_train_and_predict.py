import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekaens
from tests.interop.separate_weka import run_java
from wekaens.interop import load_model
from wekaens.jvm.runtime import class_path

READING = ["--class", "Lived", "--ignore", "Id,Name", "--nominal", "Ticket"]


def passengers(count, ports, seed):
    """An invented list, with names, ticket codes and gaps."""
    rng = np.random.default_rng(seed)
    sex, age = rng.choice(["female", "male"], count), rng.integers(1, 70, count)
    port = rng.choice(ports, count)
    chance = 0.1 + 0.45 * (sex == "female") + 0.2 * (age < 15) + 0.25 * (port == "Cherbourg")
    return pd.DataFrame(
        {
            "Id": [f"{number:04}" for number in range(count)],
            "Lived": (rng.random(count) < chance).astype(int),
            "Name": [f'O\'Neil, "Passenger" {seed}-{number}' for number in range(count)],
            "Sex": sex,
            "Age": np.where(rng.random(count) < 0.2, "", age.astype(str)),
            "Ticket": rng.choice(["1601", "A/5 21171", "PC 17599", "347082", "2666"], count),
            "Port": port,
        }
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory, cli):
    folder = tmp_path_factory.mktemp("passengers")
    passengers(120, ["Cherbourg", "Southampton", ""], 0).to_csv(folder / "old.csv", index=False)
    new = passengers(40, ["Cherbourg", "Southampton", "Cobh"], 1).drop(columns="Lived")
    new.assign(Deck="-1+1").iloc[:, ::-1].to_csv(folder / "new.csv", index=False)
    done = cli(
        "train", "old.csv", *READING, "--scheme", "cragging:3:10", "--out", "m.model", cwd=folder
    )
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def predict(cli, folder):
    return lambda *options: cli("predict", "m.model", "new.csv", *options, cwd=folder)


def frame(done):
    assert done.returncode == 0, done.stderr
    cells = pd.read_csv(io.StringIO(done.stdout), dtype=str)
    numbers = cells.filter(regex="^(prediction|members|p:)").columns
    return cells.assign(**{name: cells[name].map(number_or_label) for name in numbers})


def number_or_label(cell):
    """Unlike pandas, Python reads every digit of a number."""
    return cell if cell.isalpha() else json.loads(cell)


def test_an_untidy_list_gets_the_predictions_of_wekas_own_command_line(cli, folder, predict):
    done = predict("--keep", "Id", "--probabilities")
    converted = cli("convert", "new.csv", "new.arff", "--like", "old.csv", *READING, cwd=folder)
    assert converted.returncode == 0, converted.stderr
    output = "weka.classifiers.evaluation.output.prediction.CSV -distribution -decimals 15"
    words = [
        "-l",
        folder / "m.model",
        "-T",
        folder / "new.arff",
        "-c",
        1,
        "-classifications",
        output,
    ]

    printed = run_java(["weka.classifiers.meta.Cragging", *words], home=folder, jars=class_path())

    ours, theirs = frame(done), [row for row in csv.reader(printed.splitlines()) if len(row) == 6]
    theirs = [row for row in theirs if row[0].isdigit()]
    assert len(theirs) == 40
    assert ours["prediction"].tolist() == [int(row[2].partition(":")[2]) for row in theirs]
    assert set(ours["prediction"]) == {0, 1}
    distributions = [[float(cell.lstrip("*")) for cell in row[4:]] for row in theirs]
    assert_allclose(ours.filter(like="p:"), distributions, rtol=0, atol=1e-15)
    unseen = (folder / "new.csv").read_text().count("Cobh")
    assert done.stderr.count("note:") == 1
    assert f"{unseen} in 'Port'" in done.stderr


def test_kept_columns_are_as_written_and_in_order(folder, predict):
    done = predict("--keep", "Id,Name", "--keep", "Age,Deck")

    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    written = list(csv.DictReader((folder / "new.csv").read_text().splitlines()))
    names = ["Id", "Name", "Age", "Deck"]
    assert list(rows[0]) == [*names, "prediction"]
    for row in written:
        row["Deck"] = row["Deck"].replace("-1+1", "'-1+1'")  # A spreadsheet would run it.
    assert [[row[n] for n in names] for row in rows] == [[row[n] for n in names] for row in written]


def test_files_hold_what_is_printed(folder, predict, tmp_path):
    options = ["--keep", "Id,Name", "--probabilities", "--members"]
    printed = predict(*options)

    for name in ("out.csv", "out.ARFF"):
        assert predict(*options, "--out", tmp_path / name).stdout == ""

    assert (tmp_path / "out.csv").read_text() == printed.stdout
    saved, ours = wekaens.load_dataset(tmp_path / "out.ARFF", target="prediction"), frame(printed)
    assert [attribute.name for attribute in saved.attributes] == list(ours)
    assert saved.attributes[1].labels == tuple(ours["Name"])
    assert [int(saved.target.labels[int(code)]) for code in saved.truth] == list(ours["prediction"])
    assert_array_equal(saved.values[:, 3:], ours.iloc[:, 3:])


@pytest.mark.filterwarnings("ignore:.*never saw")
@pytest.mark.parametrize(
    ("matrix", "classes"),
    [
        (",0,1\n0,0,1\n1,4,0\n", []),
        (",1,0\n1,0,4\n0,1,0\n", []),
        ("[0 1; 4 0]", ["0", "1"]),
        ("[0 4; 1 0]", ["1", "0"]),
    ],
)
def test_costs_move_the_threshold_in_any_order(folder, predict, tmp_path, matrix, classes):
    (costs := tmp_path / "costs.csv").write_text(matrix)
    order = ["--classes", ",".join(classes)] if classes else []

    done = predict("--costs", costs, *order, "--probabilities")

    ours = frame(done)
    assert ours["p:1"].between(0.21, 0.49).any()
    assert ours["prediction"].tolist() == np.where(ours["p:1"] > 0.2, 1, 0).tolist()
    assert "4 for predicting '0' when the truth is '1'" in done.stderr
    model, loss = load_model(folder / "m.model"), wekaens.read_costs(costs)
    in_python = model.predict(folder / "new.csv", loss=loss, classes=classes)
    assert in_python.tolist() == ours["prediction"].astype(str).tolist()


def test_a_matrix_without_labels_needs_an_order_of_the_classes(cli, tmp_path):
    (tmp_path / "c.cost").write_text("[0 1; 4 0]")
    (tmp_path / "d.csv").write_text("x,y\n1.5,well\n2.5,ill\n")
    for name, order in {"bare": [], "ordered": ["--classes", "ill,well"]}.items():
        cli("train", "d.csv", "--scheme", "base", *order, "--out", name, cwd=tmp_path)

    def said(*words):
        return cli("predict", *words, "d.csv", "--costs", "c.cost", cwd=tmp_path).stderr

    assert "declares no order" in said("bare")
    assert "names 3 classes" in said("bare", "--classes", "ill,well,dead")
    assert "4 for predicting 'ill' when the truth is 'well'" in said("ordered")


def test_the_members_that_agree_are_the_majority_votes_share(cli, tmp_path):
    model = tmp_path / "m.model"
    cli(
        "train",
        "creditg",
        "--scheme",
        "bagging:0.5:5",
        "--vote",
        "majority",
        "--fast",
        "--out",
        model,
    )

    ours = frame(cli("predict", model, "creditg", "--probabilities", "--members"))

    assert set(ours["members"]) == {3, 4, 5}
    assert_allclose(ours["members"], 5 * ours[["p:good", "p:bad"]].max(axis=1))


@pytest.mark.parametrize("suffix", [".csv", ".arff"])
def test_a_file_of_many_parts_gets_one_header_and_one_note(cli, tmp_path, suffix):
    (tmp_path / "old.csv").write_text("x,colour,y\n1,red,a\n2,red,a\n8,red,b\n9,red,b\n")
    header = "@relation r\n@attribute x real\n@attribute colour {red,blue}\n@data\n"
    rows = "1,red\n9,blue\n9,red\n" * 50_000
    (tmp_path / f"new{suffix}").write_text(("x,colour\n" if suffix == ".csv" else header) + rows)
    cli("train", "old.csv", "--scheme", "base", "--out", "m.model", cwd=tmp_path)
    parts = wekaens.data.loading.read_chunks(
        tmp_path / f"new{suffix}", load_model(tmp_path / "m.model").header
    )
    assert len(next(parts)[0]) < 150_000

    done = cli("predict", "m.model", f"new{suffix}", cwd=tmp_path)

    assert done.stdout.split() == ["prediction", *"abb" * 50_000]
    assert done.stderr.count("note:") == 1
    assert "50,000 in 'colour'" in done.stderr


@pytest.mark.parametrize("method", [{"scheme": "patches:0.7:0.5:5"}, {"classifier": "IBk"}])
def test_blocks_in_threads_get_the_predictions_of_one_pass(cli, tmp_path, monkeypatch, method):
    """Filters are shared by the threads, and IBk rescales by every row that it has seen."""
    wekaens.train("iris", **method).save(tmp_path / "m.model")
    model = load_model(tmp_path / "m.model")
    rows = np.random.default_rng(0).normal(4, 3, (6000, 4)).round(1)
    pd.DataFrame(rows, columns=model.header.names[:-1]).to_csv(tmp_path / "new.csv", index=False)
    monkeypatch.setattr("wekaens.data.formats.csv_reading.block_rows", lambda _: 500)

    done = cli("predict", "m.model", "new.csv", "--probabilities", cwd=tmp_path)

    printed = pd.read_csv(io.StringIO(done.stdout), index_col="prediction")
    assert_allclose(printed, model.probabilities(rows), atol=1e-15)


def test_a_numeric_class_is_predicted_unrounded(cli, tmp_path):
    model = tmp_path / "m.model"
    cli("train", "iris", "--class", "petalwidth", "--scheme", "bagging:1:3", "--out", model)

    ours = frame(cli("predict", model, "iris"))

    assert_array_equal(ours["prediction"], load_model(model).predict("iris"))
    assert "is numeric" in cli("predict", model, "iris", "--probabilities").stderr


@pytest.mark.parametrize("vote", [[], ["--vote", "majority"]])
def test_by_default_auto_is_trained_and_its_out_of_bag_error_is_told(cli, tmp_path, vote):
    done = cli("train", "glass", "--fast", *vote, "--out", tmp_path / "m.model")

    same = wekaens.train("glass", scheme="auto", vote=vote[-1] if vote else None, fast=True, jobs=1)
    assert load_model(tmp_path / "m.model").configuration == same.configuration
    error = same.trained.classifier.measureOutOfBagError()
    said = f"out-of-bag rows is {error:.1%}. The best constant prediction has {138 / 214:.1%}."
    assert said in " ".join(done.stdout.split())


def test_a_model_of_noise_is_said_to_show_no_gain(cli, tmp_path):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2)), columns=["x", "y"])
    noise.to_csv(tmp_path / "noise.csv", index=False)

    done = cli("train", "noise.csv", "--scheme", "bagging:1:9", "--out", "m.model", cwd=tmp_path)

    constant = (noise["y"] - noise["y"].median()).abs().mean()
    assert f"has {constant:.4g}, so the model shows no gain." in " ".join(done.stdout.split())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("predict m.model iris", "'Sex'"),
        ("predict m.model new.csv --keep Idd", "Did you mean 'Id'?"),
        ("predict m.model new.csv --out out.xlsx", ".csv or .arff"),
        ("predict m.model new.csv --out new.csv", "new.csv"),
        ("predict new.csv m.model", "not a Weka model"),
        ("train old.csv --out old.csv", "old.csv"),
        ("train old.csv --out absent/m.model", "a folder that exists"),
        ("train iris --scheme auto --classifier .J48 --out m.model", "not both"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(cli, folder, words, message):
    before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    done = cli(*words.split(), cwd=folder)

    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert {path: path.read_bytes() for path in folder.iterdir() if path.is_file()} == before


def test_what_a_lone_model_or_a_clash_of_names_rules_out_is_refused(cli, tmp_path):
    (tmp_path / "rows.csv").write_text("prediction,y\n1,a\n2,a\n8,b\n9,b\n")
    cli("train", "rows.csv", "--scheme", "base", "--out", "m.model", cwd=tmp_path)

    members = cli("predict", "m.model", "rows.csv", "--members", cwd=tmp_path)
    clash = cli("predict", "m.model", "rows.csv", "--keep", "prediction", cwd=tmp_path)

    assert "not a voting ensemble" in members.stderr
    assert "its own column 'prediction'" in clash.stderr


def test_a_model_of_text_reads_the_new_files_strings(cli, tmp_path):
    header = "@relation mail\n@attribute text string\n@attribute y {spam,ham}\n@data\n"
    (tmp_path / "old.arff").write_text(header + "'cheap pills',spam\n'lunch today',ham\n" * 5)
    (tmp_path / "new.csv").write_text('text\n"more pills, cheap"\nlunch today?\n')
    words = "weka.filters.unsupervised.attribute.StringToWordVector"
    bagged = f".FilteredClassifier -F {words} -W .VariableBagging -- -I 3"
    cli("train", "old.arff", "--classifier", bagged, "--out", "m.model", cwd=tmp_path)

    ours = frame(cli("predict", "m.model", "new.csv", "--members", cwd=tmp_path))

    assert ours.to_dict("list") == {"prediction": ["spam", "ham"], "members": [3, 3]}
