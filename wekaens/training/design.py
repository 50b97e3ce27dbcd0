"""What to train on one dataset: its methods and its folds, from the user's settings."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from wekaens.core.errors import notify
from wekaens.core.options import Option, options_of
from wekaens.core.vocabulary import is_numeric
from wekaens.data.groups import load_grouped, note_duplicates
from wekaens.data.loading import DataSource
from wekaens.data.reading import ReadOptions
from wekaens.methods.schemes import PUBLISHED_SCHEMES, SWEEP, Base
from wekaens.methods.spec import MethodSpec, parse_methods
from wekaens.splitters.conditions import Condition, conditions_of
from wekaens.splitters.splitter import KFold, choose_splitter, splitter_options
from wekaens.splitters.thesis import BootstrappedKFold
from wekaens.study.experiment import DatasetFacts, Role
from wekaens.study.losses import loss_for
from wekaens.training.planning import Failures, Task, check_class, plan_task

METHOD_KEYS = ("schemes", "learner", "classifiers")
_SWITCHES = ("bias_variance", "sweep", "training_rows", "fast")


class Request(NamedTuple):
    """One dataset, and the ``design_options`` that say what to train on it."""

    source: DataSource
    settings: dict[str, Any]
    name: str = ""
    sha256: str = ""
    """The digest that the dataset is expected to have, if any."""

    def among(self, keys: Iterable[str]) -> dict[str, Any]:
        """Return those of these settings that are given."""
        return {key: self.settings[key] for key in keys if key in self.settings}


def design_options() -> dict[str, Option]:
    """Return every setting of a design: the keywords of ``run``, and an experiment file's keys."""
    others = dict.fromkeys([*METHOD_KEYS, "loss"], Option("", "", object))
    switches = dict.fromkeys(_SWITCHES, Option("", "", bool))
    return others | switches | splitter_options() | options_of(Condition, ReadOptions)


def plan_request(request: Request, failures: Failures) -> list[Task]:
    """Return the tasks for one dataset, or fail if its settings contradict each other."""
    bias_variance, sweep, training_rows, fast = (request.settings.get(k, False) for k in _SWITCHES)
    splitter = choose_splitter(request.among(splitter_options()), bias_variance)
    specs = parse_methods(**request.among(METHOD_KEYS), default=[Base(), *PUBLISHED_SCHEMES])
    loss, reading = request.settings.get("loss"), request.among(options_of(ReadOptions))
    conditions = conditions_of(request.among(options_of(Condition)))

    data = load_grouped(request.source, splitter.grouping, reading, numeric_target=is_numeric(loss))
    data = replace(data, name=request.name or data.name)
    check_class(data)
    if splitter.independent_rows and "runs" in options_of(splitter):  # Rows are shuffled.
        note_duplicates(data)
    folds = splitter.make_folds(data).without_repeated_runs()
    dataset, facts = folds.dataset, DatasetFacts.of(folds.dataset)
    if request.sha256 == dataset.digest:  # It covers the order of classes that the costs were for.
        facts = replace(facts, ordered_classes=True)
    elif request.sha256:
        notify(f"{request.source} has changed since the experiment file was written.")
    loss, bootstrapped = loss_for(facts, loss), None
    if bias_variance and isinstance(splitter, KFold):
        again = BootstrappedKFold(runs=1, folds=splitter.folds, seed=splitter.seed)
        bootstrapped = again.make_folds(dataset)

    tasks = []
    for each, (role, spec) in product(map(folds.under, conditions), _roles(specs, sweep)):
        condition = each.plan.condition
        over = f" over {spec.learner_name}" if spec.kind != "classifier" and spec.learner else ""
        with failures.attempt(f"{dataset.name}{condition.suffix} {spec.name}{over}"):
            method = spec.method_for(dataset, fast=fast)
            training = role == "main" and training_rows
            tasks.append(plan_task(each, method, role=role, loss=loss, training=training))
            if bootstrapped and role == "main":
                samples = bootstrapped.under(condition)
                tasks.append(plan_task(samples, method, role="bias-variance", loss=loss))
    return tasks


def _roles(specs: list[MethodSpec], sweep: bool) -> Iterator[tuple[Role, MethodSpec]]:
    """Yield the methods and then, on request, the sweep over each learner."""
    yield from (("main", spec) for spec in specs)
    if sweep:
        over = {spec.learner_name: spec for spec in specs if spec.kind != "classifier"}
        for spec, scheme in product(over.values() or [MethodSpec(kind="scheme")], SWEEP):
            yield "sweep", replace(spec, kind="scheme", scheme=scheme, label="")
