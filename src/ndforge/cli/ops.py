"""`ndforge ops`."""

import shutil
import sys
import textwrap
from typing import Annotated

import typer


def ops(
    words: Annotated[
        list[str] | None,
        typer.Argument(help="Parts of a name, libnd4j's name or a synonym, or words of the docs."),
    ] = None,
    family: Annotated[str | None, typer.Option(help="Keep only this family.")] = None,
    names: Annotated[bool, typer.Option("--names", help="Print only the names.")] = False,
) -> int:
    """List the ops, or those that match every word, the best match first."""
    from ndforge.docstring import parsed
    from ndforge.manual.catalogue import other_names, search

    found = search(words or (), family)
    if not found:
        print(f"no op matches {' '.join(words or ())!r}", file=sys.stderr)
        return 1
    name_width = max(len(op.name) for op in found)
    family_width = max(len(op.family) for op in found)
    for op in found:
        start = f"{op.name:{name_width}}  {op.family:{family_width}}  "
        aliases = ", ".join(other_names(op))
        line = start + parsed(op).formula + (aliases and f"  (also {aliases})")
        if sys.stdout.isatty():
            width = max(shutil.get_terminal_size().columns, len(start) + 20)
            line = textwrap.fill(line, width, subsequent_indent=" " * len(start))
        print(op.name if names else line)
    return 0
