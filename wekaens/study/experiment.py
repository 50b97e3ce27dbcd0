"""What a study records of each method on each dataset: plain values that need no JVM."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from wekaens.core.vocabulary import WEKA_VOTES, Loss, Vote
from wekaens.data.dataset import Dataset
from wekaens.jvm.extensions import Extension
from wekaens.jvm.installation import digests_of
from wekaens.methods.method import MethodKind
from wekaens.splitters.folds import FoldPlan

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
    file: str | None = field(default=None, compare=False)
    """The file that it was read from, if known."""
    reading: dict[str, Any] = field(default_factory=dict, compare=False)
    """The keywords that it was read with."""
    ordered_classes: bool = field(default=True, compare=False)
    """False where the order of ``classes`` is only that of the rows, as in a CSV file."""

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
            file=dataset.file and str(Path(dataset.file).resolve()),
            reading=dict(dataset.reading),
            ordered_classes=dataset.ordered_classes,
        )


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """One method on one dataset, in every fold of one protocol."""

    dataset: DatasetFacts
    method: str
    """The name to show."""
    kind: MethodKind | Literal["supplied", "auto"]
    """How the method was stated; ``supplied`` for predictions that were made elsewhere; ``auto``
    only in an old study, where that scheme chose among others in each fold."""
    scheme: str
    """Its identity: a scheme's name, a digest of a function, or Weka's command line."""
    learner: str
    """The base learner's command line, whatever engine trained it; '' if the members differ."""
    members: int
    protocol: FoldPlan
    loss: Loss
    """The loss that analyses use unless told otherwise."""
    over: str = ""
    """The learner's name, to add to the method's where a study has several."""
    step: int = 1
    """The first k members are an ensemble of the same family when k is a multiple of this."""
    configuration: str = ""
    """The classifier for Weka's GUI, if there is one."""
    role: Role = "main"
    """``main`` is what most analyses read; the others are extra training for one analysis."""
    training: bool = False
    """Whether the members' predictions on the training rows are kept too."""
    in_python: bool = False
    """Whether the learner is a Python estimator."""
    fast: bool = False
    """Whether a fast engine trained it."""
    paper: str = ""
    """The publication that this replicates, if any."""
    revision: int = 0
    """Above 0 where an earlier release got other results from these settings."""
    extensions: tuple[Extension, ...] = ()
    """The user's own Weka, jars and packages. Any of them could change any result."""
    key: str = ""
    """The folder of its pieces; by default its ``identity``."""

    def __post_init__(self) -> None:
        # A saved study holds them as lists.
        object.__setattr__(self, "extensions", tuple(map(Extension._make, self.extensions)))
        if not self.key:
            object.__setattr__(self, "key", self.identity)

    @property
    def is_single(self) -> bool:
        """Whether this is one model, which has no vote and no decomposition."""
        return self.scheme == "base"

    @property
    def source(self) -> str:
        """The dataset's name, without the condition on its training rows."""
        return self.dataset.name.removesuffix(self.protocol.condition.suffix)

    @property
    def notation(self) -> str:
        """The scheme as one asks for it: an old ``auto`` without the hash of its rules."""
        return "auto" if self.kind == "auto" else self.scheme

    @property
    def identity(self) -> str:
        """A hash of all that decides a piece's result, apart from its run and fold."""
        return piece_key(
            self.dataset, self.learner, self.scheme, self.protocol, self.revision, self.extensions
        )

    @property
    def row(self) -> tuple[str, ...]:
        """The experiment's place in the study, which no other may share."""
        return self.dataset.name, self.role, self.method, self.learner if self.over else ""

    @property
    def shares_folds(self) -> tuple[str, str]:
        """Equal for the experiments of a study that must have the same data and folds."""
        return self.source, "main" if self.role == "sweep" else self.role

    def configuration_for(self, vote: Vote) -> str:
        """Return the classifier for Weka's GUI that counts this vote, or '' if there is none."""
        if vote == "probabilistic" or self.is_single or not self.dataset.classes:
            return self.configuration
        if self.kind == "classifier" or vote not in WEKA_VOTES:  # Weka's vote is its own.
            return ""
        return self.configuration.replace("-vote probabilistic", f"-vote {vote}", 1)


def piece_key(
    dataset: DatasetFacts,
    learner: str,
    scheme: str,
    protocol: FoldPlan,
    revision: int,
    extensions: Sequence[Extension],
) -> str:
    """Return the name of a folder of pieces. Saved studies rely on these inputs and their order."""
    if_any = filter(None, [revision, digests_of(extensions), protocol.condition.suffix])
    return key_of([dataset.digest, learner, scheme, *protocol.identity, *if_any])


def key_of(settings: list[Any]) -> str:
    """Return a short digest of plain values."""
    return hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:24]
