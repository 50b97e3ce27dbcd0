"""Show how far a job is, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wekaens.core.wording import printable


@contextmanager
def progress_bar(label: str, total: float | None) -> Iterator[Callable[[float, str], None]]:
    """Yield a function to call with each step's size and label.

    There is a bar only with a total, and only in terminals and notebooks.
    """
    if total is not None:
        from rich.console import Console

        console = Console(file=sys.__stderr__)  # Past the command line's guard against escapes.
    if total is None or not (console.is_terminal or console.is_jupyter):
        yield lambda size, label: None
        return
    from rich import progress

    text = progress.TextColumn("{task.description}", markup=False)
    columns = progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn()
    bar = progress.Progress(text, *columns, console=console, transient=True, refresh_per_second=4)
    with bar:
        task = bar.add_task(label, total=total)
        yield lambda size, label: bar.update(task, advance=size, description=printable(label))
