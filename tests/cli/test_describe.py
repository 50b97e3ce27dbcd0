import csv
import json


def test_describe_says_how_a_file_was_read(cli, tmp_path):
    (tmp_path / "trial.csv").write_text("Trial\n\nx;c\n1,5;a\n2,5;b\nNA;a\n7;\n")
    lines = cli("describe", tmp_path / "trial.csv").stdout.splitlines()
    assert lines[0] == "trial: 4 rows, 1 attribute and the nominal class 'c'"
    assert lines[1] == "Read as CSV, delimiter ';', decimal mark ',', header on line 3"
    assert "1 row without a class" in lines
    assert "1 x numeric 1 3 1.5 to 7" in [" ".join(line.split()) for line in lines]
    assert any(line.endswith("a (2), b (1)") for line in lines)


def test_json_counts_every_label_of_a_catalog_dataset(cli):
    result = cli("describe", "voting", "--ignore", "1", "--format", "json")
    *others, target = json.loads(result.stdout)
    assert len(others) == 15
    assert (target["class"], target["labels"]) == (True, {"democrat": 267, "republican": 168})


def test_a_broken_file_gets_one_line_and_a_failing_exit(cli, tmp_path):
    (tmp_path / "f.arff").write_text("@relation r\n@attribute c {a,b}\n@data\nB\n")
    result = cli("describe", "f.arff", cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr == "error: f.arff, line 4: 'B' is not a label of 'c'. Did you mean 'b'?\n"


def test_csv_has_numbers_as_numbers_and_guards_text(cli, tmp_path):
    (tmp_path / "f.csv").write_text("x,big,c\n-1.5,1.7e308,=a\n-0.5,-1.7e308,=a\n")
    done = cli("describe", tmp_path / "f.csv", "iris", "--format", "csv")
    x, big, target, *iris = csv.DictReader(done.stdout.splitlines())
    assert (x["min"], x["max"], float(big["min"])) == ("-1.5", "-0.5", -1.7e308)
    assert target["labels"] == "'=a (2)"
    assert [row["dataset"] for row in (x, *iris)] == ["f", *["iris"] * 5]


def test_tables_fit_the_page_and_pass_on_no_escape(cli, tmp_path):
    (tmp_path / "\x1b[2J.csv").write_text("\x1b[1m,c\n\x9b5m,\x1b]0;title\x07\n", "utf-8")
    done = cli("describe", "\x1b[2J.csv", "soybean", "creditg", "--missing", "?", cwd=tmp_path)
    lines = done.stdout.split("\n")
    assert all(line.isprintable() and len(line) <= 80 for line in lines)
    assert sum("rows without a value" in line for line in lines) == 1
    assert lines[-2].endswith("soybean creditg --missing '?'")
