"""Read each piece of a saved study once, however many analyses ask for it."""

import pickle
import weakref
from contextlib import suppress
from io import SEEK_END
from pathlib import Path
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import Any

from wekaens.study.experiment import Experiment
from wekaens.study.storage.packing import Arrays
from wekaens.study.storage.store import FolderStore

_MEMORY_BYTES = 128 * 2**20
_DISK_BYTES = 4 * 2**30


class CachingStore(FolderStore):
    """Keeps the pieces that it has checked and inflated: in memory, then in a temporary file."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._kept = SpooledTemporaryFile(_MEMORY_BYTES)  # noqa: SIM115
        self._starts: dict[tuple[str, int, int], int] = {}
        self._lock = Lock()
        weakref.finalize(self, self._kept.close)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.folder,)

    def save(self, experiment: Experiment, run: int, fold: int, arrays: Arrays) -> None:
        """Write the piece, and forget any that it replaces."""
        super().save(experiment, run, fold, arrays)
        self._starts.pop((experiment.key, run, fold), None)

    def load(self, experiment: Experiment, run: int, fold: int) -> Arrays:
        """Return a copy of the piece."""
        place = experiment.key, run, fold
        with self._lock:
            if place in self._starts:
                self._kept.seek(self._starts[place])
                return dict(pickle.load(self._kept))
            arrays = super().load(experiment, run, fold)
            with suppress(OSError):  # Without room, the piece is read again.
                if (start := self._kept.seek(0, SEEK_END)) < _DISK_BYTES:
                    self._kept.write(pickle.dumps(arrays, pickle.HIGHEST_PROTOCOL))
                    self._kept.flush()
                    self._starts[place] = start
            return arrays
