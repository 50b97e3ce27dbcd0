"""The answer: which scheme wins, by how much, whether that is significant, and why."""

from collections.abc import Iterator

import pandas as pd

from wekaens.report.document import Block, Text, aside, headline
from wekaens.report.plots.schemes import plot_decomposition, plot_differences
from wekaens.report.quantities import LONE
from wekaens.report.render.figures import for_each_dataset
from wekaens.report.sections.overview import overview
from wekaens.report.sections.results import FEW, Results
from wekaens.report.sections.significance import significance_table
from wekaens.report.sections.standings import Standings

_NOTATION = {
    LONE: "base is the lone model, trained once on all training rows",
    "bagging": "bagging(s;n) has n members, each trained on a bootstrap sample of s times as many "
    "rows as there are",
    "cragging": "cragging(f;r) has a member for each training part of r rounds of f-fold "
    "cross-validation",
    "subagging": "subagging(s;n) has n members, each on the share s of the rows",
    "attributes": "attributes(s;n) has n members, each on the share s of the attributes",
}


def answer(results: Results) -> Iterator[Block]:
    """Yield the finding in words, and then the figures and tables that bear it out."""
    groups = results.ranking.groupby("dataset", sort=False)
    all_standings = [Standings.of(rows, results.tests) for _, rows in groups]
    tested = results.tests.dropna(subset="p")
    if len(all_standings) <= FEW:
        for standings in all_standings:
            yield from _story(standings, results)
        yield from loss_by_scheme(results)
        yield from _differences(tested, all_standings)
    elif compared := [each for each in all_standings if each.rival]:
        yield from overview(compared, results)
    else:
        yield headline(_without_rivals(results.ranking))
    if notation := _notation(results):
        yield aside(notation)
    if len({frozenset(rows["method"]) for _, rows in groups}) > 1:
        yield aside("The datasets do not all have the same schemes; each is judged on its own.")
    if len(tested):
        yield significance_table(
            tested[tested["method"] > tested["against"]],
            {"L": "L", "against": "Against", "against_L": "Its L"},
            name="tests",
            title="Every pair of schemes",
            caption="The difference is the scheme's loss less the other's.",
            folded=True,
        )


def loss_by_scheme(results: Results) -> Iterator[Block]:
    """Yield the figure of each scheme's loss beside its members'."""
    return for_each_dataset(
        plot_decomposition,
        results.ranking,
        named_rows=True,
        name="loss-by-scheme",
        title="Loss and member loss of each scheme",
        caption="Further left is better. Each line runs from the members' mean loss (the upright "
        "stroke) to the ensemble's loss (the marker), so its length is what combining them "
        "changes. A scheme can win with good members or with a long line.",
        stands_for=("Figure 3.2",),
    )


def _notation(results: Results) -> str:
    families = {each.method.partition("(")[0] for each in results.experiments()}
    meanings = [meaning for family, meaning in _NOTATION.items() if family in families]
    return f"Notation: {'; '.join(meanings)}." if meanings else ""


def _story(standings: Standings, results: Results) -> Iterator[Block]:
    rows = results.diversity[results.diversity["dataset"] == standings.dataset].to_dict("records")
    yield headline(standings.finding())
    yield Text(standings.evidence())
    if why := standings.explanation(
        {(row["method"], row["quantity"]): row["mean"] for row in rows}
    ):
        yield Text(why)


def _without_rivals(ranking: pd.DataFrame) -> str:
    text = f"Each of the {len(ranking)} datasets has one scheme, so there is no winner to name."
    if "Lbar" in ranking:
        gains = int((ranking["L"] < ranking["Lbar"]).sum())
        text += f" The ensemble beats its mean member on {gains} of {ranking['Lbar'].count()}."
    return text


def _differences(tests: pd.DataFrame, all_standings: list[Standings]) -> Iterator[Block]:
    reference = {e.dataset: LONE if e.has_lone_model else e.best["method"] for e in all_standings}
    return for_each_dataset(
        plot_differences,
        tests[tests["against"] == tests["dataset"].map(reference)],
        named_rows=True,
        name="differences",
        title="Differences in loss, with 95% intervals",
        caption="Left of the line a scheme is better than the one named on the axis. Where its "
        "interval crosses the line, the corrected resampled t-test finds no significant "
        "difference. The intervals are not adjusted for the number of schemes.",
    )
