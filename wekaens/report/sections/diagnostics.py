"""Error curves, kappa-error diagrams and margins: the thesis's chapters 3 and 4."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import pandas as pd

from wekaens.core.errors import InputError
from wekaens.replication.claims import compare_marks
from wekaens.replication.comparison import THESIS
from wekaens.report.document import Block, Chart, Table, aside
from wekaens.report.plots.diagnostics import (
    plot_error_curves,
    plot_kappa_error,
    plot_kappa_summary,
    plot_margins,
)
from wekaens.report.plots.scatter import plot_loss_against
from wekaens.report.quantities import LONE
from wekaens.report.render.figures import for_each_dataset, panel_grid, titled
from wekaens.report.sections.results import ENOUGH_POINTS, Results
from wekaens.report.tables import LONG, crossed, quantity_table
from wekaens.report.wording import fixed
from wekaens.study.views.curves import SWEEP_METHOD

_STANDARD = "bagging(1;30)"
_KAPPA = (
    "A dot is a pair of members, tested in the first fold only, and the large marker their mean. "
    "Kappa is 1 for a pair that always agrees, and 0 for one that agrees only by chance. The best "
    "cloud lies low and to the left: accurate members that differ."
)
_MARGINS = (
    "A row's margin is the vote for the truth less the largest vote for another class, so a row "
    "left of 0 is misclassified. A curve shows the share of rows at or below each margin, averaged "
    "over folds. Its height at 0 is the error, with tied votes counted as errors."
)


def curves(results: Results) -> Iterator[Block]:
    """Yield loss against ensemble size."""
    frame = results.study.error_curves(vote=results.vote)
    swept = frame["method"] == SWEEP_METHOD
    lone = " The dotted line is the lone model, and its band one sd over runs on either side."
    lone = lone if (frame["method"] == LONE).any() else ""
    rounds = " Cragging has a point after each whole round, so one round is a single marker."
    rounds = rounds if any(each.step > 1 for each in results.ensembles) else ""
    yield from for_each_dataset(
        plot_error_curves,
        frame[~swept],
        name="error-curves",
        title="Loss against the number of members",
        caption=f"Where a curve has levelled off, more members will not help.{rounds}{lone}",
        stands_for=("Figures 4.1, 4.2",),
    )
    if swept.any():
        beside = frame["method"].isin([LONE, _STANDARD, SWEEP_METHOD])
        yield from for_each_dataset(
            plot_error_curves,
            frame[beside & frame["dataset"].isin(frame["dataset"][swept])],
            name="sweep",
            title="Cragging(n; 1) as n grows",
            caption="Each n is a new ensemble, whose n members each leave out one nth of the rows. "
            f"More members help, but they also grow more alike.{lone}",
            stands_for=("Figures 3.1, C.1",),
        )
    elif results.cross_validated:
        yield aside(f"For the curve of Cragging(n; 1), {results.adding('--sweep')}.")
    with_standard = {each.dataset.name for each in results.ensembles if each.method == _STANDARD}
    if any(e.dataset.name in with_standard and e.method != _STANDARD for e in results.ensembles):
        yield _marks(results)


def kappa(results: Results) -> Iterator[Block]:
    """Yield the kappa-error diagrams and their summaries."""
    yield from _clouds(results)
    summary = results.study.kappa_summary(vote=results.vote)
    yield quantity_table(
        summary,
        {"kappa": "Kappa", "pair_error": "Pair error (%)", "L": "0-1 loss (%)"},
        cells=pd.Series(
            list(map(_kappa_cell, summary["quantity"], summary["mean"], summary["sd"]))
        ),
        name="kappa",
        title="Mean kappa and error over all pairs and folds",
        caption=results.averaging,
    )
    if summary.dropna(subset="mean").query("quantity == 'kappa'")["dataset"].nunique() > 1:
        plots = [partial(plot_loss_against, summary, term) for term in ("pair_error", "kappa")]
        yield Chart(
            name="loss-against-kappa",
            title="The ensemble's 0-1 loss against its pairs' error and kappa",
            caption="A point is one scheme on one dataset, averaged over all pairs and folds. The "
            "nearer the points lie to a line, the more that quantity alone tells of the loss.",
            stands_for=("Figures 4.3, 4.4",),
            draw=partial(panel_grid, plots),
        )
        yield Chart(
            name="kappa-summary",
            title="The centres of all kappa-error diagrams",
            caption="A point is one scheme on one dataset. The darker it is, the higher the "
            "ensemble's 0-1 loss.",
            stands_for=("Figure 4.5",),
            draw=partial(panel_grid, [partial(plot_kappa_summary, summary)]),
        )


def margins(results: Results) -> Iterator[Block]:
    """Yield the distributions of margins and their means."""
    frame = results.study.margin_distribution(vote=results.vote)
    parts = list(frame["rows"].unique())
    if frame["dataset"].nunique() == 1:
        yield Chart(
            name="margins",
            title="Distributions of margins",
            caption=_MARGINS,
            stands_for=("Appendix E",),
            draw=partial(panel_grid, [partial(plot_margins, frame, rows=part) for part in parts]),
        )
    else:
        for part in parts:
            yield from for_each_dataset(
                partial(plot_margins, rows=part),
                frame[frame["rows"] == part],
                name=f"{part}-margins",
                title=f"Distributions of margins on {part} rows",
                caption=_MARGINS,
                stands_for=("Appendix E",),
            )
    summary = results.study.margin_summary(vote=results.vote)
    if summary["quantity"].eq("L").sum() >= ENOUGH_POINTS:
        plots = [partial(plot_loss_against, summary, f"{part}_margin") for part in parts]
        yield Chart(
            name="loss-against-margins",
            title="0-1 loss on test rows against the mean margin",
            caption="A point is one scheme on one dataset. If larger margins meant less loss, a "
            "dataset's points would fall from left to right.",
            stands_for=("Figure 4.6",),
            draw=partial(panel_grid, plots),
        )
    if "training" not in parts and results.cross_validated:
        yield aside(f"For margins on the training rows, {results.adding('--training-rows')}.")


def _kappa_cell(quantity: str, mean: float, sd: float) -> str:
    decimals = 3 if quantity == "kappa" else 2
    return " ± ".join(filter(None, (fixed(mean, decimals), fixed(sd, decimals))))


def _clouds(results: Results) -> Iterator[Block]:
    """Yield a panel for each scheme of one dataset, or else one for each dataset."""
    clouds = []
    for each in results.nominal_ensembles:
        with suppress(InputError):  # Boosting may stop before it has a pair.
            clouds.append(results.study.kappa_error(each.dataset.name, each.method))
    if not clouds:
        return
    pairs = pd.concat(clouds)
    name, title, stands_for = "kappa-error", "Kappa-error diagrams", ("Chapter 4",)
    if pairs["dataset"].nunique() > 1:
        yield from for_each_dataset(
            plot_kappa_error, pairs, name=name, title=title, caption=_KAPPA, stands_for=stands_for
        )
        return
    plots = [
        titled(partial(plot_kappa_error, cloud), str(method), legend=False)
        for method, cloud in pairs.groupby("method", sort=False)
    ]
    draw = partial(panel_grid, plots, same_range=True)
    yield Chart(name=name, title=title, caption=_KAPPA, stands_for=stands_for, draw=draw)


def _marks(results: Results) -> Table:
    marks = results.study.curve_marks(vote=results.vote)
    cells = marks["mark"].replace("", "–")
    caption = (
        f"Y: the curve ends below that of {_STANDARD}, by more than the standard error of the "
        "latter over runs. y: it gets as low with fewer members. A dash: neither."
    )
    if results.vote == "probabilistic" and any(e.paper == THESIS for e in results.ensembles):
        printed = compare_marks(results.study)
        marks = marks.merge(printed[["dataset", "method", "published_mark"]], how="left")
        cells += (" (" + marks["published_mark"].replace("", "–") + ")").fillna("")
        caption += (
            " In brackets is the thesis's mark, which was read off its curves by eye; both or "
            f"neither have a mark in {printed['agrees'].sum()} of {len(printed)} cells."
        )
    shown = crossed(marks, cells, rows=["dataset"], columns="method")
    return Table(
        name="curve-marks",
        title=f"Which curves beat that of {_STANDARD}",
        caption=caption,
        stands_for=("Table 4.2",),
        data=marks,
        shown=shown,
        folded=len(shown) > LONG,
    )
