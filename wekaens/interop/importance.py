"""The permutation importance of a trained model's attributes."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from wekaens.analysis.arrays import Floats
from wekaens.analysis.importance import permutation_rise
from wekaens.analysis.losses import check_magnitude, distribution_loss, numeric_loss
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import Loss, loss_name, scale
from wekaens.data.dataset import Dataset
from wekaens.data.values import Values
from wekaens.interop.modes import with_class
from wekaens.jvm.instances import Attribute
from wekaens.jvm.models import Trained


def importance_frame(
    trained: Trained, target: Attribute, test: Dataset, loss: Loss, shuffles: int, seed: int
) -> pd.DataFrame:
    """Return the frame of ``Model.importance``. ``target`` is the class as the model knows it."""
    used = ~np.isnan(test.truth) & (test.weights > 0)
    test = replace(test, values=test.values[used], weights=test.weights[used])
    if len(test) < 2:
        raise InputError(f"Shuffling needs two or more rows with a class; {test.name} has fewer.")
    unlabelled = with_class(test, target, np.nan)

    def losses(values: Values) -> Floats:
        outputs = trained.disposable().distributions(replace(unlabelled, values=values).to_java())
        if not (outputs.sum(axis=1) > 0 if target.labels else np.isfinite(outputs)).all():
            raise InputError("The model abstains on some rows, so their loss is undefined.")
        if not target.labels:
            check_magnitude([outputs[:, 0], test.truth], loss)
            return numeric_loss(outputs[:, 0] - test.truth, loss)
        outputs = np.pad(outputs, [(0, 0), (0, len(test.target.labels) - len(target.labels))])
        return scale(loss) * distribution_loss(outputs, test.truth.astype(np.int64), loss)

    def rise(index: int, column: Floats) -> Floats:
        values = unlabelled.values.copy()
        values[:, index] = column
        return losses(values) - unshuffled

    if isinstance(loss, str):
        one_error = scale(loss) if loss == "zero-one" else 0
    else:
        one_error = np.max(loss)
    unshuffled, rows = losses(unlabelled.values), []
    for index, (name, column) in enumerate(zip(test.names, test.values.T, strict=True)):
        if index != test.class_index:
            step = one_error if len(np.unique(column)) > 1 else 0
            mean, half = permutation_rise(
                partial(rise, index), column, test.weights, shuffles, seed, step
            )
            rows.append((name, loss_name(loss), mean, mean - half, mean + half))
    frame = pd.DataFrame(rows, columns=["attribute", "loss", "importance", "low", "high"])
    return frame.sort_values("importance", ascending=False, kind="stable", ignore_index=True)
