"""``wekaens train``: a model of all the rows, for ``predict`` and for Weka."""

from pathlib import Path
from typing import Annotated

import numpy as np

import wekaens
from wekaens.analysis.losses import best_constant
from wekaens.cli.options import ClassifierOptions, FileArgument, JobsOption, text
from wekaens.cli.output import print_next, print_text
from wekaens.cli.reading import Reading
from wekaens.cli.streams import reserve_output
from wekaens.core import kinds
from wekaens.core.vocabulary import Loss
from wekaens.core.wording import counted, quoted
from wekaens.data.dataset import Dataset
from wekaens.interop.model import Model
from wekaens.jvm.threads import interruptibly
from wekaens.methods.learners import labelled


def command(
    *,
    file: FileArgument,
    out: Annotated[Path, text("--out", "FILE", "Save the model here, such as m.model.")],
    choice: ClassifierOptions,
    jobs: JobsOption = None,
    reading: Reading,
) -> None:
    """Train a model on all the rows, for predict and for Weka.

    The default is --scheme auto, a mixture of bagged, patched and rotated trees.
    """
    reserve_output(out, kinds.MODEL)
    dataset = wekaens.load_dataset(file, **reading)
    model = wekaens.interop.train(dataset, **choice, jobs=jobs)
    model.save(out)
    rows, target = counted(len(dataset), "row"), quoted(dataset.target.name)
    print_text(f"Saved {out}, which predicts {target} from the {rows} of {dataset.name}:")
    print(f"  {model.configuration}")
    _print_out_of_bag(model, dataset)
    print_next("To predict new rows", "predict", out, "NEW.csv")


def _print_out_of_bag(model: Model, dataset: Dataset) -> None:
    """Say what loss to expect, where members have left rows out, and what a constant loses."""
    if np.isnan(own := interruptibly(model.trained.out_of_bag_error)):
        return
    rows, classes = labelled(dataset), len(dataset.target.labels)
    truth, weights = dataset.truth[rows].astype(int if classes else float), dataset.weights[rows]
    loss: Loss = "zero-one" if classes else "absolute"
    _, losses = best_constant(truth, loss, classes=classes, row_weights=weights)
    constant = np.average(losses, weights=weights)
    error, digits = ("error", ".1%") if classes else ("mean absolute error", ".4g")
    print_text(
        f"\nIts {error} on out-of-bag rows is {own:{digits}}. The best constant prediction has "
        f"{constant:{digits}}{'.' if own < constant else ', so the model shows no gain.'}"
    )
