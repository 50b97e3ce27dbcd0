"""A trained Weka classifier, and the model files that Weka's GUI reads and writes."""

import gzip
import zlib
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekaens.analysis.arrays import Floats
from wekaens.analysis.losses import cheapest
from wekaens.core import kinds
from wekaens.core.checks import MAX_SEED, check_count
from wekaens.core.errors import InputError, NoVoteError, notify
from wekaens.core.files import FilePath, record_input, writing
from wekaens.core.vocabulary import LossSource, check_point_loss
from wekaens.core.wording import listed
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, read_like
from wekaens.data.reading import ReadOptions
from wekaens.interop.modes import SuppliedSet
from wekaens.jvm.instances import attributes_of, outline_of
from wekaens.jvm.learners import WrappedClassifier
from wekaens.jvm.models import Trained, Untrained
from wekaens.jvm.runtime import JavaObject
from wekaens.jvm.threads import interruptibly
from wekaens.study.experiment import DatasetFacts
from wekaens.study.losses import loss_for

if TYPE_CHECKING:
    import pandas as pd

Features: TypeAlias = DataSource | NDArray[Any] | list[Any]

_MOST_SHUFFLES = 10_000
_GZIP_START = b"\x1f\x8b"
# By the names that pandas infers. Weka knows labels only as text.
_LABEL_TYPES: dict[str, Callable[[str], object]] = {
    "boolean": lambda label: label == "True",
    "integer": lambda label: int(Decimal(label)),
    "floating": float,
}


class Model:
    """A trained classifier. It matches new data's columns by name, and can be pickled.

    >>> import wekaens
    >>> wekaens.train("iris", scheme="bagging:1:10").save("iris.model")
    >>> load_model("iris.model").predict([[5.1, 3.5, 1.4, 0.2]]).tolist()
    ['Iris-setosa']
    """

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

    def predict(
        self, data: Features, *, loss: LossSource | None = None, **reading: Any
    ) -> "pd.Series[Any]":
        """Return a label or number for each row, under a DataFrame's index.

        The data needs no class, and a label that training never saw counts as missing. The columns
        of an array are the training data's, in order and without the class. With a cost matrix as
        the ``loss``, the prediction is the class of least expected cost; ``classes`` gives the
        order of a matrix that has no labels.
        """
        import pandas as pd

        costs, labels = checked_costs(self, loss, reading), self._labels
        values = decide(self._distributions(data, reading), bool(labels), costs)
        return pd.Series(decoded(values, labels), _index_of(data), name=self.header.target.name)

    def probabilities(self, data: Features, **reading: Any) -> "pd.DataFrame":
        """Return a row of class probabilities for each row. The data is as for ``predict``."""
        import pandas as pd

        if not self._labels:
            raise InputError(f"The class {self.header.target.name!r} is numeric. Use predict().")
        return pd.DataFrame(self._distributions(data, reading), _index_of(data), self._labels)

    def member_predictions(self, data: Features, **reading: Any) -> "pd.DataFrame":
        """Return a column of predictions for each member, from 1, of an ensemble that votes."""
        import pandas as pd

        instances, labels = self._instances(data, reading), self._labels
        own = interruptibly(lambda: member_outputs(self.trained, instances))
        columns = {number: decoded(each, labels) for number, each in enumerate(own, 1)}
        return pd.DataFrame(columns, _index_of(data))

    def summary(self) -> dict[str, Any]:
        """Return what the model is, and its size: members, bytes and the measures that Weka has."""
        import pandas as pd

        header, members = self.header, self.trained.members()
        sizes = interruptibly(lambda: [each.sizes() for each in (self.trained, *members)])
        means = pd.DataFrame(sizes[1:]).mean(skipna=False).add_prefix("members' mean ")
        return {
            "classifier": self.configuration,
            "trained on": header.relation,
            "attributes": len(header.attributes) - 1,
            "class": header.target.name,
            "labels": len(header.target.labels),
            "members": len(members),
            "bytes": len(interruptibly(self.trained.to_bytes)),
        } | {str(name): x for name, x in (sizes[0] | means.to_dict()).items() if not np.isnan(x)}

    def member_text(self, number: int) -> str:
        """Return a member, counted from 1, as Weka prints it. A single model is its own first."""
        members = self.trained.members() or [self.trained]
        check_count("The member's number", number, 1, len(members))
        return interruptibly(members[number - 1].__str__)

    def importance(
        self,
        data: DataSource,
        *,
        loss: LossSource | None = None,
        shuffles: int = 10,
        seed: int = 1,
        **reading: Any,
    ) -> "pd.DataFrame":
        """Return each attribute's permutation importance on labelled rows, the largest first.

        That is the mean rise in the loss when its column is shuffled; 0-1 loss is in percent.
        ``low`` and ``high`` are its 95% interval over the sampling of rows, for this one model.
        """
        from wekaens.interop.importance import importance_frame

        check_count("The number of shuffles", shuffles, 1, _MOST_SHUFFLES)
        check_count("The seed", seed, 0, MAX_SEED)
        trained, target = self.trained, self.header.target
        test = SuppliedSet.read(data, self.header, reading).test
        own = loss_for(DatasetFacts.of(test), loss)
        if test.digest == trained.notes.get("digest"):
            notify(
                f"The model was trained on {test.name}, so these figures are optimistic: an "
                "attribute that it overfits looks important. Give rows that it has not seen."
            )
        return interruptibly(lambda: importance_frame(trained, target, test, own, shuffles, seed))

    def save(self, path: FilePath) -> None:
        """Write a file that the Explorer loads, given our classes if the model uses them."""
        content = interruptibly(self.trained.to_bytes)
        with writing(path, kinds.MODEL) as file:
            file.write(content)

    @cached_property
    def header(self) -> Dataset:
        """The training data's attributes, class and reading options, without its rows."""
        relation, names, _, class_index = outline_of(self.trained.header)
        notes, target = self.trained.notes, names[class_index or 0]
        return Dataset.of(
            "the model",
            attributes_of(self.trained.header, range(len(names))),
            np.empty((0, len(names))),
            relation=relation,
            class_index=class_index or 0,
            options=ReadOptions.of(notes.get("reading", {})),
            unordered=frozenset(() if notes.get("ordered_classes", True) else [target]),
            empty=tuple(notes.get("empty", ())),
        )

    @property
    def _labels(self) -> list[Any]:
        typed = _LABEL_TYPES.get(self.trained.notes.get("label_type", ""), str)
        return list(map(typed, self.header.target.labels))

    def _named(self, array: ArrayLike) -> "pd.DataFrame":
        import pandas as pd

        names = [each.name for each in self.header.attributes if each is not self.header.target]
        cells = np.asarray(array, dtype=object if isinstance(array, list) else None)
        if cells.shape[1:] != (len(names),):
            raise InputError(
                f"The array has shape {cells.shape}, and the model needs (rows, {len(names)}): "
                f"a column for each of {listed(names)}."
            )
        return pd.DataFrame(cells, columns=names)

    def _instances(self, data: Features, reading: Mapping[str, Any]) -> JavaObject:
        source = self._named(data) if isinstance(data, np.ndarray | list) else data
        return read_like(source, self.header, with_class=False, **reading).dataset.to_java()

    def _distributions(self, data: Features, reading: Mapping[str, Any]) -> Floats:
        instances = self._instances(data, reading)
        return interruptibly(lambda: self.trained.distributions(instances))


def fit(configuration: str, dataset: Dataset, source: object = None, *, threads: int = 1) -> Model:
    """Return the model of all the rows. Its labels have the type that they have in ``source``."""
    trained = interruptibly(lambda: Untrained(configuration).train(dataset.to_java(), threads))
    notes = {
        "reading": dataset.reading,
        "ordered_classes": dataset.ordered_classes,
        "empty": dataset.empty,
        "digest": dataset.digest,
        "label_type": _label_type(source, dataset.target.name),
    }
    return Model(trained.with_notes(notes))


def load_model(source: FilePath | WrappedClassifier) -> Model:
    """Return the model in a Weka model file, or in python-weka-wrapper3's trained ``Classifier``.

    A file may hold only Weka's classes, ours, those of ``use_weka`` and plain JDK types: Java's
    deserialisation filter refuses any other, and the error names it. A Python pickle has no such
    guard, and can run code.
    """
    if isinstance(source, str | PathLike):
        record_input(source)
        try:
            content = Path(source).read_bytes()
            if content.startswith(_GZIP_START):
                content = gzip.decompress(content)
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


def checked_costs(
    model: Model, loss: LossSource | None, reading: Mapping[str, Any]
) -> Floats | None:
    """Return the cost matrix, if the loss is one, or fail if it does not suit the model."""
    check_point_loss(loss)
    classes = ReadOptions.of(reading).classes
    if classes and not (loss is None or isinstance(loss, str)):
        import pandas as pd

        costs = pd.DataFrame(cast(Any, loss))
        if isinstance(costs.columns, pd.RangeIndex):
            if costs.shape != (len(classes),) * 2:
                raise InputError(
                    f"`--classes` names {len(classes)} classes, and the cost matrix has the shape "
                    f"{costs.shape}. Name one for each of its rows."
                )
            loss = pd.DataFrame(costs.to_numpy(), list(classes), list(classes))
    chosen = None if loss is None else loss_for(DatasetFacts.of(model.header), loss)
    return np.array(chosen) if isinstance(chosen, tuple) else None


def decide(distributions: Floats, nominal: bool, costs: Floats | None = None) -> Floats:
    """Return each row's most probable or least costly class, or its number; NaN if it has none."""
    if not nominal:
        return distributions[:, 0]
    classes = distributions.argmax(axis=1) if costs is None else cheapest(distributions, costs)
    return np.where(distributions.max(axis=1) > 0, classes, np.nan)


def member_outputs(trained: Trained, instances: JavaObject) -> Floats:
    """Return each member's class index or number, ``(members, rows)``."""
    rows = np.arange(len(instances), dtype=np.int32)
    votes = (each for _, each in trained.member_predictions_in_blocks(instances, rows))
    try:
        return np.hstack([each.beliefs if each.labels is None else each.labels for each in votes])
    except NoVoteError as reason:
        raise InputError(f"Cannot count this model's votes: {reason}") from None


def decoded(values: Floats, labels: Sequence[Any]) -> Any:
    """Return a class's values as a Categorical, or as they are if it has no labels."""
    import pandas as pd

    if not labels:
        return values
    return pd.Categorical.from_codes(np.nan_to_num(values, nan=-1).astype(int), pd.Index(labels))


def _label_type(source: object, target: str) -> str:
    if isinstance(source, str | PathLike):
        return "empty"  # As pandas infers of no values: a file's labels are only text.
    import pandas as pd

    features, truth = source if isinstance(source, tuple) else (source, [])
    columns = features.items() if isinstance(features, pd.DataFrame) else ()
    labels = next((column for name, column in columns if str(name) == target), truth)
    if isinstance(dtype := getattr(labels, "dtype", None), pd.CategoricalDtype):
        labels = dtype.categories
    return pd.api.types.infer_dtype(pd.Series(np.asarray(labels, dtype=object).ravel()).dropna())


def _index_of(data: Features) -> "pd.Index[Any] | None":
    import pandas as pd

    features = data[0] if isinstance(data, tuple) else data
    return features.index if isinstance(features, pd.DataFrame) else None


def _unpickle(content: bytes) -> Model:
    return Model(interruptibly(lambda: Trained.from_bytes(content, "the pickled model")))
