"""Turn a scheme, learner and vote into the one Weka classifier that they describe."""

from typing import cast

from wekaens.core.errors import InputError
from wekaens.core.vocabulary import WekaVote, check_weka_vote
from wekaens.data.dataset import Dataset
from wekaens.jvm.learners import canonical
from wekaens.methods.method import audit
from wekaens.methods.notation import (
    LearnerSource,
    SchemeSource,
    as_scheme,
    names_class,
    weka_learner,
)
from wekaens.methods.schemes import Base
from wekaens.training.planning import check_class


def configure(
    dataset: Dataset,
    classifier: LearnerSource,
    scheme: SchemeSource | None,
    learner: LearnerSource,
    vote: WekaVote | None,
    fast: bool,
) -> str:
    """Return the full command line of the classifier that the settings describe."""
    check_class(dataset)
    check_weka_vote(vote or "probabilistic")
    if classifier is not None and scheme is not None:
        raise InputError("Give `--classifier` or `--scheme`, not both.")
    if names_class(scheme):
        classifier, scheme = cast(LearnerSource, scheme), None
    if classifier is not None and (learner is not None or vote is not None):
        raise InputError(
            "A Weka class has its own options for its learner and vote. Leave out `--learner` "
            "and `--vote`, or give a scheme such as `--scheme bagging:1:30`."
        )
    chosen = Base() if scheme is None else as_scheme(scheme)
    if vote is not None and isinstance(chosen, Base):
        raise InputError("A lone model does not vote. Leave out `--vote`, or give `--scheme`.")
    member = weka_learner(dataset, learner if classifier is None else classifier, fast=fast)
    audit(dataset, member)
    if configuration := chosen.configuration(member.command_line, vote or "probabilistic"):
        return canonical(configuration)
    raise InputError(f"Weka has no classifier for the scheme {chosen.name}. Use wekaens.run.")
