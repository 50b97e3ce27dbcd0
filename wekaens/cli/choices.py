"""The vote and the loss, as several commands take them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wekaens.data.costs import read_costs
from wekaens.errors import InputError
from wekaens.study.losses import LossSource


class Voting(StrEnum):
    """The choices of --vote."""

    PROBABILISTIC = "probabilistic"
    MAJORITY = "majority"


class Losses(StrEnum):
    """The choices of --loss."""

    ZERO_ONE = "zero-one"
    SQUARED = "squared"
    ABSOLUTE = "absolute"


LossOption = Annotated[
    Losses | None, typer.Option("--loss", help="Default: zero-one; for a numeric class, squared.")
]
CostsOption = Annotated[
    Path | None,
    typer.Option(
        "--costs", metavar="FILE", help="A Weka cost matrix as the loss; rows are the truth."
    ),
]


def loss_from(loss: Losses | None, costs: Path | None) -> LossSource | None:
    """Return the loss that the two options ask for, if any."""
    if costs and loss:
        raise InputError("A cost matrix is a loss of its own. Give --costs or --loss, not both.")
    return read_costs(costs) if costs else loss and loss.value
