"""Read ARFF text with Weka's own reader."""

import re

import jpype

from wekaens.core.errors import InputError
from wekaens.jvm.runtime import JavaObject, explained, java
from wekaens.jvm.threads import interruptibly

_POSITION = re.compile(r"(.*), read Token\[(.*)\], line (\d+)", re.DOTALL)


class ArffRefusalError(InputError):
    """Weka's reader stopped for this ``cause``, at this ``token`` of this ``line``."""

    def __init__(self, cause: str, token: str, line: int) -> None:
        super().__init__(cause, token, line)
        self.cause, self.token, self.line = cause, token, line


def parse_arff(text: str, origin: str) -> JavaObject:
    """Return the Instances, without a class, that Weka makes of this text."""

    def parse() -> JavaObject:
        with explained(f"read {origin}"):
            # Weka never returns from a list of labels that the end of the text cuts short.
            source = java("java.io.StringReader")(text + "\n")
            try:
                return java("weka.core.converters.ArffLoader$ArffReader")(source).getData()
            except jpype.JException as error:
                if position := _POSITION.fullmatch(str(error.getMessage())):
                    raise ArffRefusalError(position[1], position[2], int(position[3])) from None
                raise

    return interruptibly(parse)
