"""A scheme from a user's own function."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wekaens.core.checks import MAX_SEED, check_count
from wekaens.core.errors import InputError
from wekaens.jvm.sampling import Rows
from wekaens.jvm.training import Bags, Trainer
from wekaens.methods.schemes import MAX_MEMBERS, Scheme

DrawBags: TypeAlias = Callable[[int, np.random.Generator], Iterable[ArrayLike]]


@dataclass(frozen=True, eq=False)
class CustomScheme(Scheme):
    """A member for each bag that ``draw(n_rows, rng)`` yields: indices from 0 to ``n_rows - 1``.

    ``draw`` is called once for each size of training set, each time with a new generator from
    ``seed``. Results are filed under ``label``, or else the function's name.
    """

    draw: DrawBags
    _: KW_ONLY
    label: str | None = None
    seed: int = 1

    def __post_init__(self) -> None:
        check_count("A scheme's seed", self.seed, 0, MAX_SEED)

    @property
    def name(self) -> str:
        """The label, or the function's name."""
        return self.label or str(getattr(self.draw, "__name__", "custom"))

    def bags(self, n_rows: int) -> list[Rows]:
        """Call the function, and check what it yields."""
        yielded = islice(self.draw(n_rows, np.random.default_rng(self.seed)), MAX_MEMBERS + 1)
        bags = [self._checked(bag, number, n_rows) for number, bag in enumerate(yielded, 1)]
        if not 1 <= len(bags) <= MAX_MEMBERS:
            raise InputError(f"{self.name} must yield from 1 to {MAX_MEMBERS} bags.")
        return bags

    def _checked(self, bag: ArrayLike, number: int, n_rows: int) -> Rows:
        rows = np.array(bag)
        if rows.size == 0:
            raise InputError(f"Bag {number} of {self.name} is empty. Give each member a row.")
        if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n_rows:
            raise InputError(
                f"Bag {number} of {self.name} must be a list of row indices from 0 to "
                f"{n_rows - 1}. For a boolean mask, yield np.flatnonzero(mask)."
            )
        return rows.astype(np.int32)

    @property
    def n_members(self) -> int:
        raise NotImplementedError("The size is known once the bags are drawn.")

    def _draw(self, n_rows: int, n_attributes: int) -> Bags:
        return Bags.of(self.bags(n_rows), self.seed)

    def _ready(self, trainer: Trainer, sizes: Collection[int]) -> Scheme:
        by_size = {size: self.bags(size) for size in sorted(sizes)}
        if len({len(bags) for bags in by_size.values()}) > 1:
            raise InputError(f"{self.name} must yield the same number of bags for every fold.")
        return _DrawnBags(self.name, self.seed, by_size)


@dataclass(frozen=True, eq=False)
class _DrawnBags(Scheme):
    """The function's bags, drawn before any training.

    The function then needs to be neither thread-safe nor picklable, and a saved study is keyed
    by the bags themselves, so editing the function never brings back old results.
    """

    label: str
    seed: int
    by_size: Mapping[int, list[Rows]]

    @property
    def name(self) -> str:
        return self.label

    @property
    def n_members(self) -> int:
        return len(next(iter(self.by_size.values())))

    @property
    def identity(self) -> str:
        digest = hashlib.sha256()
        for size, bags in self.by_size.items():
            for bag in bags:
                digest.update(np.r_[size, len(bag), bag].astype("<i4").tobytes())
        return f"bags {digest.hexdigest()} seed {self.seed}"

    def _draw(self, n_rows: int, n_attributes: int) -> Bags:
        return Bags.of(self.by_size[n_rows], self.seed)
