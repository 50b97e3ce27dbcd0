"""Where the report's numbers come from."""

from collections.abc import Iterator
from importlib.metadata import version

import pandas as pd

from wekaens.core.wording import joined
from wekaens.report.document import Block, Table, Text
from wekaens.report.tables import LONG
from wekaens.study.study import Study

_SOFTWARE = {"wekaens": "wekaens", "weka": "Weka", "java": "Java"}
_HASH_SHOWN = 12


def provenance(study: Study) -> Iterator[Block]:
    """Yield the software, the datasets and the settings."""
    frame = study.provenance()
    software = [
        f"{name} {joined(frame[column].dropna().unique())}"
        for column, name in _SOFTWARE.items()
        if column in frame
    ]
    yield Text(
        f"The study was made with {joined(software)}. This report was written from its saved "
        f"predictions by wekaens {version('wekaens')}."
    )
    yield _datasets(study)
    keys = ["role", "learner", "protocol", "runs", "folds", "seed"]
    settings = frame.groupby(keys, sort=False)["dataset"].unique().map(joined).rename("datasets")
    yield Table(
        name="settings",
        title="Learners and folds",
        caption="The protocol names how rows were dealt into folds: 'weka' is as in Weka's "
        "Experimenter. The seed is that of the first run.",
        data=frame,
        shown=settings.reset_index().astype(str).rename(columns=str.capitalize),
    )
    usable = frame[(frame["configuration"] != "") & (frame["role"] != "sweep")]
    if len(schemes := usable[["method", "configuration"]].drop_duplicates()):
        yield Table(
            name="configurations",
            title="The schemes as Weka classifiers",
            caption="Each can be pasted into Weka's Explorer or Experimenter, once the wekaens "
            "package is installed there.",
            data=schemes,
            shown=schemes.set_axis(["Scheme", "Configuration"], axis="columns"),
            folded=True,
        )


def _datasets(study: Study) -> Table:
    data = pd.DataFrame(
        {
            "dataset": each.name,
            "rows": each.rows,
            "attributes": each.attributes,
            "class": each.target,
            "classes": each.classes_present or "numeric",
            "sha256": each.digest,
        }
        for each in dict.fromkeys(experiment.dataset for experiment in study.records.experiments)
    )
    shown = data.drop(columns="sha256").astype(str).rename(columns=str.capitalize)
    shown["SHA-256 begins"] = data["sha256"].str[:_HASH_SHOWN]
    return Table(
        name="datasets",
        title="Datasets",
        caption="Rows are those with a class, and classes those that occur. The hash is of the "
        "data as read, not of the file.",
        data=data,
        shown=shown,
        folded=len(data) > LONG,
    )
