"""Where a study's pieces are kept: in memory, or in a folder that survives any interruption."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from wekaens.core.errors import InputError, WekaensError, notify
from wekaens.core.files import replacing
from wekaens.study.experiment import Experiment
from wekaens.study.storage.packing import TRAINING, Arrays

FORMAT = 1
_REMEDY = "Put that right and repeat the command: finished pieces are kept."

# What NumPy and zipfile raise on cut or garbled bytes.
_DAMAGE = (OSError, EOFError, ValueError, KeyError, RuntimeError, TypeError, BadZipFile, zlib.error)


class DamagedPieceError(WekaensError):
    """A saved piece cannot be read, or is not the one that its name says."""


class MemoryStore:
    """Pieces that last as long as the study object."""

    def __init__(self) -> None:
        self._pieces: dict[tuple[str, int, int], Arrays] = {}

    def register(self, experiments: Sequence[Experiment]) -> None:
        """Do nothing: nobody will look here later."""

    def holds(self, experiment: Experiment, run: int, fold: int) -> bool:
        """Tell whether the piece is here."""
        return (experiment.key, run, fold) in self._pieces

    def save(self, experiment: Experiment, run: int, fold: int, arrays: Arrays) -> None:
        """Keep the piece."""
        for array in arrays.values():
            array.flags.writeable = False
        self._pieces[experiment.key, run, fold] = arrays

    def load(self, experiment: Experiment, run: int, fold: int) -> Arrays:
        """Return the piece."""
        return self._pieces[experiment.key, run, fold]


class FolderStore:
    """A list of experiments in ``study.json``, and one ``.npz`` file for each piece.

    A piece's path is a hash of its settings, so changed settings never find old results, and two
    processes that write the same file write the same numbers.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._manifest = folder / "study.json"

    def experiments(self) -> list[Experiment]:
        """Read the list of experiments."""
        if not self._manifest.is_file():
            raise InputError(
                f"{self.folder} holds no saved study. Make one with 'wekaens run FILE --out DIR'."
            )
        try:
            manifest = json.loads(self._manifest.read_bytes())
            version = manifest["format"]
            if version == FORMAT:
                return [Experiment.from_json(fields) for fields in manifest["experiments"]]
        except (ValueError, KeyError, TypeError):
            raise InputError(
                f"{self._manifest} is damaged, or was not written by wekaens. Move it away and "
                "repeat the commands that made the study: finished pieces are used again."
            ) from None
        raise InputError(
            f"{self.folder} has study format {version}; this wekaens reads format {FORMAT}. "
            "Upgrade wekaens."
        )

    def register(self, experiments: Sequence[Experiment]) -> None:
        """Add the experiments to the list, in place of those that they outdate."""
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"{self.folder} is a file. Name a folder for the study.")
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "study.lock"):
            saved = self.experiments() if self._manifest.exists() else []
            merged = [asdict(experiment) for experiment in _merge(saved, experiments)]
            text = json.dumps({"format": FORMAT, "experiments": merged}, indent=1)
            with replacing(self._manifest, _REMEDY) as draft:
                draft.write_bytes(text.encode())

    def is_complete(self, experiment: Experiment) -> bool:
        """Tell whether every piece has a file, without reading any."""
        return all(self._path(experiment, *at).exists() for at in experiment.protocol.places())

    def holds(self, experiment: Experiment, run: int, fold: int) -> bool:
        """Tell whether the piece is here, sound, and has all that the experiment records."""
        path = self._path(experiment, run, fold)
        if not path.exists():
            return False
        try:
            arrays = self.load(experiment, run, fold)
        except DamagedPieceError:
            notify(f"{path} is damaged, and will be trained again.")
            return False
        return TRAINING + "rows" in arrays or not experiment.training

    def save(self, experiment: Experiment, run: int, fold: int, arrays: Arrays) -> None:
        """Write the piece, whole or not at all."""
        names = np.array(sorted(arrays), dtype=np.bytes_)
        path = self._path(experiment, run, fold)
        with replacing(path, _REMEDY) as draft:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                np.savez_compressed(file, allow_pickle=False, names=names, **arrays)

    def load(self, experiment: Experiment, run: int, fold: int) -> Arrays:
        """Read the piece. The zip format's checksums find damage."""
        path = self._path(experiment, run, fold)
        try:
            with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
                # No checksum covers the zip's own directory, so the piece lists its arrays too.
                arrays = {name: file[name] for name in file["names"].astype(str).tolist()}
            origin = json.loads(arrays["origin"].item())
            if (origin["key"], origin["run"], origin["fold"]) == (experiment.key, run, fold):
                return arrays
        except _DAMAGE:
            pass
        raise DamagedPieceError(
            f"{path} is missing or damaged. Repeat the command that made the study: "
            "it trains only that piece again."
        )

    def _path(self, experiment: Experiment, run: int, fold: int) -> Path:
        return self.folder / "pieces" / experiment.key / f"run{run}-fold{fold}.npz"


Store = MemoryStore | FolderStore


def _merge(saved: Sequence[Experiment], new: Sequence[Experiment]) -> list[Experiment]:
    """Return the saved experiments that still compare with the new ones, and the new ones."""
    kept = [old for old in saved if all(map(old.comparable_with, new))]
    if outdated := dict.fromkeys(old.dataset.name for old in saved if old not in kept):
        notify(
            f"The data or settings of {', '.join(outdated)} have changed, so the study now shows "
            "the new results. The earlier command brings back the old ones without training."
        )
    losses = {experiment.dataset.name: experiment.loss for experiment in new}
    slots: dict[tuple[str, str, str], Experiment] = {}
    for experiment in [*kept, *new]:
        slot = experiment.dataset.name, experiment.role, experiment.method
        updated = replace(experiment, loss=losses.get(experiment.dataset.name, experiment.loss))
        if (old := slots.get(slot)) and old.key == experiment.key:
            training, paper = old.training or updated.training, updated.paper or old.paper
            updated = replace(updated, training=training, paper=paper)
        slots[slot] = updated
    return list(slots.values())
