"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from wekaens.replication.comparison import verdict
from wekaens.replication.published import published

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def as_python(language, block):
    """A page is one Python program, which hands its commands to a real shell."""
    if language == "python":
        return block
    commands = [line[2:] for line in block.replace("\\\n", "").splitlines() if line[:2] == "$ "]
    ours = f'wekaens() {{ {shlex.quote(sys.executable)} -m wekaens "$@"; }}'
    script = "\n".join([ours, *commands])
    return f"import subprocess; subprocess.run(['sh', '-ec', {script!r}], check=True)\n"


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(text_of(page))],
    ids=lambda page: page.name,
)
def test_a_pages_examples_run_in_order(page, tmp_path):
    shutil.copytree(ROOT / "arff", tmp_path / "arff")
    blocks = [as_python(*example) for example in EXAMPLE.findall(text_of(page))]
    (tmp_path / "page.py").write_text("\n".join(blocks))
    env = {**os.environ, "PYTHONPATH": str(ROOT), "MPLBACKEND": "agg"}

    done = subprocess.run(
        [sys.executable, "page.py"], cwd=tmp_path, env=env, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stderr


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

    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_committed_comparison_has_every_printed_cell_and_the_docs_count_it_rightly():
    cells = pd.read_csv(ROOT / "docs" / "replication.csv", dtype={"table": str})
    exact = cells[cells["status"] == "exact"]

    assert np.array_equal(cells["published_mean"], published()["mean"], equal_nan=True)
    assert (exact["mean"] - exact["published_mean"]).abs().max() < 0.005 + 1e-9
    assert verdict(cells) in text_of(ROOT / "docs" / "replication.md")
    assert f"{len(exact):,} of the {len(cells):,}" in text_of(PAGES[0])
