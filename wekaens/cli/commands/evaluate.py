"""``wekaens evaluate``: what the Explorer's Classify tab prints."""

from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from wekaens.cli.options import (
    FastOption,
    FileArgument,
    Format,
    FormatOption,
    JobsOption,
    LearnerOption,
    ReproduceOption,
)
from wekaens.cli.output import print_frame
from wekaens.cli.reading import Reading
from wekaens.core.errors import InputError
from wekaens.core.shells import terminal_shell
from wekaens.core.vocabulary import Vote
from wekaens.interop import Evaluation, evaluate, evaluate_model, load_model


def command(
    *,
    file: FileArgument,
    classifier: Annotated[
        str | None,
        typer.Option(metavar="'CLASS OPTIONS'", help="As Weka's GUI copies it. Or give --scheme."),
    ] = None,
    scheme: Annotated[
        str | None,
        typer.Option(metavar="S", help="Such as cragging:2:15. Default: the learner alone."),
    ] = None,
    learner: LearnerOption = None,
    vote: Annotated[Vote | None, typer.Option(help="Default: probabilistic.")] = None,
    fast: FastOption = False,
    folds: Annotated[
        int | None, typer.Option(metavar="N", help="Cross-validate. Default: in 10 folds.")
    ] = None,
    split: Annotated[
        float | None, typer.Option(metavar="PERCENT", help="Train on so much, test on the rest.")
    ] = None,
    preserve_order: Annotated[
        bool, typer.Option("--preserve-order", help="Do not shuffle before the split.")
    ] = False,
    test: Annotated[str | None, typer.Option(metavar="FILE", help="Test on this file.")] = None,
    on_training: Annotated[
        bool, typer.Option("--on-training", help="Test on the training data.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the folds or split.")] = 1,
    model: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Train nothing: test this Weka model, which you trust."),
    ] = None,
    save_model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the model of all the rows for Weka.")
    ] = None,
    reproduce: ReproduceOption = False,
    jobs: JobsOption = None,
    reading: Reading,
    form: FormatOption = "table",
) -> None:
    """Print what Weka's Explorer prints for a classifier, and an ensemble's decomposition."""
    if model is None:
        result = evaluate(
            file,
            classifier=classifier,
            scheme=scheme,
            learner=learner,
            vote=vote,
            fast=fast,
            folds=folds,
            split=split,
            preserve_order=preserve_order,
            test=test,
            on_training=on_training,
            seed=seed,
            jobs=jobs,
            progress=True,
            **reading,
        )
    else:
        training = classifier, scheme, learner, vote, fast, reading["target"], reproduce
        if any((*training, folds, split, preserve_order, test, on_training)):
            raise InputError(
                "--model tests a trained model on FILE. Leave out the options that choose a "
                "classifier, a class or a test mode, and --reproduce."
            )
        result = evaluate_model(load_model(model), file, **reading)
    try:
        if save_model is not None:
            result.model.save(save_model)
    finally:  # Neither the model nor the figures are lost to the other's failure.
        _print(result, form, reproduce)


def _print(result: Evaluation, form: Format, reproduce: bool) -> None:
    recipes = {}
    if reproduce:
        recipes = {
            "configuration": result.configuration,
            "command": result.java_command(terminal_shell()),
        }
    if form == "table":
        print(result, end="")
        if reproduce:
            print("=== To reproduce ===\n")
            print("In Weka's GUI, enter this configuration:\n{configuration}\n".format(**recipes))
            print("Or run:\n{command}".format(**recipes))
    else:
        print_frame(pd.DataFrame([{**result.summary, **result.decomposition, **recipes}]), form)
