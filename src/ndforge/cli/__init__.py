"""The `ndforge` command.

A command is a function in a module of the same name, listed in `COMMANDS`. It imports what it needs
when it runs, reports bad input by raising, and may return an exit status.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

import ndforge
from ndforge.cli.text import one_line
from ndforge.reference.core.errors import INPUT_ERRORS

COMMANDS = ["run", "ops", "explain", "check", "conform", "bench", "build", "generate", "info"]

ERROR_STATUS = 2
"""Status 1 is left for a command that ran, and whose answer is no."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. Any error is one line on stderr."""
    try:
        return _app()(arguments, prog_name="ndforge", standalone_mode=False) or 0
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        print(f"ndforge: {_describe(error)}", file=sys.stderr)
        return ERROR_STATUS


def _app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_top_level)
    for name in COMMANDS:
        module = import_module(f"ndforge.cli.{name}")
        settings = getattr(module, "CONTEXT_SETTINGS", None)
        app.command(context_settings=settings)(getattr(module, name))
    return app


def _top_level(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """libnd4j's tensor ops on NumPy arrays."""
    if version:
        print(f"ndforge {ndforge.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def _describe(error: Exception) -> str:
    if isinstance(error, typer.TyperException):
        message = error.format_message()
    elif isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    elif isinstance(error, MemoryError):
        message = f"out of memory. {error}"
    elif isinstance(error, (*INPUT_ERRORS, OSError, RuntimeError)):
        message = str(error)
    else:
        message = f"{type(error).__name__}: {error}"
    return one_line(message)
