"""A study: the members' answers from one training, and every question to ask of them."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from wekaens.errors import InputError, notify
from wekaens.study.losses import LossSource
from wekaens.study.notation import as_scheme
from wekaens.study.records import Records
from wekaens.study.results import Fold, Vote
from wekaens.study.schemes import Scheme
from wekaens.study.store import FolderStore
from wekaens.study.views import bias_variance, decomposition, provenance


class Study:
    """What ``run`` and ``load_study`` return. No method trains anything or starts a JVM.

    Frames are unrounded. Figures for 0-1 loss are in percent, others in the loss's own units.
    """

    def __init__(self, records: Records) -> None:
        self._records = records

    def __repr__(self) -> str:
        return (
            f"<Study of {', '.join(self.methods)} on {', '.join(self.datasets)}; "
            "try .decomposition()>"
        )

    @property
    def datasets(self) -> list[str]:
        """The datasets' names."""
        return list(dict.fromkeys(each.dataset.name for each in self._records.experiments))

    @property
    def methods(self) -> list[str]:
        """The schemes' names, without those of the sweep."""
        experiments = self._records.experiments
        return list(dict.fromkeys(each.method for each in experiments if each.role != "sweep"))

    def folds(
        self, dataset: str | None = None, method: str | Scheme | None = None
    ) -> Iterator[Fold]:
        """Yield one ensemble's folds, with each member's probabilities in ``fold.test.beliefs``.

        A name may be left out where the study has only one.
        """
        return self._records.folds(self._records.one(dataset, self._method_name(method)))

    def decomposition(
        self, *, vote: Vote | Sequence[Vote] = "probabilistic", loss: LossSource | None = None
    ) -> pd.DataFrame:
        """Return the columns dataset, method, vote, quantity, mean and sd (of the runs' means).

        Under 0-1 loss the quantities are L, Lbar, D, DT, DF, DP and Lstar. Under another loss
        they are L, Lbar, D and the bounds that hold for it, and a column names the loss. The lone
        model has L only.
        """
        return decomposition.summary(self.fold_decomposition(vote=vote, loss=loss))

    def fold_decomposition(
        self, *, vote: Vote | Sequence[Vote] = "probabilistic", loss: LossSource | None = None
    ) -> pd.DataFrame:
        """Return the terms before averaging: a row for each fold, a column for each term."""
        votes = [vote] if isinstance(vote, str) else vote
        return decomposition.by_fold(self._records, self._records.require(), votes, loss)

    def bias_variance(self) -> pd.DataFrame:
        """Return Domingos's loss, bias, var, varU and varB, with the sample sd over folds."""
        return bias_variance.domingos(self._records)

    def provenance(self) -> pd.DataFrame:
        """Return the data's hash, the settings and the software's versions for each experiment."""
        return provenance.provenance(self._records)

    def _method_name(self, method: str | Scheme | None) -> str | None:
        if method is None or method in self.methods:
            return None if method is None else str(method)
        try:
            return as_scheme(method).name
        except InputError:
            return str(method)  # The look-up will list the names that there are.


def load_study(folder: str | PathLike[str]) -> Study:
    """Open a saved study. Experiments that were never finished are left out, with a warning."""
    store = FolderStore(Path(folder))
    listed = store.experiments()
    complete = [experiment for experiment in listed if store.is_complete(experiment)]
    remedy = "Repeat the command that made the study to finish it."
    if not complete:
        raise InputError(f"{folder} has no finished experiment. {remedy}")
    if unfinished := [each for each in listed if each not in complete]:
        names = ", ".join(f"{each.dataset.name} {each.method}" for each in unfinished[:5])
        more = f" and {len(unfinished) - 5} more" if len(unfinished) > 5 else ""
        notify(f"Left out as unfinished: {names}{more}. {remedy}")
    return Study(Records(complete, store))
