"""``wekaens report``: a saved study as one HTML page."""

from pathlib import Path
from typing import Annotated

import typer

from wekaens.cli.options import (
    StudyArgument,
    VoteOption,
)
from wekaens.core.errors import notify
from wekaens.report import write_report
from wekaens.study.study import load_study

_MANY_FOLDS = 5_000


def command(
    folder: StudyArgument,
    tables: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="Also write the tables to tables/: any of csv,latex."),
    ] = None,
    figures: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LIST", help="Also write the figures to figures/: any of pdf,svg,png."
        ),
    ] = None,
    vote: VoteOption = "probabilistic",
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write here, in place of DIR.")
    ] = None,
) -> None:
    """Write DIR/report.html: which scheme wins and why, with tables and figures. Trains nothing."""
    study = load_study(folder)
    folds = sum(each.protocol.runs * each.protocol.folds for each in study.records.experiments)
    if folds > _MANY_FOLDS:
        notify(f"Analysing {folds:,} saved folds, which can take some minutes.")
    page = write_report(
        study,
        out or folder,
        tables=",".join(tables or ()),
        figures=",".join(figures or ()),
        vote=vote,
    )
    print(page)
