"""``wekaens export``: a study's folds, for Weka's Experimenter or a spreadsheet."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wekaens.cli.choices import Voting
from wekaens.interop.experimenter import export_study
from wekaens.interop.files import replacing
from wekaens.report.spreadsheet import to_csv
from wekaens.study.study import load_study


class Form(StrEnum):
    """The choices of --format."""

    ARFF = "arff"
    CSV = "csv"


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A saved study.")],
    form: Annotated[
        Form | None,
        typer.Option(
            "--format",
            help="arff: results for the Experimenter's Analyse tab. csv: each fold's terms. "
            "Default: csv if --out ends in .csv, else arff.",
        ),
    ] = None,
    vote: Annotated[Voting, typer.Option(help="How the members vote.")] = Voting.PROBABILISTIC,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Default: folds.arff or folds.csv, in DIR."),
    ] = None,
) -> None:
    """Write a row for each fold of a study, for Weka's Experimenter or a spreadsheet."""
    study = load_study(folder)
    form = form or (Form.CSV if out and out.suffix.lower() == ".csv" else Form.ARFF)
    path = out or folder / f"folds.{form}"
    if form is Form.ARFF:
        table = export_study(study, path, vote=vote.value)
    else:
        table = study.fold_decomposition(vote=vote.value)
        with replacing(path) as draft:
            draft.write_text(to_csv(table), encoding="utf-8")
    print(f"Wrote {len(table)} folds to {path}.")
