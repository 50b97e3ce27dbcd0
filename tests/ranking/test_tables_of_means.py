"""demsar_table_6.csv has the AUCs of Janez Demšar's Table 6, in "Statistical Comparisons of
Classifiers over Multiple Data Sets", JMLR 7 (2006). Two figures for voting both print as 0.975
and are ranked apart, so the first is 0.9751 here.
"""

import json
from dataclasses import replace
from pathlib import Path

import baycomp
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from wekaens import InputError, Ranking, WekaensWarning, rank
from wekaens.ranking.details import ranks_table

DEMSAR = Path(__file__).with_name("demsar_table_6.csv")


@pytest.fixture(scope="module")
def demsar():
    return rank(DEMSAR, higher_is_better=True)


def spaced(datasets, *gaps):
    """Return a table in which each method leads the first by its gap, give or take."""
    noise = np.random.default_rng(0).normal(0, 0.01, (datasets, len(gaps) + 1))
    return pd.DataFrame(0.5 + noise + [0, *gaps], columns=[*"abcd"][: len(gaps) + 1])


def test_demsars_table_gives_his_figures(demsar):
    friedman, pair = demsar.friedman, demsar.pairs.iloc[0]
    at_ten_percent = rank(DEMSAR, higher_is_better=True, alpha=0.1)

    assert list(demsar.mean_ranks.round(3)) == [3.143, 2.0, 2.893, 1.964]
    assert_allclose(
        [friedman.chi2_uncorrected, friedman.chi2, friedman.F], [9.28, 10.23, 3.69], atol=0.005
    )
    nemenyi = demsar.critical_difference, at_ten_percent.critical_difference
    assert_allclose(nemenyi, [1.25, 1.12], atol=0.005)
    # He prints 1.16 for this product, which is 1.168.
    assert demsar.control_difference == pytest.approx(2.394 * (4 * 5 / (6 * 14)) ** 0.5, abs=1e-4)
    assert list(pair[["a", "b", "wins", "ties", "losses", "ranks_a", "ranks_b"]]) == [
        *["C4.5", "C4.5+m", 2, 2, 10, 12, 93]
    ]
    assert list(demsar.control.query("holm_p <= 0.05")["method"]) == ["C4.5+m", "C4.5+m+cf"]


def test_the_probabilities_of_a_pair_are_baycomps_in_the_same_order():
    table = spaced(12, 0.012)
    theirs = baycomp.SignedRankTest.probs(
        *table.T.to_numpy(), 0.01, nsamples=10_000, random_state=1
    )
    ours = rank(table, higher_is_better=True).pairs[["p_a", "p_rope", "p_b"]].iloc[0]
    assert_allclose(ours, theirs, atol=0.02)


def test_errors_rank_as_their_accuracies_do(demsar):
    errors = rank(1 - pd.read_csv(DEMSAR, index_col=0), higher_is_better=False)
    assert_frame_equal(errors.pairs, demsar.pairs, atol=0.02)
    assert errors.conclusion == demsar.conclusion


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (spaced(5, 0.1), "b ranks best by score. That is too few datasets"),
        (spaced(6, 0.1, 0.2), "Wilcoxon's test of 3 pairs needs 7."),
        (spaced(10, 0, 0), "it cannot be told from any other method (p"),
        (spaced(6, -0.1), "By Wilcoxon's test, it is significantly better than b (p = 0.031)."),
        (spaced(10, 0.1, 0.1), "significantly better than a (p = 0.0059), but cannot be told from"),
        (spaced(10, 0.1, 0.2), "it is significantly better than every other method (p = 0.0059)."),
        (spaced(6), "only one method"),
        (spaced(6, np.nan), "No dataset has a result for every method"),
    ],
)
def test_the_conclusion_says_what_the_tests_allow(table, said):
    assert said in rank(table, higher_is_better=True).conclusion


def test_a_gap_leaves_a_dataset_out_of_the_ranks_but_not_of_the_other_pairs(tmp_path):
    file = tmp_path / "table.csv"
    file.write_text(";A;B;C\nNA;0,5;0,6;\n01;0,5;0,5;0,4\n1;0,7;0,6;0,9\nAverage;0,6;0,6;0,7\n")

    with pytest.warns(WekaensWarning, match="summary of the others: 'Average'"):
        ranking = rank(file, higher_is_better=True)

    assert list(ranking.means.index) == ["NA", "01", "1"]
    assert list(ranking.mean_ranks) == [1.75, 2.25, 2]
    assert list(ranking.pairs[["wins", "ties", "losses"]].sum(axis="columns")) == [3, 2, 2]
    assert ranking.notes == [
        "Not ranked, as some method has no result: NA.",
        "Methods tie on 1 dataset, and share their ranks.",
    ]


@pytest.mark.parametrize("rows", ["x,1,,2\ny,4,,3", "x,1,-,2\ny,4,n/a,3", "x,1,,2"])
def test_an_empty_column_is_named_with_the_remedy(tmp_path, rows):
    (file := tmp_path / "table.csv").write_text(f"dataset,A,B,C\n{rows}\n")

    (note,) = rank(file, higher_is_better=True).notes

    assert note.startswith("No dataset has a result for 'B'.")
    assert "--ignore" in note
    assert rank(file, higher_is_better=True, ignore="B").ranked_datasets


@pytest.mark.parametrize(("datasets", "p"), [(3, "p = 0.028"), (500, "p < 1e-300")])
def test_iman_and_davenports_p_is_not_0_where_all_datasets_agree(datasets, p):
    ranking = rank(spaced(datasets, 0.1, 0.2), higher_is_better=True)
    assert f"Iman-Davenport: F = inf, {p}." in ranks_table(ranking).caption


def test_a_table_of_means_has_the_rows_that_it_has_beside_a_dataset_with_folds():
    table = spaced(4, 0.1, 0.2)
    table.loc[1, "b"] = table.loc[2, "c"] = np.nan
    alone = rank(table, higher_is_better=True, against="b")
    folds = alone.scores.folds
    further = [folds[:3].assign(dataset="folded", fold=fold) for fold in (1, 2)]
    scores = replace(alone.scores, folds=pd.concat([folds, *further], ignore_index=True))

    beside = Ranking(scores, higher_is_better=True, against="b")

    assert_frame_equal(alone.table, beside.table[:12], check_exact=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dataset,A,B\nx,1,2\nx,2,3\n", "several rows for 'x'"),
        ("dataset,A,B\nx,1,2\ny,1,3\nz,1 to 2,3\n", "line 4"),
        ("A,B\n0.5,0.6\n0.7,0.8\n", "first column must name"),
        ("dataset,A,B\nx,,\n", "no scores"),
        ("dataset,A,B\nx,1,2\n,1,2\n", "line 3, column 'A': '1' lacks a name"),
    ],
)
def test_a_table_of_another_kind_is_refused(tmp_path, text, message):
    (tmp_path / "table.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        rank(tmp_path / "table.csv", higher_is_better=True)


@pytest.mark.parametrize(
    "text", [",data,A,B\n,x,1,2\n,y,4,3\n", ",dataset,A,B\n0,x,1,2\n1,y,4,3\n"]
)
def test_a_margin_or_an_index_before_the_names_is_passed_over(tmp_path, text):
    (tmp_path / "table.csv").write_text(text)
    means = rank(tmp_path / "table.csv", higher_is_better=True).means
    assert means.to_dict("index") == {"x": {"A": 1, "B": 2}, "y": {"A": 4, "B": 3}}


def test_the_command_needs_the_direction(cli):
    done = cli("rank", DEMSAR)
    assert done.returncode == 2
    assert "--higher-is-better or --lower-is-better" in done.stderr


def test_the_command_prints_within_80_columns_and_ends_in_the_conclusion(cli, demsar):
    printed = cli("rank", DEMSAR, "--higher-is-better").stdout
    assert max(map(len, printed.splitlines())) <= 80
    assert " ".join(printed.split()).endswith(demsar.conclusion)


def test_json_has_the_figures_and_null_for_what_is_not_finite(cli, demsar, tmp_path):
    def printed(file):
        text = cli("rank", file, "--higher-is-better", "--format", "json").stdout
        return json.loads(text, parse_constant=pytest.fail)

    found = printed(DEMSAR)
    assert found["mean_ranks"] == demsar.mean_ranks.to_dict()
    assert list(found["friedman"]) == ["chi2", "chi2_uncorrected", "p", "F", "F_p"]
    assert found["critical_difference"] == demsar.critical_difference
    assert found["pairs"] == demsar.pairs.to_dict("records")

    (tmp_path / "agreeing.csv").write_text("dataset,A,B\nx,1,2\ny,1,2\n")
    assert printed(tmp_path / "agreeing.csv")["friedman"]["F"] is None


def test_latex_has_the_scores_and_ranks_and_the_figure_has_the_critical_difference(cli, tmp_path):
    figure = tmp_path / "ranks.svg"

    done = cli(
        "rank",
        DEMSAR,
        "--higher-is-better",
        "--format",
        "latex",
        "--figure",
        figure,
        "--test",
        "nemenyi",
    )

    assert r"adult & 0.7630 & 0.7680 & 0.7710 & \textbf{0.7980} \\" in done.stdout
    assert r"Mean rank & 3.14 & 2.00 & 2.89 & 1.96 \\" in done.stdout
    assert done.stdout.count(r"\begin{table}") == 2
    assert "CD = 1.25" in figure.read_text("utf-8")


@pytest.mark.parametrize(("rows", "name"), [("x,1,2", "a.pdf"), ("x,1,2\ny,1,2", "a.doc")])
def test_a_figure_that_cannot_be_drawn_is_refused_before_printing(cli, tmp_path, rows, name):
    (table := tmp_path / "table.csv").write_text(f"dataset,A,B\n{rows}\n")

    done = cli("rank", table, "--higher-is-better", "--figure", tmp_path / name)

    assert (done.returncode, done.stdout) == (2, "")
    assert list(tmp_path.iterdir()) == [table]
