"""What weighting the members by out-of-bag loss gains on the test rows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wekaens.analysis.significance import corrected_t_test
from wekaens.analysis.weighting import out_of_bag_weights
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import Loss, loss_name
from wekaens.study.experiment import Experiment
from wekaens.study.records import Records
from wekaens.study.study import Study
from wekaens.study.terms import terms


def weighting_gain(study: Study) -> pd.DataFrame:
    """Return the test loss with equal weights and with ``out_of_bag_weights``, for each ensemble.

    The study needs ``training_rows=True``. Each fold's weights come from its training rows alone.
    The columns are dataset, method, loss (its name), equal, weighted, gain (positive where the
    weights help), low and high (its 95% interval) and p, by the corrected resampled t-test.
    0-1 loss is in percent. A study of absolute loss is weighted and scored by squared loss.
    """
    records = study.records
    rows = [
        _gain(records, experiment)
        for experiment in records.select()
        if experiment.training
        and experiment.members > 1
        and records.fold(experiment, 1, 1).in_bag is not None
    ]
    if not rows:
        raise InputError(
            "Member weights need an ensemble's predictions on its training rows. "
            "Run it again with `--training-rows | training_rows=True`."
        )
    return pd.DataFrame(rows)


def _gain(records: Records, experiment: Experiment) -> dict[str, object]:
    loss: Loss = experiment.loss if experiment.dataset.classes else "squared"
    equal, weighted, sizes = [], [], []
    for fold in records.folds(experiment):
        seen, in_bag = fold.training, fold.in_bag
        assert seen is not None
        assert in_bag is not None
        weights = out_of_bag_weights(
            seen.beliefs, seen.truth, in_bag, loss=loss, row_weights=seen.row_weights
        )
        sizes.append((len(fold.test.rows), fold.train_size))
        equal.append(terms(fold.test, "probabilistic", loss)["L"])
        reweighted = replace(fold.test, member_weights=weights)
        weighted.append(terms(reweighted, "probabilistic", loss)["L"])
    gain = {"gain": np.mean(equal) - np.mean(weighted), "low": np.nan, "high": np.nan, "p": np.nan}
    if len(sizes) > 1:
        tested, trained = np.sum(sizes, axis=0)
        test = corrected_t_test(equal, weighted, test_train_ratio=tested / trained)
        gain = {"gain": test.difference, "low": test.low, "high": test.high, "p": test.p}
    names = {"dataset": experiment.dataset.name, "method": experiment.method}
    means = {"equal": np.mean(equal), "weighted": np.mean(weighted)}
    return {**names, "loss": loss_name(loss), **means, **gain}
