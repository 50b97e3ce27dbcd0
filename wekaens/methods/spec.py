"""A method as the user states it, parsed once for every command and function that takes one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, Any

from wekaens.core.checks import as_list
from wekaens.core.errors import InputError, notify
from wekaens.core.vocabulary import WekaVote, check_weka_vote
from wekaens.core.wording import joined, quoted, suggestion
from wekaens.data.dataset import Dataset
from wekaens.jvm.learners import WrappedClassifier, canonical
from wekaens.methods.auto import auto_method
from wekaens.methods.classifiers import classifier_method
from wekaens.methods.custom import CustomScheme
from wekaens.methods.learners import Learner, check_cells, is_estimator, short_name, weka_learner
from wekaens.methods.method import Method, MethodKind, audit
from wekaens.methods.naming import distinct_names
from wekaens.methods.pasted import refuse_pasted
from wekaens.methods.schemes import FAMILIES, Auto, Base, Mixture, Scheme
from wekaens.methods.sweeps import expand_braces

if TYPE_CHECKING:
    from wekaens.methods.sklearn_learner import SklearnLearner

# What stands before an '=' is a label, unless it is a scheme before its seed or a class's options.
_LABELLED = re.compile(r"(?!\s*weka\.)((?:(?! -\w)[^=])+?)(?<!seed)\s*=\s*([a-zA-Z{].*)", re.S)
_PLUS = re.compile(r"\+(?![\d.])")  # Not the sign in a number.
_AUTO = re.compile(r"auto(?:[:(]seed=(\d+(?:,\d+)*)\)?)?")
_NOTATION = re.compile(r"([a-z]+)[:(]([^=)]+?)(?:[:;]seed=([\d,]+))?\)?")


@dataclass(frozen=True, kw_only=True, eq=False)
class MethodSpec:
    """A resampling scheme over a learner, or a plain classifier."""

    kind: MethodKind
    scheme: Scheme = Base()
    learner: "str | SklearnLearner | None" = None
    """A Weka command line or an estimator; None for the default that suits the class."""
    label: str = ""
    learner_label: str = ""

    @property
    def name(self) -> str:
        """The name in results, without the learner of a scheme. Starts no JVM."""
        if self.kind == "classifier":
            return self.label or self.learner_name
        return self.label or self.scheme.name

    @property
    def learner_name(self) -> str:
        """The learner's label or short name; '' for the default."""
        if isinstance(self.learner, Learner):
            return self.learner_label or self.learner.name
        return self.learner_label or short_name(self.learner or "")

    def learner_for(self, dataset: Dataset, *, fast: bool = False) -> Learner:
        """Return the learner, ready for this dataset."""
        learner: Learner | str | None = self.learner
        if not isinstance(learner, Learner):
            learner = weka_learner(dataset, learner, fast=fast)
        return replace(learner, name=self.learner_name or learner.name)

    def method_for(self, dataset: Dataset, *, fast: bool = False) -> Method:
        """Return what a study trains on this dataset."""
        learner = self.learner_for(dataset, fast=fast)
        if self.kind == "classifier":
            if isinstance(self.learner, Learner):
                return replace(self.learner, name=learner.name).as_method(self.name)
            return classifier_method(self.name, learner)
        if isinstance(self.scheme, Auto):
            return auto_method(self.name, self.scheme, learner)
        return Method(name=self.name, kind=self.kind, scheme=self.scheme, learner=learner)

    def classifier_for(
        self, dataset: Dataset, *, vote: WekaVote | None = None, fast: bool = False
    ) -> str:
        """Return the full command line of the one Weka classifier that this describes."""
        self._check_in_weka(vote)
        learner = self.learner_for(dataset, fast=fast)
        whole = canonical(self.scheme.configuration(learner.command_line, vote or "probabilistic"))
        check_cells(dataset, whole)
        audit(dataset, learner)
        return whole

    def _check_in_weka(self, vote: WekaVote | None = None) -> None:
        """Fail unless this can become a Weka model that casts this vote."""
        check_weka_vote(vote or "probabilistic")
        if self.kind == "function" or isinstance(self.learner, Learner):
            python = self.name if self.kind == "function" else self.learner_name
            raise InputError(
                f"A Weka model cannot hold {python}, which is Python. Give a Weka learner "
                "and a built-in scheme, or use run()."
            )
        if vote is not None and self.scheme == Base():
            raise InputError(
                "`--vote` is for a scheme's members: a single model does not vote, and a Weka "
                "ensemble has its own options. Leave it out, or give `--scheme bagging:1:30`."
            )


def parse_methods(
    *,
    schemes: Any = None,
    learner: Any = None,
    classifiers: Any = None,
    default: Sequence[Scheme | str] = (),
) -> list[MethodSpec]:
    """Return each scheme over each learner, and then the classifiers.

    Each argument is one item, a list, or a dict from labels to items. The ``default`` schemes
    apply unless there are schemes, or only classifiers. Braces sweep a Weka option.

    >>> [spec.name for spec in parse_methods(classifiers="IBk -I -K {1,3}")]
    ['IBk -K 1', 'IBk -K 3']
    """
    plain = [_classifier(label, source) for label, source in _swept(classifiers)]
    learners = [(label, _learner(source)) for label, source in _swept(learner)]
    if schemes is None:
        schemes = default if learners or not plain else ()
    specs = []
    for label, source in _with_labels(schemes):
        if _is_classifier(source):
            specs += [_classifier(*each) for each in _swept({label: source})]
            continue
        parsed = _schemes(label, source)
        specs += [
            replace(spec, learner=member, learner_label=name)
            for name, member in learners or [("", None)]
            for spec in parsed
        ]
    if not (specs := specs + plain):
        raise InputError("There is no scheme to run. Name one, or leave them out for the default.")
    if learners and all(spec.kind == "classifier" for spec in specs):
        notify("`--learner` gives a scheme its members, and there is none: Weka's have their own.")
    return specs


def parse_method(
    *, scheme: Any = None, learner: Any = None, classifier: Any = None, default: str = "base"
) -> MethodSpec:
    """Return the one method that these describe, in any form that ``parse_methods`` takes."""
    if classifier is not None and scheme is not None:
        raise InputError("Give `--classifier` or `--scheme`, not both.")
    if learner is not None and (classifier is not None or _is_classifier(scheme)):
        raise InputError(
            "A Weka classifier has its own option for its learner. Leave out `--learner`, or give "
            "a scheme such as `--scheme bagging:1:30`."
        )
    first, *others = parse_methods(
        schemes=scheme, learner=learner, classifiers=classifier, default=[default]
    )
    if others:
        raise InputError(
            f"That makes {len(others) + 1} methods, and only one will do here. Give one value for "
            "each setting, or compare them all with 'wekaens run'."
        )
    return first


def method_name(source: object) -> str:
    """Return the name under which results show this scheme or classifier. Starts no JVM."""
    return parse_method(scheme=source).name


def parse_schemes(text: str) -> list[Scheme]:
    """Return a scheme for each combination of the settings.

    >>> [scheme.name for scheme in parse_schemes("bagging:0.5,1:30")]
    ['bagging(0.5;30)', 'bagging(1;30)']
    """
    if len(parts_of_mixture := _PLUS.split(text)) > 1:
        return [Mixture(*chosen) for chosen in product(*map(parse_schemes, parts_of_mixture))]
    plain = re.sub(r"\s*([:;()=,])\s*", r"\1", text.strip().lower())
    if plain == "base":
        return [Base()]
    if auto := _AUTO.fullmatch(plain):
        return [Auto(seed=int(seed)) for seed in (auto[1] or "1").split(",")]
    parts = _NOTATION.fullmatch(plain)
    name, written, seeds = parts.groups("1") if parts else (plain, "", "")
    settings = re.split("[:;]", written) if written else []
    if name not in FAMILIES:
        forms = [*(family.notation() for family in FAMILIES.values()), "base", "auto"]
        raise InputError(
            f"{text!r} is not a scheme.{suggestion(name, FAMILIES)} "
            f"Write {joined(forms, 'or', most=len(forms))}; such as bagging:0.5:30."
        )
    if len(settings) != (form := FAMILIES[name].notation()).count(":"):
        raise InputError(f"{text!r} is not a scheme. Write {form}, with a number for each.")
    family: Callable[..., Scheme] = FAMILIES[name]
    choices = (map(_number, each.split(",")) for each in [*settings, seeds])
    return [family(*chosen, seed=seed) for *chosen, seed in product(*choices)]


def _number(text: str) -> float | str:
    """Return the number, or else the text for the scheme to refuse in its own words."""
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text


def _with_labels(sources: object) -> Iterator[tuple[str, Any]]:
    """Yield the label, or '', and the source of one or many; as ``LABEL=...``, or in a dict."""
    is_one = is_estimator(sources) or isinstance(sources, Mapping)
    for source in [sources] if is_one else as_list(sources):
        if isinstance(source, Mapping):
            yield from ((str(label), each) for label, each in source.items())
        elif isinstance(source, str) and (parts := _LABELLED.fullmatch(source)):
            yield parts[1].strip(), parts[2]
        else:
            yield "", source


def _swept(sources: object) -> Iterator[tuple[str, Any]]:
    """Yield labels and learners. Those of a sweep are named by what differs from the others."""
    entries = [
        (label, expand_braces(source) if isinstance(source, str) else [source])
        for label, source in _with_labels(sources)
    ]
    lines = [each for _, sweep in entries for each in sweep if isinstance(each, str)]
    for label, sweep in entries:
        if len(sweep) == 1:
            yield label, sweep[0]
            continue
        peers = sweep if label else lines
        names = dict(zip(peers, distinct_names(peers), strict=True))
        classes = {name.split()[0] for name in names.values() if name}
        for line in sweep:
            # A label takes the place of the class, if they all have the same.
            name = names[line].partition(" ")[2] if label and len(classes) == 1 else names[line]
            yield f"{label} {name}".strip(), line


def _is_classifier(source: object) -> bool:
    named = isinstance(source, str) and source.strip().startswith("weka.")
    return named or isinstance(source, WrappedClassifier) or is_estimator(source)


def _classifier(label: str, source: object) -> MethodSpec:
    return MethodSpec(kind="classifier", learner=_learner(source), label=label)


def _learner(source: object) -> "str | SklearnLearner | None":
    if is_estimator(source):
        from wekaens.methods.sklearn_learner import SklearnLearner

        return SklearnLearner.of(source)
    if isinstance(source, WrappedClassifier):
        return source.to_commandline()
    if isinstance(source, str):
        refuse_pasted([source])
    if source is None or isinstance(source, str):
        return source
    raise InputError(
        f"{source!r} is not a learner. Give a Weka class and its options, or an instance of a "
        "scikit-learn estimator."
    )


def _schemes(label: str, source: Any) -> list[MethodSpec]:
    if isinstance(source, CustomScheme) or callable(source):
        custom = source if isinstance(source, CustomScheme) else CustomScheme(source)
        return [MethodSpec(kind="function", scheme=custom, label=label)]
    schemes = [source] if isinstance(source, Scheme) else parse_schemes(str(source))
    if label and len(schemes) > 1:
        raise InputError(f"{quoted(label)} can label only one scheme, not the list {source!r}.")
    return [MethodSpec(kind="scheme", scheme=scheme, label=label) for scheme in schemes]
