"""Train and evaluate one Weka classifier, as the Explorer's Classify tab does."""

import time

from wekaens.core.errors import InputError
from wekaens.core.vocabulary import Vote, check_vote
from wekaens.data.alignment import align
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, load_dataset
from wekaens.interop.explorer import text as explorer_text
from wekaens.interop.explorer.modes import (
    CrossValidation,
    Mode,
    PercentageSplit,
    SuppliedSet,
    TrainingSet,
    every_row,
)
from wekaens.interop.explorer.result import Evaluation, Recipe
from wekaens.interop.explorer.scoring import Bench, Setup
from wekaens.interop.model import Model
from wekaens.interop.programs import file_of
from wekaens.jvm.learners import canonical
from wekaens.jvm.threads import interruptibly
from wekaens.methods.notation import SchemeSource, as_scheme
from wekaens.methods.schemes import Base
from wekaens.methods.weka_ensemble import WekaEnsemble
from wekaens.training.planning import LearnerSource, audit, check_class, choose_learner


def evaluate(
    data: DataSource,
    *,
    classifier: LearnerSource = None,
    scheme: SchemeSource | None = None,
    learner: LearnerSource = None,
    vote: Vote | None = None,
    fast: bool = False,
    target: str | None = None,
    folds: int | None = None,
    split: float | None = None,
    preserve_order: bool = False,
    test: DataSource | None = None,
    on_training: bool = False,
    seed: int = 1,
) -> Evaluation:
    """Return what the Explorer shows for a classifier; for a voting ensemble, its terms too.

    Give either ``classifier`` or ``scheme``, and at most one of ``folds``, ``split``, ``test`` and
    ``on_training``. By default the thesis's tree is cross-validated in ten folds.

    Args:
        data: Whatever ``load_dataset`` reads.
        classifier: A Weka class and its options, or a python-weka-wrapper3 ``Classifier``.
        scheme: A scheme or its notation, such as ``"cragging:2:15"``.
        learner: The scheme's members, as for ``run``.
        vote: How the scheme's members vote; by default ``"probabilistic"``.
        fast: Grow the default tree with FastJ48: the same results, sooner.
        target: The class attribute's name; by default the last.
        folds: Cross-validate in so many folds.
        split: Train on this percentage of the rows, and test on the rest.
        preserve_order: Do not shuffle the rows before the split.
        test: Test on this data, whose attributes and labels are matched by name.
        on_training: Test on the training data.
        seed: The seed of the folds or the split. An ensemble's seed is its own setting.

    """
    dataset = load_dataset(data, target=target)
    if (folds is not None) + (split is not None) + (test is not None) + bool(on_training) > 1:
        raise InputError("Give only one of --folds, --split, --test and --on-training.")
    if preserve_order and split is None:
        raise InputError("--preserve-order concerns a percentage split. Add --split PERCENT.")
    mode: Mode = CrossValidation(10 if folds is None else folds, seed)
    if split is not None:
        mode = PercentageSplit(split, seed, preserve_order)
    elif test is not None:
        mode = SuppliedSet(align(load_dataset(test), dataset))
    elif on_training:
        mode = TrainingSet()
    configuration = _configure(dataset, classifier, scheme, learner, vote, fast)
    recipe = Recipe(dataset, mode, file_of(data), file_of(test))
    return interruptibly(lambda: _carry_out(configuration, recipe))


def train(
    data: DataSource,
    *,
    classifier: LearnerSource = None,
    scheme: SchemeSource | None = None,
    learner: LearnerSource = None,
    vote: Vote | None = None,
    fast: bool = False,
    target: str | None = None,
) -> Model:
    """Return the model of all the rows. The settings are those of ``evaluate``."""
    dataset = load_dataset(data, target=target)
    configuration = _configure(dataset, classifier, scheme, learner, vote, fast)
    return Model(interruptibly(lambda: Setup(configuration, dataset, TrainingSet()).model))


def evaluate_model(model: Model, data: DataSource) -> Evaluation:
    """Test a trained model on the data and, if it is a voting ensemble, decompose its loss there.

    As in the Explorer's re-evaluation, there are no relative errors: they need the training data.
    """
    dataset = model._aligned(data, classes=True)

    def test() -> Evaluation:
        bench = Bench(dataset, decompose=True)
        bench.test(model._trained, None, every_row(len(dataset)))
        opening = (
            explorer_text.run_information(model.configuration, dataset, SuppliedSet(dataset))
            + explorer_text.model_section(str(model), None)
            + "=== Re-evaluation on test set ===\n"
        )
        return Evaluation._of(bench, opening, model, None)

    return interruptibly(test)


def _configure(
    dataset: Dataset,
    classifier: LearnerSource,
    scheme: SchemeSource | None,
    learner: LearnerSource,
    vote: Vote | None,
    fast: bool,
) -> str:
    """Return the full command line of the classifier that the settings describe."""
    check_class(dataset)
    check_vote(vote or "probabilistic")
    if classifier is not None and scheme is not None:
        raise InputError("Give --classifier or --scheme, not both.")
    chosen = Base() if scheme is None else as_scheme(scheme)
    whole = chosen.command_line if isinstance(chosen, WekaEnsemble) else classifier
    if whole is not None:
        if learner is not None or vote is not None or fast:
            raise InputError(
                "A Weka class has its own options for its learner and vote. Leave out --learner, "
                "--vote and --fast, or give a scheme such as --scheme bagging:1:30."
            )
        return choose_learner(dataset, whole)
    if vote is not None and isinstance(chosen, Base):
        raise InputError("A lone model does not vote. Leave out --vote, or give a --scheme.")
    member = choose_learner(dataset, learner, fast=fast)
    audit(dataset, member)
    if configuration := chosen.configuration(member, vote or "probabilistic"):
        return canonical(configuration)
    raise InputError(f"Weka has no classifier for the scheme {chosen.name}. Use wekaens.run.")


def _carry_out(configuration: str, recipe: Recipe) -> Evaluation:
    dataset, mode = recipe.dataset, recipe.mode
    setup = Setup(configuration, dataset, mode)
    started = time.perf_counter()
    model = Model(setup.model)
    built = time.perf_counter()
    bench = setup.run(decompose=True)
    opening = (
        explorer_text.run_information(configuration, dataset, mode)
        + explorer_text.model_section(str(model), built - started)
        + explorer_text.test_heading(dataset, mode, time.perf_counter() - built)
    )
    return Evaluation._of(bench, opening, model, recipe)
