"""What the study says of ensembles that it did not train: untried schemes, and other weights."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from wekaens.advice import predict_untried, prediction_errors, prediction_steps, weighting_gain
from wekaens.core.errors import InputError
from wekaens.report.document import Block, Chart, Table, aside
from wekaens.report.plots.advice import plot_steps, plot_untried
from wekaens.report.render.figures import panel_grid
from wekaens.report.sections.results import ENOUGH_POINTS, Results
from wekaens.report.sections.significance import significance_table
from wekaens.report.tables import LONG
from wekaens.report.wording import number

_FIGURES = ("Figures 6.5–6.7",)


def untried(results: Results) -> Iterator[Block]:
    """Yield the thesis's prediction of a family's third scheme from its other two."""
    try:
        predictions = predict_untried(results.study)
    except InputError as lack:
        yield aside(str(lack))
        return
    yield _predictions(predictions)
    if predictions.dropna(subset="measured")["dataset"].nunique() < ENOUGH_POINTS:
        return
    steps = prediction_steps(results.study)
    plots = [partial(plot_steps, steps, term="A"), partial(plot_steps, steps, term="B")]
    yield Chart(
        name="steps",
        title="Steps along a family of schemes",
        caption="Write L = A − B, where A and B are Lbar and D, each divided by 1 − DP − DF. A "
        "point is one dataset: the change from Bagging 0.5 to 1 against that from 1 to 2, or from "
        "Cragging 2 to 3 against that from 3 to 30. The nearer the points lie to their line, the "
        "better the first step predicts the second.",
        stands_for=_FIGURES,
        draw=partial(panel_grid, plots, own_legends=True),
    )
    yield Chart(
        name="predicted-change",
        title="Predicted against measured change in loss",
        caption="A point is one family on one dataset, from its second scheme to its third. A "
        "perfect prediction lies on the diagonal.",
        stands_for=_FIGURES,
        draw=partial(panel_grid, [partial(plot_untried, predictions)]),
    )


def weights(results: Results) -> Iterator[Block]:
    """Yield what weighting the members by their out-of-bag loss gains."""
    try:
        gains = weighting_gain(results.study)
    except InputError:
        yield aside(f"For out-of-bag weights of the members, {results.adding('--training-rows')}.")
        return
    yield significance_table(
        gains.rename(columns={"gain": "difference"}),
        {"equal": "Equal weights", "weighted": "Out-of-bag weights"},
        name="weights",
        title="What weighting the members gains",
        caption="Loss on test rows under the probabilistic vote. The weights are fitted in each "
        "fold, on the training rows that a member did not learn from. A difference above 0 favours "
        "them.",
    )


def _predictions(frame: pd.DataFrame) -> Table:
    text = frame[["predicted", "low", "high", "no_change", "measured"]].map(number)
    shown = {
        "Dataset": frame["dataset"],
        "Scheme": frame["scheme"],
        "Predicted": text["predicted"],
        "90% interval": text["low"] + " to " + text["high"],
        "No change": text["no_change"],
        "Measured": text["measured"],
    }
    record = ", and by ".join(
        f"{number(row['error'])} points for {row['scheme']}, where 'no change' misses by "
        f"{number(row['no_change_error'])}"
        for row in prediction_errors().to_dict("records")
    )
    return Table(
        name="untried",
        title="A family's third scheme, predicted from its other two",
        caption="0-1 loss in percent under the probabilistic vote, by the method of the thesis's "
        "section 6.1, with slopes fitted to its other datasets. 'No change' is the second scheme's "
        f"loss. On the thesis's own figures the prediction misses on average by {record}.",
        data=frame,
        shown=pd.DataFrame(shown),
        folded=len(frame) > LONG,
    )
