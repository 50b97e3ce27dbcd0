"""Split tasks into pieces, train those that a study lacks, and save each as it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from wekaens.analysis.measures import is_own, needs_training
from wekaens.core.errors import InputError, WekaensError
from wekaens.core.files import FilePath
from wekaens.study.display import Display
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records, named
from wekaens.study.storage.store import Store, store_at
from wekaens.study.study import Study
from wekaens.study.views.scores import lacking_in_words
from wekaens.training.cluster import Client
from wekaens.training.forecast import announce
from wekaens.training.pieces import StudyPiece, with_changes
from wekaens.training.planning import Failures, Task
from wekaens.training.runner import Runner, count_workers


def execute(
    planned: Sequence[Task],
    out: FilePath | None,
    jobs: int | None,
    client: Client | None,
    progress: bool,
    *,
    failures: Failures | None = None,
    display: Display = Display(),
) -> Study:
    """Train what ``out`` lacks of these tasks, and return the study."""
    workers, store, failures = count_workers(jobs, client), store_at(out), failures or Failures()
    if not (tasks := _distinct(planned)):
        failures.report(anything_left=False)
    for name in filter(is_own, display.measures):
        _check_measure(name, tasks)
    filed = store.register([task.experiment for task in tasks], display)
    for folds in {task.folds for task in tasks}:
        for name, arrays in folds.files.items():
            store.save_folds(name, arrays)
    tasks = [replace(task, experiment=each) for task, each in zip(tasks, filed, strict=True)]
    if client is not None:  # The longest first, so that no worker is left with one at the end.
        tasks.sort(key=lambda task: -task.cost)
    missing = _missing(tasks, store, any(map(needs_training, display.measures)))
    counts = {task: sum(flags) for task, flags in missing.items()}
    if progress:
        announce(counts, workers)
    total = sum(task.cost * count for task, count in counts.items()) if progress else None
    steps = {each.key: f"{each.dataset.name} {each.method}" for each in named(filed)}
    pieces = (
        piece
        for task, flags in missing.items()
        for piece in _cut(
            task, flags, steps[task.experiment.key], failures, _needs_audit(task, store)
        )
    )
    datasets = [task.folds.dataset for task in missing]
    with Runner(datasets, jobs=jobs, client=client, total=total) as runner:
        for piece, result in runner.train(pieces):
            if isinstance(result, WekaensError):
                with failures.attempt(piece.label):
                    raise result
            else:
                for run, fold in piece.places:
                    store.save(piece.experiment, run, fold, result)
    finished = [each for each in filed if steps[each.key] not in failures.by_step]
    failures.report(anything_left=bool(finished))
    return Study(Records(finished, store, failed=list(failures.by_step), display=display))


def _distinct(tasks: Sequence[Task]) -> list[Task]:
    """Return a task for each row of the study. One name must mean one dataset, or one method."""
    datasets: dict[tuple[str, str], Experiment] = {}
    rows: dict[tuple[str, ...], Task] = {}
    for task in tasks:
        new, name = task.experiment, task.experiment.source
        known = datasets.setdefault(new.shares_folds, new)
        same_data = known.dataset.digest == new.dataset.digest
        if not same_data or known.protocol.identity != new.protocol.identity:
            raise InputError(
                f"Two different datasets, or sets of folds, are named {name!r}, and their results "
                "would mix. Rename one file, or give it a name in an experiment file or in "
                "load_dataset()."
            )
        first = rows.setdefault(new.row, task).experiment
        if first.identity != new.identity or (new.method == "base" and not new.is_single):
            raise InputError(
                f"The name {new.method!r} belongs to another method. Give yours a label of its "
                "own, as in CustomScheme(draw, label=...)."
            )
        if new.protocol.runs > first.protocol.runs:
            rows[new.row] = task
    return list(rows.values())


def _check_measure(name: str, tasks: Sequence[Task]) -> None:
    """Fail before any training if it is sure that no method has this measure of its own."""
    offered = {}
    for task in tasks:
        if (names := task.method.measures()) is None or name in names:
            return
        offered[task.experiment.method] = names
    raise InputError(f"No method has {name}. {lacking_in_words(name, offered)}")


def _missing(tasks: Sequence[Task], store: Store, measured: bool) -> dict[Task, bytes]:
    """Return a flag for each piece to train. Tasks may share pieces, which only one trains."""
    missing, covered = {}, dict[str, int]()
    for task in sorted(tasks, key=lambda task: (not task.experiment.training, not task.exact)):
        experiment, protocol = task.experiment, task.experiment.protocol
        earlier = covered.get(experiment.key, 0)
        covered[experiment.key] = max(earlier, protocol.runs)
        lacks = (
            run > earlier
            and not store.holds(experiment, run, fold, exact=task.exact, measured=measured)
            for run, fold in protocol.places()
        )
        missing[task] = bytes(lacks)
    return {task: missing[task] for task in tasks if any(missing[task])}


def _needs_audit(task: Task, store: Store) -> bool:
    """Tell whether the task uses the fast grower, and no earlier job has checked that."""
    if task.exact:
        return False
    first = task.experiment, 1, 1
    return not (store.holds(*first, exact=False) and "audited" in store.load(*first))


def _cut(
    task: Task, flags: bytes, step: str, failures: Failures, audit: bool
) -> Iterator[StudyPiece]:
    """Yield the flagged pieces lazily, until one fails. The first makes any audit."""
    folds, repeats = task.folds, task.folds.repeats()
    places = list(compress(folds.plan.places(), flags))
    copied = {later for place in places for later in repeats.get(place, ())}
    with failures.attempt(step):
        for number, (run, fold) in enumerate(place for place in places if place not in copied):
            if step in failures.by_step:
                return
            samples = folds.samples(run, fold, unlabelled=task.method.takes_unlabelled)
            changes = folds.changes(run, fold)
            yield StudyPiece(
                experiment=task.experiment,
                method=task.method.for_workers(with_changes(folds.dataset, changes), samples),
                places=[(run, fold), *repeats.get((run, fold), ())],
                train_size=len(folds.train(run, fold, unlabelled=True)),
                samples=samples,
                test=folds.test(run, fold),
                cost=task.cost,
                label=step,
                audit=audit and number == 0,
                changes=changes,
            )
