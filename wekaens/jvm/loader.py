"""Read data with Weka's own loaders."""

import re
from contextlib import suppress
from pathlib import Path

from wekaens.core.errors import InputError
from wekaens.core.wording import quoted
from wekaens.jvm.runtime import JavaObject, explained, java
from wekaens.jvm.threads import interruptibly

_POSITION = re.compile(r"(.*), read Token\[(.*)\], line (\d+)", re.DOTALL)


def read_as_weka(path: Path) -> JavaObject | None:
    """Return the Instances of an ARFF file, as Weka's command line would, or else None."""
    with suppress(InputError), explained(f"read {path}"):
        loader = java("weka.core.converters.ArffLoader")()
        loader.setFile(java("java.io.File")(str(path)))
        return loader.getDataSet()
    return None


def load_text(kind: str, text: str, origin: str) -> JavaObject:
    """Return the Instances that Weka's loader of this kind, such as XRFF, makes of the text."""

    def load() -> JavaObject:
        with explained(f"read {origin} as {kind}"):
            if kind == "XRFF":  # The loader itself would print complaints about a missing DTD.
                document = java("weka.core.xml.XMLInstances")()
                document.setValidating(False)
                document.setXML(java("java.io.StringReader")(text))
                return document.getInstances()
            loader = java(f"weka.core.converters.{kind}Loader")()
            loader.setSource(java("java.io.ByteArrayInputStream")(text.encode()))
            return loader.getDataSet()

    if (instances := interruptibly(load)) is None:  # Weka has printed the cause.
        raise InputError(
            f"Weka cannot read {origin} as {kind}. Check its values against its header."
        )
    return instances


class ArffRefusalError(InputError):
    """Weka's reader stopped for this ``cause``, at this ``token`` of this ``line``."""

    def __init__(self, cause: str, token: str, line: int) -> None:
        super().__init__(f"Weka's reader stopped at {quoted(token)}: {cause}.")
        self.cause, self.token, self.line = cause, token, line


def parse_arff(text: str, origin: str, header: JavaObject | None = None) -> JavaObject:
    """Return the Instances of ARFF text, or of rows under a header, which gains their strings."""
    with explained(f"read {origin}"):
        # Bytes cross faster than a str. Weka hangs on labels that the end of the text cuts short.
        string = java("java.lang.String")(f"{text}\n".encode(), "UTF-8")
        source = java("java.io.StringReader")(string)
        reader = java("weka.core.converters.ArffLoader$ArffReader")
        try:
            return (reader(source) if header is None else reader(source, header, 0)).getData()
        except java("java.lang.Throwable") as error:
            if position := _POSITION.fullmatch(str(error.getMessage())):
                raise ArffRefusalError(position[1], position[2], int(position[3])) from None
            raise
