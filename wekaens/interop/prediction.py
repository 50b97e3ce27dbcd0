"""Predict a file of any size, a part at a time, as CSV or ARFF."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from wekaens.analysis.arrays import Floats
from wekaens.core.errors import InputError, notify
from wekaens.core.vocabulary import LossSource
from wekaens.core.wording import quoted
from wekaens.data.columns import Column, as_text
from wekaens.data.dataset import Dataset
from wekaens.data.formats.arff_writing import arff_header, arff_rows
from wekaens.data.formats.csv_writing import csv_cell, csv_lines, without_formula
from wekaens.data.loading import DataSource, read_chunks
from wekaens.interop.model import Model, checked_costs, decide, member_outputs
from wekaens.jvm.installation import installation
from wekaens.jvm.instances import Attribute
from wekaens.jvm.runtime import collect_garbage
from wekaens.study.experiment import DatasetFacts
from wekaens.study.losses import costs_in_words
from wekaens.training.runner import Runner

_BLOCKS_PER_COLLECTION = 3
_STATELESS = re.compile(
    r"weka\.classifiers\.(trees\.((Thesis|Fast|)J48|FastC45|Random(Forest|Tree)|REPTree)"
    r"|meta\.((Variable|Balanced|)Bagging|Cragging|Subagging|RandomPatches|AttributeResampling"
    r"|(Auto|Mixed|Rotation)Ensemble|AdaBoostM1))"
)


def prediction_text(
    model: Model,
    data: DataSource,
    *,
    arff: bool = False,
    keep: Iterable[str] | None = None,
    probabilities: bool = False,
    members: bool = False,
    loss: LossSource | None = None,
    **reading: Any,
) -> Iterator[str]:
    """Yield a file's text in parts: the kept columns, and then what was asked for."""
    target, costs = model.header.target, checked_costs(model, loss, reading)
    if probabilities and not target.labels:
        raise InputError(
            f"The class {quoted(target.name)} is numeric. Leave out `--probabilities`."
        )
    if members and not model.trained.votes:
        raise InputError(
            f"{model.configuration.split()[0]} is not a voting ensemble. Leave out `--members`."
        )
    if costs is not None:
        notify(costs_in_words(DatasetFacts.of(model.header), tuple(map(tuple, costs))))
    attributes = [Attribute("prediction", target.kind, target.labels, target.date_format)]
    if probabilities:
        attributes += [Attribute(f"p:{label}") for label in target.labels]
    if members:
        attributes.append(Attribute("members" if target.labels else "members_sd"))

    def blocks() -> Iterator[_Block]:
        for rows, kept in read_chunks(data, model.header, keep=keep, **reading):
            if clashes := [attribute.name for attribute in attributes if attribute.name in kept]:
                raise InputError(
                    f"The output has its own column {quoted(clashes[0])}. Do not keep the data's."
                )
            predict = partial(_predicted_columns, model, rows, costs, probabilities, members)
            yield _Block(model.header.digest, kept, predict)

    with Runner([model.header], jobs=None if _is_stateless(model) else 1) as runner:
        for number, (block, values) in enumerate(runner.train(blocks(), in_order=True)):
            columns = list(map(Column, attributes, values))
            yield (_arff if arff else _csv)(block.kept, columns, with_header=number == 0)
            if number % _BLOCKS_PER_COLLECTION == 0:
                collect_garbage()


@dataclass(frozen=True)
class _Block:
    """A piece for the runner: some rows, which are predicted while the next are read."""

    digest: str
    kept: Mapping[str, list[str]]
    predict: Callable[[], list[Floats]]
    cost = 1
    label = "Predicting"

    def train(self, dataset: Dataset) -> list[Floats]:
        return self.predict()


def _is_stateless(model: Model) -> bool:
    """Tell whether threads can share the model. Filters and nearest neighbours change with use."""
    classes = re.findall(r"\w+(?:\.\w+){2,}", model.configuration)
    return all(map(_STATELESS.fullmatch, classes)) and not installation().extensions


def _predicted_columns(
    model: Model, dataset: Dataset, costs: Floats | None, probabilities: bool, members: bool
) -> list[Floats]:
    instances = dataset.to_java()
    distributions = model.trained.distributions(instances)
    predictions = decide(distributions, bool(dataset.target.labels), costs)
    values = [predictions, *(distributions.T if probabilities else ())]
    if members:
        own = member_outputs(model.trained, instances)
        agreeing = np.sum(own == predictions, axis=0, dtype=np.float64)
        values.append(agreeing if dataset.target.labels else own.std(axis=0))
    return values


def _csv(kept: Mapping[str, list[str]], columns: Sequence[Column], *, with_header: bool) -> str:
    names = [*map(without_formula, kept), *(column.attribute.name for column in columns)]
    copied = (map(without_formula, cells) for cells in kept.values())
    rows = zip(*copied, *(as_text(column, csv_cell) for column in columns), strict=True)
    return csv_lines([names] if with_header else []) + csv_lines(rows)


def _arff(kept: Mapping[str, list[str]], columns: Sequence[Column], *, with_header: bool) -> str:
    places = np.arange(len(columns[0].values), dtype=np.float64)
    strings = [Column(Attribute(name, "string", tuple(kept[name])), places) for name in kept]
    columns = [*strings, *columns]
    header = arff_header("predictions", (column.attribute for column in columns))
    return (header if with_header else "") + arff_rows(columns, repeat(1))
