"""`ndforge build`."""

import os
from typing import Annotated

import typer

from ndforge.cli.progress import progress


def build(
    ops: Annotated[
        list[str] | None, typer.Argument(metavar="[OP]...", help="By default, every op.")
    ] = None,
    dtype: Annotated[
        list[str] | None,
        typer.Option(metavar="DTYPE", help="Only these dtypes. Repeat it, or use commas."),
    ] = None,
) -> None:
    """Compile kernels into the cache now, so that using them will need no compiler."""
    from ndforge.codegen.native import cache, kernels
    from ndforge.generate.kernels import converters, reachable
    from ndforge.reference.core.dtypes import ALL, as_dtype
    from ndforge.registry import all_ops, find

    chosen = [find(name) for name in ops] if ops else all_ops()
    dtypes = [as_dtype(name.strip()) for names in dtype or () for name in names.split(",")] or ALL
    folder = cache.lasting_folder()
    if folder is None or not os.access(folder, os.W_OK):
        raise OSError(
            f"kernels cannot be kept in {cache.configured_folder()}; "
            "set NDFORGE_CACHE_DIR to a folder that you, and no one else, can write to"
        )

    wanted = dict.fromkeys(converters(dtypes))
    with progress("planning", len(chosen)) as advance:
        for op in chosen:
            wanted |= dict.fromkeys(reachable(op, dtypes))
            advance()
    with progress("compiling", len(wanted)) as advance:
        for path in kernels.build_all(wanted):
            if os.path.dirname(path) != str(folder):
                raise OSError(f"cannot write a kernel to {folder}; is the disk full?")
            advance()
    print(f"{len(wanted)} kernels are in {folder}")
