"""``wekaens replicate``: the published figures beside ours."""

import sys
from typing import Annotated

import pandas as pd
import typer

from wekaens.cli.output import Format, FormatOption, print_frame, with_spread
from wekaens.cli.reading import DataDirOption
from wekaens.cli.training import (
    FastOption,
    JobsOption,
    OutOption,
    SchedulerOption,
    SweepOption,
    TrainingRowsOption,
)
from wekaens.errors import InputError
from wekaens.replication.comparison import DIFFERS, verdict
from wekaens.replication.thesis import replicate
from wekaens.study.cluster import connected


def command(
    datasets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DATASET]...",
            help="Default: the nine bundled for B; glass, iris, labor and voting for H and F.",
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="All 36 datasets.")] = False,
    tables: Annotated[
        str,
        typer.Option(
            metavar="LIST",
            help="B (lone tree), H (decomposition), F (bias and variance), or a table like H.2.",
        ),
    ] = "B,H",
    data_dir: DataDirOption = None,
    as_stated: Annotated[
        bool,
        typer.Option(
            "--as-stated", help="Follow the thesis's text: J48 -U -B on the Experimenter's folds."
        ),
    ] = False,
    sweep: SweepOption = False,
    training_rows: TrainingRowsOption = False,
    fast: FastOption = False,
    out: OutOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Train the thesis's experiments and compare them with its tables. Exit 1 if a cell differs."""
    if everything and datasets:
        raise InputError("Name some datasets or give --all, not both.")
    with connected(scheduler) as client:
        cells = replicate(
            "all" if everything else datasets,
            tables=tables,
            data_dir=data_dir,
            as_stated=as_stated,
            sweep=sweep,
            training_rows=training_rows,
            fast=fast,
            out=out,
            jobs=jobs,
            client=client,
            progress=True,
        )
    print_frame(_side_by_side(cells) if form is Format.TABLE else cells, form)
    print(verdict(cells), file=sys.stdout if form is Format.TABLE else sys.stderr)
    if (cells["status"] == DIFFERS).any():
        raise typer.Exit(1)


def _side_by_side(cells: pd.DataFrame) -> pd.DataFrame:
    return cells[["table", "dataset", "method", "vote", "quantity"]].assign(
        published=list(map(with_spread, cells["published_mean"], cells["published_sd"])),
        replicated=list(map(with_spread, cells["mean"], cells["sd"])),
        status=cells["status"],
    )
