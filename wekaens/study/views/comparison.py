"""Methods against each other, and votes against each other (the thesis's chapter 6)."""

from dataclasses import asdict, replace
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from wekaens.analysis.significance import corrected_t_test
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import PERCENT, LossSource, Vote
from wekaens.core.wording import joined
from wekaens.study.records import Records
from wekaens.study.views.averaging import fold_sizes
from wekaens.study.views.common import Case, by_dataset, cases, naming_losses, nominal_ensembles
from wekaens.study.views.decomposition import fold_terms

_TEST = ["difference", "low", "high", "t", "p", "significant"]
_DECIMALS = 10  # Equal losses, summed in another order, must still tie.


def ranking(records: Records, vote: Vote, loss: LossSource | None) -> pd.DataFrame:
    """Return a row for each scheme on each dataset, with its terms side by side."""
    frame = naming_losses(
        (
            case,
            {
                **case.names,
                "classes": case.experiment.dataset.classes_present,
                "members": case.experiment.members,
                **{str(term): mean for term, mean in fold_terms(case).mean().items()},
            },
        )
        for case in cases(records, records.require(), vote, loss)
    )
    losses, datasets = frame["L"], frame["dataset"]
    ranks = losses.map(lambda value: float(f"{value:.{_DECIMALS}e}")).groupby(datasets)
    frame.insert(5, "rank", ranks.rank(method="min").astype(int))
    frame["base_L"] = losses.where(frame["method"] == "base").groupby(datasets).transform("first")
    frame["change"] = PERCENT * (losses / frame["base_L"].where(frame["base_L"] != 0) - 1)
    return frame[sorted(frame.columns, key=lambda column: column == "loss")]


def methods(
    records: Records, against: str | None, vote: Vote, loss: LossSource | None, alpha: float
) -> pd.DataFrame:
    """Return a row for each ordered pair of methods on each dataset."""
    pairs = [
        (case, other)
        for group in by_dataset(cases(records, records.require(), vote, loss))
        for case, other in permutations(group, 2)
        if against in (None, other.experiment.method)
    ]
    if not pairs:
        known = joined(dict.fromkeys(each.method for each in records.require()))
        needed = "two schemes" if against is None else f"{against} and another scheme"
        raise InputError(f"A comparison needs {needed} on one dataset; the study has {known}.")
    return naming_losses(
        (case, _test(case, other, alpha, "L", "against_L", against=other.experiment.method))
        for case, other in pairs
    )


def votes(records: Records, loss: LossSource | None, alpha: float) -> pd.DataFrame:
    """Return a row for each ensemble: its probabilistic vote against its majority vote."""
    return naming_losses(
        (case, _test(case, replace(case, vote="majority"), alpha, "probabilistic", "majority"))
        for case in cases(records, nominal_ensembles(records, "Comparisons of votes"), loss=loss)
    )


def _test(case: Case, other: Case, alpha: float, *columns: str, **names: str) -> dict[str, Any]:
    """Return both mean losses and ``_TEST``. One split, or no training sizes, allow no test."""
    ours, theirs = fold_terms(case)["L"].to_numpy(), fold_terms(other)["L"].to_numpy()
    sizes = fold_sizes(case).sum()
    result = {"difference": (ours - theirs).mean(), "significant": False}
    if len(ours) > 1 and sizes["train_rows"]:
        ratio = sizes["test_rows"] / sizes["train_rows"]
        result = asdict(corrected_t_test(ours, theirs, test_train_ratio=ratio, alpha=alpha))
    return {
        "dataset": case.experiment.dataset.name,
        "method": case.experiment.method,
        **names,
        **dict(zip(columns, (ours.mean(), theirs.mean()), strict=True)),
        **{column: result.get(column, np.nan) for column in _TEST},
    }
