"""Where each ensemble lies among Bouckaert's bounds and curves."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekaens.analysis.expectation import place_ensemble
from wekaens.core.vocabulary import PERCENT, Vote
from wekaens.study.records import Records
from wekaens.study.results import Fold
from wekaens.study.views.averaging import EachFold
from wekaens.study.views.common import Case, cases, nominal_ensembles
from wekaens.study.views.decomposition import fold_terms


def placements(records: Records, votes: Vote | Sequence[Vote]) -> pd.DataFrame:
    """Return a row for each ensemble and vote."""
    rows = []
    for case in cases(records, nominal_ensembles(records, "Accuracy bounds"), votes, "zero-one"):
        classes = int(_classes_in_play(case.voteless).any().sum())
        sizes = {"members": case.experiment.members, "classes": classes}
        accuracy, members = (1 - fold_terms(case)[["L", "Lbar"]].mean() / PERCENT).clip(0, 1)
        place = asdict(place_ensemble(accuracy, members, **sizes))
        percentages = {name: PERCENT * share for name, share in place.items()}
        rows.append(case.names | sizes | percentages | {"position": place["position"]})
    return pd.DataFrame(rows)


@EachFold
def _classes_in_play(fold: Fold, _: Case) -> NDArray[np.bool_]:
    """Mark the classes that occur or get any belief, as unused ones do from smoothed learners."""
    in_play = np.asarray(fold.test.beliefs.any(axis=(0, 1)))
    in_play[fold.test.truth] = True
    return in_play
