"""Advise on a scheme for a dataset, for a fraction of what comparing them in full would cost."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Literal, TypeAlias, Unpack, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wekaens.advice.objective import UNEQUAL, Objective
from wekaens.advice.pairs import Pair, RandomFolds
from wekaens.advice.racing import fold_cost, race
from wekaens.advice.verdict import Advice, conclude
from wekaens.analysis.arrays import Labels
from wekaens.core.checks import MAX_SEED, as_list, check_choice, check_count
from wekaens.core.errors import InputError, notify
from wekaens.core.vocabulary import LossSource, check_point_loss, is_numeric
from wekaens.core.wording import counted
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, Reading, load_dataset
from wekaens.jvm.sampling import Rows
from wekaens.methods.notation import LearnerSource, as_schemes, weka_learner
from wekaens.methods.schemes import PUBLISHED_SCHEMES, BalancedBagging, Base, BuiltIn, Scheme
from wekaens.study.experiment import DatasetFacts
from wekaens.study.losses import loss_for
from wekaens.study.own_folds import ranks, read_column
from wekaens.training.cluster import Client
from wekaens.training.planning import check_class
from wekaens.training.runner import Runner

Measure: TypeAlias = Literal["accuracy", "balanced_accuracy"]

BUDGET = 900
MAX_BUDGET = 1_000_000
FOLDS = 10
FEWEST_GROUPS = 3

_UNEQUAL_IF_BALANCED = 1.5


def advise(
    data: DataSource,
    *,
    budget: int = BUDGET,
    seed: int = 1,
    schemes: Scheme | str | Iterable[Scheme | str] | None = None,
    learner: LearnerSource = None,
    loss: LossSource | None = None,
    measure: Measure | None = None,
    groups: str | ArrayLike | None = None,
    fast: bool = False,
    jobs: int | None = None,
    client: Client | None = None,
    progress: bool = False,
    **reading: Unpack[Reading],
) -> Advice:
    """Recommend a scheme and an ensemble size, and say how sure that is and why.

    Args:
        data: Whatever ``load_dataset`` reads.
        budget: The most trees to train.
        seed: Decides the folds and the bags.
        schemes: The candidates; by default the six published and, where the classes are unequal,
            balanced bagging. The lone model is always tried too.
        learner: As for ``run``; by default the thesis's J48, or REPTree for a numeric class.
        loss: By default 0-1, or squared for a numeric class; or costs whose rows are the truth.
        measure: With ``balanced_accuracy``, every class counts equally, however rare.
        groups: A column, such as the patient, whose rows stay in one fold; or a value for each row.
        fast: Grow J48's trees with the fast grower: the same results, sooner.
        jobs: How many threads train; by default one for each core. Results do not depend on it.
        client: A ``dask.distributed.Client`` to train on, in place of threads.
        progress: Show a progress bar on standard error, if that is a terminal.
        **reading: How to read the data, as for ``load_dataset``: ``target``, ``ignore`` and so on.

    """
    check_count("The budget", budget, 1, MAX_BUDGET)
    check_count("The seed", seed, 0, MAX_SEED)
    candidates = _candidates(schemes)
    if isinstance(groups, str):
        dataset, grouping = read_column(data, groups, reading, numeric_target=is_numeric(loss))
    else:
        dataset, grouping = load_dataset(data, numeric_target=is_numeric(loss), **reading), None
        if groups is not None:
            grouping = ranks(dataset, pd.Series(np.ravel(groups)), "groups=")
    rows = _usable_rows(dataset)
    objective = _objective(dataset, rows, grouping, loss, measure)
    if schemes is None:
        for scheme in _balanced(objective):
            if FOLDS * fold_cost([*candidates, scheme]) <= budget:
                candidates.append(scheme)
    count = _affordable_folds(budget, fold_cost(candidates), len(objective.group_weights))
    folds = RandomFolds(rows=rows, groups=objective.groups, count=count, seed=seed)
    model = weka_learner(dataset, learner, fast=fast)
    for scheme in list(candidates):
        try:
            scheme.outline(dataset, folds.training_sets())
        except InputError:
            if schemes is not None:
                raise
            notify(f"{dataset.name} has too few rows for {scheme}, which is left out.")
            candidates.remove(scheme)

    pair = partial(Pair, dataset.digest, model, folds)
    with Runner([dataset], jobs=jobs, client=client, total=budget if progress else None) as runner:
        moments = race(runner, pair, candidates, objective, budget=budget, folds=count)
    return conclude(moments, objective, dataset.name, model.command_line, seed)


def _candidates(sources: Scheme | str | Iterable[Scheme | str] | None) -> list[BuiltIn]:
    named = PUBLISHED_SCHEMES if sources is None else chain(*map(as_schemes, as_list(sources)))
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
    rows = np.flatnonzero(~np.isnan(dataset.truth) & (dataset.weights > 0)).astype(np.int32)
    if len(rows) < FOLDS:
        raise InputError(
            f"{dataset.name} has {counted(len(rows), 'row')} to learn from, too few to tell "
            f"schemes apart. Advice needs at least {FOLDS}."
        )
    return rows


def _objective(
    dataset: Dataset,
    rows: Rows,
    groups: Labels | None,
    asked: LossSource | None,
    measure: Measure | None,
) -> Objective:
    check_point_loss(asked)
    loss = loss_for(DatasetFacts.of(dataset), asked)
    if loss == "absolute":
        raise InputError("Advice on a numeric class is for squared loss. Use `--loss squared`.")
    if measure is not None:
        check_choice("The measure", measure, get_args(Measure))
        if loss != "zero-one":
            raise InputError(
                f"The measure {measure} needs a nominal class and no cost matrix. "
                "Leave out `--measure | measure=`."
            )
    names, numbers = np.unique(rows if groups is None else groups[rows], return_inverse=True)
    if len(names) < FEWEST_GROUPS:
        raise InputError(
            f"{dataset.name} has {counted(len(names), 'group')}, too few to tell schemes apart. "
            f"Advice needs at least {FEWEST_GROUPS}."
        )
    objective = Objective(
        truth=dataset.truth[rows],
        row_weights=dataset.weights[rows],
        groups=numbers,
        labels=dataset.target.labels,
        loss=loss,
        balanced=measure == "balanced_accuracy",
    )
    if not objective.point > 0:
        raise InputError(f"No prediction on {dataset.name} loses more than another.")
    return objective


def _balanced(objective: Objective) -> list[BuiltIn]:
    """Return the balanced bagging worth trying, the most promising first."""
    if objective.imbalance < (_UNEQUAL_IF_BALANCED if objective.balanced else UNEQUAL):
        return []
    sizes = np.bincount(objective.classes)
    sizes = sizes[sizes > 0]
    # Bags in which every class is as small as the rarest lean furthest towards it.
    undersampled = float(f"{sizes.min() / sizes.mean():.2g}")
    shares = [1] if objective.plain else dict.fromkeys([undersampled, 1])
    return [BalancedBagging(share, 30) for share in shares]


def _affordable_folds(budget: int, cost: int, groups: int) -> int:
    wanted = min(FOLDS, groups)
    folds = min(wanted, budget // cost)
    if folds < 2:
        raise InputError(
            f"A budget of {counted(budget, 'tree')} cannot try these candidates. "
            f"Give `--budget {2 * cost}` or more, or name fewer with `--scheme | schemes=`."
        )
    if folds < wanted:
        notify(
            f"The budget allows only {folds} folds, so the advice is rough and its losses run "
            f"high. {wanted} folds need `--budget {wanted * cost}`."
        )
    return folds
