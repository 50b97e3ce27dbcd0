"""Class-data sharing: Java maps its classes from an archive in our cache, and so starts sooner.

Java checks the archive against its own version and the jars, and runs without it if they differ.
"""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from wekaens.jvm.extensions import cache_root


class _Recording(NamedTuple):
    java_command: list[str]
    listed: Path
    archive: Path


_recordings: list[_Recording] | None = None


def recorded(command: Callable[[], int]) -> int:
    """Return the command's exit code. If that is 0, make any missing archive of what it loaded."""
    global _recordings
    _recordings = []
    code = command()
    for each in _recordings:
        if code == 0:
            _dump(*each)
        with suppress(OSError):
            each.listed.unlink()
    return code


def flags(java_command: Sequence[str], jars: Sequence[Path]) -> list[str]:
    """Return the option that uses this installation's archive, or that prepares a new one."""
    jpype = find_spec("jpype")
    assert jpype is not None
    assert jpype.origin is not None
    jars = [*jars, Path(jpype.origin).resolve().parents[1] / "org.jpype.jar"]  # JPype adds it last.
    files = [Path(shutil.which(java_command[0]) or "java"), *jars]
    archive = cache_root() / f"classes-{hashlib.sha256(repr(files).encode()).hexdigest()[:16]}.jsa"
    if not f"{archive}{files}".isascii():  # JPype then loads the classes in a way of its own.
        return []
    with suppress(OSError):
        if archive.stat().st_mtime > max(file.stat().st_ctime for file in files):
            return [f"-XX:SharedArchiveFile={archive}"]
    if _recordings is None:
        return []
    listed = archive.with_suffix(f".{os.getpid()}.list")
    command = [*java_command, "-cp", os.pathsep.join(map(str, jars))]
    _recordings.append(_Recording(command, listed, archive))
    return [f"-XX:DumpLoadedClassList={listed}"]


def _dump(java_command: Sequence[str], listed: Path, archive: Path) -> None:
    """Where Java cannot make one, the archive is empty, so that no later command tries again."""
    draft = listed.with_suffix(".part")
    options = [f"-XX:SharedClassListFile={listed}", f"-XX:SharedArchiveFile={draft}"]
    with suppress(OSError):
        draft.touch()
        subprocess.run([*java_command, "-Xshare:dump", *options], capture_output=True, check=False)
        draft.replace(archive)
