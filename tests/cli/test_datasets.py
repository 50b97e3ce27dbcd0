import csv
from collections import Counter


def test_the_list_credits_each_dataset_and_says_where_it_is(cli, tmp_path, monkeypatch):
    (tmp_path / "zoo.arff").touch()
    monkeypatch.setenv("WEKAENS_CACHE", str(tmp_path))
    result = cli("datasets", "list", "--format", "csv")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert Counter(row["status"] for row in rows) == {"bundled": 9, "downloaded": 1, "absent": 28}
    assert all(row["credit"] for row in rows)


def test_fetch_needs_to_be_told_what_to_fetch(cli):
    result = cli("datasets", "fetch")
    assert result.returncode == 2
    assert "--all" in result.stderr


def test_the_table_fits_the_page_and_says_what_to_do_next(cli):
    lines = cli("datasets", "list").stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert lines[-1].strip() == "wekaens datasets fetch --all"
