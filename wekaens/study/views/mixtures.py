"""A mixture's diversity, within its families and between them."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from wekaens.analysis.arrays import shares
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import LossSource, Votes
from wekaens.methods.schemes import Mixture
from wekaens.methods.spec import parse_schemes
from wekaens.study.records import Records
from wekaens.study.results import Fold
from wekaens.study.terms import terms
from wekaens.study.views.common import Case, EachFold, cases, over_runs, quantities


def diversity(records: Records, vote: Votes, loss: LossSource | None) -> pd.DataFrame:
    """Return each mixture's D, and its two parts."""
    schemes = [each for each in records.require() if each.kind == "scheme"]
    mixtures = [each for each in schemes if re.search(r"^auto|\+", each.scheme)]
    if not mixtures:
        raise InputError(
            "The study has no mixture. Add auto, or one like bagging:1:15+rotation:15."
        )
    return quantities(cases(records, mixtures, vote, loss), lambda case: over_runs(_parts(case)))


@EachFold
def _parts(fold: Fold, case: Case) -> dict[str, float]:
    test, (mixture,) = fold.test, parse_schemes(case.experiment.scheme)
    assert isinstance(mixture, Mixture)
    weights, within = shares(test.member_weights, len(test.beliefs), "members"), 0.0
    for family in range(len(mixture.families)):
        own = np.array([each == family for each, _ in mixture.order])
        alone = replace(
            test,
            beliefs=test.beliefs[own],
            labels=None if test.labels is None else test.labels[own],
            variances=None if test.variances is None else test.variances[own],
            member_weights=weights[own],
        )
        within += weights[own].sum() * terms(alone, case.vote, case.loss)["D"]
    whole = terms(test, case.vote, case.loss)["D"]
    return {"D": whole, "within": within, "between": whole - within}
