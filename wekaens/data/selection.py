"""Choose the class and the ignored attributes, by name or by position."""

from collections.abc import Iterable, Sequence

from wekaens.data.wording import listed, quoted, suggestion
from wekaens.errors import InputError


def select(
    names: Sequence[str], *, target: str | None, ignore: Iterable[str], origin: str
) -> tuple[list[int], int]:
    """Return the positions of the attributes that stay, and of the class, in ``names``.

    Without a ``target`` the class is the last attribute that stays.
    """
    ignored = {_position(choice, names, origin) for choice in ignore}
    kept = [position for position in range(len(names)) if position not in ignored]
    if not kept:
        raise InputError(f"{origin} has no attributes{' left' if ignored else ''}.")
    class_position = kept[-1] if target is None else _position(target, names, origin)
    if class_position in ignored:
        raise InputError(
            f"{quoted(names[class_position])} is the class of {origin}, so it cannot be ignored. "
            "Choose another with --class."
        )
    return kept, class_position


def _position(choice: str, names: Sequence[str], origin: str) -> int:
    if choice in names:
        return names.index(choice)
    # Weka's ways to name an attribute.
    positions = {str(position + 1): position for position in range(len(names))}
    if names:
        positions |= {"first": 0, "last": len(names) - 1}
    if choice in positions:
        return positions[choice]
    raise InputError(
        f"{origin} has no attribute {quoted(choice)}.{suggestion(choice, names)} "
        f"Its attributes are {listed(names)}."
    )
