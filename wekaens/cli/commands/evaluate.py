"""``wekaens evaluate``: what the Explorer's Classify tab prints."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypedDict

import numpy as np

from wekaens import interop
from wekaens.cli.options import (
    ClassifierOptions,
    FileArgument,
    Format,
    FormatOption,
    JobsOption,
    ReproduceOption,
    loss_from,
    switch,
    text,
)
from wekaens.cli.reading import Reading
from wekaens.cli.streams import reserve_output
from wekaens.core import kinds
from wekaens.core.errors import InputError
from wekaens.core.shells import terminal_shell
from wekaens.core.vocabulary import LossSource
from wekaens.study.experiment import DatasetFacts
from wekaens.study.losses import loss_for

_REPRODUCE = """=== To reproduce ===

In Weka's GUI, enter this configuration:
{configuration}

Or run:
{command}"""


class _TestOptions(TypedDict):
    folds: Annotated[int | None, text("--folds", "N", "Cross-validate. Default: in 10 folds.")]
    split: Annotated[float | None, text("--split", "PERCENT", "Train on this percentage of rows.")]
    preserve_order: Annotated[bool, switch("--preserve-order", "Do not shuffle before the split.")]
    test: Annotated[str | None, text("--test", "FILE", "Test on this file.")]
    on_training: Annotated[bool, switch("--on-training", "Test on the training data.")]


def command(
    *,
    file: FileArgument,
    choice: ClassifierOptions,
    mode: _TestOptions,
    seed: Annotated[int, text("--seed", "N", "The seed of the folds or split.")] = 1,
    model: Annotated[
        Path | None, text("--model", "FILE", "Train nothing: test this Weka model.")
    ] = None,
    save_model: Annotated[
        Path | None, text("--save-model", "FILE", "Save the model of all the rows for Weka.")
    ] = None,
    costs: Annotated[
        Path | None,
        text("--costs", "FILE", "Total these costs, as Weka's -m does. No prediction changes."),
    ] = None,
    reproduce: ReproduceOption = False,
    jobs: JobsOption = None,
    reading: Reading,
    form: FormatOption = "table",
) -> None:
    """Print what Weka's Explorer prints, and the decomposition.

    Without --classifier or --scheme, the learner is evaluated alone. --model refuses a file that
    holds anything but Weka's classes, ours and plain JDK types.
    """
    matrix = loss_from(None, costs)
    if save_model is not None:
        reserve_output(save_model, kinds.MODEL)
    if model is None:
        progress = sys.stderr.isatty()  # Or Rich would be imported only to draw nothing.
        result = interop.evaluate(
            file, **choice, **mode, seed=seed, jobs=jobs, progress=progress, **reading
        )
    elif any((*choice.values(), *mode.values(), reading["target"], reproduce)):
        raise InputError(
            "--model tests a trained model on FILE. Leave out the options that choose a "
            "classifier, a class or a test mode, and --reproduce."
        )
    else:
        result = interop.evaluate_model(interop.load_model(model), file, **reading)
    try:
        if save_model is not None:
            result.model.save(save_model)
    finally:  # Neither the model nor the figures are lost to the other's failure.
        _print(result, form, reproduce, matrix)


def _print(
    result: "interop.Evaluation", form: Format, reproduce: bool, costs: LossSource | None
) -> None:
    if form != "table":
        import pandas as pd

        from wekaens.cli.output import print_frame

        recipe = _recipe(result) if reproduce else {}
        figures = {**result.summary, **_costs(result, costs), **result.decomposition}
        print_frame(pd.DataFrame([figures | recipe]), form)
        return
    print(result, end="")
    for name, value in _costs(result, costs).items():
        print(f"{name.replace('_', ' '):<35}{value:12.4f}")
    if reproduce:
        print(_REPRODUCE.format(**_recipe(result)))


def _costs(result: "interop.Evaluation", costs: LossSource | None) -> dict[str, float]:
    if costs is None:
        return {}
    facts = replace(DatasetFacts.of(result.model.header), classes=tuple(result.confusion.index))
    total = float((result.confusion.to_numpy() * np.array(loss_for(facts, costs))).sum())
    if result.summary["Number_unclassified"]:
        raise InputError("Some rows were left unclassified, and --costs has no cost for that.")
    rows = result.summary["Number_of_testing_instances"]
    return {"Total_Cost": total, "Average_Cost": total / rows}


def _recipe(result: "interop.Evaluation") -> dict[str, str]:
    return {"configuration": result.configuration, "command": result.java_command(terminal_shell())}
