"""The answer: which scheme wins, by how much, whether that is significant, and why."""

from collections.abc import Iterator

import pandas as pd

from wekaens.report.blocks import Block, Text, aside, headline
from wekaens.report.plots.schemes import plot_decomposition, plot_differences
from wekaens.report.quantities import LONE
from wekaens.report.sections.contest import Contest
from wekaens.report.sections.overview import overview
from wekaens.report.sections.significance import significance_table
from wekaens.report.sections.subject import FEW, Subject
from wekaens.report.sheets import for_each_dataset

_NOTATION = {
    LONE: "base is the lone model, trained once on all training rows",
    "bagging": "bagging(s;n) has n members, each trained on a bootstrap sample of s times as many "
    "rows as there are",
    "cragging": "cragging(f;r) has a member for each training part of r rounds of f-fold "
    "cross-validation",
    "subagging": "subagging(s;n) has n members, each on the share s of the rows",
    "attributes": "attributes(s;n) has n members, each on the share s of the attributes",
}


def answer(subject: Subject) -> Iterator[Block]:
    """Yield the finding in words, and then the figures and tables that bear it out."""
    groups = subject.ranking.groupby("dataset", sort=False)
    contests = [Contest.of(rows, subject.tests) for _, rows in groups]
    tested = subject.tests.dropna(subset="p")
    if len(contests) <= FEW:
        for contest in contests:
            yield from _story(contest, subject)
        yield from loss_by_scheme(subject)
        yield from _differences(tested, contests)
    elif contested := [each for each in contests if each.rival]:
        yield from overview(contested, subject)
    else:
        yield headline(_without_rivals(subject.ranking))
    if notation := _notation(subject):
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


def loss_by_scheme(subject: Subject) -> Iterator[Block]:
    """Yield the figure of each scheme's loss beside its members'."""
    return for_each_dataset(
        plot_decomposition,
        subject.ranking,
        named_rows=True,
        name="loss-by-scheme",
        title="Loss and member loss of each scheme",
        caption="Further left is better. Each line runs from the members' mean loss (the upright "
        "stroke) to the ensemble's loss (the marker), so its length is what combining them "
        "changes. A scheme can win with good members or with a long line.",
        stands_for=("Figure 3.2",),
    )


def _notation(subject: Subject) -> str:
    families = {each.method.partition("(")[0] for each in subject.experiments()}
    meanings = [meaning for family, meaning in _NOTATION.items() if family in families]
    return f"Notation: {'; '.join(meanings)}." if meanings else ""


def _story(contest: Contest, subject: Subject) -> Iterator[Block]:
    rows = subject.diversity[subject.diversity["dataset"] == contest.dataset].to_dict("records")
    yield headline(contest.finding())
    yield Text(contest.evidence())
    if why := contest.explanation({(row["method"], row["quantity"]): row["mean"] for row in rows}):
        yield Text(why)


def _without_rivals(ranking: pd.DataFrame) -> str:
    text = f"Each of the {len(ranking)} datasets has one scheme, so there is no winner to name."
    if "Lbar" in ranking:
        gains = int((ranking["L"] < ranking["Lbar"]).sum())
        text += f" The ensemble beats its mean member on {gains} of {ranking['Lbar'].count()}."
    return text


def _differences(tests: pd.DataFrame, contests: list[Contest]) -> Iterator[Block]:
    reference = {e.dataset: LONE if e.has_lone_model else e.best["method"] for e in contests}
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
