"""The unit of work: one ensemble in one fold. Its result depends on nothing else."""

import json
import math
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekaens.analysis.voting import combine
from wekaens.data.dataset import Dataset
from wekaens.jvm.runtime import versions
from wekaens.jvm.sampling import Rows
from wekaens.jvm.training import Answers, Trainer
from wekaens.methods.schemes import Base, Scheme
from wekaens.study.experiment import Experiment
from wekaens.study.folds import bootstrap_samples, java_instances, splits
from wekaens.study.storage.packing import TRAINING, Arrays, narrow, pack_answers, pack_rows


@dataclass(frozen=True)
class Piece:
    """A small picklable value; the dataset travels apart from it."""

    experiment: Experiment
    scheme: Scheme
    run: int
    fold: int
    audit: bool = False

    @property
    def models(self) -> int:
        """How many members this piece trains."""
        return self.experiment.members * self.experiment.protocol.trainings

    @property
    def cost(self) -> float:
        """A rough measure of the work, good for ordering pieces and for a progress bar."""
        facts = self.experiment.dataset
        one_model = facts.rows * math.log2(facts.rows + 1) * max(1, facts.attributes)
        return self.models * self.scheme.effort * one_model


@lru_cache(maxsize=4)
def trainer_for(dataset: Dataset, learner: str) -> Trainer:
    """Return the learner, prepared once for the dataset."""
    return Trainer(dataset.name, java_instances(dataset), learner)


def train_piece(piece: Piece, dataset: Dataset) -> Arrays:
    """Train the piece, and return all that is kept of it."""
    experiment = piece.experiment
    trainer = trainer_for(dataset, experiment.learner)
    train, test = splits(dataset, experiment.protocol, piece.run)[piece.fold - 1]
    if piece.audit:
        piece.scheme._audit(trainer, train)
    if experiment.protocol.trainings > 1:
        results = _train_repeatedly(piece, dataset, trainer, test)
    else:
        results = _train_once(piece, dataset, trainer, train, test)
    origin = {"key": experiment.key, "run": piece.run, "fold": piece.fold, "versions": _versions()}
    return {
        "origin": np.array(json.dumps(origin).encode()),
        "train_size": np.array(len(train)),
        **pack_rows(dataset, test),
        **results,
    }


def _train_once(
    piece: Piece, dataset: Dataset, trainer: Trainer, train: Rows, test: Rows
) -> Arrays:
    asked = np.concatenate([test, train]) if piece.experiment.training else test
    answers = piece.scheme._consult(trainer, train, asked)
    arrays = pack_answers(answers, slice(len(test)))
    if answers.member_weights is not None:
        arrays["member_weights"] = answers.member_weights
    if piece.experiment.training:
        training = pack_rows(dataset, train) | pack_answers(answers, slice(len(test), None))
        arrays |= {TRAINING + name: array for name, array in training.items()}
        if (in_bag := piece.scheme._in_bag(trainer, len(train))) is not None:
            arrays["in_bag"] = in_bag
    return arrays


def _train_repeatedly(piece: Piece, dataset: Dataset, trainer: Trainer, test: Rows) -> Arrays:
    members, ensemble = [], []
    for sample in bootstrap_samples(dataset, piece.experiment.protocol, piece.fold):
        answers = piece.scheme._consult(trainer, sample, test)
        members.append(answers.beliefs if answers.labels is None else narrow(answers.labels))
        ensemble.append(_prediction(answers, lone=isinstance(piece.scheme, Base)))
    if len({len(answers) for answers in members}) > 1:
        # Boosting may stop early, so only the ensembles line up from training to training.
        members = [prediction[None] for prediction in ensemble]
    return {"trial_members": np.stack(members), "trial_ensemble": np.stack(ensemble)}


def _prediction(answers: Answers, *, lone: bool) -> NDArray[Any]:
    if answers.labels is None:
        return np.asarray(np.average(answers.beliefs, axis=0, weights=answers.member_weights))
    if lone:  # Appendix F asks a lone tree for its own label.
        return narrow(answers.labels[0])
    return narrow(combine(answers.beliefs, member_weights=answers.member_weights).argmax(axis=1))


@cache
def _versions() -> dict[str, str]:
    return {"wekaens": version("wekaens"), **versions()}
