"""What a study says about each set of results: plain values that need no JVM."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from wekaens.core.vocabulary import Loss
from wekaens.data.dataset import Dataset
from wekaens.study.folds import Protocol

Role: TypeAlias = Literal["main", "sweep", "single-tree", "bias-variance"]


@dataclass(frozen=True, kw_only=True)
class DatasetFacts:
    """A dataset without its rows. ``classes`` is empty for a numeric class."""

    name: str
    relation: str
    digest: str
    rows: int
    attributes: int
    target: str
    classes: tuple[str, ...]
    classes_present: int

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        """Describe the dataset; only rows with a class count."""
        truth = dataset.truth[~np.isnan(dataset.truth)]
        return cls(
            name=dataset.name,
            relation=dataset.relation,
            digest=dataset.digest,
            rows=len(truth),
            attributes=len(dataset.attributes) - 1,
            target=dataset.target.name,
            classes=dataset.target.labels,
            classes_present=len(np.unique(truth)) if dataset.target.labels else 0,
        )


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """One scheme over one learner on one dataset, in every fold of one protocol."""

    dataset: DatasetFacts
    learner: str
    method: str
    """The scheme's name."""
    scheme: str
    """The scheme's name or, for a user's function, a hash of its bags."""
    members: int
    step: int
    """The first k members are an ensemble of the same family when k is a multiple of this."""
    configuration: str
    """The classifier for Weka's GUI, or '' if there is none."""
    protocol: Protocol
    role: Role
    """``main`` is what most analyses read; the others are extra training for one analysis."""
    training: bool
    """Whether the members' answers on the training rows are kept too."""
    loss: Loss
    """The loss that analyses use unless told otherwise."""
    paper: str
    """The publication that this replicates, or ''."""

    @cached_property
    def key(self) -> str:
        """A hash of all that decides a piece's result, apart from its run and fold."""
        folds = self.protocol.name, self.protocol.folds, self.protocol.seed
        settings = [self.dataset.digest, self.learner, self.scheme, *folds]
        return hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:24]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """Undo ``dataclasses.asdict`` and the trip through JSON."""
        facts, loss = fields["dataset"], fields["loss"]
        nested = {
            "dataset": DatasetFacts(**{**facts, "classes": tuple(facts["classes"])}),
            "protocol": Protocol(**fields["protocol"]),
            "loss": loss if isinstance(loss, str) else tuple(map(tuple, loss)),
        }
        return cls(**{**fields, **nested})

    def comparable_with(self, other: Self) -> bool:
        """Tell whether both may stand in one study: one name must mean one dataset and set-up."""
        if self.dataset.name != other.dataset.name:
            return True
        share_folds = self.role == other.role or {self.role, other.role} == {"main", "sweep"}
        return (
            self.dataset.digest == other.dataset.digest
            and self.learner == other.learner
            and (self.protocol == other.protocol or not share_folds)
        )
