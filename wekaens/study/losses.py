"""Choose the loss for a dataset."""

from typing import TYPE_CHECKING, cast, get_args

import numpy as np
from numpy.typing import ArrayLike

from wekaens.core.errors import InputError
from wekaens.core.vocabulary import Loss, LossName, LossSource, is_numeric, judges_probabilities
from wekaens.core.wording import joined, listed, quoted
from wekaens.study.experiment import DatasetFacts

if TYPE_CHECKING:
    import pandas as pd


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
        needs = f"{asked} loss needs" if judges_probabilities(asked) else "0-1 loss and costs need"
        raise InputError(
            f"{the_class} is numeric, and {needs} a nominal class. "
            "Use `--loss squared`, or name a nominal attribute with `--class`."
        )
    if isinstance(asked, str):
        return cast(LossName, asked)
    return asked if isinstance(asked, _OrderedCosts) else _ordered_costs(dataset, asked)


def costs_in_words(dataset: DatasetFacts, loss: Loss) -> str:
    """Return a sentence that says what each kind of error costs, or '' for a named loss."""
    if isinstance(loss, str):
        return ""
    cells = [
        f"{cost:g} for predicting {quoted(predicted)} when the truth is {quoted(truth)}"
        for truth, row in zip(dataset.classes, loss, strict=True)
        for predicted, cost in zip(dataset.classes, row, strict=True)
        if cost
    ]
    return f"The costs on {dataset.name} are {joined(cells, most=6) or '0'}."


class _OrderedCosts(tuple[tuple[float, ...], ...]):
    """A cost matrix that is known to be in the order of the dataset's classes."""


def _ordered_costs(dataset: DatasetFacts, costs: ArrayLike) -> _OrderedCosts:
    import pandas as pd

    classes = dataset.classes
    if isinstance(costs, pd.DataFrame) and not isinstance(costs.columns, pd.RangeIndex):
        costs = _by_label(dataset, costs).map(lambda cost: pd.to_numeric(cost, errors="coerce"))
    elif not dataset.ordered_classes:
        raise InputError(
            f"{dataset.name} declares no order of its classes, so the cost matrix could be read "
            "either way. Label it, with the classes in its header and first column (a CSV file or "
            f"a DataFrame), or give the matrix's order, as in `--classes {','.join(classes[:8])} | "
            f"classes={list(classes[:8])}`."
        )
    matrix = np.asarray(costs, dtype=np.float64)
    if matrix.shape != (len(classes),) * 2 or not np.isfinite(matrix).all():
        raise InputError(
            f"The class of {dataset.name}, {dataset.target!r}, declares {len(classes)} labels, so "
            f"the cost matrix needs {len(classes)} rows of {len(classes)} finite numbers; it has "
            f"the shape {matrix.shape}."
        )
    return _OrderedCosts(map(tuple, matrix.tolist()))


def _by_label(dataset: DatasetFacts, costs: "pd.DataFrame") -> "pd.DataFrame":
    """Return the rows and columns of the dataset's classes, in their order."""
    if costs.shape[1] == len(costs) + 1:
        costs = costs.set_index(costs.columns[0])
    costs = costs.rename(index=str, columns=str)
    for names in map(list, costs.axes):
        for label in dataset.classes:
            if names.count(label) != 1:
                raise InputError(
                    f"The cost matrix needs one row and one column for {quoted(label)}, a class "
                    f"of {dataset.name}. It names {listed(names)}."
                )
    return costs.loc[list(dataset.classes), list(dataset.classes)]
