"""Say what a job will cost, and show how far it is. All of it goes to standard error."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from wekaens.data.dataset import Dataset
from wekaens.jvm.threads import interruptibly
from wekaens.methods.schemes import Bagging
from wekaens.study.folds import splits
from wekaens.training.pieces import Piece, trainer_for

_LONG_JOB = 1e9  # In the units of Piece.cost: some twenty seconds of J48.
_WARM_UP_SECONDS = 0.5
_PROBE_SECONDS = 0.1
_FEWEST_PROBES = 3


def announce(pieces: Sequence[Piece], datasets: Mapping[str, Dataset], workers: int) -> None:
    """Before a long job, say how many trees it needs and, from a short trial, how long."""
    if sum(piece.cost for piece in pieces) < _LONG_JOB:
        return
    effort: Counter[str] = Counter()
    samples = {}
    for piece in pieces:
        effort[piece.experiment.dataset.digest] += round(piece.models * piece.scheme.effort)
        samples[piece.experiment.dataset.digest] = piece
    seconds, probe_for = 0.0, _WARM_UP_SECONDS
    for digest in sorted(samples, key=lambda digest: -len(datasets[digest])):
        probe = partial(_seconds_per_model, samples[digest], datasets[digest], probe_for)
        seconds += effort[digest] * interruptibly(probe)
        probe_for = _PROBE_SECONDS
    trees = all(".trees." in piece.experiment.learner for piece in samples.values())
    print(
        f"Training {sum(piece.models for piece in pieces):,} {'trees' if trees else 'models'}, "
        f"{workers} at a time: roughly {_duration(seconds / workers)}.",
        file=sys.stderr,
    )


@contextmanager
def progress_bar(pieces: Sequence[Piece], *, shown: bool) -> Iterator[Callable[[Piece], None]]:
    """Yield a function to call with each finished piece. Only terminals and notebooks see a bar."""
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
    )
    hidden = not (shown and (console.is_terminal or console.is_jupyter))
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=4)
    task = bar.add_task("Training", total=sum(piece.cost for piece in pieces))

    def advance(piece: Piece) -> None:
        label = f"{piece.experiment.dataset.name} {piece.experiment.method}"
        bar.update(task, advance=piece.cost, description=label)

    if hidden:
        yield lambda piece: None
    else:
        with bar:
            yield advance


def _seconds_per_model(piece: Piece, dataset: Dataset, budget: float) -> float:
    """Return the best time for one model: Java is slow until it has compiled the learner."""
    trainer = trainer_for(dataset, piece.experiment.learner)
    train, test = splits(dataset, piece.experiment.protocol, 1)[0]
    times: list[float] = []
    while sum(times) < budget or len(times) < _FEWEST_PROBES:
        start = time.perf_counter()
        Bagging(1, 1)._consult(trainer, train, test)
        times.append(time.perf_counter() - start)
    return min(times)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(5, 5 * round(seconds / 5))} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:.1f} hours"
