"""Advise on a scheme for a dataset, for a fraction of what comparing them in full would cost."""

from collections.abc import Iterable
from functools import partial
from typing import Unpack

import numpy as np

from wekaens.advice.moments import Moments
from wekaens.advice.pairs import Pair, RandomFolds
from wekaens.advice.racing import fold_cost, race
from wekaens.advice.verdict import Advice, conclude
from wekaens.core.checks import MAX_SEED, as_list, check_count
from wekaens.core.errors import InputError, notify
from wekaens.core.wording import counted
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, Reading, load_dataset
from wekaens.jvm.sampling import Rows
from wekaens.methods.notation import LearnerSource, as_scheme, weka_learner
from wekaens.methods.schemes import PUBLISHED_SCHEMES, Base, BuiltIn, Scheme
from wekaens.training.cluster import Client
from wekaens.training.planning import check_class
from wekaens.training.runner import Runner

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
    fast: bool = False,
    jobs: int | None = None,
    client: Client | None = None,
    progress: bool = False,
    **reading: Unpack[Reading],
) -> Advice:
    """Recommend a scheme and an ensemble size for 0-1 loss, and say how sure that is and why.

    Args:
        data: Whatever ``load_dataset`` reads, with a nominal class.
        budget: The most trees to train.
        seed: Decides the folds and the bags.
        schemes: The candidates; by default the six published. The lone model is always tried too.
        learner: As for ``run``; by default the thesis's J48.
        fast: Grow the default tree with FastJ48: the same results, sooner.
        jobs: How many threads train; by default one for each core. Results do not depend on it.
        client: A ``dask.distributed.Client`` to train on, in place of threads.
        progress: Show a progress bar on standard error, if that is a terminal.
        **reading: How to read the data, as for ``load_dataset``: ``target``, ``ignore`` and so on.

    """
    check_count("The budget", budget, 1, MAX_BUDGET)
    check_count("The seed", seed, 0, MAX_SEED)
    candidates = _candidates(schemes)
    dataset = load_dataset(data, **reading)
    rows = _usable_rows(dataset)
    folds = RandomFolds(
        rows=rows, count=_affordable_folds(budget, fold_cost(candidates)), seed=seed
    )
    model = weka_learner(dataset, learner, fast=fast)

    moments = {}
    for scheme in candidates:
        try:
            scheme.outline(dataset, folds.training_sets())
            moments[scheme] = Moments(dataset.truth[rows].astype(int), len(dataset.target.labels))
        except InputError:
            if schemes is not None:
                raise
            notify(f"{dataset.name} has too few rows for {scheme}, which is left out.")
    pair = partial(Pair, dataset.digest, model, folds)
    with Runner([dataset], jobs=jobs, client=client, total=budget if progress else None) as runner:
        race(runner, pair, moments, dataset.weights[rows], budget=budget, folds=folds.count)
    return conclude(moments, dataset, rows, model.command_line, seed)


def _candidates(sources: Scheme | str | Iterable[Scheme | str] | None) -> list[BuiltIn]:
    named = PUBLISHED_SCHEMES if sources is None else map(as_scheme, as_list(sources))
    ensembles = []
    for scheme in dict.fromkeys(named):
        if not isinstance(scheme, BuiltIn):
            raise InputError("Advice needs schemes whose bags it can redraw. Use run() for yours.")
        if scheme != Base():
            ensembles.append(scheme)
    if not ensembles:
        raise InputError("Name an ensemble to advise on, or leave out the schemes for the default.")
    return [*ensembles, Base()]


def _usable_rows(dataset: Dataset) -> Rows:
    """Return the rows that have a class and some weight."""
    check_class(dataset)
    if not dataset.target.labels:
        raise InputError(
            f"The class of {dataset.name}, {dataset.target.name!r}, is numeric, and advice is for "
            "0-1 loss. Name a nominal attribute with `--class`."
        )
    rows = np.flatnonzero(~np.isnan(dataset.truth) & (dataset.weights > 0)).astype(np.int32)
    if len(rows) < FOLDS:
        raise InputError(
            f"{dataset.name} has {counted(len(rows), 'row')} to learn from, too few to tell "
            f"schemes apart. Advice needs at least {FOLDS}."
        )
    return rows


def _affordable_folds(budget: int, cost: int) -> int:
    folds = min(FOLDS, budget // cost)
    if folds < 2:
        raise InputError(
            f"A budget of {counted(budget, 'tree')} cannot try these candidates. "
            f"Give `--budget {2 * cost}` or more, or name fewer with `--scheme | schemes=`."
        )
    if folds < FOLDS:
        notify(
            f"The budget allows only {folds} folds, so the advice is rough and its losses run "
            f"high. {FOLDS} folds need `--budget {FOLDS * cost}`."
        )
    return folds
