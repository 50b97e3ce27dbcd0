"""The manual's examples print what it shows, and its links lead somewhere."""

import re
import runpy

import numpy as np
import pandas as pd
import pytest

from tests.manual import PAGES, ROOT, examples_of, needs_a_shell, run_page, text_of
from wekaens.replication.agreement import verdict
from wekaens.replication.published import published


@needs_a_shell
@pytest.mark.filterwarnings("ignore::wekaens.WekaensWarning")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if examples_of(page)],
    ids=lambda page: page.name,
)
def test_a_pages_examples_print_what_it_shows(page, cli, tmp_path):
    run_page(text_of(page), cli, tmp_path)


@needs_a_shell
@pytest.mark.parametrize(
    ("page", "right", "wrong"),
    [
        ("```python\nprint(6 * 7, 'm')\n```\n\n```text\n{} ...\n```\n", "42", "41"),
        ("```console\n$ echo a \\\n  b\n{}\n$ true\n```\n", "a b", "a"),
        ("```console\n$ wekaens --version | cut -c 1-4\n{}\n```\n", "weka", "wekaens"),
        ("```console\n$ wekaens describe 'no such.arff'\n{}```\n", "error: ...\n", ""),
    ],
)
def test_an_example_that_shows_other_output_fails(page, right, wrong, cli, tmp_path):
    run_page(page.format(right), cli, tmp_path)

    with pytest.raises(AssertionError):
        run_page(page.format(wrong), cli, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_the_readme_links_every_page():
    readme = text_of(PAGES[0])
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]

    assert [path for path in paths if f"({path})" not in readme] == []


def test_the_committed_comparison_has_every_printed_cell_and_the_docs_count_it_rightly():
    cells = pd.read_csv(ROOT / "docs" / "replication.csv", dtype={"table": str})
    exact = cells[cells["status"] == "exact"]

    assert np.array_equal(cells["published_mean"], published()["mean"], equal_nan=True)
    assert (exact["mean"] - exact["published_mean"]).abs().max() < 0.005 + 1e-9
    assert verdict(cells) in text_of(ROOT / "docs" / "guides" / "replicating.md")
    assert f"{len(exact):,} of the {len(cells):,}" in text_of(PAGES[0])


def test_the_findings_are_what_their_tables_give_and_the_readme_quotes_them():
    script = runpy.run_path(str(ROOT / "scripts" / "write_findings.py"))
    readme = " ".join(text_of(PAGES[0]).split())

    assert script["page"]() == text_of(ROOT / "docs" / "findings.md")
    for collection in ("held-out", "thesis"):
        forest = script["contest"](collection).loc["RandomForest"]
        errors, brier = (
            f"{forest[f'{loss}_record']}, p = {forest[f'{loss}_p']:.1g}" for loss in ("L", "brier")
        )
        cost = script["costs"](collection)["fast_ratio"].median()
        assert f"| {errors} | {-forest['L_median']:.2f} | {brier} | {cost:.1f} times |" in readme
