"""Cut tasks into the pieces that a study lacks, train those, and keep each as it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from wekaens.core.files import FilePath
from wekaens.study.records import Records
from wekaens.study.storage.store import Store, store_at
from wekaens.study.study import Study
from wekaens.training.cluster import Client
from wekaens.training.forecast import announce
from wekaens.training.pieces import StudyPiece
from wekaens.training.planning import Task
from wekaens.training.runner import Runner, count_workers


def execute(
    tasks: Sequence[Task],
    *,
    out: FilePath | None = None,
    jobs: int | None = None,
    client: Client | None = None,
    progress: bool = False,
) -> Study:
    """Train what ``out`` lacks of these tasks, and return their results."""
    workers, store = count_workers(jobs, client), store_at(out)
    experiments = store.register([task.experiment for task in tasks])
    tasks = [replace(task, experiment=each) for task, each in zip(tasks, experiments, strict=True)]
    if client is not None:  # The longest first, so that no worker is left with one at the end.
        tasks.sort(key=lambda task: -task.cost)
    missing = _missing(tasks, store)
    counts = {task: sum(flags) for task, flags in missing.items()}
    if progress:
        announce(counts, workers)
    total = sum(task.cost * count for task, count in counts.items()) if progress else None
    pieces = (piece for task, flags in missing.items() for piece in _cut(task, flags))
    datasets = [task.folds.dataset for task in missing]
    with Runner(datasets, jobs=jobs, client=client, total=total) as runner:
        for piece, arrays in runner.train(pieces):
            store.save(piece.experiment, piece.run, piece.fold, arrays)
    return Study(Records(experiments, store))


def _missing(tasks: Sequence[Task], store: Store) -> dict[Task, bytes]:
    """Return a flag for each piece to train. Of tasks that share their pieces, one trains them."""
    trainers: dict[str, Task] = {}
    for task in tasks:
        if (
            trainers.setdefault(task.experiment.key, task).experiment.training
            < task.experiment.training
        ):
            trainers[task.experiment.key] = task
    missing = {}
    for task in trainers.values():
        places = task.experiment.protocol.places()
        if any(flags := bytes(not store.holds(task.experiment, *place) for place in places)):
            missing[task] = flags
    return missing


def _cut(task: Task, flags: bytes) -> Iterator[StudyPiece]:
    """Yield the flagged pieces as they are needed. The first is audited."""
    folds = task.folds
    for number, (run, fold) in enumerate(compress(folds.protocol.places(), flags)):
        samples = folds.samples(run, fold)
        yield StudyPiece(
            experiment=task.experiment,
            method=task.method.sealed(folds.dataset, samples),
            run=run,
            fold=fold,
            samples=samples,
            test=folds.test(run, fold),
            cost=task.cost,
            audit=number == 0,
        )
