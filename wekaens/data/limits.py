"""How large a dataset may be. Past these sizes the input is refused."""

from wekaens.core.errors import InputError

MAX_BYTES = 512 * 2**20
MAX_ATTRIBUTES = 100_000
MAX_CELLS = 100_000_000


def check_bytes(size: int, origin: str) -> None:
    """Refuse a file that is too large, compressed or not."""
    if size > MAX_BYTES:
        raise InputError(
            f"{origin} holds more than {MAX_BYTES // 2**20} MB, which is the limit. "
            "Use a sample of its rows."
        )


def check_stored(count: int) -> None:
    """Refuse sparse data that has too many values other than 0."""
    if count > MAX_CELLS:
        raise InputError(
            f"The sparse data has more than {MAX_CELLS:,} values that are missing or not 0, which "
            "is the limit. Use fewer rows or attributes."
        )


def check_shape(rows: int, attributes: int, origin: str) -> None:
    """Refuse a table that is too large to hold densely."""
    if attributes > MAX_ATTRIBUTES:
        raise InputError(
            f"{origin} has {attributes:,} attributes, and the limit is {MAX_ATTRIBUTES:,}. "
            "Save a selection of them."
        )
    if rows * attributes > MAX_CELLS:
        raise InputError(
            f"{origin} has {rows:,} rows of {attributes:,} attributes, and the limit is "
            f"{MAX_CELLS:,} cells. Use fewer rows or attributes."
        )
