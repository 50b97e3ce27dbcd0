"""Read schemes, learners and classifiers as people write them."""

import re
from collections.abc import Callable
from typing import TypeAlias

from wekaens.core.errors import InputError
from wekaens.data.dataset import Dataset
from wekaens.jvm.learners import WrappedClassifier, canonical
from wekaens.methods.custom import CustomScheme, DrawBags
from wekaens.methods.engines import with_engine
from wekaens.methods.learners import WekaLearner, check_strings, default_learner
from wekaens.methods.method import Method, Resampling, over
from wekaens.methods.schemes import AttributeResampling, Bagging, Base, Cragging, Scheme, Subagging
from wekaens.methods.weka_ensemble import WekaEnsemble, member_of, untrained

LearnerSource: TypeAlias = str | WrappedClassifier | None
SchemeSource: TypeAlias = Scheme | str | DrawBags | WrappedClassifier

_FAMILIES: dict[str, Callable[..., Scheme]] = {
    scheme.family: scheme for scheme in (Bagging, Cragging, Subagging, AttributeResampling)
}
_NOTATION = re.compile(
    r"(?P<family>[a-z]+)[:(](?P<first>[^:;]+)[:;](?P<second>[^:;)]+)(?:[:;]seed=(?P<seed>\d+))?\)?"
)


def as_scheme(source: SchemeSource) -> Scheme:
    """Return the scheme for ``base``, ``bagging:0.5:30``, ``bagging(0.5;30)`` or a function."""
    if isinstance(source, Scheme):
        return source
    if callable(source):
        return CustomScheme(source)
    text = re.sub(r"\s*([:;()=])\s*", r"\1", str(source).strip().lower())
    if text == "base":
        return Base()
    parts = _NOTATION.fullmatch(text)
    if parts is None or parts["family"] not in _FAMILIES:
        raise InputError(
            f"{source!r} is not a scheme. Write bagging:SIZE:MEMBERS, cragging:FOLDS:ROUNDS, "
            "subagging:SIZE:MEMBERS, attributes:SIZE:MEMBERS or base; such as bagging:0.5:30."
        )
    settings = _number(parts["first"]), _number(parts["second"])
    return _FAMILIES[parts["family"]](*settings, seed=int(parts["seed"] or 1))


def names_class(source: object) -> bool:
    """Tell whether this is a Weka classifier, as a command line or as the wrapper's object."""
    return isinstance(source, WrappedClassifier) or (
        isinstance(source, str) and source.strip().startswith("weka.")
    )


def name_of(source: SchemeSource) -> str:
    """Return the name under which results show this scheme or classifier. Starts no JVM."""
    return _short(_command_line(source)) if names_class(source) else as_scheme(source).name


def weka_learner(dataset: Dataset, source: LearnerSource, *, fast: bool = False) -> WekaLearner:
    """Return the Weka classifier to use on this dataset; without a source, the default."""
    typed = default_learner(dataset) if source is None else _command_line(source)
    chosen = canonical(typed)
    check_strings(dataset, chosen)
    return WekaLearner(_short(typed), with_engine(chosen) if fast else chosen)


def as_classifier(learner: WekaLearner) -> Method:
    """Return the classifier as it is. A voting ensemble is taken apart."""
    if not untrained(learner.command_line).votes:
        return Resampling(name=learner.name, scheme=Base(), learner=learner)
    member = member_of(learner.command_line)
    return WekaEnsemble(
        name=learner.name,
        command_line=learner.command_line,
        learner=WekaLearner(_short(member), member),
    )


def as_method(
    dataset: Dataset, scheme: SchemeSource, learner: LearnerSource, *, fast: bool = False
) -> Method:
    """Return the scheme over the learner. An ensemble of Weka's brings its own learner."""
    if not names_class(scheme):
        return over([as_scheme(scheme)], weka_learner(dataset, learner, fast=fast))[0]
    method = as_classifier(weka_learner(dataset, _command_line(scheme), fast=fast))
    if not isinstance(method, WekaEnsemble):
        raise InputError(
            f"{method.name} is not an ensemble that wekaens can take apart. "
            "To run it alone, or as the members of a scheme, give it with `--learner`."
        )
    return method


def _command_line(source: object) -> str:
    return source.to_commandline() if isinstance(source, WrappedClassifier) else str(source)


def _short(command_line: str) -> str:
    """Return the class without its package, and the options as given."""
    return re.sub(r"^\s*(?:\S*\.)?(\S*)\s*", r"\1 ", command_line, count=1).strip()


def _number(text: str) -> float | str:
    """Return the number, or else the text for the scheme to refuse in its own words."""
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text
