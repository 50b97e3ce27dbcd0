"""Find the commands, and turn failures into one message and an exit code.

Each module of ``commands/`` is the command of its name, and is imported only to be run. Its
``command`` is a function, or a ``Typer`` of subcommands.
"""

import ast
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from copy import copy
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from wekaens.cli.streams import guarded_streams
from wekaens.core.errors import InputError, Message, WekaensError, WekaensWarning, each_note_once
from wekaens.core.files import job
from wekaens.core.wording import listed, printable
from wekaens.jvm import class_archive

FAILED = 2
INTERRUPTED = 130
_ALLOCATIONS_PER_COLLECTION = 50_000  # At Python's 700, collecting is a tenth of the start-up.
_WITHOUT_JAVA = ("package", "report")


class _Command(TyperCommand):
    """Refuses two values for an option that takes one, where Typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if self.name in ("evaluate", "run") and not ctx.resilient_parsing:
            from wekaens.methods.pasted import refuse_pasted

            refuse_pasted(args)
        options = [each for each in self.params if isinstance(each, TyperOption)]
        single = {each.name: copy(each) for each in options if not each.multiple}
        for each in single.values():
            each.multiple = True
        collector = copy(self)
        collector.params = [single.get(each.name, each) for each in self.params]
        values, _, _ = collector.make_parser(ctx).parse_args(list(args))
        for name, each in single.items():
            given = list(dict.fromkeys(values.get(name or "") or ()))
            if len(given) > 1 and not ctx.resilient_parsing:
                flag = each.opts[0]
                raise InputError(
                    f"{flag} takes one value, and got {listed(map(str, given))}. Keep one."
                )
        return super().parse_args(ctx, args)


class _Commands(TyperGroup):
    """Lists the commands by their docstrings, without importing them."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        files = sorted(Path(__file__).with_name("commands").glob("[!_]*.py"))
        self.commands = {file.stem: _listed(file) for file in files}

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        TyperGroup(commands=dict(self.commands)).format_commands(ctx, formatter)

    def shell_complete(self, ctx: Any, incomplete: str) -> Any:
        listing = TyperGroup(commands=dict(self.commands), params=self.params)
        return listing.shell_complete(typer.Context(listing), incomplete)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            return None
        from wekaens.cli.options import with_groups

        command = import_module(f"wekaens.cli.commands.{cmd_name}").command
        gc.freeze()  # JPype collects Python's garbage whenever Java collects its own.
        holder = typer.Typer(rich_markup_mode=None)
        if isinstance(command, typer.Typer):
            for subcommand in command.registered_commands:
                subcommand.cls = _Command
            holder.add_typer(command, name=cmd_name)
        else:
            grouped = with_groups(command, starts_java=cmd_name not in _WITHOUT_JAVA)
            holder.command(cmd_name, cls=_Command)(grouped)
        return typer.main.get_group(holder).commands[cmd_name]


def _listed(file: Path) -> TyperCommand:
    """Return a placeholder with one line of help, from the command's or module's docstring."""
    module = ast.parse(file.read_bytes())
    functions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    docstring = ast.get_docstring(functions.get("command") or module) or ""
    return TyperCommand(file.stem, short_help=docstring.partition("\n")[0])


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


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
    # While a progress bar shows, it holds standard error, and would obey a colour in the note.
    print(f"note: {printable(_with_flags(message))}", file=sys.stderr)


def _with_flags(message: object) -> str:
    return message.with_flags() if isinstance(message, Message) else str(message)


def execute(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, by default the process's own, and return its exit code."""
    with (
        guarded_streams(),
        each_note_once(),
        job(),
        warnings.catch_warnings(action="default", category=WekaensWarning),
    ):
        warnings.showwarning = _show_note
        try:
            try:
                app(arguments, prog_name="wekaens")
            finally:
                sys.stdout.flush()  # A full disk is an error too.
        except (WekaensError, OSError) as error:
            print(f"error: {_with_flags(error)}", file=sys.stderr)
            return FAILED
        except SystemExit as leaving:
            if leaving.code == INTERRUPTED:
                print("Interrupted.", file=sys.stderr)
            return int(leaving.code or 0)
    return 0


def main() -> None:
    """Run the command line."""
    # Idle BLAS threads would spin through our small optimisations.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    # Other commands load too few of Java's classes to make a good archive of them.
    trains = sys.argv[1:2] in (["evaluate"], ["run"], ["train"])
    code = class_archive.recorded(execute) if trains else execute()
    # Without waiting for a learner that ignores interrupts, or for Java's compiler.
    os._exit(code)
