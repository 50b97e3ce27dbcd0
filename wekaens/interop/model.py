"""A trained Weka classifier, and the model files that Weka's GUI reads and writes."""

import gzip
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from html import escape
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from wekaens.analysis.arrays import Floats
from wekaens.core.errors import InputError
from wekaens.core.files import FilePath, replacing
from wekaens.data.alignment import align
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, load_dataset
from wekaens.jvm.instances import from_instances, outline_of
from wekaens.jvm.learners import WrappedClassifier
from wekaens.jvm.models import Trained, Untrained
from wekaens.jvm.threads import interruptibly


class Model:
    """What ``train`` and ``load_model`` return. It matches new data by name, and can be pickled."""

    def __init__(self, trained: Trained) -> None:
        self.trained = trained

    def __str__(self) -> str:
        return interruptibly(self.trained.__str__)

    def __repr__(self) -> str:
        return f"<Model {self.configuration}; try print() or .predict(data)>"

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (interruptibly(self.trained.to_bytes),)

    @property
    def configuration(self) -> str:
        """The classifier, to paste into Weka's GUI."""
        return self.trained.command_line

    def predict(self, data: DataSource) -> "pd.Series[Any]":
        """Return a label or number for each row. The data needs no class."""
        target = self.header.target
        return pd.Series(predicted(self._distributions(data), target.labels), name=target.name)

    def probabilities(self, data: DataSource) -> pd.DataFrame:
        """Return a row of class probabilities for each row. The data needs no class."""
        if not self.header.target.labels:
            raise InputError(f"The class {self.header.target.name!r} is numeric. Use predict().")
        distributions = self._distributions(data)
        return pd.DataFrame(distributions, columns=list(self.header.target.labels))

    def save(self, path: FilePath) -> None:
        """Write a file that the Explorer loads, given our classes if the model uses them."""
        content = interruptibly(self.trained.to_bytes)
        with replacing(path) as draft:  # Weka's command line goes by the name to unpack it.
            draft.write_bytes(gzip.compress(content) if str(path).endswith(".gz") else content)

    @cached_property
    def header(self) -> Dataset:
        """The training data's attributes and class, without its rows."""
        attributes, values, weights = from_instances(self.trained.header)
        relation, _, class_index = outline_of(self.trained.header)
        return Dataset(
            name="the model",
            relation=relation,
            attributes=attributes,
            values=values[:0],
            weights=weights[:0],
            class_index=class_index or 0,
        )

    def _distributions(self, data: DataSource) -> Floats:
        dataset, target = load_dataset(data), self.header.target
        kept = [i for i, each in enumerate(dataset.attributes) if each.name != target.name]
        dataset = replace(
            dataset,
            attributes=(*(dataset.attributes[i] for i in kept), target),
            values=np.c_[dataset.values[:, kept], np.full(len(dataset), np.nan)],
            class_index=len(kept),
        )
        instances = align(dataset, self.header).to_java()
        return interruptibly(lambda: self.trained.distributions(instances))


def fit(configuration: str, dataset: Dataset) -> Model:
    """Return the model that this classifier learns from all the rows."""
    return Model(interruptibly(lambda: Untrained(configuration).train(dataset.to_java())))


def load_model(source: FilePath | WrappedClassifier) -> Model:
    """Return the model in a Weka model file, or in python-weka-wrapper3's trained ``Classifier``.

    Like a pickle, a model file can run code when it is loaded: load only those that you trust.
    """
    if isinstance(source, str | PathLike):
        try:
            with (gzip.open if str(source).endswith(".gz") else open)(source, "rb") as file:
                content = file.read()
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"Cannot read the model {source}: {error}.") from None
        return Model(interruptibly(lambda: Trained.from_bytes(content, str(source))))
    classifier, header = getattr(source, "jobject", None), getattr(source, "header", None)
    if classifier is None or header is None:
        raise InputError(
            "Give the path of a model file, or python-weka-wrapper3's Classifier after its "
            "build_classifier()."
        )
    return Model(Trained(classifier, header.jobject))


def predicted(distributions: Floats, labels: Sequence[Any]) -> Any:
    """Return the first most probable label of each row, or its number. Missing if there is none."""
    if not labels:
        return distributions[:, 0]
    codes = np.where(distributions.max(axis=1) > 0, distributions.argmax(axis=1), -1)
    return pd.Categorical.from_codes(codes, pd.Index(labels))


def _unpickle(content: bytes) -> Model:
    return Model(interruptibly(lambda: Trained.from_bytes(content, "the pickled model")))
