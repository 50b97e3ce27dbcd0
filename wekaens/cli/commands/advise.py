"""``wekaens advise``: which ensemble to use on the user's data, and why."""

from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import pandas as pd
from typer import Option

from wekaens.advice.advising import advise
from wekaens.advice.explanation import number_format
from wekaens.advice.verdict import Advice
from wekaens.cli.options import (
    CostsOption,
    FastOption,
    FileArgument,
    FormatOption,
    GroupsOption,
    JobsOption,
    LearnerOption,
    SchedulerOption,
    as_flags,
    loss_from,
    text,
)
from wekaens.cli.output import print_frame, print_json, print_next, print_table, print_text
from wekaens.cli.reading import Reading
from wekaens.cli.streams import reserve_output
from wekaens.core import kinds
from wekaens.core.glossary import TERMS, Term
from wekaens.report.plots.scatter import plot_advice
from wekaens.report.render.figures import figure_format, save_figure
from wekaens.selection.halving import BUDGET
from wekaens.selection.objective import UNEQUAL, SelectionMeasure
from wekaens.tables.frames import tabulate
from wekaens.tables.table import Table
from wekaens.training.cluster import connected


def command(
    *,
    file: FileArgument,
    budget: Annotated[
        int, text("--budget", "TREES", "The most trees for the candidates.")
    ] = BUDGET,
    seed: Annotated[int, text("--seed", "N", "Decides the folds and the bags.")] = 1,
    schemes: Annotated[
        list[str] | None,
        text(
            "--scheme",
            "S",
            "A candidate, such as bagging:0.5:30. May be repeated. Default: the thesis's six, "
            "and four that sample attributes.",
        ),
    ] = None,
    figure: Annotated[
        Path | None, text("--figure", "FILE", "Draw the trade-off in this .pdf, .png or .svg file.")
    ] = None,
    learner: LearnerOption = None,
    loss: Annotated[
        Literal["zero-one", "squared"] | None,
        Option("--loss", help="Default: zero-one; for a numeric class, squared."),
    ] = None,
    costs: CostsOption = None,
    measure: Annotated[
        SelectionMeasure | None,
        Option("--measure", help="With balanced_accuracy, every class counts equally."),
    ] = None,
    groups: GroupsOption = None,
    reading: Reading,
    fast: FastOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = "table",
) -> None:
    """Recommend a scheme and a size for your data, and say why."""
    if figure:
        reserve_output(figure, kinds.FIGURES[figure_format(figure)])
    with connected(scheduler) as client:
        advice = advise(
            file,
            budget=budget,
            seed=seed,
            schemes=schemes,
            learner=learner,
            loss=loss_from(loss, costs),
            measure=measure,
            groups=groups,
            fast=fast,
            jobs=jobs,
            client=client,
            progress=True,
            **reading,
        )
    match form:
        case "table":
            print_text(f"{advice.dataset}: advice from {advice.trees_trained} trees\n\n{advice}\n")
            print_table(_candidates(advice))
            if advice.imbalance >= UNEQUAL or costs or measure:
                print()
                print_table(_confusion(advice))
            print_text("\nIn Weka's Explorer, right-click the classifier and paste this:")
            print(advice.configuration)
            data = [file, *as_flags(Reading, reading)]
            model = _given("--learner", learner)
            if fast:
                model.append("--fast")
            if advice.verdict != "baseline":
                model += [*_given("--ignore", groups), "--scheme", advice.recommendation]
                purpose = "To train it, and then predict with --costs" if costs else "To train it"
                print_next(purpose, "train", *data, *model, "--out", f"{advice.dataset}.model")
                if (advice.references.set_index("method")["L"].get("auto", np.inf)) < advice.loss:
                    print_text("Without --scheme, that trains auto, whose estimated loss is lower.")
            elif advice.imbalance >= UNEQUAL and not (costs or measure):
                model += [*_given("--groups", groups), "--measure", "balanced_accuracy"]
                print_next("To make the rare classes count", "advise", *data, *model)
            else:
                print_next("To check how the file was read", "describe", *data)
        case "csv":
            print_frame(advice.candidates, form)
        case "json":
            print_json({field.name: getattr(advice, field.name) for field in fields(advice)})
    if figure:
        save_figure(partial(plot_advice, advice), figure)


def _given(flag: str, value: str | None) -> list[str]:
    return [] if value is None else [flag, value]


def _candidates(advice: Advice) -> Table:
    """Return each candidate's estimated loss, then the references' and the best constant's."""
    rows = advice.candidates.copy()
    rows.loc[rows["method"] == advice.scheme, ["low", "high"]] = np.nan
    constant = pd.DataFrame({"method": ["baseline"], "L": [advice.baseline]})
    rows = pd.concat([each for each in (rows, advice.references, constant) if len(each)])
    losses = {
        "L": replace(TERMS["L"], meaning="the estimated loss"),
        "member_error": TERMS["member_error"],
        "behind": Term("Behind", "L minus that of the chosen ensemble"),
        "low": Term("From", "the low end of its 95% interval; above 0, the gap is significant"),
        "high": Term("To"),
    }
    digits = number_format(advice.point)  # As in the explanation above the table.
    table = tabulate(
        rows,
        [
            *((name, Term(each.name, each.meaning, digits)) for name, each in losses.items()),
            ("cost", Term("Cost", "the training, in trees of all rows", "g")),
        ],
        keys=["method"],
        title=advice.units,
        caption=advice.costs,
    )
    lowest = np.isclose(rows["L"], rows["L"].min(), rtol=1e-9, atol=0)
    return table.with_leaders(list(rows["method"][lowest]), "the lowest estimated loss")


def _confusion(advice: Advice) -> Table:
    matrix = advice.confusion.pivot_table("rows", "truth", "prediction", sort=False)
    numbers = [str(number) for number in range(1, len(matrix) + 1)]
    rows = matrix.set_axis(numbers, axis="columns").assign(
        recall=100 * np.diagonal(matrix) / matrix.sum(axis="columns"),
        truth=[f"{number}: {label}" for number, label in zip(numbers, matrix, strict=True)],
    )
    recall = Term("Recall", "the percentage of the class's rows that are predicted rightly", ".1f")
    return tabulate(
        rows,
        [*((number, Term(number, digits=".1f")) for number in numbers), ("recall", recall)],
        keys=["truth"],
        title=f"The rows that {advice.recommendation} is expected to predict as each class",
    )
