"""Write a file whole, or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from wekaens.core.errors import InputError

FilePath: TypeAlias = str | PathLike[str]


def check_not_input(out: FilePath, *sources: FilePath | None) -> None:
    """Refuse to write over a file that is also read."""
    for source in filter(None, sources):
        if Path(source).exists() and Path(out).exists() and Path(source).samefile(out):
            raise InputError(f"{out} is also read, and would be lost. Choose another name.")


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
