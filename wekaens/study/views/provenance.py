"""Where a study's numbers come from."""

import pandas as pd

from wekaens.study.records import Records


def provenance(records: Records) -> pd.DataFrame:
    """Return a row for each experiment: data, learner, scheme, folds, seed and versions."""
    return pd.DataFrame(
        {
            "dataset": experiment.dataset.name,
            "method": experiment.method,
            "role": experiment.role,
            "data_sha256": experiment.dataset.digest,
            "learner": experiment.learner,
            "configuration": experiment.configuration,
            "protocol": experiment.protocol.name,
            "runs": experiment.protocol.runs,
            "folds": experiment.protocol.folds,
            "seed": experiment.protocol.seed,
            **records.versions(experiment),
        }
        for experiment in records.experiments
    )
