"""A voting ensemble that Weka builds by itself, as a scheme."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wekaens.core.checks import check_count
from wekaens.core.errors import InputError, notify
from wekaens.jvm.learners import THESIS_J48, canonical
from wekaens.jvm.models import Untrained, lacks_classes, subset
from wekaens.jvm.sampling import Rows
from wekaens.jvm.training import Answers, Bags, Trainer
from wekaens.methods.schemes import MAX_MEMBERS, Scheme

VOTING = "Bagging, RandomForest, RandomCommittee, RandomSubSpace, AdaBoostM1 and those of wekaens"

_untrained = lru_cache(maxsize=16)(Untrained)


@dataclass(frozen=True)
class WekaEnsemble(Scheme):
    """Weka trains the ensemble whole, over its own base learner, and we ask its members."""

    command_line: str
    most_members: int = field(default=0, compare=False, repr=False)

    @property
    def name(self) -> str:
        """The class without its package, and the options as given."""
        class_name, *options = self.command_line.split(maxsplit=1)
        return " ".join([class_name.rpartition(".")[2], *options]).strip()

    def configuration(self, learner: str = THESIS_J48, vote: str = "probabilistic") -> str:
        """Return the ensemble with every option, or '' for a vote that is not its own."""
        return self.identity if vote == "probabilistic" else ""

    @property
    def n_members(self) -> int:
        return self.most_members

    @property
    def identity(self) -> str:
        return canonical(self.command_line)

    def _draw(self, n_rows: int, n_attributes: int) -> Bags:
        raise InputError(f"Weka draws the samples of {self.name} while it trains: it has no bags.")

    def _ready(self, trainer: Trainer, sizes: Collection[int]) -> Scheme:
        ensemble = _untrained(self.command_line)
        if not ensemble.votes:
            raise InputError(
                f"{self.name} is not an ensemble that wekaens can take apart. Those are {VOTING}. "
                "To run it alone, or as the members of a scheme, give it with --learner."
            )
        members = ensemble.members(min(sizes))
        check_count("The number of members", members, 1, MAX_MEMBERS)
        ensemble.check(trainer.instances)
        if lacks_classes(trainer.instances):
            notify(
                f"Weka lets rows without a class sway the samples of {self.name}, so its figures "
                "can differ from these. 'wekaens evaluate' keeps such rows, as Weka does."
            )
        return replace(self, most_members=members)

    def _consult(self, trainer: Trainer, train: Rows, rows: Rows) -> Answers:
        trained = _untrained(self.command_line).train(subset(trainer.instances, train))
        return trained.consult(trainer.instances, rows)

    def _in_bag(self, trainer: Trainer, n_rows: int) -> NDArray[np.bool_] | None:
        return _untrained(self.command_line).in_bag(trainer.instances, n_rows)

    def _audit(self, trainer: Trainer, train: Rows) -> None:
        """Do nothing: these members are Weka's own."""
