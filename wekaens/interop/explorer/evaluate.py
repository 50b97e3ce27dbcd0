"""Train and evaluate one Weka classifier, as the Explorer's Classify tab does."""

from typing import Any

from wekaens.core.errors import InputError
from wekaens.core.vocabulary import WekaVote
from wekaens.data.loading import DataSource, load_dataset
from wekaens.interop.explorer.result import Evaluation, evaluation_of, opening_text, timings_text
from wekaens.interop.explorer.scoring import score, score_model
from wekaens.interop.model import Model, fit
from wekaens.interop.modes import CrossValidation, Mode, PercentageSplit, SuppliedSet, TrainingSet
from wekaens.methods.spec import parse_method
from wekaens.training.planning import check_class
from wekaens.training.runner import count_workers


def evaluate(
    data: DataSource,
    *,
    classifier: Any = None,
    scheme: Any = None,
    learner: Any = None,
    vote: WekaVote | None = None,
    fast: bool = False,
    folds: int | None = None,
    split: float | None = None,
    preserve_order: bool = False,
    test: DataSource | None = None,
    on_training: bool = False,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = False,
    **reading: Any,
) -> Evaluation:
    """Return the Explorer's evaluation of a classifier, and a voting ensemble's decomposition.

    Give either ``classifier`` or ``scheme``, and at most one of ``folds``, ``split``, ``test`` and
    ``on_training``. By default the thesis's tree is cross-validated in ten folds.

    Args:
        data: Whatever ``load_dataset`` reads.
        classifier: A Weka class and its options, or a python-weka-wrapper3 ``Classifier``.
        scheme: A scheme or its notation, such as ``"cragging:2:15"``.
        learner: The scheme's members, as for ``run``.
        vote: How the scheme's members vote; by default ``"probabilistic"``.
        fast: Grow J48's trees with the fast grower: the same results in less time.
        folds: Cross-validate in this number of folds.
        split: Train on this percentage of the rows, and test on the rest.
        preserve_order: Do not shuffle the rows before the split.
        test: Test on this data, matched by name. A predictor's unseen label counts as missing,
            and an unseen class as wrong.
        on_training: Test on the training data.
        seed: The seed of the folds or the split. An ensemble's seed is its own setting.
        jobs: How many models train at once; by default one for each core.
        progress: Show a progress bar in a terminal or notebook.
        **reading: How the files are read, such as ``target`` and ``ignore``: see ``load_dataset``.

    >>> float(evaluate("iris", classifier="J48").summary["Percent_correct"])
    96.0

    """
    dataset = load_dataset(data, **reading)
    if (folds is not None) + (split is not None) + (test is not None) + bool(on_training) > 1:
        raise InputError("Give only one of `--folds`, `--split`, `--test` and `--on-training`.")
    if preserve_order and split is None:
        raise InputError("`--preserve-order` concerns a percentage split. Add `--split 66`.")
    mode: Mode = CrossValidation(10 if folds is None else folds, seed)
    if split is not None:
        mode = PercentageSplit(split, seed, preserve_order)
    elif test is not None:
        mode = SuppliedSet.read(test, dataset, reading)
    elif on_training:
        mode = TrainingSet()
    check_class(dataset)
    spec = parse_method(scheme=scheme, learner=learner, classifier=classifier)
    configuration = spec.classifier_for(dataset, vote=vote, fast=fast)
    count_workers(jobs)
    scores, built = score(
        configuration,
        dataset,
        mode,
        decompose=True,
        with_model=True,
        source=data,
        jobs=jobs,
        progress=progress,
    )
    assert built is not None
    model, seconds = built
    timings = timings_text(dataset, mode, seconds, scores.predictions[0].seconds)
    opening = opening_text(configuration, model, dataset, mode) + timings
    return evaluation_of(scores, opening, model, dataset, mode)


def train(
    data: DataSource,
    *,
    classifier: Any = None,
    scheme: Any = None,
    learner: Any = None,
    vote: WekaVote | None = None,
    fast: bool = False,
    jobs: int | None = None,
    **reading: Any,
) -> Model:
    """Train on all the rows, and return the model. The settings are those of ``evaluate``.

    The default scheme is ``"auto"``, and ``scheme="base"`` is a single model of the learner.
    ``jobs`` is how many of a scheme's members train at once.

    >>> model = train("iris", scheme="bagging:1:10")
    >>> model.predict("iris").iloc[0]
    'Iris-setosa'
    """
    spec = parse_method(scheme=scheme, learner=learner, classifier=classifier, default="auto")
    dataset = load_dataset(data, **reading)
    check_class(dataset)
    configuration = spec.classifier_for(dataset, vote=vote, fast=fast)
    return fit(configuration, dataset, data, threads=count_workers(jobs))


def evaluate_model(model: Model, data: DataSource, **reading: Any) -> Evaluation:
    """Return a trained model's evaluation on the data, and a voting ensemble's decomposition.

    As in the Explorer's re-evaluation, there are no relative errors: they need the training data.
    """
    mode = SuppliedSet.read(data, model.header, reading)
    scores = score_model(model, mode.test, None, decompose=True)
    opening = opening_text(model.configuration, model, mode.test, mode)
    return evaluation_of(scores, f"{opening}=== Re-evaluation on test set ===\n", model)
