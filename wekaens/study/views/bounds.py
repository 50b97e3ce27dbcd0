"""Where each ensemble lies among Bouckaert's bounds and curves."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from wekaens.analysis.expectation import place_ensemble
from wekaens.core.vocabulary import PERCENT, Vote
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.views.common import nominal_ensembles, remembered
from wekaens.study.views.decomposition import fold_terms


def placements(records: Records, votes: Sequence[Vote]) -> pd.DataFrame:
    """Return a row for each ensemble and vote."""
    rows = []
    for experiment in nominal_ensembles(records, "Accuracy bounds"):
        sizes = {"members": experiment.members, "classes": _classes_in_play(records, experiment)}
        for vote in votes:
            losses = fold_terms(records, experiment, vote, "zero-one")[["L", "Lbar"]].mean()
            accuracy, member_accuracy = (1 - losses / PERCENT).clip(0, 1)
            place = asdict(place_ensemble(accuracy, member_accuracy, **sizes))
            names = {"dataset": experiment.dataset.name, "method": experiment.method, "vote": vote}
            percentages = {name: PERCENT * share for name, share in place.items()}
            rows.append(names | sizes | percentages | {"position": place["position"]})
    return pd.DataFrame(rows)


@remembered
def _classes_in_play(records: Records, experiment: Experiment) -> int:
    """Count the classes that occur or get any belief, as unused ones do from smoothed learners."""
    in_play = np.zeros(len(experiment.dataset.classes), dtype=bool)
    if experiment.dataset.classes_present == len(in_play):
        return len(in_play)
    for fold in records.folds(experiment):
        in_play[fold.test.truth] = True
        in_play |= fold.test.beliefs.any(axis=(0, 1))
    return int(in_play.sum())
