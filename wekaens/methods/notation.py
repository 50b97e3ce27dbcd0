"""Read schemes as people write them."""

import re
from collections.abc import Callable
from typing import TypeAlias

from wekaens.core.errors import InputError
from wekaens.jvm.learners import WrappedClassifier
from wekaens.methods.custom import CustomScheme, DrawBags
from wekaens.methods.schemes import AttributeResampling, Bagging, Base, Cragging, Scheme, Subagging
from wekaens.methods.weka_ensemble import WekaEnsemble

SchemeSource: TypeAlias = Scheme | str | DrawBags | WrappedClassifier

_FAMILIES: dict[str, Callable[..., Scheme]] = {
    scheme.family: scheme for scheme in (Bagging, Cragging, Subagging, AttributeResampling)
}
_NOTATION = re.compile(
    r"(?P<family>[a-z]+)[:(](?P<first>[^:;]+)[:;](?P<second>[^:;)]+)(?:[:;]seed=(?P<seed>\d+))?\)?"
)


def as_scheme(source: SchemeSource) -> Scheme:
    """Return the scheme for ``base``, ``bagging:0.5:30``, ``bagging(0.5;30)`` or a function.

    A voting ensemble of Weka's is given by its command line, or as the wrapper's ``Classifier``.
    """
    if isinstance(source, Scheme):
        return source
    if isinstance(source, WrappedClassifier):
        return WekaEnsemble(source.to_commandline())
    if callable(source):
        return CustomScheme(source)
    if str(source).strip().startswith("weka."):
        return WekaEnsemble(str(source))
    text = re.sub(r"\s*([:;()=])\s*", r"\1", str(source).strip().lower())
    if text == "base":
        return Base()
    parts = _NOTATION.fullmatch(text)
    if parts is None or parts["family"] not in _FAMILIES:
        raise InputError(
            f"{source!r} is not a scheme. Write bagging:SIZE:MEMBERS, cragging:FOLDS:ROUNDS, "
            "subagging:SIZE:MEMBERS, attributes:SIZE:MEMBERS or base; such as bagging:0.5:30. "
            "For an ensemble of Weka's, give its full class name and options."
        )
    settings = _number(parts["first"]), _number(parts["second"])
    return _FAMILIES[parts["family"]](*settings, seed=int(parts["seed"] or 1))


def _number(text: str) -> float | str:
    """Return the number, or else the text for the scheme to refuse in its own words."""
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text
