"""Choose the class and the ignored attributes, by name or by position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wekaens.core.errors import InputError
from wekaens.core.wording import listed, quoted, suggestion
from wekaens.data.dataset import Dataset


@dataclass(frozen=True, kw_only=True)
class Selection:
    """What the user wants from a table. ``numeric_target``: a class of whole numbers is numeric."""

    target: str | None = None
    ignore: tuple[str, ...] = ()
    numeric_target: bool = False

    def positions(
        self, names: Sequence[str], origin: str, usual_class: int | None = None
    ) -> tuple[list[int], int]:
        """Return the positions in ``names`` of the attributes that stay, and of the class.

        Without a ``target`` the class is ``usual_class``, or else the last that stays.
        """
        if not names:
            raise InputError(f"{origin} has no attributes.")
        ignored = {_position(choice, names, origin) for choice in self.ignore}
        kept = [position for position in range(len(names)) if position not in ignored]
        if not kept:
            raise InputError(f"Every attribute of {origin} is ignored. Keep at least the class.")
        if self.target is not None:
            class_position = _position(self.target, names, origin)
        else:
            class_position = kept[-1] if usual_class is None else usual_class
        if class_position in ignored:
            raise InputError(
                f"{quoted(names[class_position])} is the class of {origin}, so it cannot be "
                "ignored. Choose another with --class."
            )
        return kept, class_position

    def apply(self, dataset: Dataset, origin: str, usual_class: int | None = None) -> Dataset:
        """Return the dataset with the chosen class, and without the ignored attributes."""
        names = [attribute.name for attribute in dataset.attributes]
        kept, class_position = self.positions(names, origin, usual_class)
        if len(kept) == len(names) and class_position == dataset.class_index:
            return dataset
        # By name, because positions have moved since the file was read.
        ignored = [name for position, name in enumerate(names) if position not in kept]
        reading = {**dataset.reading, "target": names[class_position]}
        if ignored:
            reading["ignore"] = [*reading.get("ignore", ()), *ignored]
        return replace(
            dataset,
            reading=reading,
            attributes=tuple(dataset.attributes[position] for position in kept),
            values=dataset.values.take(kept, axis=1),
            class_index=kept.index(class_position),
        )


def _position(choice: str, names: Sequence[str], origin: str) -> int:
    if choice in names:
        return names.index(choice)
    # Weka's ways to name an attribute.
    positions = {str(position + 1): position for position in range(len(names))}
    positions |= {"first": 0, "last": len(names) - 1}
    if choice in positions:
        return positions[choice]
    raise InputError(
        f"{origin} has no attribute {quoted(choice)}.{suggestion(choice, names)} "
        f"Its attributes are {listed(names)}."
    )
