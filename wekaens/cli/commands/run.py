"""``wekaens run``: the loss decomposition on the user's files."""

import sys
from collections.abc import Collection
from enum import StrEnum
from typing import Annotated

import pandas as pd
import typer

from wekaens.cli.choices import CostsOption, LossOption, Voting, loss_from
from wekaens.cli.output import Format, FormatOption, print_frame, with_spread
from wekaens.cli.reading import (
    ClassOption,
    DataDirOption,
    DecimalOption,
    DelimiterOption,
    EncodingOption,
    IgnoreOption,
)
from wekaens.cli.training import (
    FastOption,
    JobsOption,
    LearnerOption,
    OutOption,
    SchedulerOption,
    SweepOption,
    TrainingRowsOption,
)
from wekaens.data.catalog import resolve
from wekaens.data.dataset import Dataset
from wekaens.data.loading import load_dataset
from wekaens.errors import InputError
from wekaens.interop.recipes import weka_recipes
from wekaens.study.cluster import connected
from wekaens.study.losses import NUMERIC_LOSSES
from wekaens.study.results import Vote
from wekaens.study.running import run
from wekaens.study.study import Study


class Folds(StrEnum):
    """The choices of --protocol."""

    WEKA = "weka"
    THESIS = "thesis"


_UNITS = {
    "zero-one": "0-1 loss, in percent",
    "squared": "squared loss, in the class's units squared",
    "absolute": "absolute loss, in the class's units",
    "costs": "loss by the cost matrix, in its units",
}
_LEGEND = "L: the ensemble's loss. Lbar: its members' mean loss. D: their diversity."


def command(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="ARFF or CSV files, or names from the catalog."),
    ],
    schemes: Annotated[
        list[str] | None,
        typer.Option(
            "--scheme",
            metavar="S",
            help="Such as bagging:0.5:30, cragging:2:15, subagging:0.5:30, attributes:0.5:30 or "
            "base. May be repeated. Default: base and the six published schemes.",
        ),
    ] = None,
    protocol: Annotated[
        Folds, typer.Option(help="The folds of Weka's Experimenter, or of the thesis's Appendix H.")
    ] = Folds.WEKA,
    votes: Annotated[
        list[Voting] | None,
        typer.Option("--vote", help="May be repeated, for both. Default: probabilistic."),
    ] = None,
    learner: LearnerOption = None,
    reproduce: Annotated[
        bool,
        typer.Option("--reproduce", help="Also show each GUI configuration and java command."),
    ] = False,
    target: ClassOption = None,
    runs: Annotated[int, typer.Option(metavar="N", help="Cross-validations to average.")] = 10,
    folds: Annotated[int, typer.Option(metavar="N", help="Folds in each run.")] = 10,
    seed: Annotated[int, typer.Option(metavar="N", help="The first run's fold seed.")] = 1,
    loss: LossOption = None,
    costs: CostsOption = None,
    bias_variance: Annotated[
        bool,
        typer.Option("--bias-variance", help="Also train for bias and variance: 30 times a fold."),
    ] = False,
    sweep: SweepOption = False,
    training_rows: TrainingRowsOption = False,
    ignore: IgnoreOption = None,
    encoding: EncodingOption = None,
    delimiter: DelimiterOption = None,
    decimal: DecimalOption = None,
    data_dir: DataDirOption = None,
    fast: FastOption = False,
    out: OutOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Compare ensembles on your data, and split their loss into member loss and diversity."""
    chosen_loss = loss_from(loss, costs)
    if (sweep or training_rows) and out is None:
        raise InputError("--sweep and --training-rows are for 'wekaens report'. Add --out DIR.")
    if reproduce and protocol is Folds.THESIS:
        raise InputError("Weka lacks the thesis's folds. Use --reproduce with --protocol weka.")
    datasets = {
        str(file): load_dataset(
            file,
            target=target,
            ignore=ignore or (),
            numeric_target=loss in NUMERIC_LOSSES,
            encoding=encoding,
            delimiter=delimiter,
            decimal=decimal,
        )
        for file in (resolve(name, data_dir) for name in files)
    }
    with connected(scheduler) as client:
        study = run(
            list(datasets.values()),
            schemes=schemes,
            learner=learner,
            loss=chosen_loss,
            protocol=protocol.value,
            runs=runs,
            folds=folds,
            seed=seed,
            bias_variance=bias_variance,
            sweep=sweep,
            training_rows=training_rows,
            fast=fast,
            out=out,
            jobs=jobs,
            client=client,
            progress=True,
        )
    counted: list[Vote] = [vote.value for vote in votes or [Voting.PROBABILISTIC]]
    terms = study.decomposition(vote=counted)
    extras = _bias_and_variance(study, datasets.values()) if bias_variance else []
    if form is Format.TABLE:
        _print_tables(terms, f"mean ± sd of {runs} runs" if runs > 1 else "one run")
        for extra in extras:
            _print_tables(extra, "bias and variance, mean ± sd of the folds")
        print(_LEGEND)
    else:
        print_frame(pd.concat([terms, *extras]), form)
    if reproduce:
        text = weka_recipes(study, datasets, counted)
        print(f"\n{text}", file=sys.stdout if form is Format.TABLE else sys.stderr)


def _bias_and_variance(study: Study, datasets: Collection[Dataset]) -> list[pd.DataFrame]:
    """Return Domingos's terms for the nominal classes, and Wood's for the numeric ones."""
    numeric = [dataset.target.kind == "numeric" for dataset in datasets]
    frames = [] if all(numeric) else [study.bias_variance()]
    if any(numeric):
        frames.append(study.bias_variance_diversity().query("loss == 'squared'"))
    return frames


def _print_tables(terms: pd.DataFrame, caption: str) -> None:
    """Print a table for each dataset, with a row for each ensemble and a column for each term."""
    for dataset, rows in terms.groupby("dataset", sort=False):
        loss = rows["loss"].iloc[0] if "loss" in rows else "zero-one"
        number = ".2f" if loss == "zero-one" else ".5g"
        table: dict[tuple[str, str], dict[str, str]] = {}
        for row in rows.to_dict("records"):
            cells = table.setdefault((row["method"], row["vote"]), {})
            cells[row["quantity"]] = with_spread(row["mean"], row["sd"], number)
        wide = [
            {"method": method, "vote": vote, **cells} for (method, vote), cells in table.items()
        ]
        print(f"{dataset}: {_UNITS[loss]}; {caption}")
        print_frame(pd.DataFrame(wide), Format.TABLE)
        print()
