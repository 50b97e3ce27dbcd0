"""Turn a request into experiments, refusing before any training what could not finish."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np

from wekaens.core.errors import InputError, notify
from wekaens.core.vocabulary import LossSource
from wekaens.data.dataset import Dataset
from wekaens.jvm.learners import (
    FAST_J48,
    THESIS_J48,
    UNPRUNED_REPTREE,
    WrappedClassifier,
    can_use_strings,
    canonical,
)
from wekaens.jvm.threads import interruptibly
from wekaens.methods.schemes import Base, Scheme
from wekaens.study.experiment import DatasetFacts, Experiment, Role
from wekaens.study.folds import Protocol, training_sizes
from wekaens.study.losses import loss_for
from wekaens.training.pieces import trainer_for

LearnerSource: TypeAlias = str | WrappedClassifier | None


@dataclass(frozen=True)
class Task:
    """An experiment, with the dataset and scheme that it describes."""

    experiment: Experiment
    dataset: Dataset
    scheme: Scheme


def choose_learner(dataset: Dataset, learner: LearnerSource, *, fast: bool = False) -> str:
    """Return the full command line of the learner to use on this dataset."""
    if learner is None:
        learner = THESIS_J48 if dataset.target.kind == "nominal" else UNPRUNED_REPTREE
    chosen = canonical(learner if isinstance(learner, str) else learner.to_commandline())
    if fast and chosen not in (THESIS_J48, FAST_J48):
        raise InputError(
            f"--fast grows the thesis's classification tree only, and the learner for "
            f"{dataset.name} is {chosen.split()[0]}. Leave out --fast."
        )
    strings = [attribute.name for attribute in dataset.attributes if attribute.kind == "string"]
    if strings and not can_use_strings(chosen):
        raise InputError(
            f"{chosen.split()[0]} cannot use the string attributes of {dataset.name}: "
            f"{', '.join(strings)}. Leave each out with --ignore NAME."
        )
    return FAST_J48 if fast else chosen


def check_class(dataset: Dataset) -> None:
    """Fail unless there is something to predict, and count the rows without a class aloud."""
    name, target = dataset.name, dataset.target
    if target.kind not in ("nominal", "numeric"):
        raise InputError(
            f"The class of {name}, {target.name!r}, is a {target.kind}. "
            "Name a nominal or numeric attribute with --class."
        )
    missing = np.isnan(dataset.truth)
    if missing.all():
        raise InputError(
            f"{name} has no rows with a value for the class {target.name!r}. "
            "Add some, or name another attribute with --class."
        )
    if len(np.unique(dataset.truth[~missing])) == 1:
        raise InputError(
            f"The class of {name}, {target.name!r}, has only one value, so there is nothing to "
            "predict. Name another attribute with --class."
        )
    if count := int(missing.sum()):
        rows = "1 row without a class is" if count == 1 else f"{count} rows without a class are"
        notify(f"{name}: {rows} left out.")


def plan(
    dataset: Dataset,
    schemes: Iterable[Scheme],
    protocol: Protocol,
    *,
    learner: str,
    role: Role = "main",
    training: bool = False,
    loss: LossSource | None = None,
    paper: str = "",
) -> list[Task]:
    """Return one task for each scheme. ``learner`` comes from ``choose_learner``."""
    facts = DatasetFacts.of(dataset)
    chosen_loss = loss_for(facts, loss)
    sizes = training_sizes(dataset, protocol)
    trainer = trainer_for(dataset, learner)
    tasks: dict[str, Task] = {}
    for scheme in schemes:
        ready = scheme._ready(trainer, sizes)
        experiment = Experiment(
            dataset=facts,
            learner=learner,
            method=ready.name,
            scheme=ready.identity,
            members=ready.n_members,
            step=ready.round_size,
            configuration=ready.configuration(learner),
            protocol=protocol,
            role=role,
            training=training,
            loss=chosen_loss,
            paper=paper,
        )
        first = tasks.setdefault(ready.name, Task(experiment, dataset, ready))
        if first.experiment != experiment or (ready.name == "base") != isinstance(ready, Base):
            raise InputError(
                f"The name {ready.name!r} belongs to another scheme. "
                "Give yours its own with CustomScheme(draw, label=...)."
            )
    return list(tasks.values())


def audit(dataset: Dataset, learner: str) -> None:
    """Check a fast learner against Weka's J48, for a job that does not go through the runner."""
    if learner == FAST_J48:
        labelled = np.flatnonzero(~np.isnan(dataset.truth)).astype(np.int32)
        interruptibly(partial(Base()._audit, trainer_for(dataset, learner), labelled))
