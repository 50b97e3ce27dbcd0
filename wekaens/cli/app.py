"""Assemble the commands, and turn failures into one message and an exit code."""

import os
import sys
import warnings
from importlib.metadata import version
from typing import Annotated

import typer

from wekaens.cli.commands import (
    advise,
    analyse,
    compare,
    datasets,
    describe,
    evaluate,
    export,
    gui,
    package,
    replicate,
    report,
    run,
)
from wekaens.cli.options import with_groups
from wekaens.core.errors import Message, WekaensError, WekaensWarning

FAILED = 2
INTERRUPTED = 130

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for _module in (
    run,
    replicate,
    report,
    advise,
    analyse,
    evaluate,
    compare,
    export,
    gui,
    package,
    describe,
):
    app.command(_module.__name__.rpartition(".")[2])(with_groups(_module.command))
app.add_typer(datasets.command, name="datasets")


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"wekaens {version('wekaens')}")
        raise typer.Exit


@app.callback()
def _overview(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Bagging, Cragging and the decomposition of ensemble loss, over Weka's learners."""


def _show_note(message: Warning | str, *_: object, **__: object) -> None:
    print(f"note: {_with_flags(message)}", file=sys.stderr)


def _with_flags(message: object) -> str:
    return message.with_flags() if isinstance(message, Message) else str(message)


def main() -> None:
    """Run the command line."""
    # SciPy loads later. Its idle BLAS threads would spin through our small optimisations.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    warnings.showwarning = _show_note
    warnings.simplefilter("default", WekaensWarning)
    try:
        app(prog_name="wekaens")
    except (WekaensError, OSError) as error:
        print(f"error: {_with_flags(error)}", file=sys.stderr)
        _leave(FAILED)
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            print("Interrupted.", file=sys.stderr)
            _leave(INTERRUPTED)
        raise


def _leave(code: int) -> None:
    """Exit without waiting for a learner that ignores interrupts."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)
