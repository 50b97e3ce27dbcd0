"""Read a file as Weka's command line would, without any of our own care."""

from pathlib import Path

from wekaens.core.errors import InputError
from wekaens.jvm.runtime import JavaObject, explained, java


def read_as_weka(path: Path) -> JavaObject | None:
    """Return the Instances of an ARFF file, or None if Weka refuses it."""
    try:
        with explained(f"read {path}"):
            loader = java("weka.core.converters.ArffLoader")()
            loader.setFile(java("java.io.File")(str(path)))
            return loader.getDataSet()
    except InputError:
        return None
