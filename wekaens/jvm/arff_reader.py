"""Read ARFF text with Weka's own reader."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from wekaens.core.errors import InputError
from wekaens.jvm.runtime import JavaObject, explained, java

_READER = "weka.core.converters.ArffLoader$ArffReader"
_POSITION = re.compile(r"(.*), read Token\[(.*)\], line (\d+)", re.DOTALL)


class ArffRefusalError(InputError):
    """Weka's reader stopped for this ``cause``, at this ``token`` of this ``line``."""

    def __init__(self, cause: str, token: str, line: int) -> None:
        super().__init__(cause, token, line)
        self.cause, self.token, self.line = cause, token, line


def parse_header(text: str, origin: str) -> JavaObject:
    """Return Instances without rows, from the text up to ``@data``."""
    with _refusals(origin):
        return java(_READER)(_source(text)).getData()


def parse_rows(text: str, header: JavaObject, origin: str) -> JavaObject:
    """Return the rows in this text. The header's string attributes gain their strings."""
    with _refusals(origin):
        return java(_READER)(_source(text), header, 0).getData()


def _source(text: str) -> JavaObject:
    # Bytes cross faster than a str. Weka never returns from labels that the end of text cuts short.
    return java("java.io.StringReader")(java("java.lang.String")(f"{text}\n".encode(), "UTF-8"))


@contextmanager
def _refusals(origin: str) -> Iterator[None]:
    with explained(f"read {origin}"):
        try:
            yield
        except java("java.lang.Throwable") as error:
            if position := _POSITION.fullmatch(str(error.getMessage())):
                raise ArffRefusalError(position[1], position[2], int(position[3])) from None
            raise
