"""The tables of a ranking's tests."""

import pandas as pd

from wekaens.core.glossary import Term
from wekaens.core.wording import counted
from wekaens.ranking.ranking import Ranking, records
from wekaens.tables.frames import tabulate
from wekaens.tables.table import Table


def ranks_table(ranking: Ranking) -> Table:
    """Return each method's mean rank and its record and its p in the verdict, best first."""
    control, friedman = ranking.control, ranking.friedman
    rows = pd.DataFrame({"mean_rank": ranking.mean_ranks, "p": ranking.verdict["p"]})
    if ranking.table["p"].count():
        rows["record"] = pd.Series(records(control), control["method"])
    f_p = f"= {friedman.F_p:.2g}" if friedman.F_p else "< 1e-300"  # Too small for a float.
    return tabulate(
        rows.loc[ranking.mean_ranks.sort_values(kind="stable").index].reset_index(),
        [
            "mean_rank",
            ("record", Term("Wins/ties/losses", f"of the t-tests against {ranking.against}")),
            ("p", Term("p", f"against the best, by {ranking.test_name}", kind="p-value")),
        ],
        keys=["method"],
        name="ranks",
        title=f"Ranks by {ranking.scores.words} over "
        f"{counted(len(ranking.ranked_datasets), 'dataset')}; 1 is best",
        caption=f"Friedman: chi2 = {friedman.chi2:.2f} ({friedman.chi2_uncorrected:.2f} without "
        f"the correction for ties), p = {friedman.p:.2g}.\n"
        f"Iman-Davenport: F = {friedman.F:.2f}, p {f_p}.\n"
        f"Critical difference at {ranking.alpha:g}: {ranking.critical_difference:.2f} (Nemenyi); "
        f"{ranking.control_difference:.2f} against the baseline alone.",
    )


def pairs_table(ranking: Ranking) -> Table:
    """Return the tests of each pair of methods over the datasets."""
    pairs = ranking.pairs
    bayesian = "the probability that the first is better, by the Bayesian signed-rank test"
    return tabulate(
        pairs.assign(first=pairs["a"], second=pairs["b"], record=records(pairs)),
        [
            ("record", Term("W/T/L", "the datasets on which the first is better, equal and worse")),
            ("wilcoxon_p", Term("p", kind="p-value")),
            ("holm_p", Term("Holm p", "p with Holm's correction for all pairs", kind="p-value")),
            ("p_a", Term("P(1st)", bayesian, ".2f")),
            ("p_rope", Term("P(=)", f"that the two are within {ranking.rope:g}, the rope", ".2f")),
            ("p_b", Term("P(2nd)", "that the second is better", ".2f")),
        ],
        keys=["first", "second"],
        name="pairs",
        title=f"Each pair's {ranking.scores.words}, by Wilcoxon's signed-rank test",
        folded=True,
    )


def five_by_two_tables(ranking: Ranking) -> list[Table]:
    """Return the table of the 5x2cv tests, if some dataset has five runs of two folds."""
    if (tested := ranking.table.dropna(subset="alpaydin_p")).empty:
        return []
    table = tabulate(
        tested,
        [
            ("dietterich_t", Term("t", "Dietterich's, with 5 degrees of freedom", ".2f")),
            ("dietterich_p", Term("p of t", kind="p-value")),
            ("alpaydin_f", Term("F", "Alpaydin's, with 10 and 5", ".2f")),
            ("alpaydin_p", Term("p of F", kind="p-value")),
        ],
        keys=["dataset", "method"],
        name="five-by-two",
        title=f"The 5x2cv tests of {ranking.scores.words} against {ranking.against}",
        caption="The marks and the verdict do not use these.",
    )
    return [table]
