"""``wekaens replicate``: the published figures beside ours."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import pandas as pd
import typer

from wekaens.cli.options import Format, FormatOption, SchedulerOption, Training
from wekaens.cli.output import print_frame
from wekaens.cli.reading import DataDirOption
from wekaens.core.errors import InputError
from wekaens.core.wording import with_spread
from wekaens.replication.bouckaert import replicate_bouckaert
from wekaens.replication.claims import check_claims
from wekaens.replication.comparison import DIFFERS, verdict
from wekaens.replication.thesis import replicate
from wekaens.report import write_report
from wekaens.study.study import Study
from wekaens.training.cluster import connected

_BOUCKAERT_FOLDER = Path("bouckaert-study")


def command(
    *,
    datasets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DATASET]...",
            help="Default: the nine bundled for B; glass, iris, labor and voting for H and F.",
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="All of the paper's datasets.")] = False,
    tables: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="B (lone tree), H (decomposition), F (bias and variance), or a table like H.2. "
            "Default: B,H.",
        ),
    ] = None,
    paper: Annotated[
        Literal["thesis", "bouckaert"],
        typer.Option(
            help="bouckaert runs his two experiments, tests his claims and draws his figures in "
            f"--out (default: {_BOUCKAERT_FOLDER})."
        ),
    ] = "thesis",
    data_dir: DataDirOption = None,
    as_stated: Annotated[
        bool,
        typer.Option(
            "--as-stated", help="Follow the thesis's text: J48 -U -B on the Experimenter's folds."
        ),
    ] = False,
    training: Training,
    scheduler: SchedulerOption = None,
    form: FormatOption = "table",
) -> None:
    """Train the thesis's experiments and compare them with its tables. Exit 1 if a cell differs."""
    if everything and datasets:
        raise InputError("Name some datasets or give --all, not both.")
    chosen = "all" if everything else datasets
    if paper == "bouckaert":
        if (
            tables
            or as_stated
            or training["fast"]
            or training["sweep"]
            or training["training_rows"]
        ):
            raise InputError(
                "Bouckaert prints no tables, and his trees are pruned. Leave out --tables, "
                "--as-stated, --fast, --sweep and --training-rows."
            )
        out, jobs = training["out"] or _BOUCKAERT_FOLDER, training["jobs"]
        with connected(scheduler) as client:
            study = replicate_bouckaert(
                chosen, data_dir=data_dir, out=out, jobs=jobs, client=client, progress=True
            )
        _show_claims(study, out, form)
        return
    with connected(scheduler) as client:
        cells = replicate(
            chosen,
            tables="B,H" if tables is None else tables,
            data_dir=data_dir,
            as_stated=as_stated,
            **training,
            client=client,
            progress=True,
        )
    print_frame(_side_by_side(cells) if form == "table" else cells, form)
    print(verdict(cells), file=sys.stdout if form == "table" else sys.stderr)
    if (cells["status"] == DIFFERS).any():
        raise typer.Exit(1)


def _show_claims(study: Study, folder: Path, form: Format) -> None:
    claims = check_claims(study)
    claims = claims[claims["paper"] == "bouckaert"]
    if form == "table":
        for claim in claims.to_dict("records"):
            print("{statement}\n  {verdict}: {evidence}".format_map(claim))
    else:
        print_frame(claims, form)
    page = write_report(study, folder, figures="pdf,png")
    print(f"His figures are in {page} and {folder / 'figures'}.", file=sys.stderr)


def _side_by_side(cells: pd.DataFrame) -> pd.DataFrame:
    return cells[["table", "dataset", "method", "vote", "quantity"]].assign(
        published=list(map(with_spread, cells["published_mean"], cells["published_sd"])),
        replicated=list(map(with_spread, cells["mean"], cells["sd"])),
        status=cells["status"],
    )
