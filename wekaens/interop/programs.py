"""Build the java commands with which Weka alone reproduces our results."""

import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wekaens.core.errors import InputError
from wekaens.core.shells import Shell, shell_command, terminal_shell
from wekaens.core.vocabulary import Vote
from wekaens.data.dataset import Dataset
from wekaens.data.formats.arff_writing import save_arff
from wekaens.data.loading import DataSource, load_dataset
from wekaens.data.values import from_instances
from wekaens.interop.modes import CrossValidation, Mode, SuppliedSet
from wekaens.jvm.installation import installation
from wekaens.jvm.instances import outline_of
from wekaens.jvm.learners import canonical, split_options
from wekaens.jvm.loader import read_as_weka
from wekaens.jvm.runtime import JAR, STACK_MB, class_path, java_program, locale_flags, weka_home
from wekaens.study.study import Study

_PREFACE = (
    "Paste a configuration into Weka's GUI, or run its command for the first run's folds; -s is\n"
    "the run's seed. Weka's Experimenter averages the folds as we do; the command pools them."
)
_NO_SUCH_VOTE = "Weka cannot count that vote of this ensemble."


def java_command(
    data: DataSource,
    classifier: str,
    *,
    folds: int = 10,
    seed: int = 1,
    shell: Shell | None = None,
    **reading: Any,
) -> str:
    """Return the shell command with which Weka alone cross-validates the classifier.

    The folds are those of run ``seed`` of ``wekaens.run`` under its default protocol.
    ``shell`` is "posix", "cmd" or "powershell"; by default the one that ``subprocess`` uses.
    """
    dataset, mode = load_dataset(data, **reading), CrossValidation(folds, seed)
    return shell_command(java_words(canonical(classifier), dataset, mode), shell)


def java_words(classifier: str, dataset: Dataset, mode: Mode) -> list[str]:
    """Return the program and the arguments that evaluate the classifier."""
    class_name, *options = split_options(classifier)
    if isinstance(mode, SuppliedSet) and mode.test.target != dataset.target:
        raise InputError(
            f"No command reproduces this: Weka cannot score the classes of {mode.test.name} "
            f"that {dataset.name} lacks. Declare them there, or leave those rows out."
        )
    general = data_options(dataset, mode)
    paths = class_path() if installation().extensions else [JAR, class_path()[-1].with_name("*")]
    jars = os.pathsep.join(map(str, paths))
    flags = [f"-Xss{STACK_MB}m", "-Dfile.encoding=UTF-8", *locale_flags(), "-cp", jars]
    # Weka hands all that follows "--" to the base learner, so its general options come first.
    return [java_program(), *flags, class_name, *general, *mode.options(), *options]


def data_options(dataset: Dataset, mode: Mode) -> list[str]:
    """Return Weka's options that name the training file, its class and any test file."""
    options = ["-t", str(arff_for(dataset)), "-c", str(dataset.class_index + 1)]
    if isinstance(mode, SuppliedSet):
        options += ["-T", str(arff_for(mode.test))]
    return options


def arff_for(dataset: Dataset) -> Path:
    """Return the dataset's own file if Weka reads the same rows from it, else a copy."""
    own = Path(dataset.file or "").absolute()
    if own.name.endswith((".arff", ".arff.gz")) and _weka_reads_the_same(own, dataset):
        return own
    key = hashlib.sha256(f"{dataset.digest} {dataset.relation}".encode()).hexdigest()[:16]
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", dataset.name)[:40]
    copy = weka_home().with_name("arff") / f"{key}-{name}.arff"
    copy.parent.mkdir(parents=True, exist_ok=True)
    save_arff(dataset, copy)
    return copy


def _weka_reads_the_same(path: Path, dataset: Dataset) -> bool:
    instances = read_as_weka(path)
    if instances is None or outline_of(instances).names != dataset.names:
        return False
    attributes, values, weights = from_instances(instances)
    as_read = replace(dataset, attributes=attributes, values=values, weights=weights)
    return as_read.digest == dataset.digest


def weka_recipes(study: Study, datasets: Iterable[Dataset], votes: Sequence[Vote]) -> str:
    """Return the GUI configuration and the java command of each method, under each vote."""
    by_name = {dataset.name: dataset for dataset in datasets}
    paragraphs = [_PREFACE]
    for experiment in study.records.select():
        dataset = by_name[experiment.dataset.name]
        mode = CrossValidation(experiment.protocol.folds, experiment.protocol.seed)
        for classifier in dict.fromkeys(map(experiment.configuration_for, votes)):
            if classifier:
                words = java_words(classifier, dataset, mode)
                lines = [classifier, shell_command(words, terminal_shell())]
            else:
                lines = [_NO_SUCH_VOTE]
            paragraphs.append("\n  ".join([f"{dataset.name} {experiment.method}", *lines]))
    return "\n\n".join(paragraphs)
