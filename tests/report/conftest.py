from functools import cache

import numpy as np
import pandas as pd
import pytest

import wekaens
from wekaens.report import write_report
from wekaens.report.outline import outline


@pytest.fixture(scope="session")
def awkward():
    """Names that mean something in HTML, LaTeX, Matplotlib, a path or a spreadsheet."""
    return {"dataset": "=<b>$x^$&../数", "scheme": r"_$\oops$<script>%{#", "class": "<i>y</i>"}


@pytest.fixture(scope="session")
def study(bundled, awkward):
    """Two datasets, with every optional training but the sweep, and awkward names."""

    def halves(n_rows, rng):
        return [rng.choice(n_rows, n_rows // 2, replace=False) for _ in range(4)]

    rng = np.random.default_rng(0)
    x = rng.normal(size=(90, 2))
    labels = np.array(["a", "b", "c"])[np.digitize(x.sum(axis=1) + rng.normal(size=90), [-1, 1])]
    table = pd.DataFrame({"u": x[:, 0], "v": x[:, 1], awkward["class"]: labels})
    return wekaens.run(
        [bundled / "labor.arff", wekaens.load_dataset(table, name=awkward["dataset"])],
        schemes=["base", "bagging:1:5", wekaens.CustomScheme(halves, label=awkward["scheme"])],
        runs=2,
        folds=3,
        training_rows=True,
        bias_variance=True,
        jobs=1,
    )


@pytest.fixture(scope="session")
def written(study, tmp_path_factory):
    """The folder with that study's page and tables."""
    folder = tmp_path_factory.mktemp("report") / "new"
    write_report(study, folder, tables="csv,latex")
    return folder


@pytest.fixture(scope="session")
def read():
    """Return a report's paragraphs, and its tables and figures by name; none is rendered."""

    @cache
    def read(study, vote="probabilistic"):
        document = outline(study, vote)
        blocks = [block for section in document.sections for block in section.blocks]
        exhibits = {exhibit.name: exhibit for exhibit in document.exhibits()}
        assert len(exhibits) == len(list(document.exhibits())), "two exhibits share a file name"
        return [block.text for block in blocks if hasattr(block, "text")], exhibits

    return read
