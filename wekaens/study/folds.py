"""Fold protocols: which rows train and which test, in each run and fold."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from wekaens.core.checks import MAX_SEED, check_count
from wekaens.core.errors import InputError
from wekaens.data.dataset import Dataset
from wekaens.jvm.runtime import JavaObject, explained
from wekaens.jvm.sampling import Rows, ThesisRandom, stratify, weka_folds

ProtocolName: TypeAlias = Literal["weka", "thesis", "thesis-stratified", "bootstrapped", "supplied"]

MAX_RUNS = 1_000
TRAININGS = 30


class Split(NamedTuple):
    """The dataset's rows in one fold. The order of the training rows decides the bags."""

    train: Rows
    test: Rows


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """Repeated cross-validation. Runs and folds count from 1, as in Weka.

    ``weka``: the Experimenter's folds. ``thesis``: Appendix H's, not stratified.
    ``thesis-stratified``: Table B.1's. ``bootstrapped``: Appendix F's, for bias and variance,
    where each fold trains 30 times on bootstrap samples of its training rows.
    ``supplied``: one test set, whose predictions were made elsewhere.
    """

    name: ProtocolName
    runs: int = 10
    folds: int = 10
    seed: int = 1

    def __post_init__(self) -> None:
        check_count("The number of runs", self.runs, 1, MAX_RUNS)
        fewest = 1 if self.name == "supplied" else 2
        check_count("The number of folds", self.folds, fewest, MAX_SEED)
        check_count("The seed", self.seed, 0, MAX_SEED - self.runs + 1)

    @property
    def trainings(self) -> int:
        """How often each fold trains its ensemble."""
        return TRAININGS if self.name == "bootstrapped" else 1

    def places(self) -> list[tuple[int, int]]:
        """Return every (run, fold), in order."""
        return [(r, f) for r in range(1, self.runs + 1) for f in range(1, self.folds + 1)]


@lru_cache(maxsize=4)
def java_instances(dataset: Dataset) -> JavaObject:
    """Return the dataset in Java, shared by all its pieces and never changed."""
    return dataset.to_java()


@lru_cache(maxsize=12)  # Every scheme goes through the same ten runs.
def splits(dataset: Dataset, protocol: Protocol, run: int) -> list[Split]:
    """Return the folds of one run, without the rows that have no class."""
    has_class = ~np.isnan(dataset.truth)
    rows = np.flatnonzero(has_class).astype(np.int32)
    run_seed = protocol.seed + run - 1
    with explained(f"make the folds of {dataset.name}"):
        match protocol.name:
            case "weka":
                # Weka deals such rows into its folds too, so they must go only afterwards.
                folds = weka_folds(java_instances(dataset), protocol.folds, run_seed)
                return [Split(*(part[has_class[part]] for part in fold)) for fold in folds]
            case "thesis-stratified":
                rows = ThesisRandom(run_seed).shuffle(rows)
                rows = stratify(java_instances(dataset), rows, protocol.folds)
            case "thesis" | "bootstrapped":
                for _ in range(run):  # Each run shuffles the last one's order, from the same seed.
                    rows = ThesisRandom(protocol.seed).shuffle(rows)
    blocks = np.array_split(rows, protocol.folds)
    return [Split(np.concatenate(blocks[:i] + blocks[i + 1 :]), b) for i, b in enumerate(blocks)]


def bootstrap_samples(dataset: Dataset, protocol: Protocol, fold: int) -> Iterator[Rows]:
    """Yield one fold's training samples for bias and variance.

    One generator shuffles the rows and then serves every fold in turn, so a fold that is to run
    on its own must first skip the draws before it.
    """
    folds = splits(dataset, protocol, 1)
    shuffle_draws = len(folds[0].train) + len(folds[0].test) - 1
    random = ThesisRandom(protocol.seed)
    random.skip(shuffle_draws + TRAININGS * sum(len(train) for train, _ in folds[: fold - 1]))
    for _ in range(TRAININGS):
        yield random.bootstrap(folds[fold - 1].train)


def training_sizes(dataset: Dataset, protocol: Protocol) -> set[int]:
    """Return the sizes of all training sets, or fail if some fold would have nothing to test."""
    labelled = int(np.count_nonzero(~np.isnan(dataset.truth)))
    if protocol.folds > labelled:
        raise InputError(
            f"{dataset.name} has {labelled} rows with a class, too few for {protocol.folds} folds. "
            f"Use --folds {labelled} or fewer."
        )
    sizes = set()
    for run in range(1, protocol.runs + 1):
        for train, test in splits(dataset, protocol, run):
            if not (dataset.weights[test].any() and dataset.weights[train].any()):
                raise InputError(
                    f"A fold of {dataset.name} has no row with a class and a weight above 0. "
                    "Use fewer --folds."
                )
            sizes.add(len(train))
    return sizes
