"""wekaens describe: show what was understood of a file."""

from typing import Annotated

import numpy as np
import pandas as pd
import typer

from wekaens.cli.options import FormatOption
from wekaens.cli.output import print_frame
from wekaens.cli.reading import Reading
from wekaens.core.wording import counted, quoted
from wekaens.data.catalog.entries import catalog
from wekaens.data.dataset import Dataset
from wekaens.data.loading import load_dataset
from wekaens.data.summary import summarise

_LABELS_SHOWN = 6


def command(
    *,
    file: Annotated[str, typer.Argument(help="An ARFF, CSV or TSV file, or a catalog name.")],
    reading: Reading,
    form: FormatOption = "table",
) -> None:
    """Show what was understood of a file: its rows, attributes, labels and class."""
    dataset = load_dataset(file, **reading)
    summary = summarise(dataset)
    if form == "table":
        print(*_overview(dataset), sep="\n", end="\n\n")
        _print_attributes(summary)
    elif form == "csv":
        print_frame(summary.assign(labels=summary["labels"].map(_counts)), form)
    else:
        print_frame(summary, form)


def _overview(dataset: Dataset) -> list[str]:
    target = dataset.target
    lines = [
        f"{dataset.name}: {counted(len(dataset), 'row')}, "
        f"{counted(len(dataset.attributes) - 1, 'attribute')} and the {target.kind} class "
        f"{quoted(target.name)}",
        f"Read as {dataset.read_as}",
        f"Digest {dataset.digest}",
    ]
    lines += [
        f"The same data as the catalog's {entry.name}"
        for entry in catalog().values()
        if entry.digest == dataset.digest
    ]
    if unlabelled := int(np.isnan(dataset.truth).sum()):
        lines.append(f"{counted(unlabelled, 'row')} without a class")
    if (dataset.weights != 1).any():
        weights = dataset.weights
        lines.append(
            f"Weights from {weights.min():g} to {weights.max():g}, {weights.sum():g} in all"
        )
    if strings := [quoted(a.name) for a in dataset.attributes if a.kind == "string"]:
        lines.append(f"Most learners cannot use strings; --ignore leaves out {', '.join(strings)}")
    return lines


def _print_attributes(summary: pd.DataFrame) -> None:
    rows = summary.to_dict("records")
    names = [_printable(row["attribute"]) for row in rows]
    width = max(map(len, ["attribute", *names]))
    print(f"{'#':>4}  {'attribute':{width}}  type     missing  distinct  values")
    for number, (name, row) in enumerate(zip(names, rows, strict=True), 1):
        span = f"{row['min']} to {row['max']}" if row["min"] else ""
        values = _printable(span or _counts(row["labels"], None if row["class"] else _LABELS_SHOWN))
        counts = f"{row['missing']:7}  {row['distinct']:8}"
        print(f"{number:4}  {name:{width}}  {row['type']:7}  {counts}  {values}".rstrip())


def _counts(labels: dict[str, int], most: int | None = None) -> str:
    shown = [f"{label} ({count})" for label, count in list(labels.items())[:most]]
    hidden = len(labels) - len(shown)
    return ", ".join(shown) + (f" and {hidden} more" if hidden else "")


def _printable(text: str) -> str:
    return text if text.isprintable() else repr(text)[1:-1]
