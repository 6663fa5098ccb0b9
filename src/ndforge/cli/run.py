"""`ndforge run`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ndforge.cli.options import Backend
from ndforge.cli.progress import progress

CONTEXT_SETTINGS = {"ignore_unknown_options": True}
"""The op's own arguments are options too, but only the op knows them."""


def _list_option(of: str) -> Any:
    return typer.Option(metavar="LIST", help=f"libnd4j's {of} arguments, separated by commas.")


def run(
    context: typer.Context,
    op_name: Annotated[str, typer.Argument(metavar="OP", help="The op's name.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE", help="An input: x.npy, data.npz, data.npz:name or a number."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Save the results as .npy or .npz."),
    ] = None,
    backend: Backend = "c",
    libnd4j: Annotated[
        bool,
        typer.Option("--libnd4j", help="Call the op as libnd4j does. The lists below imply it."),
    ] = False,
    t_args: Annotated[list[str] | None, _list_option("floating-point")] = None,
    i_args: Annotated[list[str] | None, _list_option("integer")] = None,
    b_args: Annotated[list[str] | None, _list_option("boolean")] = None,
    d_args: Annotated[list[str] | None, _list_option("dtype")] = None,
) -> None:
    """Run an op on .npy and .npz files, and print or save its results.

    Each of the op's own arguments is an option, --NAME VALUE.

    \b
    ndforge run reduce_sum x.npy --axis 0,2 --keepdims -o sums.npy
    ndforge run reduce_sum x.npy --i-args 0,2 --b-args true
    """
    import ndforge
    from ndforge.cli import array_files
    from ndforge.cli.op_arguments import OpArguments, read_list
    from ndforge.registry import find

    if op_name.startswith("-"):
        raise ValueError(f"got {op_name!r} where the op's name belongs; the op comes first")
    op = find(op_name)
    options = [name for parameter in context.command.params for name in parameter.opts]
    given = OpArguments(op, words or [], [name for name in options if name.startswith("--")])
    if out is not None:
        array_files.check_destination(out, given.files)
    texts = {"t_args": t_args, "i_args": i_args, "b_args": b_args, "d_args": d_args}
    lists: dict[str, Any] = {name: read_list(name, text) for name, text in texts.items() if text}

    with progress(op.name):
        if libnd4j or lists:
            results = ndforge.execute(op.name, given.for_libnd4j(), **lists, backend=backend)
        else:
            result = getattr(ndforge, op.name)(**given.for_function(), backend=backend)
            results = op.unpacked(result)

    outputs = (
        op.libnd4j.outputs.split() if (libnd4j or lists) and op.libnd4j.outputs else op.outputs
    )
    has_names = len(results) == len(outputs) and not op.has_variadic_output
    names = outputs if has_names else [f"output_{k}" for k in range(len(results))]
    named = dict(zip(names, results, strict=True))
    if out is None:
        for name, array in named.items():
            _show(name, array)
    else:
        array_files.save(out, named)


def _show(name: str, array: Any) -> None:
    import numpy as np

    print(f"{name}: {array.dtype} {array.shape}")
    shown = array.astype(np.float32) if array.dtype.name == "bfloat16" else array
    print(np.array2string(shown, separator=", ", floatmode="unique", max_line_width=100))
