"""Where a study's numbers come from."""

import json

import pandas as pd

from wekaens.core.vocabulary import Vote, check_vote
from wekaens.study.records import Records


def provenance(records: Records, vote: Vote) -> pd.DataFrame:
    """Return a row for each experiment: data, learner, scheme, folds, seed and versions."""
    return pd.DataFrame(
        {
            "dataset": experiment.dataset.name,
            "method": experiment.method,
            "role": experiment.role,
            "data_sha256": experiment.dataset.digest,
            "learner": experiment.learner,
            "configuration": experiment.configuration_for(check_vote(vote)),
            "protocol": experiment.protocol.name,
            "runs": experiment.protocol.runs,
            "folds": experiment.protocol.folds,
            "seed": experiment.protocol.seed,
            **dict.fromkeys(["wekaens", "weka", "java"], ""),
            **records.versions(experiment),
            "class": experiment.dataset.target,
            "file": experiment.dataset.file or "",
            "reading": json.dumps(experiment.dataset.reading, ensure_ascii=False, default=str),
            "fast": experiment.fast,
        }
        for experiment in records.experiments
    )
