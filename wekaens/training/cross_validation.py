"""The main job: compare schemes on datasets."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Literal

from wekaens.core.errors import InputError
from wekaens.core.vocabulary import LossSource, is_numeric
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, load_dataset
from wekaens.methods.notation import SchemeSource, as_scheme
from wekaens.methods.schemes import PUBLISHED_SCHEMES, SWEEP, Base, Scheme
from wekaens.study.folds import Protocol
from wekaens.study.study import Study
from wekaens.training.cluster import Client
from wekaens.training.planning import LearnerSource, Task, check_class, choose_learner, plan
from wekaens.training.runner import execute


def run(
    data: DataSource | list[DataSource],
    *,
    schemes: SchemeSource | Iterable[SchemeSource] | None = None,
    learner: LearnerSource = None,
    target: str | None = None,
    loss: LossSource | None = None,
    protocol: Literal["weka", "thesis"] = "weka",
    runs: int = 10,
    folds: int = 10,
    seed: int = 1,
    bias_variance: bool = False,
    sweep: bool = False,
    training_rows: bool = False,
    fast: bool = False,
    out: str | PathLike[str] | None = None,
    jobs: int | None = None,
    client: Client | None = None,
    progress: bool = False,
) -> Study:
    """Cross-validate the schemes on the same folds, and return the members' answers as a study.

    Args:
        data: Whatever ``load_dataset`` reads, or a list of such.
        schemes: Schemes, their notation, or functions as for ``CustomScheme``. By default the six
            published schemes and the lone model, ``base``.
        learner: A Weka class and its options, or a python-weka-wrapper3 ``Classifier``. By
            default the thesis's J48, or an unpruned REPTree for a numeric class.
        target: The class attribute's name; by default the last.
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

    """
    if protocol not in ("weka", "thesis"):
        raise InputError(f"The protocol is 'weka' or 'thesis', not {protocol!r}.")
    folding = Protocol(name=protocol, runs=runs, folds=folds, seed=seed)
    chosen = _schemes(schemes)
    numeric = is_numeric(loss)
    sources = data if isinstance(data, list) else [data]
    datasets = [load_dataset(source, target=target, numeric_target=numeric) for source in sources]

    tasks: list[Task] = []
    for dataset in _distinct(datasets):
        check_class(dataset)
        model = choose_learner(dataset, learner, fast=fast)
        tasks += plan(dataset, chosen, folding, learner=model, loss=loss, training=training_rows)
        if sweep:
            tasks += plan(dataset, SWEEP, folding, learner=model, loss=loss, role="sweep")
        if bias_variance:
            once = Protocol(name="bootstrapped", runs=1, folds=folds, seed=seed)
            tasks += plan(dataset, chosen, once, learner=model, loss=loss, role="bias-variance")
    return execute(tasks, out=out, jobs=jobs, client=client, progress=progress)


def _schemes(sources: SchemeSource | Iterable[SchemeSource] | None) -> list[Scheme]:
    if sources is None:
        return [Base(), *PUBLISHED_SCHEMES]
    if isinstance(sources, str) or not isinstance(sources, Iterable):
        return [as_scheme(sources)]
    if schemes := [as_scheme(source) for source in sources]:
        return schemes
    raise InputError(
        "There is no scheme to run. Name one, or leave out the schemes for the default."
    )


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
