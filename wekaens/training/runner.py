"""Stream the pieces that are missing through threads or a cluster, and keep each as it ends."""

import os
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from itertools import islice
from os import PathLike
from pathlib import Path

from wekaens.core.checks import check_count
from wekaens.core.errors import InputError
from wekaens.data.dataset import Dataset
from wekaens.jvm.threads import java_threads
from wekaens.study.records import Records
from wekaens.study.storage.packing import Arrays
from wekaens.study.storage.store import FolderStore, MemoryStore, Store
from wekaens.study.study import Study
from wekaens.training import cluster
from wekaens.training.cluster import Client
from wekaens.training.pieces import Piece, train_piece
from wekaens.training.planning import Task
from wekaens.training.progress import announce, progress_bar

MAX_JOBS = 1024


def execute(
    tasks: Sequence[Task],
    *,
    out: str | PathLike[str] | None = None,
    jobs: int | None = None,
    client: Client | None = None,
    progress: bool = False,
) -> Study:
    """Train what ``out`` lacks of these tasks, and return their results."""
    workers = count_workers(jobs, client)
    store: Store = MemoryStore() if out is None else FolderStore(Path(out))
    experiments = [task.experiment for task in tasks]
    store.register(experiments)

    pieces = _missing(tasks, store)
    datasets = {task.dataset.digest: task.dataset for task in tasks}
    if progress:
        announce(pieces, datasets, workers)
    finished = (
        _on_threads(pieces, datasets, workers)
        if client is None
        else cluster.train(pieces, datasets, client)
    )
    with closing(finished), progress_bar(pieces, shown=progress) as advance:
        for piece, arrays in finished:
            store.save(piece.experiment, piece.run, piece.fold, arrays)
            advance(piece)
    return Study(Records(experiments, store))


def count_workers(jobs: int | None, client: Client | None = None) -> int:
    """Return how many pieces train at once: by default, one for each core."""
    if client is not None:
        if jobs is not None:
            raise InputError("A cluster's workers set their own threads. Leave out --jobs.")
        return cluster.threads(client)
    if jobs is not None:
        check_count("The number of jobs", jobs, 1, MAX_JOBS)
        return jobs
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _missing(tasks: Sequence[Task], store: Store) -> list[Piece]:
    """Return the pieces to train, each once. The first of every experiment is audited."""
    pieces: dict[tuple[str, int, int], Piece] = {}
    for task in tasks:
        experiment, audit = task.experiment, True
        for run, fold in experiment.protocol.places():
            if (experiment.key, run, fold) not in pieces and not store.holds(experiment, run, fold):
                pieces[experiment.key, run, fold] = Piece(experiment, task.scheme, run, fold, audit)
                audit = False
    return list(pieces.values())


def _on_threads(
    pieces: Sequence[Piece], datasets: Mapping[str, Dataset], threads: int
) -> Generator[tuple[Piece, Arrays], None, None]:
    waiting = iter(pieces)
    running: dict[Future[Arrays], Piece] = {}
    with java_threads(threads) as pool:
        while True:
            # A short queue keeps the threads busy, and memory flat however long the job is.
            for piece in islice(waiting, 3 * threads - len(running)):
                dataset = datasets[piece.experiment.dataset.digest]
                running[pool.submit(train_piece, piece, dataset)] = piece
            if not running:
                return
            # Without a timeout, Windows would not deliver Ctrl-C.
            for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
