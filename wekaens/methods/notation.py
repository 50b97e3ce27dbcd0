"""Read schemes, learners and classifiers as people write them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any, TypeAlias

from wekaens.core.checks import as_list
from wekaens.core.errors import InputError
from wekaens.core.wording import joined
from wekaens.data.dataset import Dataset
from wekaens.jvm.learners import WrappedClassifier, canonical
from wekaens.methods.custom import CustomScheme, DrawBags
from wekaens.methods.engines import with_engine
from wekaens.methods.learners import Learner, WekaLearner, check_strings, default_learner
from wekaens.methods.method import Method, Resampling, over
from wekaens.methods.schemes import FAMILIES, Base, Scheme
from wekaens.methods.sklearn_learner import SklearnLearner, is_estimator
from wekaens.methods.weka_ensemble import WekaEnsemble, member_of, untrained

LearnerSource: TypeAlias = str | WrappedClassifier | None
SchemeSource: TypeAlias = Scheme | str | DrawBags | WrappedClassifier

AUTO = "auto"

_NOTATION = re.compile(r"([a-z]+)[:(]([^=)]+?)(?:[:;]seed=([\d,]+))?\)?")
# What stands before an '=' is a label, unless it is a scheme before its seed or a class's options.
_LABELLED = re.compile(
    r"(?!\s*weka\.)([^=]+?)(?<!seed)\s*=\s*((?:[a-zA-Z]+\s*[:(.]|[bB]ase|[aA]uto).*)", re.S
)


def as_scheme(source: SchemeSource) -> Scheme:
    """Return the scheme for ``base``, ``bagging:0.5:30``, ``bagging(0.5;30)`` or a function."""
    first, *others = as_schemes(source)
    if others:
        raise InputError(f"{source!r} is a list of schemes, and only one will do here.")
    return first


def as_schemes(source: SchemeSource) -> list[Scheme]:
    """Return a scheme for each choice among the settings, as in ``bagging:0.5,1,2:30``."""
    if isinstance(source, Scheme):
        return [source]
    if callable(source):
        return [CustomScheme(source)]
    text = re.sub(r"\s*([:;()=,])\s*", r"\1", str(source).strip().lower())
    if text == "base":
        return [Base()]
    if text == AUTO:
        raise InputError(
            f"{AUTO} is a choice among schemes, which 'wekaens run' and 'wekaens train' make. "
            "Here, name one scheme, such as the one that 'wekaens advise' recommends."
        )
    parts = _NOTATION.fullmatch(text)
    name, written, seeds = parts.groups("1") if parts else ("", "", "")
    settings = re.split("[:;]", written)
    if name not in FAMILIES or len(settings) != FAMILIES[name].notation().count(":"):
        forms = [family.notation() for family in FAMILIES.values()]
        raise InputError(
            f"{source!r} is not a scheme. Write {joined([*forms, 'base'], 'or')}; "
            "such as bagging:0.5:30."
        )
    family: Callable[..., Scheme] = FAMILIES[name]
    choices = (map(_number, each.split(",")) for each in [*settings, seeds])
    return [family(*chosen, seed=seed) for *chosen, seed in product(*choices)]


def with_labels(sources: object) -> Iterator[tuple[str, Any]]:
    """Yield the label, or '', and the source of one or many; as ``LABEL=...``, or in a dict."""
    for source in (
        [sources] if is_estimator(sources) or isinstance(sources, Mapping) else as_list(sources)
    ):
        if isinstance(source, Mapping):
            yield from ((str(label), each) for label, each in source.items())
        else:
            parts = _LABELLED.fullmatch(source) if isinstance(source, str) else None
            yield (parts[1].strip(), parts[2]) if parts else ("", source)


def is_auto(source: object) -> bool:
    """Tell whether this asks for a scheme to be chosen from the training rows."""
    return isinstance(source, str) and source.strip().lower() == AUTO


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


def as_learner(dataset: Dataset, source: Any, label: str = "", *, fast: bool = False) -> Learner:
    """Return Weka's classifier or scikit-learn's estimator."""
    if is_estimator(source):
        learner: Learner = SklearnLearner.of(source)
    else:
        learner = weka_learner(dataset, source, fast=fast)
    return replace(learner, name=label or learner.name)


def as_classifier(learner: Learner) -> Method:
    """Return the classifier as it is. A voting ensemble of Weka's is taken apart."""
    if not (isinstance(learner, WekaLearner) and untrained(learner.command_line).votes):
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
            f"{method.name} is not an ensemble that wekaens can take apart. Give it with "
            "`--learner` to make members of it, or as a classifier to run it alone."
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
