"""Choose the loss for a dataset."""

from typing import cast, get_args

import numpy as np

from wekaens.core.errors import InputError
from wekaens.core.vocabulary import Loss, LossName, LossSource, is_numeric, judges_probabilities
from wekaens.core.wording import joined
from wekaens.study.experiment import DatasetFacts


def loss_for(dataset: DatasetFacts, asked: LossSource | None) -> Loss:
    """Return the loss asked for, if it suits the class; by default 0-1, or squared for numbers."""
    the_class = f"The class of {dataset.name}, {dataset.target!r},"
    if asked is None:
        return "zero-one" if dataset.classes else "squared"
    if is_numeric(asked):
        if dataset.classes:
            raise InputError(
                f"{the_class} is nominal, and {asked} loss needs numbers. "
                "Leave out `--loss`, or name a numeric attribute with `--class`."
            )
        return "squared" if asked == "squared" else "absolute"
    if isinstance(asked, str) and asked not in get_args(LossName):
        known = joined([*get_args(LossName), "a cost matrix"], "or", most=6)
        raise InputError(f"The loss is {known}, not {asked!r}.")
    if not dataset.classes:
        needs = (
            f"{asked!s} loss needs" if judges_probabilities(asked) else "0-1 loss and costs need"
        )
        raise InputError(
            f"{the_class} is numeric, and {needs} a nominal class. "
            "Use `--loss squared`, or name a nominal attribute with `--class`."
        )
    if isinstance(asked, str):
        return cast(LossName, asked)
    costs, classes = np.asarray(asked, dtype=np.float64), len(dataset.classes)
    if costs.shape != (classes, classes) or not np.isfinite(costs).all():
        raise InputError(
            f"{the_class} declares {classes} labels, so the cost matrix needs {classes} rows of "
            f"{classes} finite numbers; it has the shape {costs.shape}."
        )
    return tuple(map(tuple, costs.tolist()))
