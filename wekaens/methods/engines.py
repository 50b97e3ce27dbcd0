"""Faster engines for Weka's learners. An engine is no part of a method's identity."""

from wekaens.core.errors import notify
from wekaens.jvm.learners import FAST_J48, THESIS_J48


def with_engine(command_line: str) -> str:
    """Return what ``--fast`` trains in place of this canonical command line."""
    if command_line not in (THESIS_J48, FAST_J48):
        notify("`--fast` grows the thesis's tree only; other learners are Weka's own.")
        return command_line
    return FAST_J48


def without_engine(command_line: str) -> str:
    """Undo ``with_engine``, wherever the learner stands in the text. Starts no JVM."""
    return command_line.replace(FAST_J48, THESIS_J48)
