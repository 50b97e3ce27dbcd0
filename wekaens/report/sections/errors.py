"""Where the predictions go wrong, and how far their probabilities can be trusted."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from wekaens.report.document import FEW, Block, Chart, Panel, Table, by_dataset
from wekaens.report.plots.diagnostics import plot_calibration, plot_margins
from wekaens.report.quantities import Term
from wekaens.report.sections.results import Results
from wekaens.report.tables import cells, crossed, listing
from wekaens.study.study import Study

_HARDEST = 10
_MOST_CLASSES = 30


def errors(results: Results) -> Iterator[Block]:
    """Yield calibration and margins, and each dataset's hardest rows and confusion matrix."""
    if results.examined.records.select():
        yield by_dataset(
            plot_calibration,
            results.examined.calibration(vote=results.vote),
            name="calibration",
            title="Calibration",
            caption="Test rows are put in ten bins by the probability of the class predicted. "
            f"Below the diagonal a method is surer than it should be.{results.scope}",
        )
        if results.in_full:
            yield _margins(results)
    best = results.standing.drop_duplicates("dataset")
    yield _hardest_rows(results, best)
    if (winners := results.among(best)).records.select():
        yield from _confusions(results, winners)


def _margins(results: Results) -> Chart:
    frame = results.examined.margin_distribution(vote=results.vote)
    return Chart(
        name="margins",
        title="Distributions of margins",
        caption="A row's margin is the vote for the truth less the largest vote for another class. "
        "A curve's height at 0 is the error, with ties counted as errors; the later it rises, the "
        "more clearly the other rows are won.",
        stands_for=("Appendix E",),
        panels=[
            Panel(partial(plot_margins, rows, rows=rows["rows"].iloc[0]), dataset=str(dataset))
            for (dataset, _), rows in frame.groupby(["dataset", "rows"], sort=False)
        ],
    )


def _hardest_rows(results: Results, best: pd.DataFrame) -> Table:
    frames = [
        results.study.rows(each["dataset"], each["method"], vote=results.vote)
        .sort_values(["L", "margin"], ascending=[False, True])
        .head(_HARDEST)
        .assign(loss=each["loss"])
        for each in best.to_dict("records")
    ]
    rows = pd.concat(frames)
    return listing(
        rows.assign(row=rows["row"] + 1),
        [
            ("row", Term("Row", "Rows count from 1, in the order of the data.", ".0f")),
            ("truth", Term("Truth", digits=".6g")),
            ("wrong", Term("Times wrong", digits=".0f")),
            ("tested", Term("Times tested", digits=".0f")),
            "L",
            ("margin", Term("Margin", "A margin of −1 is a unanimous error.", ".2f")),
        ],
        name="hardest-rows",
        title="The hardest rows for each dataset's best method",
        caption="Look at these for mistakes in the data.",
    )


def _confusions(results: Results, winners: Study) -> Iterator[Table]:
    matrices = winners.confusion(vote=results.vote).groupby(["dataset", "method"], sort=False)
    for number, ((dataset, method), matrix) in enumerate(matrices, 1):
        used = matrix.melt("rows", ["truth", "prediction"]).groupby("value")["rows"].sum()
        used = used[used > 0]
        classes = used.nlargest(_MOST_CLASSES).index
        rows = matrix[matrix["truth"].isin(classes) & matrix["prediction"].isin(classes)]
        digits = ".1f" if (rows["rows"] % 1).any() else ".0f"
        some = f" Only the {len(classes)} commonest classes appear." * (len(used) > len(classes))
        yield Table(
            name=f"confusion-{number}",
            title=f"Confusion matrix of {method} on {dataset}",
            caption="Test rows by true class (down) and predicted class (across), in a mean "
            f"run.{some}",
            dataset=str(dataset),
            folded=matrices.ngroups > FEW,
            data=matrix,
            shown=crossed(
                rows.assign(cell=cells(rows, "rows", digits)), "cell", ["truth"], "prediction"
            ),
            marks={(y, y + 1): "best" for y in range(len(classes))},
        )
