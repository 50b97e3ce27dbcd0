"""A trained Weka classifier, and the model files that Weka's GUI reads and writes."""

import gzip
import zlib
from dataclasses import replace
from functools import cached_property
from html import escape
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from wekaens.analysis.arrays import Floats
from wekaens.core.errors import InputError
from wekaens.core.files import replacing
from wekaens.data.alignment import align
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, load_dataset
from wekaens.jvm.instances import Attribute, from_instances
from wekaens.jvm.learners import WrappedClassifier
from wekaens.jvm.models import Trained
from wekaens.jvm.threads import interruptibly


class Model:
    """What ``train`` and ``load_model`` return. It matches new data by name, and can be pickled."""

    def __init__(self, trained: Trained) -> None:
        self._trained = trained

    def __str__(self) -> str:
        return str(self._trained)

    def __repr__(self) -> str:
        return f"<Model {self.configuration}; try print() or .predict(data)>"

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._trained.to_bytes(),)

    @property
    def configuration(self) -> str:
        """The classifier, to paste into Weka's GUI."""
        return self._trained.command_line

    def predict(self, data: DataSource) -> "pd.Series[Any]":
        """Return a label or number for each row. The data needs no class."""
        return predicted(self._distributions(self._aligned(data, classes=False)), self._target)

    def probabilities(self, data: DataSource) -> pd.DataFrame:
        """Return a row of class probabilities for each row. The data needs no class."""
        if not self._target.labels:
            raise InputError(f"The class {self._target.name!r} is numeric. Use predict().")
        distributions = self._distributions(self._aligned(data, classes=False))
        return pd.DataFrame(distributions, columns=list(self._target.labels))

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file that the Explorer loads, given our classes if the model uses them."""
        content = self._trained.to_bytes()
        with replacing(path) as draft:  # Weka's command line goes by the name to unpack it.
            draft.write_bytes(gzip.compress(content) if str(path).endswith(".gz") else content)

    @cached_property
    def _header(self) -> Dataset:
        header = self._trained.header
        attributes, values, weights = from_instances(header)
        return Dataset(
            name="the model",
            relation=str(header.relationName()),
            attributes=attributes,
            values=values[:0],
            weights=weights[:0],
            class_index=int(header.classIndex()),
        )

    @property
    def _target(self) -> Attribute:
        return self._header.target

    def _aligned(self, data: DataSource, *, classes: bool) -> Dataset:
        dataset = load_dataset(data)
        if not classes:
            kept = [
                i for i, each in enumerate(dataset.attributes) if each.name != self._target.name
            ]
            dataset = replace(
                dataset,
                attributes=(*(dataset.attributes[i] for i in kept), self._target),
                values=np.c_[dataset.values[:, kept], np.full(len(dataset), np.nan)],
                class_index=len(kept),
            )
        return align(dataset, self._header)

    def _distributions(self, dataset: Dataset) -> Floats:
        return interruptibly(lambda: self._trained.distributions(dataset.to_java()))


def load_model(source: str | PathLike[str] | WrappedClassifier) -> Model:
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


def predicted(distributions: Floats, target: Attribute) -> "pd.Series[Any]":
    """Return the first most probable label of each row, or its number. Missing if there is none."""
    if not target.labels:
        return pd.Series(distributions[:, 0], name=target.name)
    codes = np.where(distributions.max(axis=1) > 0, distributions.argmax(axis=1), -1)
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(target.labels)), name=target.name)


def _unpickle(content: bytes) -> Model:
    return Model(Trained.from_bytes(content, "the pickled model"))
