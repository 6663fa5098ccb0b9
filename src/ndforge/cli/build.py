"""`ndforge build`."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ndforge.cli.options import DTypes, items_of
from ndforge.cli.progress import progress

if TYPE_CHECKING:
    from ndforge.reference.core.dtypes import DType
    from ndforge.reference.core.op import Op


def build(
    ops: Annotated[
        list[str] | None, typer.Argument(metavar="[OP]...", help="By default, every op.")
    ] = None,
    dtype: DTypes = None,
    cuda: Annotated[
        str | None,
        typer.Option(
            metavar="sm_NN",
            help="Instead, the CUDA kernels of one ordinary call, in each op's main dtype.",
        ),
    ] = None,
) -> None:
    """Compile kernels into the cache now, so that using them will need no compiler."""
    from ndforge.codegen.native import cache, kernels
    from ndforge.generate.kernels import converters, reachable
    from ndforge.reference.core.dtypes import ALL, as_dtype
    from ndforge.registry import all_ops, find

    chosen = [find(name) for name in ops] if ops else all_ops()
    dtypes = list(map(as_dtype, items_of(dtype))) or ALL
    folder = cache.lasting_folder()
    if folder is None or not os.access(folder, os.W_OK):
        raise OSError(
            f"kernels cannot be kept in {cache.configured_folder()}; "
            "set NDFORGE_CACHE_DIR to a folder that you, and no one else, can write to"
        )

    if cuda:
        count = _build_for_gpu(chosen, dtypes if dtype else (), cuda)
        print(f"{count} CUDA kernels for {cuda} are in {folder}")
        return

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


def _build_for_gpu(ops: "Sequence[Op]", dtypes: "Sequence[DType]", architecture: str) -> int:
    from concurrent.futures import ThreadPoolExecutor

    from ndforge.codegen.cuda import nvrtc
    from ndforge.codegen.native.threads import get_num_threads
    from ndforge.generate.device import device_kernels, runs_on_cuda

    nvrtc.version()  # fails at once if there is none
    sources = {
        kernel.source()
        for op in filter(runs_on_cuda, ops)
        for dtype in dtypes or op.dtypes[:1]
        if dtype in op.dtypes
        for kernel in device_kernels(op, dtype)
    }
    with (
        ThreadPoolExecutor(get_num_threads()) as pool,
        progress("compiling", len(sources)) as advance,
    ):
        for _ in pool.map(nvrtc.build, sources, [architecture] * len(sources)):
            advance()
    return len(sources)
