"""The options of every command that trains."""

from pathlib import Path
from typing import Annotated

import typer

JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Threads to train in. Default: one per core."),
]
FastOption = Annotated[
    bool,
    typer.Option("--fast", help="Grow the thesis's tree with FastJ48: the same results, sooner."),
]
OutOption = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="DIR", help="Save the study here; train only what DIR does not hold yet."
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Train on this Dask cluster."),
]
LearnerOption = Annotated[
    str | None,
    typer.Option(
        "--learner",
        metavar="'CLASS OPTIONS'",
        help="Any Weka classifier. Default: the thesis's J48; for a numeric class, REPTree -P.",
    ),
]
SweepOption = Annotated[
    bool, typer.Option("--sweep", help="Also train Cragging(n; 1), n = 2..30, for the report.")
]
TrainingRowsOption = Annotated[
    bool,
    typer.Option("--training-rows", help="Also keep answers on training rows, for the report."),
]
