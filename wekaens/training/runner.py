"""The one training loop: stream pieces through threads or a cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from itertools import islice
from typing import Any, Protocol, Self, TypeVar

from wekaens.core.checks import check_count
from wekaens.core.errors import InputError
from wekaens.data.dataset import Dataset
from wekaens.jvm.threads import java_threads
from wekaens.training.cluster import Client, Cluster
from wekaens.training.progress import progress_bar

MAX_JOBS = 1024

_HELD_BACK = 8
"""How many results of each worker may wait for their turn behind a slow piece."""

_Result_co = TypeVar("_Result_co", covariant=True)


class Piece(Protocol[_Result_co]):
    """A small picklable unit of work whose result depends on nothing else but its dataset."""

    @property
    def digest(self) -> str:
        """SHA-256 of the dataset to train on."""

    @property
    def cost(self) -> float:
        """The work, in any unit that the runner's ``total`` shares."""

    @property
    def label(self) -> str:
        """The text for the progress bar."""

    def train(self, dataset: Dataset) -> _Result_co:
        """Train, and return the result."""


_AnyPiece = TypeVar("_AnyPiece", bound=Piece[Any])


class Runner:
    """Trains pieces within a ``with`` block. Leaving it, by Ctrl-C too, stops what still runs."""

    def __init__(
        self,
        datasets: Iterable[Dataset],
        *,
        jobs: int | None = None,
        client: Client | None = None,
        total: float | None = None,
    ) -> None:
        """With the ``total`` cost of all pieces, terminals and notebooks see a progress bar."""
        self._datasets = {dataset.digest: dataset for dataset in datasets}
        self._workers, self._total = count_workers(jobs, client), total
        self._cluster = None if client is None else Cluster(client, self._datasets)
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        self._submit: Callable[[Piece[Any]], Future[Any]]
        if self._cluster is None:
            pool = self._stack.enter_context(java_threads(self._workers))
            self._submit = lambda piece: pool.submit(piece.train, self._datasets[piece.digest])
        else:
            self._submit = self._stack.enter_context(self._cluster.submitting())
        self._advance = self._stack.enter_context(progress_bar("Training", self._total))
        return self

    def __exit__(self, *failure: Any) -> None:
        self._stack.__exit__(*failure)

    def train(
        self, pieces: Iterable[_AnyPiece], *, in_order: bool = False
    ) -> Iterator[tuple[_AnyPiece, Any]]:
        """Yield each piece with its result, as it ends or in order. Pieces are taken as needed."""
        waiting = iter(pieces)
        running: dict[Future[Any], _AnyPiece] = {}
        while True:
            workers = self._workers if self._cluster is None else self._cluster.threads()
            # A short queue keeps the workers busy, and memory flat however long the job is.
            ended = sum(future.done() for future in running)
            room = 3 * workers + min(ended, _HELD_BACK * workers) - len(running)
            for piece in islice(waiting, max(0, room)):
                running[self._submit(piece)] = piece
            if not running:
                return
            due = list(islice(running, 1 if in_order else None))
            if not any(future.done() for future in due):
                # Without a timeout, Windows would not deliver Ctrl-C.
                wait([each for each in running if not each.done()], 0.2, FIRST_COMPLETED)
            for future in [each for each in due if each.done()]:
                piece = running.pop(future)
                yield piece, future.result()
                self._advance(piece.cost, piece.label)


def count_workers(jobs: int | None, client: Client | None = None) -> int:
    """Return how many pieces train at once: by default, one for each core."""
    if client is not None:
        if jobs is not None:
            raise InputError("A cluster's workers set their own threads. Leave out `--jobs`.")
        return Cluster(client, {}).threads()
    if jobs is not None:
        check_count("The number of jobs", jobs, 1, MAX_JOBS)
        return jobs
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
