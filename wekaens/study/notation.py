"""Read schemes as people write them."""

import re
from collections.abc import Callable
from typing import TypeAlias

from wekaens.errors import InputError
from wekaens.study.custom import CustomScheme, DrawBags
from wekaens.study.schemes import AttributeResampling, Bagging, Base, Cragging, Scheme, Subagging

SchemeSource: TypeAlias = Scheme | str | DrawBags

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


def _number(text: str) -> float | str:
    """Return the number, or else the text for the scheme to refuse in its own words."""
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text
