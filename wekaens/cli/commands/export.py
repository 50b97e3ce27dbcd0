"""``wekaens export``: a study's folds, for Weka's Experimenter or a spreadsheet."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from wekaens.cli.options import StudyArgument, VoteOption
from wekaens.core.files import replacing
from wekaens.interop.experimenter import export_study
from wekaens.report.render.csv import to_csv
from wekaens.study.study import load_study


def command(
    folder: StudyArgument,
    form: Annotated[
        Literal["arff", "csv"] | None,
        typer.Option(
            "--format",
            help="arff: results for the Experimenter's Analyse tab. csv: each fold's terms. "
            "Default: csv if --out ends in .csv, else arff.",
        ),
    ] = None,
    vote: VoteOption = "probabilistic",
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Default: folds.arff or folds.csv, in DIR."),
    ] = None,
) -> None:
    """Write a row for each fold of a study, for Weka's Experimenter or a spreadsheet."""
    study = load_study(folder)
    form = form or ("csv" if out and out.suffix.lower() == ".csv" else "arff")
    path = out or folder / f"folds.{form}"
    if form == "arff":
        table = export_study(study, path, vote=vote)
    else:
        table = study.fold_decomposition(vote=vote)
        with replacing(path) as draft:
            draft.write_text(to_csv(table), encoding="utf-8")
    print(f"Wrote {len(table)} folds to {path}.")
