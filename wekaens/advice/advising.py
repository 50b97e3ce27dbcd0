"""Recommend a scheme for a dataset, at a fraction of the cost of comparing them in full."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from numpy.typing import ArrayLike

from wekaens.advice.references import losses_of, references
from wekaens.advice.verdict import Advice, conclude
from wekaens.core.checks import MAX_SEED, check_count
from wekaens.core.errors import InputError, notify
from wekaens.core.vocabulary import LossSource, is_numeric
from wekaens.data.groups import load_grouped, note_duplicates
from wekaens.data.loading import DataSource
from wekaens.jvm.threads import interruptibly
from wekaens.methods.learners import labelled
from wekaens.methods.method import audit
from wekaens.methods.schemes import Auto, Base, BuiltIn, Scheme
from wekaens.methods.spec import MethodSpec, parse_methods
from wekaens.selection.halving import BUDGET, ModelSelection
from wekaens.selection.objective import Objective, SelectionMeasure
from wekaens.selection.pairs import FOLDS, fold_cost
from wekaens.training.cluster import Client
from wekaens.training.planning import check_class
from wekaens.training.runner import Runner

MAX_BUDGET = 1_000_000


def advise(
    data: DataSource,
    *,
    budget: int = BUDGET,
    seed: int = 1,
    schemes: Scheme | str | Iterable[Scheme | str] | None = None,
    learner: Any = None,
    loss: LossSource | None = None,
    measure: SelectionMeasure | None = None,
    groups: str | ArrayLike | None = None,
    fast: bool = False,
    jobs: int | None = None,
    client: Client | None = None,
    progress: bool = False,
    **reading: Any,
) -> Advice:
    """Return the recommended scheme and ensemble size, with their uncertainty and the reasons.

    ``learner``, ``groups``, ``fast``, ``jobs``, ``client`` and ``progress`` are as in ``run``.

    >>> advice = advise("iris", schemes="bagging:0.5,1:30", budget=100)
    >>> advice.loss < advice.baseline
    True

    Args:
        data: Whatever ``load_dataset`` reads.
        budget: The most trees for the candidates. With the usual candidates and learner, and at
            least the default budget, ``auto`` and Weka's RandomForest are trained besides.
        seed: Decides the folds and the bags.
        schemes: The candidates; by default the six published, four that sample attributes and,
            where the classes are unequal, balanced bagging. The single model is always tried too.
        loss: By default 0-1, or squared for a numeric class; or costs whose rows are the truth.
        measure: With ``balanced_accuracy``, every class counts equally, however rare.
        **reading: How to read the data, as for ``load_dataset``: ``target``, ``ignore`` and so on.

    """
    check_count("The budget", budget, 1, MAX_BUDGET)
    check_count("The seed", seed, 0, MAX_SEED)
    specs = parse_methods(schemes=schemes, learner=learner, default=[Auto()])
    named = _ensembles(specs)
    dataset = load_grouped(data, groups, reading, numeric_target=is_numeric(loss))
    check_class(dataset)
    if dataset.groups is None:
        note_duplicates(dataset)
    objective = Objective.of(dataset, labelled(dataset), dataset.groups, loss, measure)
    model = specs[0].learner_for(dataset, fast=fast)
    interruptibly(partial(model.check, dataset))
    selection = ModelSelection.plan(dataset, model, objective, named, budget=budget, seed=seed)
    _note_limits(selection)
    audit(dataset, model)
    is_usual = not named and learner is None and budget >= BUDGET
    beside = list(references(selection)) if is_usual else []
    total = budget + sum(each.cost for each in beside) if progress else None
    with Runner([dataset], jobs=jobs, client=client, total=total) as runner:
        estimates = selection.run(partial(runner.train, in_order=True))
        return conclude(
            selection, estimates, losses_of(runner.train(beside, in_order=True), objective)
        )


def _ensembles(specs: list[MethodSpec]) -> list[BuiltIn]:
    """Return the candidates that the user named; none for ``auto``, which stands for the usual."""
    if len({spec.learner_name for spec in specs}) > 1:
        raise InputError("Advice compares schemes over one learner. To compare more, use run().")
    if [spec.scheme for spec in specs] == [Auto()]:
        return []
    ensembles: list[BuiltIn] = []
    for spec in specs:
        if spec.kind != "scheme" or not isinstance(spec.scheme, BuiltIn):
            raise InputError(
                f"Advice needs schemes whose bags it can redraw. Use run() for {spec.name}."
            )
        if spec.scheme not in (Base(), *ensembles):
            ensembles.append(spec.scheme)
    if not ensembles:
        raise InputError("Name an ensemble to advise on, or leave out the schemes for the default.")
    return ensembles


def _note_limits(selection: ModelSelection) -> None:
    if selection.folds.folds < (wanted := min(FOLDS, len(selection.objective.group_weights))):
        needed = wanted * fold_cost([*selection.candidates, *selection.left_out])
        notify(
            f"The budget allows only {selection.folds.folds} folds, so the advice is rough and its "
            f"losses run high. {wanted} folds need `--budget {needed}`."
        )
    for scheme in selection.left_out:
        notify(f"{selection.dataset.name} has too few rows for {scheme}, which is left out.")
