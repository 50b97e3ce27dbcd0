"""The main job: compare schemes on datasets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, Unpack

from wekaens.core.checks import as_list, check_choice
from wekaens.core.errors import InputError
from wekaens.core.files import FilePath
from wekaens.core.vocabulary import LossSource, is_numeric
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, Reading, load_dataset
from wekaens.methods.method import over
from wekaens.methods.notation import LearnerSource, SchemeSource, as_method, weka_learner
from wekaens.methods.schemes import PUBLISHED_SCHEMES, SWEEP, Base
from wekaens.study.folds import Folds, Protocol
from wekaens.study.study import Study
from wekaens.training.cluster import Client
from wekaens.training.execution import execute
from wekaens.training.planning import Task, check_class, plan_tasks


def run(
    data: DataSource | Sequence[DataSource],
    *,
    schemes: SchemeSource | Iterable[SchemeSource] | None = None,
    learner: LearnerSource = None,
    loss: LossSource | None = None,
    protocol: Literal["weka", "thesis"] = "weka",
    runs: int = 10,
    folds: int = 10,
    seed: int = 1,
    bias_variance: bool = False,
    sweep: bool = False,
    training_rows: bool = False,
    fast: bool = False,
    out: FilePath | None = None,
    jobs: int | None = None,
    client: Client | None = None,
    progress: bool = False,
    **reading: Unpack[Reading],
) -> Study:
    """Cross-validate the schemes on the same folds, and return the members' answers as a study.

    Args:
        data: Whatever ``load_dataset`` reads, or a list of such.
        schemes: Schemes, their notation, or functions as for ``CustomScheme``. By default the six
            published schemes and the lone model, ``base``.
        learner: A Weka class and its options, or a python-weka-wrapper3 ``Classifier``. By
            default the thesis's J48, or an unpruned REPTree for a numeric class.
        loss: The study's default loss: a name, or a cost matrix whose rows are the truth.
        protocol: The folds of Weka's Experimenter, or of the thesis's Appendix H.
        runs: How often to repeat the cross-validation.
        folds: The folds in each run.
        seed: The first run's fold seed. An ensemble's seed is a setting of its scheme.
        bias_variance: Also train 30 times in each fold of one run, on bootstrap samples.
        sweep: Also train Cragging(n; 1) for n from 2 to 30, for the error curves.
        training_rows: Also keep the members' answers on the training rows.
        fast: Grow the default tree with FastJ48: the same results, sooner.
        out: A folder to save the study in. What it already holds is not trained again.
        jobs: How many threads train; by default one for each core. Results do not depend on it.
        client: A ``dask.distributed.Client`` to train on, in place of threads.
        progress: Show a forecast and a progress bar on standard error.
        **reading: How to read the data, as for ``load_dataset``: ``target``, ``ignore`` and so on.

    """
    check_choice("The protocol", protocol, ("weka", "thesis"))
    folding = Protocol(name=protocol, runs=runs, folds=folds, seed=seed)
    sources = [Base(), *PUBLISHED_SCHEMES] if schemes is None else as_list(schemes)
    if not sources:
        raise InputError("There is no scheme to run. Name one, or leave them out for the default.")
    files: list[Any] = data if isinstance(data, list) else [data]
    datasets = [load_dataset(file, numeric_target=is_numeric(loss), **reading) for file in files]
    tasks: list[Task] = []
    for dataset in _distinct(datasets):
        check_class(dataset)
        methods = [as_method(dataset, source, learner, fast=fast) for source in sources]
        shared = Folds(dataset, folding)
        tasks += plan_tasks(shared, methods, loss=loss, training=training_rows)
        if sweep:
            curve = over(SWEEP, weka_learner(dataset, learner, fast=fast))
            tasks += plan_tasks(shared, curve, loss=loss, role="sweep")
        if bias_variance:
            once = Folds(dataset, replace(folding, name="bootstrapped", runs=1))
            tasks += plan_tasks(once, methods, loss=loss, role="bias-variance")
    return execute(tasks, out=out, jobs=jobs, client=client, progress=progress)


def _distinct(datasets: Sequence[Dataset]) -> list[Dataset]:
    if not datasets:
        raise InputError("There is no dataset to run on. Name at least one.")
    by_name: dict[str, Dataset] = {}
    for dataset in datasets:
        if by_name.setdefault(dataset.name, dataset).digest != dataset.digest:
            raise InputError(
                f"Two different datasets are named {dataset.name!r}, and their results would mix. "
                "Rename one file or, in Python, use load_dataset(source, name=...)."
            )
    return list(by_name.values())
