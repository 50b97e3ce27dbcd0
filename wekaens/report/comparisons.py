"""What ``rank`` finds, as tables and figures: for a report, and for that command."""

from functools import partial

import numpy as np
import pandas as pd

from wekaens.analysis.measures import MEASURES
from wekaens.analysis.ranks import ranks
from wekaens.core.wording import counted, with_spread
from wekaens.ranking.comparing import Ranking
from wekaens.report.document import FEW, Chart, Panel, Table
from wekaens.report.plots.ranks import plot_critical_difference
from wekaens.report.quantities import ZERO_ONE, Term, loss_digits
from wekaens.report.tables import listing

_MARKS = {"win": ("▲ ", "better"), "loss": ("▼ ", "worse")}
_COUNT = ".0f"


def measure_words(ranking: Ranking) -> str:
    """Return the measure's name for a sentence."""
    known = MEASURES.get(ranking.measure)
    return known.words if known else ranking.measure


def in_percent(ranking: Ranking) -> bool:
    """Tell whether the measure's name shows it to be a percentage."""
    known = MEASURES.get(ranking.measure)
    return known.point == 1 if known else ranking.measure.startswith("Percent_")


def score_text(score: float, beside: "pd.Series[float]", percent: bool) -> str:
    """Return a score with the digits that suit the scores beside it."""
    return with_spread(score, np.nan, "z" + loss_digits(beside.abs().max(), ZERO_ONE * percent))


def best_of(ranking: Ranking) -> pd.DataFrame:
    """Tell for each dataset and method whether no other method is better there."""
    losses = -ranking.means if ranking.higher_is_better else ranking.means
    places = ranks(losses.fillna(np.finfo(float).max), ties="min")
    return losses.notna() & pd.DataFrame(places == 1, losses.index, losses.columns)


def scores_table(
    ranking: Ranking,
    *,
    name: str = "scores",
    caption: str = "",
    percent: pd.Index | None = None,
    constant: "pd.Series[float] | None" = None,
) -> Table:
    """Return the Experimenter's table; a few datasets are its columns, and more its rows.

    ``percent`` holds the datasets whose loss is in percent, and ``constant`` a further column.
    """
    means, best = ranking.means, best_of(ranking)
    outcomes = ranking.table.set_index(["dataset", "method"])["outcome"].to_dict()
    scores = pd.concat([means, constant], axis="columns").loc[means.index]
    texts, marks = np.empty(scores.shape, dtype=object), {}
    for (y, x), score in np.ndenumerate(scores.to_numpy()):
        dataset, own = scores.index[y], x < means.shape[1]
        sign, mark = _MARKS.get(own * outcomes.get((dataset, str(scores.columns[x])), ""), ("", ""))
        percentage = in_percent(ranking) or (percent is not None and dataset in percent)
        texts[y, x] = sign + score_text(score, means.iloc[int(y)], percentage)
        marks[y, x] = f"{mark} {'best' * (own and means.shape[1] > 1 and bool(best.iloc[y, x]))}"
    shown = pd.DataFrame(texts, index=scores.index)
    across = len(means) <= FEW
    totals = (
        pd.DataFrame() if across else _totals(ranking).reindex(columns=means.columns).astype(object)
    )
    # Joined by place, since a method may be labelled as the constant is.
    shown = pd.concat([shown, totals.set_axis(range(totals.shape[1]), axis="columns")]).fillna("")
    shown = shown.set_axis(scores.columns, axis="columns")
    shown = shown.T if across else shown
    shown.insert(0, "Method" if across else "Dataset", shown.index, allow_duplicates=True)

    better = "Higher" if ranking.higher_is_better else "Lower"
    sentences = [f"{'In percent. ' * in_percent(ranking)}{better} is better."]
    if means.shape[1] > 1:
        sentences.append("Each dataset's best is bold.")
    if ranking.table["p"].count():
        sentences.append(
            f"▲ is significantly better than {ranking.against} and ▼ worse, by the corrected "
            f"resampled t-test at {ranking.alpha:g}."
        )
    return Table(
        name=name,
        title=f"Each method's {measure_words(ranking)}",
        caption=" ".join(filter(None, [*sentences, caption])),
        data=ranking.table,
        shown=shown,
        totals=len(totals),
        marks={(x, y + 1) if across else (y, x + 1): mark for (y, x), mark in marks.items()},
    )


def _totals(ranking: Ranking) -> pd.DataFrame:
    rows = {}
    if len(ranking.control) and ranking.ranked_datasets:
        rows["Mean rank"] = ranking.mean_ranks.map("{:.2f}".format)
    if ranking.table["p"].count():
        counts = ranking.control.set_index("method")[["wins", "ties", "losses"]]
        # In brackets, as Weka has them, and so that no spreadsheet reads a date.
        rows["Wins/ties/losses"] = counts.apply(lambda row: "({}/{}/{})".format(*row), axis=1)
    return pd.DataFrame(rows).T


def ranks_chart(ranking: Ranking, name: str = "critical-difference") -> Chart:
    """Return the critical-difference diagram."""
    plot = partial(plot_critical_difference, ranking.mean_ranks, ranking.critical_difference)
    return Chart(
        name=name,
        title=f"Mean ranks by {measure_words(ranking)}",
        caption=f"Rank 1 is the best on a dataset. A bar joins methods that Nemenyi's test at "
        f"{ranking.alpha:g} cannot tell apart over "
        f"{counted(len(ranking.ranked_datasets), 'dataset')}: their ranks differ by less than the "
        "critical difference, CD.",
        panels=[Panel(plot)],
    )


def ranks_table(ranking: Ranking, name: str = "ranks") -> Table:
    """Return each method's record and mean rank against the baseline's."""
    counts = "Wins, ties and losses count the t-tests on each dataset."
    holm = "The p is that of the difference in mean rank, with Holm's correction."
    return listing(
        ranking.control.sort_values("mean_rank"),
        [
            ("mean_rank", Term("Mean rank", digits=".2f")),
            ("wins", Term("Wins", counts, _COUNT)),
            ("ties", Term("Ties", digits=_COUNT)),
            ("losses", Term("Losses", digits=_COUNT)),
            ("holm_p", Term("p", holm, ".3f")),
        ],
        keys=["method"],
        name=name,
        title=f"Each method against {ranking.against}, by {measure_words(ranking)}",
        caption=f"Its own mean rank is {ranking.mean_ranks[ranking.against]:.2f}.",
    )


def pairs_table(ranking: Ranking, name: str = "pairs") -> Table:
    """Return the tests of each pair of methods over the datasets."""
    holm = "The p is that of Wilcoxon's signed-rank test, with Holm's correction."
    chances = (
        "The probabilities are the Bayesian signed-rank test's, for which a difference of at most "
        f"{ranking.rope:g} counts as none."
    )
    return listing(
        ranking.pairs,
        [
            ("wins", Term("A ahead on", digits=_COUNT)),
            ("ties", Term("Equal on", digits=_COUNT)),
            ("losses", Term("B ahead on", digits=_COUNT)),
            ("holm_p", Term("p", holm, ".3f")),
            ("p_a", Term("P(A better)", chances, ".2f")),
            ("p_rope", Term("P(equal)", digits=".2f")),
            ("p_b", Term("P(B better)", digits=".2f")),
        ],
        keys=["a", "b"],
        name=name,
        title=f"Each pair of methods over the datasets, by {measure_words(ranking)}",
        folded=True,
    )
