"""Loss, member loss and diversity: the thesis's chapters 5 and 6."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pandas as pd

from wekaens.report.document import Block, Chart, Table, Text
from wekaens.report.plots.scatter import plot_by_classes, plot_loss_against, plot_votes
from wekaens.report.plots.schemes import plot_by_dataset
from wekaens.report.quantities import ZERO_ONE, losses_of
from wekaens.report.render.figures import panel_grid
from wekaens.report.sections.answer import loss_by_scheme
from wekaens.report.sections.results import ENOUGH_POINTS, FEW, Results, units
from wekaens.report.sections.significance import significance_table
from wekaens.report.tables import quantity_table

_TERMS = ("L", "Lbar", "D", "DT", "DF", "DP")
_HEADERS = {name: name for name in (*_TERMS, "Lstar")} | {
    "lower_bound": "Lbar − D",
    "upper_bound": "Lbar + D",
}
_MEANINGS = {
    "L": "L is the loss on test rows.",
    "Lbar": "Lbar is the members' mean loss, and D their diversity: the mean loss of a member if "
    "the ensemble's prediction were the truth. A member that gives probabilities counts as if it "
    "drew its prediction from them.",
    "DT": "Under 0-1 loss, DT is the diversity on the rows that the ensemble gets right and DF on "
    "those it gets wrong; DP is the share of the vote that went to the truth on the latter. On "
    "each test set L = (Lbar − DT) / (1 − DT − DP), with the terms as fractions; Lstar is that "
    "formula applied to their means.",
    "lower_bound": "Lbar − D and Lbar + D bound L; each is shown only where it holds for the loss.",
}


def decomposition(results: Results) -> Iterator[Block]:
    """Yield the table of terms, and the figures that relate them."""
    terms = results.study.decomposition(vote=results.vote)
    present = set(terms["quantity"])
    yield Text(" ".join(text for quantity, text in _MEANINGS.items() if quantity in present))
    yield _terms_table(terms, results)

    points = results.comparable
    remark = " Only datasets under 0-1 loss appear." * (results.ranking["loss"].nunique() > 1)
    if results.ranking["dataset"].nunique() > FEW:
        yield from loss_by_scheme(results)
    if len(points) >= ENOUGH_POINTS:
        shown = [term for term in _TERMS[1:] if term in points and points[term].notna().any()]
        yield Chart(
            name="loss-against-terms",
            title="The ensemble's loss against each term",
            caption="A point is one scheme on one dataset. A term that explained the loss on its "
            f"own would put the points on a line.{remark}",
            stands_for=("Figures 6.1, 6.2",),
            draw=partial(panel_grid, [partial(plot_loss_against, points, term) for term in shown]),
        )
    if points["dataset"].nunique() > 1:
        yield from _across_datasets(points, remark)
    if results.nominal_ensembles:
        yield from _votes(results)


def _terms_table(terms: pd.DataFrame, results: Results) -> Table:
    table = quantity_table(
        terms,
        _HEADERS,
        name="decomposition",
        title="The decomposition of each scheme's loss",
        caption=f"{units(terms)} {results.averaging}",
    )
    if results.tests.empty:
        return table
    lowest = frozenset((y, 2) for y, rank in enumerate(results.ranking["rank"]) if rank == 1)
    return replace(table, bold=lowest, caption=f"{table.caption} A dataset's lowest L is bold.")


def _across_datasets(points: pd.DataFrame, remark: str) -> Iterator[Block]:
    datasets = points["dataset"].nunique()
    for name, terms, title in (
        ("terms-by-dataset", _TERMS[:3], "Loss, member loss and diversity by dataset"),
        ("diversity-by-dataset", _TERMS[3:], "The parts of diversity by dataset"),
    ):
        plots = [partial(plot_by_dataset, points, term) for term in terms]
        yield Chart(
            name=name,
            title=title,
            caption="Each scheme has the same height within every dataset's row, so a pattern "
            f"that repeats from row to row is a property of the schemes.{remark}",
            stands_for=("Figures 6.3, 6.4",),
            draw=partial(panel_grid, plots, rows=datasets),
        )
    if datasets > FEW and points["classes"].nunique() > 1:
        quantities = [name for name in ("change", "DP") if points[name].notna().any()]
        yield Chart(
            name="number-of-classes",
            title="Gain and the number of classes",
            caption="A point is one scheme on one dataset. With more classes the wrong votes can "
            "scatter, and the truth's share of a lost vote, DP, can be smaller. The number of "
            "classes is on a logarithmic axis; so are changes beyond 50 if some loss more than "
            f"doubles.{remark}",
            stands_for=("Figure 6.8",),
            draw=partial(
                panel_grid, [partial(plot_by_classes, points, name) for name in quantities]
            ),
        )


def _votes(results: Results) -> Iterator[Block]:
    votes = results.study.compare_votes()
    yield significance_table(
        votes,
        {"probabilistic": "Probabilistic", "majority": "Majority"},
        name="votes",
        title="The probabilistic vote against the majority vote",
        caption="The first adds the members' probabilities; the second counts their labels. A "
        "difference below 0 favours the first.",
    )
    votes = votes[losses_of(votes) == ZERO_ONE]
    if votes["dataset"].nunique() > FEW:
        yield Chart(
            name="two-votes",
            title="The 0-1 loss under the two votes",
            caption="A point is one scheme on one dataset. Below the diagonal the probabilistic "
            "vote is better.",
            draw=partial(panel_grid, [partial(plot_votes, votes)]),
        )
