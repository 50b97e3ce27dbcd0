"""The main job: compare methods on datasets."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from wekaens.core.errors import InputError, each_note_once
from wekaens.core.files import FilePath
from wekaens.core.vocabulary import Vote
from wekaens.core.wording import suggestion
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource
from wekaens.study.display import Display
from wekaens.study.study import Study
from wekaens.training.cluster import Client
from wekaens.training.design import Request, design_options, plan_request
from wekaens.training.execution import execute
from wekaens.training.experiment_file import is_experiment_file, read_experiment_file
from wekaens.training.planning import Failures, Task
from wekaens.training.setup_file import is_setup, read_setup

_WHOLE_DATASETS = (str, PathLike, Dataset)


@each_note_once()
def run(
    data: DataSource | Sequence[DataSource],
    *,
    measures: str | Sequence[str] | None = None,
    positive: str | Sequence[str] | None = None,
    votes: Vote | Sequence[Vote] | None = None,
    pooled: bool = False,
    out: FilePath | None = None,
    jobs: int | None = None,
    client: Client | None = None,
    progress: bool = False,
    keep_going: bool = False,
    **design: Any,
) -> Study:
    """Cross-validate the methods on shared folds, and return the members' predictions as a study.

    Schemes, learners and classifiers are each one item, a list, or a dict from labels to items.

    >>> study = run("iris", schemes=["base", "bagging:1:10"], runs=1)
    >>> study.methods
    ['base', 'bagging(1;10)']

    Args:
        data: Whatever ``load_dataset`` reads, an experiment file (``.toml``), a setup of Weka's
            Experimenter (``.exp`` or ``.xml``), or a list of such. Keywords that are given here
            win over the file's.
        measures: Measures for the study's table to show beside the loss, as in ``Study.scores``.
        positive: Their positive class.
        votes: The votes that the table shows; by default the probabilistic one.
        pooled: Whether the table takes each run's test rows together.
        out: A folder to save the study in. What it already holds is not trained again.
        jobs: How many threads train; by default one for each core. Results do not depend on it.
        client: A ``dask.distributed.Client`` to train on, in place of threads.
        progress: Show a forecast and a progress bar on standard error.
        keep_going: Carry on past a dataset or method that fails; see ``Study.failures``.
        **design: The keywords below, and those of ``load_dataset``, such as ``target``.

    Keyword Args:
        schemes: Schemes, their notation, such as ``"auto"``, or functions as for ``CustomScheme``.
            By default the single model, ``base``, and the six published schemes; none if there are
            only classifiers.
        learner: The schemes' members: a Weka class and its options, a python-weka-wrapper3
            ``Classifier``, or a scikit-learn estimator. By default the thesis's J48, or an
            unpruned REPTree for a numeric class.
        classifiers: Such models, to run as they are.
        loss: The study's default loss: a name, or a cost matrix whose rows are the truth.
        protocol: ``"weka"`` for the Experimenter's folds (the default), or ``"thesis"``.
        runs: How often to repeat the cross-validation or the split; by default 10.
        folds: The folds in each run; by default 10.
        seed: The first run's fold seed; by default 1. An ensemble's seed is set in its scheme.
        groups: A column, or a value for each row. A group's rows stay in one fold.
        fold_column: A column that gives each row's fold.
        test: Data to test on, in place of folds.
        split: The percentage of the rows that train, as in the Experimenter, in place of folds.
        preserve_order: Make one split, whose first rows train.
        cv: A scikit-learn splitter, or pairs of training and test indices.
        noise: Percentages of the training rows to give another class, such as ``[0, 10, 20]``.
        train_size: Percentages of the training rows to keep. With noise, every combination.
        bias_variance: Also train 30 times in each fold of one run, on bootstrap samples.
        sweep: Also train Cragging(n; 1) for n from 2 to 30, for the error curves.
        training_rows: Also keep the members' predictions on the training rows.
        fast: Grow J48's trees with a faster engine: the same results, sooner.

    """
    if unknown := [key for key in design if key not in design_options()]:
        hint = suggestion(unknown[0], design_options())
        raise TypeError(f"run() has no keyword {unknown[0]!r}.{hint}")
    requests, display = _requests(data, design)
    display = display.updated(measures=measures, positive=positive, votes=votes, pooled=pooled)
    if display.positive and not display.measures:
        raise InputError("`--positive` names the class of a measure. Add one: `--measure f1`.")
    failures = Failures(keep_going)
    tasks: list[Task] = []
    for number, request in enumerate(requests, 1):
        is_file = isinstance(request.source, str | PathLike)
        with failures.attempt(str(request.source) if is_file else f"Dataset {number}"):
            tasks += plan_request(request, failures)
    return execute(tasks, out, jobs, client, progress, failures=failures, display=display)


def _requests(data: Any, design: Mapping[str, Any]) -> tuple[list[Request], Display]:
    given = {key: value for key, value in design.items() if value is not None}
    # A pair of arrays is one dataset.
    several = isinstance(data, list) or (
        isinstance(data, tuple) and all(isinstance(each, _WHOLE_DATASETS) for each in data)
    )
    sources = list(data) if several else [data]
    if not sources:
        raise InputError("There is no dataset to run on. Name at least one.")
    requests, display = [], Display()
    for source in sources:
        if is_experiment_file(source):
            listed, shown = read_experiment_file(source, given)
            requests += listed
            display = display.updated(**shown.settings())
        elif is_setup(source):
            requests += read_setup(source, given)
        else:
            requests.append(Request(source, given))
    return requests, display
