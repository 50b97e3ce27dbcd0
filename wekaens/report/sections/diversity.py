"""Accounts of diversity that are newer than the thesis."""

from collections.abc import Iterator
from functools import partial

from wekaens.report.document import Block, Chart
from wekaens.report.plots.scatter import plot_good_and_bad
from wekaens.report.render.figures import panel_grid
from wekaens.report.sections.results import ENOUGH_POINTS, Results
from wekaens.report.tables import quantity_table
from wekaens.report.wording import fixed

_MEASURES = {
    "q_statistic": "Q\u00a0↓",
    "correlation": "Corr.\u00a0↓",
    "disagreement": "Disagr.\u00a0↑",
    "double_fault": "Double fault\u00a0↓",
    "entropy": "Entropy\u00a0↑",
    "kohavi_wolpert": "KW\u00a0↑",
    "interrater_kappa": "IK\u00a0↓",
    "difficulty": "Difficulty\u00a0↓",
    "generalised_diversity": "GD\u00a0↑",
    "coincident_failure": "CFD\u00a0↑",
}


def diversity(results: Results) -> Iterator[Block]:
    """Yield good and bad diversity, and the ten classic measures."""
    frame = results.diversity
    yield quantity_table(
        frame,
        {"good": "Good", "bad": "Bad"},
        name="good-and-bad",
        title="Good and bad diversity",
        caption="After Brown and Kuncheva (2010), in percent. Good diversity is the members' "
        "errors that the vote overrules, and bad diversity the right votes that it overrules. "
        f"Under 0-1 loss, L = Lbar − good + bad. {results.averaging}",
    )
    if len(results.nominal_ensembles) >= ENOUGH_POINTS:
        yield Chart(
            name="good-against-bad",
            title="Good against bad diversity",
            caption="A point is one scheme on one dataset. Its height above the diagonal is what "
            "the vote takes off the members' mean 0-1 loss; below it, voting does harm.",
            draw=partial(panel_grid, [partial(plot_good_and_bad, frame)]),
        )
    yield quantity_table(
        frame,
        _MEASURES,
        cells=frame["mean"].map(partial(fixed, decimals=3)),
        name="ten-measures",
        title="Ten measures of diversity",
        caption="Those compared by Kuncheva and Whitaker (2003), from where members are right and "
        "wrong, averaged over folds. An arrow points the way of more diversity. Q is Yule's "
        "statistic, Corr. the correlation, Disagr. the disagreement, KW Kohavi and Wolpert's "
        "variance, IK the interrater kappa, GD generalised diversity and CFD coincident failure "
        "diversity.",
    )
