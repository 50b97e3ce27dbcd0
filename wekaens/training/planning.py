"""Turn methods and folds into tasks, and refuse before any training what could not finish."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from wekaens.analysis.losses import check_magnitude
from wekaens.core.errors import InputError, WekaensError, as_written, notify
from wekaens.core.vocabulary import LossSource
from wekaens.core.wording import counted
from wekaens.data.dataset import Dataset
from wekaens.data.values import SparseValues, extremes
from wekaens.jvm.installation import installation
from wekaens.jvm.learners import canonical
from wekaens.methods.engines import without_engine
from wekaens.methods.learners import WekaLearner, check_cells, default_learner
from wekaens.methods.method import Method, WekaEnsemble
from wekaens.splitters.folds import Folds
from wekaens.study.experiment import DatasetFacts, Experiment, Role, piece_key
from wekaens.study.losses import loss_for

_LARGEST_VALUE = 8e307  # Two such numbers still have a finite midpoint.
# Studies of format 2 drew these classes' attributes once for all folds.
_REVISED = re.compile(r"\.meta\.(AttributeResampling|RandomPatches)\b")


@dataclass(frozen=True, eq=False)
class Task:
    """An experiment, with the method and the folds that it describes."""

    experiment: Experiment
    method: Method
    folds: Folds
    effort: float
    """One member's work, relative to a model of all the training rows."""
    exact: bool
    """Whether Weka's own probabilities are wanted, to the last bit."""

    @property
    def models(self) -> int:
        """How many members one piece trains."""
        return self.experiment.members * self.folds.trainings

    @property
    def cost(self) -> float:
        """A rough measure of one piece's work, good for ordering pieces and for a progress bar."""
        facts = self.experiment.dataset
        one_model = facts.rows * math.log2(facts.rows + 1) * max(1, facts.attributes)
        return self.models * self.effort * one_model


class Failures:
    """The steps of one job that failed. Without ``keep_going``, the first ends the job."""

    def __init__(self, keep_going: bool = False) -> None:
        self.keep_going = keep_going
        self.by_step: dict[str, WekaensError] = {}

    @contextmanager
    def attempt(self, step: str) -> Iterator[None]:
        """Leave the block at a failure, and go on after it."""
        try:
            yield
        except WekaensError as error:
            if not self.keep_going:
                raise
            self.by_step.setdefault(step, error)

    def report(self, *, anything_left: bool) -> None:
        """List the failures: as notes or, if nothing else is left, as an error."""
        lines = [f"{step} failed. {as_written(error)}" for step, error in self.by_step.items()]
        if not anything_left:
            raise WekaensError("\n".join(["Nothing could be trained.", *lines]))
        for line in lines:
            notify(line)


def check_class(dataset: Dataset) -> None:
    """Fail unless the class can be learnt. Note how many rows have no class."""
    name, target = dataset.name, dataset.target
    if target.kind not in ("nominal", "numeric"):
        raise InputError(
            f"The class of {name}, {target.name!r}, is a {target.kind}. "
            "Name a nominal or numeric attribute with `--class`."
        )
    missing = np.isnan(dataset.truth)
    if missing.all():
        raise InputError(
            f"{name} has no rows with a value for the class {target.name!r}. "
            "Add some, or name another attribute with `--class`."
        )
    if len(np.unique(dataset.truth[~missing])) == 1:
        raise InputError(
            f"The class of {name}, {target.name!r}, has only one value, so there is nothing to "
            "predict. Name another attribute with `--class`."
        )
    if not target.labels:
        check_magnitude(dataset.truth, "squared")  # As learners do, whatever the loss.
    if (too_large := (np.abs(extremes(dataset.values)) > _LARGEST_VALUE).any(axis=0)).any():
        raise InputError(
            f"{dataset.attributes[too_large.argmax()].name!r} in {name} has values beyond "
            f"{_LARGEST_VALUE:.0e}, which overflow in Weka's learners. Give it in larger units, "
            "or leave it out with `--ignore`."
        )
    if count := int(missing.sum()):
        verb = "is" if count == 1 else "are"
        notify(f"{name}: {counted(count, 'row')} without a class {verb} not tested.")


def plan_task(
    folds: Folds,
    method: Method,
    *,
    role: Role = "main",
    training: bool = False,
    loss: LossSource | None = None,
    paper: str = "",
) -> Task:
    """Return the task of training this method on these folds, or fail if it could not finish."""
    dataset, facts, learner = folds.dataset, DatasetFacts.of(folds.dataset), method.learner
    plan, configuration = method.plan_for(dataset, folds.training_sets), method.configuration()
    trained = configuration or learner.command_line
    check_cells(dataset, trained)
    # Saved studies file Weka's own ensembles under the default learner.
    whole = isinstance(method, WekaEnsemble) and method.kind == "classifier"
    filed_under = canonical(default_learner(dataset)) if whole else learner.command_line
    revision = 1 if _REVISED.search(trained) else 0
    if isinstance(dataset.values, SparseValues):
        revision = 2  # Format 2 unfolded sparse rows, which changes some learners' digits.
    extensions = installation().extensions
    experiment = Experiment(
        dataset=replace(facts, name=facts.name + folds.plan.condition.suffix),
        method=method.name,
        kind=method.kind,
        scheme=plan.identity,
        learner=learner.identity,
        members=plan.members,
        protocol=folds.plan,
        loss=loss_for(facts, loss),
        over="" if method.kind == "classifier" else learner.name,
        step=plan.round_size,
        configuration=without_engine(configuration),
        role=role,
        training=training,
        in_python=not isinstance(learner, WekaLearner),
        fast=without_engine(trained) != trained,
        paper=paper,
        revision=revision,
        extensions=extensions,
        key=piece_key(facts, filed_under, plan.identity, folds.plan, revision, extensions),
    )
    return Task(experiment, method, folds, plan.effort, exact=not experiment.fast)
