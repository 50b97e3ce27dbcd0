"""Call a library that is an optional extra."""

from collections.abc import Iterator
from contextlib import contextmanager

from wekaens.core.errors import InputError, WekaensError


@contextmanager
def through_extra(extra: str, origin: str) -> Iterator[None]:
    """Name the extra if its library is absent, and the file if that library cannot read it."""
    try:
        yield
    except WekaensError:
        raise
    except ImportError:
        raise InputError(f"Reading {origin} needs: pip install 'wekaens[{extra}]'") from None
    except Exception as error:  # Damage shows as almost any kind of error.
        raise InputError(
            f"Cannot read {origin} as {extra.title()}: {error}. Save it again, or as CSV."
        ) from None
