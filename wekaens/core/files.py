"""Write a file whole, or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from wekaens.core.errors import InputError

FilePath: TypeAlias = str | PathLike[str]


@contextmanager
def replacing(path: FilePath, remedy: str = "Choose another path.") -> Iterator[Path]:
    """Yield a draft that takes the file's place once it is whole."""
    final = Path(path)
    draft = final.parent / f".{uuid.uuid4().hex}.part"
    try:
        yield draft
        draft.replace(final)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. {remedy}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
