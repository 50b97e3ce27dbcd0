import csv

import pandas as pd
import pytest

from wekaens.data import load_dataset, save_arff
from wekaens.jvm.loader import read_as_weka


@pytest.mark.parametrize("out", ["f.arff", "f.ARFF.gz", "f.csv", "f.csv.gz"])
def test_a_converted_file_holds_the_same_data(cli, tmp_path, out):
    labels = ["+", "=1+1", "?", " p", "a,'b'", 'two\n"lines"']
    days = pd.date_range("2004-10-31 02:30:00.125", periods=6)
    data = load_dataset(pd.DataFrame({"x": [1 / 3, None, -2] * 2, "-d": days, "c": labels}))
    save_arff(data, tmp_path / "in.arff")
    done = cli("convert", tmp_path / "in.arff", tmp_path / out)
    assert (done.returncode, done.stderr) == (0, "")
    assert load_dataset(tmp_path / out).digest == data.digest


def test_a_spreadsheet_would_run_no_label(cli, tmp_path):
    (tmp_path / "in.csv").write_text("@x,c\n-1,=1+1\n2,+\n")
    cli("convert", "in.csv", "out.csv", cwd=tmp_path)
    with (tmp_path / "out.csv").open() as file:
        assert list(csv.reader(file)) == [["'@x'", "c"], ["-1", "'=1+1'"], ["2", "+"]]


def test_like_gives_the_header_that_weka_insists_on(cli, tmp_path):
    (tmp_path / "old.csv").write_text("c,id,colour\na,1,red\nb,2,blue\n")
    (tmp_path / "new.csv").write_text("colour,c\nblue,b\ngreen,z\n")
    options = ["--class", "c", "--ignore", "id"]
    cli("convert", "old.csv", "old.arff", *options, cwd=tmp_path)
    done = cli("convert", "new.csv", "new.arff", "--like", "old.csv", *options, cwd=tmp_path)
    assert read_as_weka(tmp_path / "new.arff").equalHeaders(read_as_weka(tmp_path / "old.arff"))
    assert (tmp_path / "new.arff").read_text().endswith("@data\nb,blue\n?,?\n")
    assert all(words in done.stderr for words in ("'green'", "('z')", "-c 1"))


def test_a_dash_prints_arff(cli):
    assert cli("convert", "iris", "-", "--ignore", "1-3").stdout.endswith("1.8,Iris-virginica\n")


@pytest.mark.parametrize(("out", "cause"), [("in.csv", "would be lost"), ("f.xlsx", "End it in")])
def test_an_unusable_name_is_refused(cli, tmp_path, out, cause):
    (tmp_path / "in.csv").write_text("x;c\n1;a\n")
    assert cause in cli("convert", "in.csv", out, cwd=tmp_path).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["x;c\n1;a\n"]
