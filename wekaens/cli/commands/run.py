"""``wekaens run``: the loss decomposition on the user's files."""

import sys
from collections.abc import Collection
from typing import Annotated, Literal

import pandas as pd
import typer

from wekaens.cli.options import (
    CostsOption,
    FormatOption,
    LearnerOption,
    LossOption,
    ReproduceOption,
    SchedulerOption,
    Training,
    loss_from,
)
from wekaens.cli.output import print_frame
from wekaens.cli.reading import Reading
from wekaens.core.errors import InputError
from wekaens.core.vocabulary import UNITS, VOTES, check_vote, is_numeric
from wekaens.core.wording import with_spread
from wekaens.data.dataset import Dataset
from wekaens.data.loading import load_dataset
from wekaens.interop.recipes import weka_recipes
from wekaens.study.study import Study
from wekaens.training.cluster import connected
from wekaens.training.cross_validation import run

_LEGEND = "L: the ensemble's loss. Lbar: its members' mean loss. D: their diversity."


def command(
    *,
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
        Literal["weka", "thesis"],
        typer.Option(help="The folds of Weka's Experimenter, or of the thesis's Appendix H."),
    ] = "weka",
    votes: Annotated[
        list[str] | None,
        typer.Option(
            "--vote",
            metavar="|".join(VOTES),
            help="May be repeated, for both. Default: probabilistic.",
        ),
    ] = None,
    learner: LearnerOption = None,
    reproduce: ReproduceOption = False,
    runs: Annotated[int, typer.Option(metavar="N", help="Cross-validations to average.")] = 10,
    folds: Annotated[int, typer.Option(metavar="N", help="Folds in each run.")] = 10,
    seed: Annotated[int, typer.Option(metavar="N", help="The first run's fold seed.")] = 1,
    loss: LossOption = None,
    costs: CostsOption = None,
    bias_variance: Annotated[
        bool,
        typer.Option("--bias-variance", help="Also train for bias and variance: 30 times a fold."),
    ] = False,
    reading: Reading,
    training: Training,
    scheduler: SchedulerOption = None,
    form: FormatOption = "table",
) -> None:
    """Compare ensembles on your data, and split their loss into member loss and diversity."""
    chosen_loss = loss_from(loss, costs)
    counted = [check_vote(vote) for vote in votes or ["probabilistic"]]
    if (training["sweep"] or training["training_rows"]) and training["out"] is None:
        raise InputError("--sweep and --training-rows are for 'wekaens report'. Add --out DIR.")
    if reproduce and protocol == "thesis":
        raise InputError("Weka lacks the thesis's folds. Use --reproduce with --protocol weka.")
    datasets = [load_dataset(file, numeric_target=is_numeric(loss), **reading) for file in files]
    with connected(scheduler) as client:
        study = run(
            datasets,
            schemes=schemes,
            learner=learner,
            loss=chosen_loss,
            protocol=protocol,
            runs=runs,
            folds=folds,
            seed=seed,
            bias_variance=bias_variance,
            **training,
            client=client,
            progress=True,
        )
    terms = study.decomposition(vote=counted)
    extras = _bias_and_variance(study, datasets) if bias_variance else []
    if form == "table":
        _print_tables(terms, f"mean ± sd of {runs} runs" if runs > 1 else "one run")
        for extra in extras:
            _print_tables(extra, "bias and variance, mean ± sd of the folds")
        print(_LEGEND)
    else:
        print_frame(pd.concat([terms, *extras]), form)
    if reproduce:
        text = weka_recipes(study, datasets, counted)
        print(f"\n{text}", file=sys.stdout if form == "table" else sys.stderr)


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
        print(f"{dataset}: {UNITS[loss]}; {caption}")
        print_frame(pd.DataFrame(wide), "table")
        print()
