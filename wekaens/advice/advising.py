"""Advise on a scheme for a dataset, for a fraction of what comparing them in full would cost."""

from collections.abc import Iterable
from functools import partial

from rich.console import Console
from rich.progress import Progress

from wekaens.advice.pairs import Poll, usable_rows
from wekaens.advice.racing import fold_cost, race
from wekaens.advice.verdict import Advice, conclude
from wekaens.core.checks import MAX_SEED, check_count
from wekaens.core.errors import InputError, notify
from wekaens.core.wording import counted
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, load_dataset
from wekaens.methods.custom import CustomScheme
from wekaens.methods.notation import as_scheme
from wekaens.methods.schemes import PUBLISHED_SCHEMES, Base, Scheme
from wekaens.training.planning import LearnerSource, check_class, choose_learner
from wekaens.training.runner import count_workers

BUDGET = 900
MAX_BUDGET = 1_000_000
FOLDS = 10


def advise(
    data: DataSource,
    *,
    budget: int = BUDGET,
    seed: int = 1,
    schemes: Scheme | str | Iterable[Scheme | str] | None = None,
    learner: LearnerSource = None,
    target: str | None = None,
    fast: bool = False,
    jobs: int | None = None,
    progress: bool = False,
) -> Advice:
    """Recommend a scheme and an ensemble size for 0-1 loss, and say how sure that is and why.

    Args:
        data: Whatever ``load_dataset`` reads, with a nominal class.
        budget: The most trees to train.
        seed: Decides the folds and the bags.
        schemes: The candidates; by default the six published. The lone model is always tried too.
        learner: As for ``run``; by default the thesis's J48.
        target: The class attribute's name; by default the last.
        fast: Grow the default tree with FastJ48: the same results, sooner.
        jobs: How many threads train; by default one for each core. Results do not depend on it.
        progress: Show a progress bar on standard error, if that is a terminal.

    """
    check_count("The budget", budget, 1, MAX_BUDGET)
    check_count("The seed", seed, 0, MAX_SEED)
    threads, candidates = count_workers(jobs), _candidates(schemes)
    dataset = load_dataset(data, target=target)
    _check_dataset(dataset)
    folds = _affordable_folds(budget, fold_cost(candidates))
    model = choose_learner(dataset, learner, fast=fast)

    poll = Poll(dataset, model, folds=folds, seed=seed)
    for scheme in candidates:
        try:
            poll.enter(scheme)
        except InputError:
            if schemes is not None:
                raise
            notify(f"{dataset.name} has too few rows for {scheme}, which is left out.")
    console = Console(stderr=True)
    hidden = not (progress and console.is_terminal)
    with Progress(console=console, transient=True, disable=hidden) as bar:
        race(poll, budget, threads, partial(bar.advance, bar.add_task("Training", total=budget)))
    return conclude(poll, dataset.name, model, seed)


def _candidates(sources: Scheme | str | Iterable[Scheme | str] | None) -> list[Scheme]:
    if sources is None:
        return [*PUBLISHED_SCHEMES, Base()]
    named = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    ensembles = [each for each in dict.fromkeys(map(as_scheme, named)) if each != Base()]
    if not ensembles:
        raise InputError("Name an ensemble to advise on, or leave out the schemes for the default.")
    if any(isinstance(scheme, CustomScheme) for scheme in ensembles):
        raise InputError("Advice needs schemes whose bags it can redraw. Compare yours with run().")
    return [*ensembles, Base()]


def _check_dataset(dataset: Dataset) -> None:
    check_class(dataset)
    if not dataset.target.labels:
        raise InputError(
            f"The class of {dataset.name}, {dataset.target.name!r}, is numeric, and advice is for "
            "0-1 loss. Name a nominal attribute with --class, or compare with 'wekaens run'."
        )
    if (rows := len(usable_rows(dataset))) < FOLDS:
        raise InputError(
            f"{dataset.name} has {counted(rows, 'row')} to learn from, too few to tell schemes "
            f"apart. Advice needs at least {FOLDS}."
        )


def _affordable_folds(budget: int, cost: int) -> int:
    folds = min(FOLDS, budget // cost)
    if folds < 2:
        raise InputError(
            f"A budget of {counted(budget, 'tree')} cannot try these candidates. "
            f"Give --budget {2 * cost} or more, or name fewer with --scheme."
        )
    if folds < FOLDS:
        notify(
            f"The budget allows only {folds} folds, so the advice is rough and its losses run "
            f"high. {FOLDS} folds need --budget {FOLDS * cost}."
        )
    return folds
