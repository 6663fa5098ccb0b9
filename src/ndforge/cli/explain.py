"""`ndforge explain`."""

from typing import Annotated

import typer


def explain(
    op: Annotated[str, typer.Argument(help="The op's name, libnd4j's name or a synonym.")],
    c: Annotated[
        str | None,
        typer.Option("--c", metavar="DTYPE", help="Print only the generated C for this dtype."),
    ] = None,
    accuracy: Annotated[
        bool, typer.Option("--accuracy", help="Also measure the C backend's errors.")
    ] = False,
) -> None:
    """Show an op's formula, arguments, example, reference loop and equivalents elsewhere."""
    from ndforge.manual.blocks import as_text
    from ndforge.manual.page import c_sources, page_of
    from ndforge.reference.core.dtypes import as_dtype
    from ndforge.registry import find

    record = find(op)
    if c is None:
        print(as_text(page_of(record, with_accuracy=accuracy)))
        return
    if accuracy:
        raise ValueError("--c prints only C; expected it without --accuracy")
    kernels = [f"// {code.folded_as}\n{code.text()}" for code in c_sources(record, as_dtype(c))]
    print("\n\n".join(kernels) or f"// {record.name} needs no kernel")
