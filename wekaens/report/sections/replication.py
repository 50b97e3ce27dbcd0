"""The thesis's printed tables beside ours."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from wekaens.core.wording import counted, joined
from wekaens.replication.comparison import DIFFERS, EXACT, THESIS_AS_STATED
from wekaens.replication.published import published
from wekaens.report.document import Block, Chart, Table, Text, headline
from wekaens.report.plots.scatter import plot_replication
from wekaens.report.render.figures import panel_grid
from wekaens.report.tables import LONG, crossed
from wekaens.report.wording import with_sd
from wekaens.study.study import Study

_CAVEATS = {
    "misprint": "misprinted in the thesis",
    "illegible": "illegible in its scan",
    "restored-edition": "from a dataset whose order of rows is only partly known",
}
_SUMMARIES = {"gmean": "geometric mean", "mean": "arithmetic mean"}
_FAMILIES = {"F": "Tables F.1–F.13", "H": "Tables H.1–H.7", "I": "Tables I.1–I.6"}


def replication(study: Study, cells: pd.DataFrame) -> Iterator[Block]:
    """Yield the verdict on the cells of ``compare_with_thesis``, and those that are not exact."""
    counts = cells["status"].value_counts().to_dict()
    exact, differing = counts.pop(EXACT, 0), counts.pop(DIFFERS, 0)
    finding = f"{exact:,} of {counted(len(cells), 'published cell')} replicate to the last digit."
    if exact < len(cells):
        excused = sum(counts.values())
        rest = [f"{differing:,} {'differs' if differing == 1 else 'differ'}"] if differing else []
        rest += [f"{excused:,} {'has' if excused == 1 else 'have'} a known caveat"] * bool(excused)
        finding += f" Of the rest, {joined(rest)}."
    yield headline(finding)
    datasets = cells["dataset"][~cells["dataset"].isin(list(_SUMMARIES))].nunique()
    text = (
        "The tables are those of Michael Goebel, Ensemble Learning by Data Resampling (PhD thesis, "
        f"University of Auckland, 2004). This study trained on {counted(datasets, 'dataset')} from "
        f"scratch, and covers {len(cells):,} of the thesis's {len(published()):,} cells. A cell is "
        "exact when its mean and its spread both round to what is printed."
    )
    if any(each.paper == THESIS_AS_STATED for each in study.records.experiments):
        text += (
            " The study was run with --as-stated, which follows the thesis's text on today's Weka "
            "and is not expected to match; without that option it uses the protocol behind the "
            "tables."
        )
    if counts:
        caveats = (f"{count} {_CAVEATS.get(str(kind), kind)}" for kind, count in counts.items())
        text += f" The caveats: {'; '.join(caveats)}."
    yield Text(text)
    yield _tally(cells)
    yield Chart(
        name="replication",
        title="Replicated against published",
        caption="A point is one cell's mean, ours unrounded. Inside the band it rounds to the "
        "printed value. Misprinted and illegible cells are left out.",
        draw=partial(panel_grid, [partial(plot_replication, cells)]),
    )
    if exact < len(cells):
        yield _exceptions(cells[cells["status"] != EXACT])


def printed_tables(cells: pd.DataFrame) -> Iterator[Block]:
    """Yield each printed table, with our row under each of its own."""
    tables = {str(number): rows for number, rows in cells.groupby("table", sort=False)}
    for number in sorted(tables, key=lambda number: number[0]):
        yield _side_by_side(number, tables[number])


def _printed(cells: pd.DataFrame) -> list[str]:
    texts = map(with_sd, cells["published_mean"], cells["published_sd"])
    return [text or "illegible" for text in texts]


def _ours(cells: pd.DataFrame) -> list[str]:
    return list(map(with_sd, cells["mean"], cells["sd"].where(cells["published_sd"].notna())))


def _tally(cells: pd.DataFrame) -> Table:
    status = cells["status"]
    kinds = {"exact": status == EXACT, "caveat": ~status.isin([EXACT, DIFFERS])}
    marked = pd.DataFrame({"cells": 1, **kinds, "differ": status == DIFFERS})
    families = cells["table"].map(lambda table: _FAMILIES.get(table[0], f"Table {table}"))
    data = marked.groupby(families).sum().reset_index()
    return Table(
        name="replication-tally",
        title="Cells replicated",
        caption="A value that is printed in more than one table counts in each.",
        data=data,
        shown=data.astype(str).set_axis(
            ["Printed in", "Cells", "Exact", "Caveat", "Differ"], axis=1
        ),
    )


def _exceptions(cells: pd.DataFrame) -> Table:
    names = {"table": "Table", "dataset": "Dataset", "method": "Scheme", "quantity": "Quantity"}
    shown = cells[list(names)].replace({"dataset": _SUMMARIES}).rename(columns=names)
    return Table(
        name="not-exact",
        title="The cells that are not exact",
        caption="A status other than 'differs' names a caveat that was known beforehand.",
        data=cells,
        shown=shown.assign(
            Published=_printed(cells), Replicated=_ours(cells), Status=cells["status"]
        ),
        folded=len(cells) > LONG,
    )


def _side_by_side(number: str, cells: pd.DataFrame) -> Table:
    varying = [name for name in ("method", "vote", "quantity") if cells[name].nunique() > 1]
    if "method" in varying and "vote" in varying:
        varying.remove("vote")  # The lone tree has none.
    subject = [
        cells[name].iloc[0] + (" vote" if name == "vote" else "")
        for name in ("quantity", "method", "vote")
        if cells[name].nunique() == 1 and cells[name].iloc[0]
    ]
    marks = ["" if status == EXACT else "†" for status in cells["status"]]
    printed = cells.assign(source="published", cell=_printed(cells))
    ours = cells.assign(source="replicated", cell=list(map(str.__add__, _ours(cells), marks)))
    both = pd.concat([printed, ours]).sort_index(kind="stable").replace({"dataset": _SUMMARIES})
    across = varying.pop() if varying else "quantity"
    caption = "In percent."
    if cells["quantity"].str.endswith("_ratio").all():
        caption = "As ratios to the lone tree, base."
    if cells["published_sd"].notna().any():
        spread = "half the sd of the ten folds" if number[0] in "F4" else "the sd of the ten runs"
        caption += f" The spread is {spread}."
    return Table(
        name=f"thesis-{number.lower().replace('.', '-')}",
        title=f"The thesis's Table {number}" + (f": {', '.join(subject)}" if subject else ""),
        caption=caption + (" † marks a cell that is not exact." if any(marks) else ""),
        stands_for=(f"Table {number}",),
        data=cells,
        shown=crossed(both, both["cell"], rows=["dataset", *varying, "source"], columns=across),
        folded=True,
    )
