"""The votes, the losses and their units."""

from typing import Literal, TypeAlias, cast, get_args

from numpy.typing import ArrayLike

from wekaens.core.checks import check_choice

Vote: TypeAlias = Literal["probabilistic", "majority"]
VOTES: tuple[Vote, ...] = get_args(Vote)

LossName: TypeAlias = Literal["zero-one", "squared", "absolute"]
LossSource: TypeAlias = LossName | ArrayLike
"""A loss as users give it: a name, or a cost matrix whose rows are the truth."""
Loss: TypeAlias = LossName | tuple[tuple[float, ...], ...]
"""A loss that has been checked, and can be hashed."""

PERCENT = 100
UNITS = {
    "zero-one": "0-1 loss, in percent",
    "squared": "squared loss, in the class's units squared",
    "absolute": "absolute loss, in the class's units",
    "costs": "loss by the cost matrix, in its units",
}


def check_vote(vote: object) -> Vote:
    """Return the vote, or fail if this names none."""
    check_choice("The vote", vote, VOTES)
    return cast(Vote, vote)


def is_numeric(loss: LossSource | None) -> bool:
    """Tell whether this is a loss for a numeric class."""
    return isinstance(loss, str) and loss in ("squared", "absolute")


def loss_name(loss: Loss) -> str:
    """Return the loss as results print it."""
    return loss if isinstance(loss, str) else "costs"


def scale(loss: Loss) -> int:
    """Return the factor that puts a loss in the frames' units."""
    return PERCENT if loss == "zero-one" else 1
