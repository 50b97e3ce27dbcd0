"""Write a file for Weka whole, or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from wekaens.errors import InputError


@contextmanager
def replacing(path: str | PathLike[str]) -> Iterator[Path]:
    """Yield a draft that takes the file's place once it is whole."""
    final = Path(path)
    draft = final.parent / f".{uuid.uuid4().hex}.part"
    try:
        yield draft
        draft.replace(final)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
    finally:
        if draft.exists():
            draft.unlink()
