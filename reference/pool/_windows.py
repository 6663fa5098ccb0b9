"""Where the windows of a pooling op or a convolution lie, for any number of spatial axes."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, Literal, TypeAlias

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import INT32
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.parameters import Kind, read_ints
from ndforge.reference.core.tensor import Index


def _read_padding(value: Any) -> tuple[int, ...] | str:
    if not isinstance(value, str):
        return read_ints(value)
    if value.lower() not in ("same", "valid", "causal"):
        raise ValueError(f"expected 'same', 'valid', 'causal' or integers, got {value!r}")
    return (0,) if value.lower() == "valid" else value.lower()


Padding: TypeAlias = Annotated[Any, Kind(_read_padding, "int | Sequence[int] | str")]
"""The rule settles it as the number of cells that each axis lacks before its first."""

Format1d: TypeAlias = Literal["NCW", "NWC"]
Format2d: TypeAlias = Literal["NCHW", "NHWC"]
Format3d: TypeAlias = Literal["NCDHW", "NDHWC"]


def data_formats(space: str) -> tuple[str, str]:
    return f"NC{space}", f"N{space}C"


def spatial_axes(data_format: str) -> list[int]:
    return [axis for axis, letter in enumerate(data_format) if letter not in "NC"]


def windows(
    image: Shape,
    pooled: Shape,
    kernel_size: Shape,
    stride: Any,
    padding: Shape,
    dilation: Any,
    data_format: str,
) -> Iterator[tuple[Index, list[Index]]]:
    """Each index of the result, and the cells of the image in its window, row by row.

    >>> list(windows((1, 1, 3), (1, 1, 2), (2,), (2,), (1,), (1,), "NCW"))
    [((0, 0, 0), [(0, 0, 0)]), ((0, 0, 1), [(0, 0, 1), (0, 0, 2)])]
    """
    axes = list(zip(spatial_axes(data_format), kernel_size, stride, padding, dilation, strict=True))
    for i in indices(pooled):
        covered = [[at] for at in i]  # one image of the batch, and one channel
        for axis, taps, step, before, gap in axes:
            places = (i[axis] * step - before + tap * gap for tap in range(taps))
            covered[axis] = [at for at in places if 0 <= at < image[axis]]
        yield i, list(product(*covered))


def for_each_axis(name: str, given: Shape, count: int, least: int) -> Shape:
    if len(given) not in (1, count) or min(given) < least or max(given) > INT32.highest:
        raise ValueError(
            f"{name} is {given[0] if len(given) == 1 else given}; expected one integer or {count}, "
            f"from {least} to {INT32.highest}"
        )
    return given * (count // len(given))


def place_windows(
    image: Shape,
    kernel_size: Shape,
    stride: Shape | None,
    padding: Any,
    dilation: Shape,
    data_format: str,
) -> tuple[Shape, Arguments]:
    """The shape of the result, and the arguments with a number for each spatial axis."""
    if len(image) != len(data_format):
        raise ValueError(f"x has shape {image}; expected {len(data_format)} axes, {data_format}")
    axes = spatial_axes(data_format)
    kernel_size = for_each_axis("kernel_size", kernel_size, len(axes), 1)
    if math.prod(kernel_size) > INT32.highest:
        raise ValueError(f"kernel_size is {kernel_size}; expected at most {INT32.highest} cells")
    stride = kernel_size if stride is None else for_each_axis("stride", stride, len(axes), 1)
    dilation = for_each_axis("dilation", dilation, len(axes), 1)
    is_named = isinstance(padding, str)
    before = list(for_each_axis("padding", (0,) if is_named else padding, len(axes), 0))

    pooled = list(image)
    for k, axis in enumerate(axes):
        size, extent = image[axis], (kernel_size[k] - 1) * dilation[k] + 1
        if is_named:
            pooled[axis] = -(-size // stride[k])
            lacking = max((pooled[axis] - 1) * stride[k] + extent - size, 0)
            before[k] = extent - 1 if padding == "causal" else lacking // 2
        elif extent <= size + 2 * before[k]:
            pooled[axis] = (size + 2 * before[k] - extent) // stride[k] + 1
        else:
            raise ValueError(
                f"kernel_size {kernel_size} spans {extent} cells of axis {axis} "
                f"({data_format[axis]} of {data_format}); expected at most the "
                f"{size + 2 * before[k]} that x has there, with padding"
            )
    return tuple(pooled), {
        "kernel_size": kernel_size,
        "stride": stride,
        "padding": tuple(before),
        "dilation": dilation,
    }
