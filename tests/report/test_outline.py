"""What the report holds for each shape of study."""

import numpy as np
import pandas as pd
import pytest

import wekaens
from wekaens.importing.studies import study_from_arrays
from wekaens.replication.bouckaert import replicate_bouckaert
from wekaens.replication.comparison import compare_with_thesis
from wekaens.replication.published import published
from wekaens.report.document import Chart
from wekaens.report.outline import outline
from wekaens.report.render.html import to_html
from wekaens.report.sections.index import BOUCKAERT_INDEX, thesis_index
from wekaens.report.sections.replication import printed_tables, replication

QUICK = {"runs": 1, "folds": 2, "jobs": 1}


def draw_all(exhibits):
    return {name: each.draw() for name, each in exhibits.items() if isinstance(each, Chart)}


def counterparts(exhibits):
    return {name for each in exhibits.values() for name in each.stands_for}


def noisy(name, classes, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(80, 3))
    y = x.sum(axis=1) + rng.normal(size=80)
    labels = pd.qcut(y, classes, labels=list("abcde"[:classes])) if classes else y
    return wekaens.load_dataset(pd.DataFrame(x).add_prefix("x").assign(y=labels), name=name)


@pytest.fixture(scope="module")
def several():
    """Four small datasets under the default schemes."""
    return wekaens.run([noisy(f"set{n}", 2 + n % 3, n) for n in range(4)], **QUICK)


@pytest.fixture(scope="module")
def lone_tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table-b")
    wekaens.replicate("iris", tables="B", out=folder, jobs=1)
    return wekaens.load_study(folder)


def test_many_datasets_get_one_answer_that_counts_the_wins(several, read):
    losses = several.decomposition().query("quantity == 'L'")
    table = losses.pivot(index="dataset", columns="method", values="mean").round(9)
    wins = table.eq(table.min(axis=1), axis=0).sum()

    texts, exhibits = read(several)

    assert wins.idxmax() in texts[0]
    assert f"on {wins.max()} of 4 datasets" in texts[0]
    assert exhibits["scoreboard"].data.set_index("method")["wins"].to_dict() == wins.to_dict()
    assert list(exhibits["winners"].data["L"]) == pytest.approx(list(table.min(axis=1)))
    assert len(draw_all(exhibits)["error-curves"].axes) == 4


def test_each_figure_of_the_thesis_has_a_counterpart(several, read):
    swept = wekaens.run(noisy("swept", 2, 0), schemes="bagging:1:3", sweep=True, **QUICK)
    figures = {name for name, _, _ in thesis_index().entries if not name.startswith("Table")}

    found = counterparts(read(several)[1]) | counterparts(read(swept)[1])

    assert found == figures | {"Table 4.2"}


def test_what_needs_more_training_is_a_line_that_names_the_option(several, study, read):
    lacking, complete = (" ".join(read(each)[0]) for each in (several, study))

    assert "add --sweep" in lacking
    for option in "--training-rows", "--bias-variance":
        assert option in lacking
        assert option not in complete
    assert {"weights", "bias-variance-diversity", "training-margins"} <= set(read(study)[1])


def test_the_vote_that_is_asked_for_is_the_one_reported(several, read):
    expected = several.decomposition(vote="majority")

    pd.testing.assert_frame_equal(read(several, "majority")[1]["decomposition"].data, expected)


def test_a_study_of_the_lone_model_has_no_winner(bundled, read):
    texts, exhibits = read(wekaens.run(bundled / "iris.arff", schemes="base", **QUICK))

    assert texts[0].startswith("On iris, the error of the lone model is")
    assert list(draw_all(exhibits)) == ["loss-by-scheme"]


def test_numeric_and_nominal_classes_never_share_an_axis(read):
    data = [noisy("number", 0, 0), noisy("label", 2, 1)]
    study = wekaens.run(data, schemes=["base", "bagging:1:3", "cragging:2:2"], **QUICK)

    texts, exhibits = read(study)

    assert "lowest mean squared error" in texts[0]
    assert "units squared (number); 0-1 loss, in percent (label)" in (
        exhibits["decomposition"].caption
    )
    panels = draw_all(exhibits)["loss-by-scheme"].axes
    assert [ax.get_xlabel() for ax in panels] == ["Loss (squared error)", "Loss (%)"]


def test_boosting_that_stops_after_one_member_has_no_pairs_to_draw(read):
    table = pd.DataFrame({"x": [*range(10), *range(90, 100)], "y": ["a"] * 10 + ["b"] * 10})
    study = wekaens.run(table, schemes=["base", "weka.classifiers.meta.AdaBoostM1"], **QUICK)

    texts, exhibits = read(study)

    assert "AdaBoostM1 has the lowest error, 0.00%" in texts[0]
    assert "kappa-error" not in draw_all(exhibits)


def test_a_replication_is_told_how_to_add_training_without_losing_its_own(read, tmp_path):
    wekaens.replicate("labor", tables="H.2", fast=True, out=tmp_path, jobs=1)

    texts, exhibits = read(wekaens.load_study(tmp_path))

    assert texts[0].endswith("published cells replicate to the last digit.")
    assert "--protocol thesis --sweep --out DIR" in " ".join(texts)
    assert "thesis-h-2" in exhibits


def test_costs_are_reported_in_their_own_units(bundled, read):
    schemes = ["bagging:1:3", "bagging:2:3", "cragging:2:2"]
    study = wekaens.run(bundled / "labor.arff", schemes=schemes, loss=[[0, 5], [1, 0]], **QUICK)

    texts, exhibits = read(study)

    assert "lowest mean cost" in texts[0]
    assert "%" not in texts[0]
    assert draw_all(exhibits)["error-curves"].axes[0].get_ylabel() == "Loss, L (cost)"


@pytest.mark.parametrize(
    ("predictions", "finding"),
    [
        ([[0, 1, 1, 0], [0, 1, 0, 0], [1, 1, 1, 0]], "the error of ensemble is 25.00%."),
        ([[0.5, 1, 1, 1], [-0.5, 1, 1, 0]], "the mean squared error of ensemble is 0.06250."),
        ([[0, 1, 1, 1]], "the error of ensemble is 0.00%."),
    ],
)
@pytest.mark.filterwarnings("ignore:Some predictions are fractions")
def test_supplied_predictions_get_no_test_and_no_advice_to_train(read, predictions, finding):
    texts, exhibits = read(study_from_arrays(predictions, [0, 1, 1, 1]))

    assert texts[0] == f"On data, {finding}"
    assert "wekaens run" not in " ".join(texts)
    assert "tests" not in exhibits
    assert draw_all(exhibits)


def test_a_replication_leads_with_the_printed_figures_and_an_index(lone_tree):
    printed = published().query("table == 'B.1' and dataset == 'iris'").iloc[0]
    document = outline(lone_tree, "probabilistic")

    html = to_html(document)

    assert document.sections[0].blocks[0].text.startswith("1 of 1 published cell")
    assert html.count(f">{printed['mean']:.2f} ± {printed['sd']:.2f}<") == 2
    assert '<a href="#thesis-b-1">' in html
    assert "Needs --tables F." in html


def test_a_cell_that_differs_is_counted_listed_and_marked(lone_tree):
    cells = compare_with_thesis(lone_tree, published().eval("mean = mean + 1"))

    headline, *_, exceptions = replication(lone_tree, cells)
    [table] = printed_tables(cells)

    assert headline.text.startswith("0 of 1")
    assert headline.text.endswith("1 differs.")
    assert list(exceptions.shown["Status"]) == ["differs"]
    assert [cell.endswith("†") for cell in table.shown["L"]] == [False, True]


def test_each_printed_table_shows_all_its_cells_and_is_in_the_index():
    cells = published().eval("published_mean = mean").eval("published_sd = sd")

    tables = list(printed_tables(cells.assign(status="exact")))

    for table in tables:
        values = table.shown.loc[:, "Source":].iloc[:, 1:][table.shown["Source"] == "published"]
        assert (values != "").sum().sum() == len(table.data), table.title
    indexed = {name for name, _, _ in thesis_index().entries if name.startswith("Table")}
    assert {table.stands_for[0] for table in tables} == indexed - {"Table 4.2"}


def test_bouckaerts_replication_has_his_claims_and_all_his_figures(read):
    texts, exhibits = read(replicate_bouckaert("iris", networks=1, jobs=1))

    assert texts[0].startswith("This study can test 4 of 4 claims")
    assert counterparts(exhibits) == {name for name, _, _ in BOUCKAERT_INDEX.entries}
    assert len(draw_all(exhibits)["experiment-2"].axes[0].lines[-1].get_xdata()) == 11
