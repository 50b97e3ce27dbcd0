"""What wekaens raises and warns of. Each message names the cause and the remedy."""

import warnings


class WekaensError(Exception):
    """A failure that the user can act on."""


class InputError(WekaensError, ValueError):
    """A file, option or argument that cannot be used as it is."""


class WekaensWarning(UserWarning):
    """Something the user should know about a result that is still valid."""


def notify(message: str) -> None:
    """Tell the user something: as a warning in Python, as a note on the command line."""
    warnings.warn(message, WekaensWarning, stacklevel=2)
