"""Whole Weka classifiers: train one, predict with it and its members, and serialise it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wekaens.core.errors import InputError, NoVoteError, notify
from wekaens.core.wording import joined
from wekaens.jvm.allowed_classes import UntrustedError
from wekaens.jvm.extensions import OPTIONS, Extension
from wekaens.jvm.installation import installation, options_for
from wekaens.jvm.instances import ints
from wekaens.jvm.learners import command_line_of, make_classifier
from wekaens.jvm.model_filter import read_objects
from wekaens.jvm.runtime import JavaObject, explained, java
from wekaens.jvm.sampling import Indices
from wekaens.jvm.training import MemberPredictions, as_measures

_ROWS_PER_CALL = 500
_SERIALISED = b"\xac\xed"
_NOTES = "wekaens"
_EXTENSIONS = "wekaens.extensions"


def subset(instances: JavaObject, rows: Indices) -> JavaObject:
    """Return a copy of these rows."""
    with explained(f"copy rows of {instances.relationName()}"):
        return java("wekaens.Batches").subset(instances, ints(rows))


class Untrained:
    """A configured classifier, of which any number of threads may train copies."""

    def __init__(self, command_line: str) -> None:
        self._classifier = make_classifier(command_line)
        self._name = str(self._classifier.getClass().getName())
        self.votes = bool(java("wekaens.Members").votes(self._classifier))
        self.why_no_vote = str(java("wekaens.Members").whyNoVote(self._classifier))

    def measures(self) -> list[str] | None:
        """Return the names of its own and its members' measures; None if only training can tell."""
        names = java("wekaens.OwnMeasures").names(self._classifier)
        return None if names is None else list(map(str, names))

    def check(self, instances: JavaObject) -> None:
        """Raise an error if the classifier cannot learn from such rows."""
        with explained(f"train {self._name} on {instances.relationName()}"):
            self._classifier.getCapabilities().testWithFail(instances)

    def train(self, instances: JavaObject, threads: int = 1) -> "Trained":
        """Return a copy that is trained on the rows. Our own ensembles can use several threads."""
        header = instances.stringFreeStructure()
        with explained(f"train {self._name} on {instances.relationName()}"):
            classifier = java("weka.classifiers.AbstractClassifier").makeCopy(self._classifier)
            if _is_ours(classifier):
                classifier.useThreads(threads)
            classifier.buildClassifier(java("weka.core.Instances")(instances))
        return Trained(classifier, header)

    def members(self, n_rows: int) -> int:
        """Return the most members that this voting ensemble trains on ``n_rows`` rows."""
        with explained(f"train {self._name}"):
            return int(java("wekaens.Members").count(self._classifier, n_rows))

    def in_bag(self, instances: JavaObject, n_rows: int) -> NDArray[np.bool_] | None:
        """Return the boolean in-bag mask, ``(members, n_rows)``, or None if it is unknown."""
        if (np.array(java("wekaens.Bridge").weights(instances)) != 1).any():
            return None  # Weka draws rows by their weights, which differ from fold to fold.
        in_bag = java("wekaens.Members").inBag(self._classifier, instances, n_rows)
        return None if in_bag is None else np.array(in_bag, dtype=np.bool_)


@dataclass(frozen=True)
class Trained:
    """A trained classifier, and its training data's header."""

    classifier: JavaObject
    header: JavaObject

    @classmethod
    def from_bytes(cls, content: bytes, origin: str) -> Self:
        """Return the model that the Explorer or Weka's command line saved, if it is safe."""
        objects, lacking = [], installation().lacking(_trained_with(content))
        without = (
            f"{origin} was trained with {joined(lacking)}, which this run lacks" if lacking else ""
        )
        if content.startswith(_SERIALISED):
            try:
                with explained(f"load {origin}, which is damaged or needs other classes"):
                    objects = read_objects(content, 2)
            except UntrustedError as refusal:
                raise InputError(
                    f"Cannot load {origin}: {refusal}. If you trust it, use it in Weka itself, or "
                    "read it with python-weka-wrapper3 and give that Classifier to load_model."
                ) from None
            except InputError:
                if not lacking:
                    raise
                raise InputError(f"{without}. Use {options_for(lacking)}.") from None
        if not objects or not isinstance(objects[0], java("weka.classifiers.Classifier")):
            raise InputError(f"{origin} is not a Weka model. Give a .model file of a classifier.")
        header = objects[1] if len(objects) > 1 else None
        if not isinstance(header, java("weka.core.Instances")) or header.classIndex() < 0:
            raise InputError(
                f"{origin} lacks its training data's header, so attributes and labels cannot be "
                "matched. Save it from the Explorer, or with the header after the classifier."
            )
        if lacking:
            notify(f"{without}, so its predictions could differ. Use {options_for(lacking)}.")
        return cls(objects[0], header)

    def to_bytes(self) -> bytes:
        """Return the model as the Explorer saves it."""
        with explained("save the model"):
            stream = java("java.io.ByteArrayOutputStream")()
            objects = java("java.lang.Object")[:]([self.classifier, self.header])
            java("weka.core.SerializationHelper").writeAll(stream, objects)
            return bytes(stream.toByteArray())

    def __str__(self) -> str:
        with explained("print the model"):
            return str(self.classifier.toString())

    @property
    def command_line(self) -> str:
        """The class name and every option."""
        return command_line_of(self.classifier)

    @property
    def notes(self) -> dict[str, Any]:
        """What ``with_notes`` was given, if anything."""
        with explained("read the model"):
            metadata = self.header.classAttribute().getMetadata()
        return {} if metadata is None else json.loads(str(metadata.getProperty(_NOTES, "{}")))

    def with_notes(self, notes: dict[str, Any]) -> Self:
        """Return a copy with the notes in its class attribute's metadata, which Weka ignores.

        The user's Weka, jars and packages are noted too.
        """
        if extensions := installation().extensions:
            notes = notes | {_EXTENSIONS: extensions}
        target, metadata = self.header.classAttribute(), java("java.util.Properties")()
        metadata.setProperty(_NOTES, json.dumps(notes))
        values = target.enumerateValues()
        labels = [] if values is None else [java("java.util.Collections").list(values)]
        protected = java("weka.core.ProtectedProperties")(metadata)
        noted = java("weka.core.Attribute")(target.name(), *labels, protected)
        header = java("weka.core.Instances")(self.header)
        header.replaceAttributeAt(noted, header.classIndex())
        return replace(self, header=header)

    @property
    def votes(self) -> bool:
        """Whether it has members that may vote. Only ``member_predictions`` can tell for sure."""
        return bool(java("wekaens.Members").votes(self.classifier))

    @property
    def why_no_vote(self) -> str:
        """The reason, if this is a kind of ensemble that does not vote; else ''."""
        return str(java("wekaens.Members").whyNoVote(self.classifier))

    def measures(self) -> dict[str, float]:
        """Return its own measures by their names."""
        with explained("measure the model"):
            return as_measures(java("wekaens.OwnMeasures").of(self.classifier))

    def out_of_bag_error(self) -> float:
        """Return that of one of our ensembles, fresh from training; otherwise NaN."""
        with explained("measure the model"):
            return (
                float(self.classifier.measureOutOfBagError())
                if _is_ours(self.classifier)
                else np.nan
            )

    def members(self) -> list[Self]:
        """Return an ensemble's members, whether or not they vote, to be printed or measured."""
        with explained("find the members"):
            return [replace(self, classifier=_unrestricted(x)) for x in _members(self.classifier)]

    def sizes(self) -> dict[str, float]:
        """Return its own measures; for a random tree, which has none, its number of nodes."""
        if isinstance(self.classifier, java("weka.classifiers.trees.RandomTree")):
            with explained("measure the model"):
                return {"measureTreeSize": float(self.classifier.numElements())}
        return self.measures()

    def distributions(self, instances: JavaObject) -> NDArray[np.float64]:
        """Return ``(rows, classes)`` probabilities; a numeric class has one column."""
        with explained(f"predict {instances.relationName()}"):
            return np.array(java("wekaens.Batches").distributions(self.classifier, instances))

    def disposable(self) -> Self:
        """Return a model whose use leaves this one as it is.

        Nearest neighbours rescale by each row that they predict, which changes later predictions.
        """
        if "weka.classifiers.lazy." not in self.command_line:
            return self
        with explained("copy the model"):
            copy = java("weka.classifiers.AbstractClassifier").makeCopy(self.classifier)
        return replace(self, classifier=copy)

    def member_predictions(self, instances: JavaObject, rows: Indices) -> MemberPredictions:
        """Return each member's predictions for the rows, as they count in the vote.

        Raises ``NoVoteError`` if the members cannot be reached, or their vote is not the model's.
        """
        ensemble = self.disposable().classifier
        try:
            with explained("decompose"):
                predicted = java("wekaens.Members").of(ensemble).predict(instances, ints(rows))
        except InputError as error:
            raise NoVoteError(str(error).removeprefix("Cannot decompose: ")) from None
        return MemberPredictions.from_java(predicted, len(rows), int(instances.numClasses()))

    def member_predictions_in_blocks(
        self, instances: JavaObject, rows: Indices
    ) -> Iterator[tuple[slice, MemberPredictions]]:
        """Yield the same for a slice of ``rows`` at a time, where all could fill the heap."""
        for start in range(0, max(1, len(rows)), _ROWS_PER_CALL):
            block = slice(start, start + _ROWS_PER_CALL)
            yield block, self.member_predictions(instances, rows[block])


def _is_ours(classifier: JavaObject) -> bool:
    return isinstance(classifier, java("weka.classifiers.meta.ResamplingEnsemble"))


def _members(classifier: JavaObject) -> list[JavaObject]:
    """Return a known vote's members, or else those that it holds or that what it wraps holds."""
    known = java("wekaens.Members").of(classifier)
    fields = _fields(known)
    models = _held(fields["models"])
    if fields["rule"] is not None or len(models) != 1:
        return models
    values = _fields(models[0]).values()
    wrapped = [each for each in values if isinstance(each, java("weka.classifiers.Classifier"))]
    held = _held([each for each in values if not any(each is other for other in wrapped)])
    return held or next(filter(None, map(_members, wrapped)), [])


def _fields(owner: JavaObject) -> dict[str, JavaObject]:
    """Return an object's private state, by way of a class that Java's package keeps to itself."""
    listing = java("wekaens.Fields").class_.getDeclaredMethod("of", java("java.lang.Class"))
    listing.setAccessible(True)
    fields = list(listing.invoke(None, owner.getClass()))
    for field in fields:
        field.setAccessible(True)
    return {str(field.getName()): field.get(owner) for field in reversed(fields)}


def _held(value: JavaObject) -> list[JavaObject]:
    """Return the classifiers in nested lists and arrays."""
    if isinstance(
        value, (list, java("java.util.ArrayList"), java("weka.classifiers.Classifier[]"))
    ):
        return [classifier for each in value for classifier in _held(each)]
    return [value] if isinstance(value, java("weka.classifiers.Classifier")) else []


def _unrestricted(member: JavaObject) -> JavaObject:
    """Return the member without the filter that only hides attributes from it."""
    filtered = isinstance(member, java("weka.classifiers.meta.FilteredClassifier"))
    remove = java("weka.filters.unsupervised.attribute.Remove")
    return member.getClassifier() if filtered and isinstance(member.getFilter(), remove) else member


def _trained_with(content: bytes) -> list[Extension]:
    """Return the extensions in a model's notes. Java could not read the file without them."""
    _, noted, rest = content.rpartition(f'"{_EXTENSIONS}": '.encode())
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        rows, _ = json.JSONDecoder().raw_decode(rest.decode("latin-1") if noted else "[]")
        return [Extension._make(map(str, row)) for row in rows if row and row[0] in OPTIONS]
    return []
