"""Weka as a program of its own: its command line and its GUI, with our classifiers."""

import hashlib
import os
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from os import PathLike
from pathlib import Path

import pooch

from wekaens.core.errors import WekaensError
from wekaens.core.files import replacing
from wekaens.data.catalog.entries import resolve
from wekaens.data.dataset import Dataset
from wekaens.data.formats.arff_writing import save_arff
from wekaens.data.loading import DataSource, load_dataset
from wekaens.interop.explorer.modes import CrossValidation, Mode, SuppliedSet
from wekaens.jvm.instances import from_instances
from wekaens.jvm.learners import canonical, split_options
from wekaens.jvm.loader import read_as_weka
from wekaens.jvm.runtime import JAR, class_path, flags, java_program

File = str | PathLike[str] | None

_NO_WINDOW = re.compile(
    r"(?:(?:AWTError|HeadlessException|UnsatisfiedLinkError):\s*|(?=Fontconfig head))(.+)"
)


def java_command(
    data: DataSource, classifier: str, *, target: str | None = None, folds: int = 10, seed: int = 1
) -> str:
    """Return the shell command with which Weka alone cross-validates the classifier.

    The folds are those of run ``seed`` of ``wekaens.run`` under its default protocol.
    """
    dataset = load_dataset(data, target=target)
    mode = CrossValidation(folds, seed)
    return classifier_command(canonical(classifier), dataset, mode, file_of(data))


def open_gui(data: DataSource | None = None) -> None:
    """Open Weka's GUI with our classifiers, or its Explorer on the data. Wait until it closes."""
    show_gui(None if data is None else load_dataset(data), file_of(data))


def file_of(source: object) -> File:
    """Return the source if it names a file."""
    return source if isinstance(source, str | PathLike) else None


def classifier_command(
    classifier: str, dataset: Dataset, mode: Mode, file: File = None, test_file: File = None
) -> str:
    """Return the command line, quoted for this system's shell. The files are the data's own."""
    class_name, *options = split_options(classifier)
    general = ["-t", str(arff_for(dataset, file)), "-c", str(dataset.class_index + 1)]
    if isinstance(mode, SuppliedSet):
        general += ["-T", str(arff_for(mode.test, test_file))]
    jars = os.pathsep.join([str(JAR), str(class_path()[-1].with_name("*"))])
    java = [java_program(), "-Xss64m", "-Dfile.encoding=UTF-8", "-cp", jars]
    # Weka hands all that follows "--" to the base learner, so its general options come first.
    words = [*java, class_name, *general, *mode.options(), *options]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def arff_for(dataset: Dataset, file: File) -> Path:
    """Return the dataset's own file if Weka reads the same rows from it, else a copy."""
    if file is not None:
        path = resolve(file).absolute()
        if path.name.endswith((".arff", ".arff.gz")) and _weka_agrees(path, dataset):
            return path
    key = hashlib.sha256(f"{dataset.digest} {dataset.relation}".encode()).hexdigest()[:16]
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", dataset.name)[:40]
    copy = Path(pooch.os_cache("wekaens")) / "arff" / f"{key}-{name}.arff"
    copy.parent.mkdir(parents=True, exist_ok=True)
    with replacing(copy) as draft:
        save_arff(dataset, draft)
    return copy


def show_gui(dataset: Dataset | None, file: File) -> None:
    """Run the GUI in a process of its own, since our JVM is headless."""
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise WekaensError(
            "There is no display to show Weka on: DISPLAY is not set. Run this on a desktop or "
            "through 'ssh -X'. 'wekaens evaluate' prints what the Explorer would."
        )
    window = ["weka.gui.GUIChooser"]
    if dataset is not None:
        window = ["weka.gui.explorer.Explorer", str(arff_for(dataset, file))]
    options = [flag for flag in flags() if not flag.startswith("-Djava.awt.headless")]
    command = [java_program(), *options, "-cp", os.pathsep.join(map(str, class_path())), *window]
    try:
        weka = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    except OSError as error:
        raise WekaensError(
            f"Cannot run {command[0]}: {error.strerror}. Set WEKAENS_JAVA_HOME to a Java."
        ) from None
    # Weka prints some failures to open a window, and then exits as if all were well.
    if failure := _NO_WINDOW.search(weka.stderr):
        raise WekaensError(
            f"Weka cannot open a window: {failure[1].rstrip('.')}. It needs a working display and, "
            "on Linux, fontconfig, a font, libXext, libXi, libXrender and libXtst. "
            "WEKAENS_JAVA_HOME chooses another Java."
        )
    if weka.returncode:
        last = "".join(weka.stderr.strip().splitlines()[-1:])
        raise WekaensError(f"Weka's GUI stopped with exit code {weka.returncode}. {last}".strip())


def _weka_agrees(path: Path, dataset: Dataset) -> bool:
    instances = read_as_weka(path)
    if instances is None or instances.numAttributes() != len(dataset.attributes):
        return False
    attributes, values, weights = from_instances(instances)
    as_read = replace(dataset, attributes=attributes, values=values, weights=weights)
    return as_read.digest == dataset.digest
