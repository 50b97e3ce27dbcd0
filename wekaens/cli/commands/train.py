"""``wekaens train``: a model of all the rows, for ``predict`` and for Weka."""

from pathlib import Path
from typing import Annotated

import wekaens
from wekaens.cli.classifier import ClassifierOptions
from wekaens.cli.options import FileArgument, JobsOption, text
from wekaens.cli.output import print_next, print_text
from wekaens.cli.reading import Reading
from wekaens.core.errors import InputError, as_written
from wekaens.core.files import check_not_input
from wekaens.core.wording import counted, quoted


def command(
    *,
    file: FileArgument,
    out: Annotated[Path, text("--out", "FILE", "Save the model here, such as m.model.")],
    choice: ClassifierOptions,
    jobs: JobsOption = None,
    reading: Reading,
) -> None:
    """Train a model on all the rows, for predict and for Weka.

    The default is --scheme auto: what 'wekaens advise' recommends for the file.
    """
    check_not_input(out, file)
    if out.is_dir() or not out.parent.is_dir():  # Before the training, which may take long.
        raise InputError(f"Cannot write {out}. Name a file in a folder that exists.")
    dataset, reason = wekaens.load_dataset(file, **reading), ""
    if choice["classifier"] is None and choice["scheme"] in (None, "auto"):
        choice, reason = _advised(dataset, choice, jobs)
    model = wekaens.interop.train(dataset, **choice)
    model.save(out)
    if reason:
        print_text(f"{reason}\n")
    rows, target = counted(len(dataset), "row"), quoted(dataset.target.name)
    print_text(f"Saved {out}, which predicts {target} from the {rows} of {dataset.name}:")
    print(f"  {model.configuration}")
    print_next("To predict new rows", "predict", out, "NEW.csv")


def _advised(
    dataset: "wekaens.Dataset", choice: ClassifierOptions, jobs: int | None
) -> tuple[ClassifierOptions, str]:
    """Return the options of the recommended classifier, and why it is."""
    try:
        advice = wekaens.advice.advise(
            dataset, learner=choice["learner"], fast=choice["fast"], jobs=jobs, progress=True
        )
    except InputError as error:
        remedy = "To train without advice, give a scheme such as --scheme bagging:1:30."
        raise InputError(f"{as_written(error)} {remedy}") from None
    reason = f"--scheme auto chose {advice.recommendation}.\n\n{advice.explanation}"
    if advice.members > 1 and choice["vote"] == "majority":
        reason += "\n\nThese estimates are for the probabilistic vote."
        return {**choice, "scheme": advice.recommendation}, reason
    whole = advice.configuration
    return {
        "classifier": whole,
        "scheme": None,
        "learner": None,
        "vote": None,
        "fast": False,
    }, reason
