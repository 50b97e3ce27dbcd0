"""The losses of ``auto`` and of Weka's RandomForest, to set beside the candidates'."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from wekaens.analysis.arrays import Floats
from wekaens.analysis.losses import distribution_loss
from wekaens.core.errors import InputError
from wekaens.data.dataset import Dataset
from wekaens.jvm.models import Untrained, subset
from wekaens.jvm.sampling import Indices
from wekaens.methods.learners import check_cells, java_instances
from wekaens.methods.schemes import Auto
from wekaens.selection.halving import ModelSelection
from wekaens.selection.objective import Objective
from wekaens.selection.pairs import training_rows

_FOREST = "weka.classifiers.trees.RandomForest"


@dataclass(frozen=True)
class Reference:
    """A piece for the runner: one whole ensemble, on one training set."""

    digest: str
    label: str
    classifier: str
    cost: int
    """The members trained."""
    training: Indices
    test: Indices | None
    """None to predict each training row by the members that have not seen it."""

    def train(self, dataset: Dataset) -> Floats:
        """Train, and return ``(rows, classes)`` predictions; a number has one column.

        A row is NaN if it is in every bag. Weka's consecutive seeds often do that to one row.
        """
        instances, ensemble = java_instances(dataset), Untrained(self.classifier)
        model = ensemble.train(subset(instances, self.training))
        if self.test is not None:
            return model.distributions(subset(instances, self.test))
        in_bag, votes = ensemble.in_bag(instances, len(self.training)), []
        assert in_bag is not None
        for block, members in model.member_predictions_in_blocks(instances, self.training):
            own = 1 if members.member_weights is None else members.member_weights[:, None]
            weights = own * ~in_bag[:, block]
            total = np.einsum("mr,mrc->rc", weights, np.atleast_3d(members.beliefs))
            votes.append(
                total / np.where(weights.any(axis=0), weights.sum(axis=0), np.nan)[:, None]
            )
        return np.concatenate(votes)


def references(selection: ModelSelection) -> Iterator[Reference]:
    """Yield the pieces: one for each ensemble, or with groups or weights one for each fold.

    Hardly a group is wholly out of a bag, and the bags of weighted rows are not known.
    """
    dataset, folds, rows = selection.dataset, selection.folds, selection.objective.rows
    splits: list[tuple[Indices, Indices | None]] = [(rows, None)]
    if dataset.groups is not None or (dataset.weights != 1).any():
        trainings = [training_rows(folds, dataset, fold) for fold in range(folds.folds)]
        splits = [(each, np.setdiff1d(rows, each)) for each in trainings]
    auto = Auto(seed=folds.seed % 2**30).configuration(selection.learner.command_line)
    for name, classifier in ("auto", auto), ("RandomForest", f"{_FOREST} -S {folds.seed}"):
        try:
            check_cells(dataset, classifier)
        except InputError:
            continue  # Sparse data may be too large to rotate.
        members = Untrained(classifier).members(len(rows))
        for training, test in splits:
            yield Reference(dataset.digest, name, classifier, members, training, test)


def losses_of(
    trained: Iterable[tuple[Reference, Floats]], objective: Objective
) -> dict[str, Floats]:
    """Return each ensemble's loss on each group."""
    losses: dict[str, Floats] = {}
    for piece, predicted in trained:
        at = np.searchsorted(objective.rows, piece.training if piece.test is None else piece.test)
        if objective.labels:
            own = distribution_loss(predicted, objective.classes[at], objective.loss)
        else:
            own = (predicted[:, 0] - objective.truth[at]) ** 2
        voted = ~np.isnan(predicted[:, 0])
        own[~voted] = own[voted].mean()
        losses.setdefault(piece.label, np.empty(len(objective.rows)))[at] = own
    return {name: objective.by_group(own) for name, own in losses.items()}
