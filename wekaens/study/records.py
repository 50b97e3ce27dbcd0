"""A study's experiments and their pieces, as the analyses read them."""

import json
from collections.abc import Callable, Iterator, Sequence

from wekaens.core.errors import InputError
from wekaens.study.experiment import Experiment, Role
from wekaens.study.results import Fold, Trials
from wekaens.study.storage.packing import unpack_fold, unpack_trials
from wekaens.study.storage.store import Store

_HOW_TO_GET: dict[Role, str] = {
    "main": "It needs 'wekaens run', or 'wekaens replicate --tables H'.",
    "sweep": "Run it again with --sweep (in Python, sweep=True).",
    "single-tree": "It needs 'wekaens replicate --tables B'.",
    "bias-variance": "Run it again with --bias-variance (in Python, bias_variance=True).",
}


class Records:
    """Hands out one piece at a time, so that no analysis holds a whole study in memory."""

    def __init__(self, experiments: Sequence[Experiment], store: Store) -> None:
        self.experiments = tuple(experiments)
        self._store = store

    def only(self, keep: Callable[[Experiment], bool]) -> "Records":
        """Return the records of some of the experiments."""
        kept = [each for each in self.experiments if keep(each)]
        # Analyses remember their results for each Records.
        return self if len(kept) == len(self.experiments) else Records(kept, self._store)

    def select(self, role: Role = "main") -> list[Experiment]:
        """Return the experiments of this role, perhaps none."""
        return [experiment for experiment in self.experiments if experiment.role == role]

    def require(self, role: Role = "main") -> list[Experiment]:
        """Return the experiments of this role, or say how to get some."""
        if chosen := self.select(role):
            return chosen
        raise InputError(f"The study lacks the training for this analysis. {_HOW_TO_GET[role]}")

    def one(self, dataset: str | None, method: str | None, role: Role = "main") -> Experiment:
        """Return one experiment. A name may be left out where the study has only one."""
        chosen = self.require(role)
        dataset = _pick("dataset", dataset, [experiment.dataset.name for experiment in chosen])
        by_method = {each.method: each for each in chosen if each.dataset.name == dataset}
        return by_method[_pick("method", method, list(by_method))]

    def folds(self, experiment: Experiment) -> Iterator[Fold]:
        """Yield the experiment's folds, run by run."""
        for run, fold in experiment.protocol.places():
            yield self.fold(experiment, run, fold)

    def fold(self, experiment: Experiment, run: int, fold: int) -> Fold:
        """Return one fold; both numbers count from 1."""
        protocol = experiment.protocol
        if not (1 <= run <= protocol.runs and 1 <= fold <= protocol.folds):
            raise InputError(
                f"The study has runs 1 to {protocol.runs} and folds 1 to {protocol.folds}, "
                f"not run {run}, fold {fold}."
            )
        return unpack_fold(self._store.load(experiment, run, fold), run, fold)

    def trials(self, experiment: Experiment) -> Iterator[Trials]:
        """Yield the folds of an experiment on bias and variance."""
        for run, fold in experiment.protocol.places():
            yield unpack_trials(self._store.load(experiment, run, fold), fold)

    def versions(self, experiment: Experiment) -> dict[str, str]:
        """Return the versions of wekaens, Weka and Java that trained the first piece."""
        origin = json.loads(self._store.load(experiment, 1, 1)["origin"].item())
        return dict(origin["versions"])


def _pick(kind: str, name: str | None, names: Sequence[str]) -> str:
    known = list(dict.fromkeys(names))
    if name is None and len(known) == 1:
        return known[0]
    if name is None or name not in known:
        problem = f"Say which {kind}" if name is None else f"The study has no {kind} {name!r}"
        raise InputError(f"{problem}: it has {', '.join(known)}.")
    return name
