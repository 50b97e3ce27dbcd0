"""A Weka classifier as a method: an ensemble whose members are read out, or a single model."""

from wekaens.methods.learners import Learner, WekaLearner, short_name
from wekaens.methods.method import Method, WekaEnsemble, member_of, untrained


def classifier_method(name: str, learner: Learner) -> Method:
    """Return the method that trains this classifier, and decomposes it if its members vote."""
    whole = learner.command_line
    if not untrained(whole).votes:
        reason = untrained(whole).why_no_vote
        return Method(name=name, kind="classifier", learner=learner, no_vote=reason)
    member = WekaLearner(short_name(member_of(whole)), member_of(whole))
    return WekaEnsemble(name=name, kind="classifier", command_line=whole, learner=member)
