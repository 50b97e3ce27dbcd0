"""How to get each of a study's results from Weka alone."""

from collections.abc import Mapping, Sequence

from wekaens.core.vocabulary import Vote
from wekaens.data.dataset import Dataset
from wekaens.interop.explorer.modes import CrossValidation
from wekaens.interop.programs import classifier_command
from wekaens.methods.notation import as_scheme
from wekaens.study.study import Study

_PREFACE = (
    "Paste a configuration into Weka's GUI, or run its command for the first run's folds; -s is\n"
    "the run's seed. Weka's Experimenter averages the folds as we do; the command pools them."
)


def weka_recipes(study: Study, by_file: Mapping[str, Dataset], votes: Sequence[Vote]) -> str:
    """Return the GUI configuration and the java command of each ensemble, under each vote."""
    sources = {dataset.name: (file, dataset) for file, dataset in by_file.items()}
    paragraphs = [_PREFACE]
    for experiment in study.records.select():
        file, dataset = sources[experiment.dataset.name]
        mode = CrossValidation(experiment.protocol.folds, experiment.protocol.seed)
        scheme = as_scheme(experiment.scheme)
        for classifier in dict.fromkeys(scheme.configuration(experiment.learner, v) for v in votes):
            command = classifier_command(classifier, dataset, mode, file)
            paragraphs.append(f"{dataset.name} {experiment.method}\n  {classifier}\n  {command}")
    return "\n\n".join(paragraphs)
