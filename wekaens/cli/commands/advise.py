"""``wekaens advise``: which ensemble to use on the user's data, and why."""

import json
import textwrap
from dataclasses import fields
from pathlib import Path
from typing import Annotated

import typer

from wekaens.advice.advising import BUDGET, advise
from wekaens.advice.verdict import Advice
from wekaens.cli.options import FastOption, FileArgument, FormatOption, JobsOption, LearnerOption
from wekaens.cli.output import print_frame
from wekaens.cli.reading import Reading
from wekaens.core.errors import InputError
from wekaens.data.loading import load_dataset
from wekaens.report.plots.advice import plot_advice
from wekaens.report.plots.drawing import panels

_FIGURE_TYPES = (".pdf", ".png", ".svg")
_LEGEND = (
    "In percent. L = Lbar - good + bad: the ensemble's loss, from its members' loss and their good "
    "and bad diversity. low to high: the 95% interval of behind. cost: in trees of all rows."
)


def command(
    *,
    file: FileArgument,
    budget: Annotated[int, typer.Option(metavar="TREES", help="The most trees to train.")] = BUDGET,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides the folds and the bags.")] = 1,
    schemes: Annotated[
        list[str] | None,
        typer.Option(
            "--scheme",
            metavar="S",
            help="A candidate, such as bagging:0.5:30. May be repeated. Default: the thesis's.",
        ),
    ] = None,
    figure: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw the trade-off into this .pdf, .png or .svg file."),
    ] = None,
    learner: LearnerOption = None,
    reading: Reading,
    fast: FastOption = False,
    jobs: JobsOption = None,
    form: FormatOption = "table",
) -> None:
    """Recommend a scheme and an ensemble size for your data, and say how sure that is and why."""
    if figure and figure.suffix.lower() not in _FIGURE_TYPES:
        raise InputError(f"The figure's name must end in .pdf, .png or .svg; {figure} does not.")
    if figure and not figure.parent.is_dir():
        raise InputError(f"There is no folder {figure.parent} for the figure. Make it first.")
    advice = advise(
        load_dataset(file, **reading),
        budget=budget,
        seed=seed,
        schemes=schemes,
        learner=learner,
        fast=fast,
        jobs=jobs,
        progress=True,
    )
    match form:
        case "table":
            _print_text(advice)
        case "csv":
            print_frame(advice.candidates, form)
        case "json":
            _print_json(advice)
    if figure:
        page, (ax,) = panels(height=3.4, width=6.4)
        plot_advice(advice, ax=ax)
        page.savefig(figure, dpi=200)


def _print_text(advice: Advice) -> None:
    print(f"{advice.dataset}: advice from {advice.trees_trained} trees\n")
    for paragraph in advice.explanation.split("\n\n"):
        print(textwrap.fill(paragraph, 100), end="\n\n")
    print_frame(advice.candidates, "table")
    print(textwrap.fill(_LEGEND, 100))
    print(
        "\nIn Weka's Explorer, right-click the classifier, choose 'Enter configuration' and paste:"
    )
    print(advice.configuration)


def _print_json(advice: Advice) -> None:
    table = advice.candidates
    values = {field.name: getattr(advice, field.name) for field in fields(advice)}
    values["candidates"] = table.astype(object).where(table.notna(), None).to_dict("records")
    print(json.dumps(values, indent=2, ensure_ascii=False))
