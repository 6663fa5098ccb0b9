"""Copies of each element, next to each other."""

import math

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, INT64
from ndforge.reference.core.indexing import indices, replaced
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices, read_ints
from ndforge.reference.core.rules import (
    FROM_DATA,
    MOST_ELEMENTS,
    Outcome,
    settle_axis,
    settle_sizes,
)
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._shared import index_dtype
from ndforge.reference.shape._shared import longest_axis


def lengthened(x: Operand, repeats: Operand, axis: int | None, output_size: int | None) -> Outcome:
    shape, along = ((x.size,), 0) if axis is None else (x.shape, settle_axis(axis, x.ndim))
    if repeats.ndim > 1 or repeats.size not in (1, shape[along]):
        raise ValueError(
            f"repeats has shape {repeats.shape}; expected one count, or {shape[along]}"
        )
    index_dtype("repeats", repeats)
    if output_size is not None:
        settle_sizes("the result's shape", replaced(shape, along, output_size))
    shape = replaced(shape, along, FROM_DATA if output_size is None else output_size)
    settled = {} if axis is None else {"axis": along}
    return Outcome([(shape, x.dtype)], x.dtype, settled, {"repeats": INT64})


def check_counts(x: Array, repeats: Array, axis: int | None, output_size: int | None) -> None:
    repeats, size = np.asarray(repeats), np.size(x, axis)
    most = longest_axis(1 if axis is None else math.prod(replaced(x.shape, axis)))
    refuse_any("repeats", repeats, (repeats < 0) | (repeats > MOST_ELEMENTS), "0 to 2**48")
    length = sum(repeats.ravel().tolist()) * (size if repeats.size == 1 else 1)
    if length > most or output_size not in (None, length):
        expected = f"at most {most}" if output_size is None else f"output_size, {output_size}"
        raise ValueError(f"repeats gives {length} positions; expected {expected}")


def array_and_counts(draw: Draw) -> Arguments:
    count = draw.choice(1, 2, 2, 3, 5, 20 if draw.most >= 100 else 4)
    with draw.room_for(count):
        x = draw.array(draw.shape())
    axis = draw.axis(x.ndim) if x.ndim and draw.chance(0.8) else None
    size = np.size(x, axis)
    repeats = count if draw.chance() else draw_indices(draw, (size,), 2 * count + 1, from_end=False)
    length = int(np.broadcast_to(repeats, size).sum())
    return {"x": x, "repeats": repeats, "axis": axis, "output_size": draw.choice(None, length)}


def adapt_repeat(arguments: Arguments) -> None:
    """The i_args are the counts, then the axis."""
    numbers, shape = read_ints(arguments.pop("numbers", ())), arguments["x"].shape
    if len(numbers) < 2:
        raise ValueError(f"i_args is {numbers}; expected at least one count, then the axis")
    *counts, axis = numbers
    if not all(0 <= count <= MOST_ELEMENTS for count in counts):
        raise ValueError(f"repeats is {counts}; expected counts from 0 to 2**48")
    length = sum(counts) * (shape[settle_axis(axis, len(shape))] if len(counts) == 1 else 1)
    arguments.update(repeats=np.array(counts), axis=axis, output_size=length)


@op(
    lengthened,
    array_and_counts,
    ALL,
    Libnd4j(inputs="x", i_args="numbers*", adapt=adapt_repeat),
    check=check_counts,
)
def repeat(
    z: Tensor,
    /,
    x: Tensor,
    repeats: Indices,
    axis: int | None = None,
    *,
    output_size: int | None = None,
) -> None:
    """z = x, with position k along `axis` repeated `repeats[k]` times

    One count serves for every position. With no `axis`, x is flattened first. `output_size` is the
    length that the axis will have: it lets the result's shape be known without reading the counts.

    NumPy: `np.repeat(x, repeats, axis)`
    PyTorch: `torch.repeat_interleave(x, repeats, axis)`

    >>> nf.repeat([7, 8, 9], [2, 0, 3])
    array([7, 7, 9, 9, 9])
    """
    if axis is None:
        x, axis = x.reshaped((x.size,)), 0
    counts = [repeats.flat[k % repeats.size] for k in range(x.shape[axis])]
    origins = [k for k, count in enumerate(counts) for _ in range(count)]
    z.allocate(replaced(x.shape, axis, len(origins)))
    for i in indices(z.shape):
        z[i] = x[replaced(i, axis, origins[i[axis]])]
