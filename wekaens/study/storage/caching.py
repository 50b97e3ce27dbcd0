"""Read each piece of a small study once, however many analyses ask for it."""

from pathlib import Path

from wekaens.study.experiment import Experiment
from wekaens.study.storage.packing import Arrays
from wekaens.study.storage.store import FolderStore

_BUDGET_BYTES = 128 * 2**20


class CachingStore(FolderStore):
    """Keeps the first pieces that fit. Analyses scan in order, so evicting would gain nothing."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._kept: dict[tuple[str, int, int], Arrays] = {}
        self._room = _BUDGET_BYTES

    def load(self, experiment: Experiment, run: int, fold: int) -> Arrays:
        """Return the piece, whose arrays are read-only."""
        place = experiment.key, run, fold
        if place in self._kept:
            return self._kept[place]
        arrays = super().load(experiment, run, fold)
        for array in arrays.values():
            array.flags.writeable = False
        if (size := sum(array.nbytes for array in arrays.values())) <= self._room:
            self._kept[place] = arrays
            self._room -= size
        return arrays
