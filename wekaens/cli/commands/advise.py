"""``wekaens advise``: which ensemble to use on the user's data, and why."""

from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from wekaens.advice.advising import BUDGET, advise
from wekaens.advice.verdict import Advice
from wekaens.cli.options import (
    FastOption,
    FileArgument,
    FormatOption,
    JobsOption,
    LearnerOption,
    SchedulerOption,
    text,
)
from wekaens.cli.output import print_frame, print_json, print_table, print_text
from wekaens.cli.reading import Reading
from wekaens.core.errors import InputError
from wekaens.report.plots.advice import plot_advice
from wekaens.report.render.figures import save_figure
from wekaens.training.cluster import connected

_FIGURE_TYPES = (".pdf", ".png", ".svg")
_MEANINGS = {
    "*": "the least estimated loss",
    "L": "the estimated loss",
    "member_error": "the loss of its members on their own; combining them makes that L",
    "behind": "L, less that of the best ensemble",
    "95% interval": "of behind; the gap is significant if this is above 0",
    "cost": "the training, in trees of all rows",
}


def command(
    *,
    file: FileArgument,
    budget: Annotated[int, text("--budget", "TREES", "The most trees to train.")] = BUDGET,
    seed: Annotated[int, text("--seed", "N", "Decides the folds and the bags.")] = 1,
    schemes: Annotated[
        list[str] | None,
        text(
            "--scheme",
            "S",
            "A candidate, such as bagging:0.5:30. May be repeated. Default: the thesis's.",
        ),
    ] = None,
    figure: Annotated[
        Path | None, text("--figure", "FILE", "Draw the trade-off in this .pdf, .png or .svg file.")
    ] = None,
    learner: LearnerOption = None,
    reading: Reading,
    fast: FastOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = "table",
) -> None:
    """Recommend a scheme and an ensemble size for your data, and say why."""
    if figure and figure.suffix.lower() not in _FIGURE_TYPES:
        raise InputError(f"The figure's name must end in .pdf, .png or .svg; {figure} does not.")
    if figure and not figure.parent.is_dir():
        raise InputError(f"There is no folder {figure.parent} for the figure. Make it first.")
    with connected(scheduler) as client:
        advice = advise(
            file,
            budget=budget,
            seed=seed,
            schemes=schemes,
            learner=learner,
            fast=fast,
            jobs=jobs,
            client=client,
            progress=True,
            **reading,
        )
    match form:
        case "table":
            _print_page(advice)
        case "csv":
            print_frame(advice.candidates, form)
        case "json":
            print_json({field.name: getattr(advice, field.name) for field in fields(advice)})
    if figure:
        save_figure(partial(plot_advice, advice), figure)


def _print_page(advice: Advice) -> None:
    print_text(f"{advice.dataset}: advice from {advice.trees_trained} trees\n\n{advice}\n")
    rows = advice.candidates.assign(cost=advice.candidates["cost"].map("{:g}".format))
    rows["95% interval"] = list(map("{:z.2f} to {:z.2f}".format, rows["low"], rows["high"]))
    baseline = pd.DataFrame({"method": ["baseline"], "L": [advice.baseline]})
    table = pd.concat([rows, baseline])[["method", *list(_MEANINGS)[1:]]]
    print_table(table, best=np.isclose(table["L"], table["L"].min()), meanings=_MEANINGS)
    print_text("\nIn Weka's Explorer, right-click the classifier, choose 'Enter configuration':")
    print(advice.configuration)
