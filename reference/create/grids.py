"""The coordinates of the points of a grid."""

from collections.abc import Sequence
from typing import Literal

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome, require_arrays, settle_sizes
from ndforge.reference.core.tensor import Tensor


def grid_axes(count: int, indexing: str) -> list[int]:
    """The axis that each coordinate runs along."""
    return [1, 0, *range(2, count)] if indexing == "xy" and count > 1 else list(range(count))


def grid(x: list[Operand], indexing: str) -> Outcome:
    require_arrays("x", x)
    shape = settle_sizes("the grid's shape", tuple(x[k].size for k in grid_axes(len(x), indexing)))
    return Outcome([(shape, each.dtype) for each in x], x[0].dtype, dtypes={"x": None})


def coordinates(draw: Draw) -> Arguments:
    shapes = [
        (2, size // 2) if size % 2 == 0 and draw.chance(0.2) else (size,) for size in draw.shape(1)
    ]
    return {"x": [draw.array(shape) for shape in shapes], "indexing": draw.choice("xy", "ij")}


def adapt_meshgrid(arguments: Arguments) -> None:
    arguments["indexing"] = "xy" if read_int(arguments.get("indexing", 1)) else "ij"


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
