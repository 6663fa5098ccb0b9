"""The files under generated/, and whether those on disk are current."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ndforge import generated
from ndforge.generate.device import device_kernels, support_table
from ndforge.generate.index import defined_ops, index_source
from ndforge.generate.kernels import typical
from ndforge.generate.sharing import shared
from ndforge.generate.stubs import stubs_source
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.op import Op

FOLDER = Path(generated.__path__[0]).resolve()

IN_EVERY_DTYPE = (
    "add",
    "adjust_hue",
    "barnes_edge_forces",
    "confusion_matrix",
    "conv2d",
    "cumsum",
    "depthwise_conv2d",
    "dot_product_attention",
    "in_top_k",
    "listdiff",
    "lrn",
    "lstm_layer",
    "maxpool2d",
    "pad",
    "pull_rows",
    "random_normal",
    "reduce_sum",
    "resize_bilinear",
    "tensormmul",
)
"""One op of each loop family; the others are shown in their main dtype."""


def index_files() -> dict[str, str]:
    return {"index.py": index_source(), "functions.pyi": stubs_source()}


def shown() -> Iterator[tuple[Op, DType]]:
    for op in defined_ops().values():
        for dtype in op.dtypes if op.name in IN_EVERY_DTYPE else op.dtypes[:1]:
            yield op, dtype


def kernel_files(op: Op, dtype: DType) -> dict[str, str]:
    """Exactly what gets compiled for one ordinary call."""
    return {
        f"c/{op.family}/{op.name}.{dtype}{f'.{k + 1}' if k else ''}.c": kernel.source()
        for k, kernel in enumerate(typical(op, dtype))
    }


def cuda_files() -> dict[str, str]:
    """The kernels of one op of each loop family, and the table of ops by backend."""
    ops = [defined_ops()[name] for name in IN_EVERY_DTYPE]
    return {"support.md": support_table()} | {
        f"cuda/{op.name}.{op.dtypes[0]}{f'.{k + 1}' if k else ''}.cu": kernel.source()
        for op in ops
        for k, kernel in enumerate(device_kernels(op, op.dtypes[0]))
    }


def all_files(advance: Callable[[], None] = lambda: None) -> dict[str, str]:
    """Calls `advance` for each of `shown`."""
    kernels: dict[str, str] = {}
    for op, dtype in shown():
        kernels |= kernel_files(op, dtype)
        advance()
    return index_files() | cuda_files() | shared(kernels)


def outdated(files: dict[str, str]) -> list[str]:
    paths = {name: FOLDER / name for name in files}
    return [
        name
        for name, path in paths.items()
        if not path.is_file() or path.read_bytes() != files[name].encode()
    ]


def left_over(files: dict[str, str]) -> list[str]:
    paths = (*FOLDER.glob("c/*/*.[ch]"), *FOLDER.glob("cuda/*.cu"))
    on_disk = (path.relative_to(FOLDER).as_posix() for path in paths)
    return sorted(name for name in on_disk if name not in files)


def write(files: dict[str, str]) -> None:
    for name in outdated(files):
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_bytes(files[name].encode())
