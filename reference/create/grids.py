"""Points along a line, and the coordinates of the points of a grid."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOAT32, FLOAT64, NUMBERS, DType
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar, read_int
from ndforge.reference.core.rules import (
    MOST_ELEMENTS,
    Outcome,
    require_arrays,
    require_number,
    settle_sizes,
)
from ndforge.reference.core.tensor import Tensor


def points(num: int, dtype: DType | None) -> Outcome:
    dtype = require_number("dtype", dtype or FLOAT64)
    if not 0 <= num <= MOST_ELEMENTS:
        raise ValueError(f"num is {num}; expected 0 to 2**48")
    return Outcome([((num,), dtype)], dtype, dtypes={"start": FLOAT64, "stop": FLOAT64})


def grid_axes(count: int, indexing: str) -> list[int]:
    """The axis that each coordinate runs along."""
    return [1, 0, *range(2, count)] if indexing == "xy" and count > 1 else list(range(count))


def grid(x: list[Operand], indexing: str) -> Outcome:
    require_arrays("x", x)
    shape = settle_sizes("the grid's shape", tuple(x[k].size for k in grid_axes(len(x), indexing)))
    return Outcome([(shape, each.dtype) for each in x], x[0].dtype, dtypes={"x": None})


def ends_and_count(draw: Draw) -> Arguments:
    ends = draw.array((2,)) if draw.dtype.is_float else draw.uniform((2,), 0, 100)
    start, stop = map(float, ends)
    return {"start": start, "stop": stop, "num": draw.shape(1, 1)[0], "dtype": draw.dtype.name}


def coordinates(draw: Draw) -> Arguments:
    shapes = [
        (2, size // 2) if size % 2 == 0 and draw.chance(0.2) else (size,) for size in draw.shape(1)
    ]
    return {"x": [draw.array(shape) for shape in shapes], "indexing": draw.choice("xy", "ij")}


def adapt_lin_space(arguments: Arguments) -> None:
    start = arguments.get("start")
    arguments.setdefault("dtype", start.dtype if isinstance(start, np.ndarray) else FLOAT32)
    take_whole_numbers(arguments, "num")


def adapt_meshgrid(arguments: Arguments) -> None:
    arguments["indexing"] = "xy" if read_int(arguments.get("indexing", 1)) else "ij"


@op(
    points,
    ends_and_count,
    NUMBERS,
    Libnd4j(
        inputs="start? stop? num?",
        t_args="start? stop?",
        i_args="num?",
        d_args="dtype?",
        adapt=adapt_lin_space,
    ),
)
def lin_space(
    z: Tensor, /, start: Scalar, stop: Scalar, num: int = 50, dtype: DType | None = None
) -> None:
    """z[i] = start + i * (stop - start) / (num - 1), which ends exactly at `stop`

    It is computed in float64, which is also the default `dtype`. Integers are truncated.

    NumPy: `np.linspace(start, stop, num, dtype=dtype)`. Integers are rounded down.
    PyTorch: `torch.linspace(start, stop, num)`

    >>> nf.lin_space(2, 3, 5)
    array([2.  , 2.25, 2.5 , 2.75, 3.  ])
    """
    for i in range(num):
        if i in (0, num - 1):
            z[i] = stop if i else start
        else:
            z[i] = start + i * ((stop - start) / (num - 1))


@op(grid, coordinates, ALL, Libnd4j(inputs="x*", i_args="indexing?", adapt=adapt_meshgrid))
def meshgrid(
    z: Sequence[Tensor], /, x: Sequence[Tensor], indexing: Literal["xy", "ij"] = "xy"
) -> None:
    """z[k] = coordinate k of every point of the grid that x[0], x[1], ... span

    With "ij", x[k] runs along axis k. "xy" swaps the first two axes, as on a picture. Each x[k] is
    flattened, and keeps its dtype.

    NumPy: `np.meshgrid(*x, indexing=indexing)`
    PyTorch: `torch.meshgrid([array.ravel() for array in x], indexing=indexing)`. It gives views.

    >>> across, down = nf.meshgrid([[1, 2, 3], [7, 8]])
    >>> down
    array([[7, 7, 7],
           [8, 8, 8]])
    """
    for coordinate, values, axis in zip(z, x, grid_axes(len(x), indexing), strict=True):
        for i in indices(coordinate.shape):
            coordinate[i] = values.flat[i[axis]]
