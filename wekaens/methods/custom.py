"""A scheme from a user's own function."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wekaens.core.checks import MAX_SEED, check_count
from wekaens.core.errors import InputError
from wekaens.data.dataset import Dataset
from wekaens.jvm.sampling import Rows
from wekaens.jvm.training import Bags
from wekaens.methods.schemes import MAX_MEMBERS, Outline, Scheme, TrainingSets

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
    _by_size: dict[int, list[Rows]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        check_count("A scheme's seed", self.seed, 0, MAX_SEED)

    @property
    def name(self) -> str:
        return self.label or str(getattr(self.draw, "__name__", "custom"))

    def bags(self, n_rows: int) -> list[Rows]:
        yielded = islice(self.draw(n_rows, np.random.default_rng(self.seed)), MAX_MEMBERS + 1)
        bags = [self._checked(bag, number, n_rows) for number, bag in enumerate(yielded, 1)]
        if not 1 <= len(bags) <= MAX_MEMBERS:
            raise InputError(f"{self.name} must yield from 1 to {MAX_MEMBERS} bags.")
        return bags

    def outline(self, dataset: Dataset, training_sets: TrainingSets) -> Outline:
        # A saved study is keyed by the bags, so editing the function never brings back old results.
        digest, counts = hashlib.sha256(), set()
        for size in sorted(training_sets.sizes):
            self._by_size[size] = bags = self.bags(size)
            counts.add(len(bags))
            for bag in bags:
                digest.update(np.r_[size, len(bag), bag].astype("<i4").tobytes())
        if len(counts) > 1:
            raise InputError(f"{self.name} must yield the same number of bags for every fold.")
        return Outline(f"bags {digest.hexdigest()} seed {self.seed}", counts.pop())

    def draw_bags(self, dataset: Dataset, train: Rows) -> Bags:
        return Bags.of(self._by_size[len(train)], self.seed)

    def sealed(self, dataset: Dataset, samples: Sequence[Rows]) -> Scheme:
        # The function stays behind, so it need be neither thread-safe nor picklable.
        return replace(
            self, draw=_stays_behind, _by_size={len(samples[0]): self._by_size[len(samples[0])]}
        )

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


def _stays_behind(*_: object) -> list[Rows]:
    return []
