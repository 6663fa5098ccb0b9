"""Questions about a whole array, each answered with one bool."""

from itertools import pairwise

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array


def one_bool(x: Operand) -> Outcome:
    return Outcome([((), BOOL)], x.dtype)


def nearly_sorted(draw: Draw) -> Arguments:
    """In order, but perhaps for one pair of neighbours that are equal or swapped."""
    x = draw.array(draw.shape())
    flat = np.sort(x.astype(float) if draw.dtype.is_float else x, axis=None)
    if x.size > 1 and draw.chance():
        at = draw.integer(1, x.size - 1)
        flat[[at - 1, at]] = flat[[at, draw.choice(at - 1, at)]]
    return {"x": draw.lay_out(flat.reshape(x.shape))}


@op(one_bool, nearly_sorted, ALL)
def is_non_decreasing(z: Tensor, /, x: Tensor) -> None:
    """z = whether x[i] <= x[i + 1] all along the flattened array. A NaN is never in order.

    NumPy: `np.all(x.ravel()[:-1] <= x.ravel()[1:])`
    PyTorch: `torch.all(x.ravel()[:-1] <= x.ravel()[1:])`

    >>> nf.is_non_decreasing([[1, 2], [4, 4]])
    array(True)
    """
    z[()] = all(plain(before) <= plain(after) for before, after in pairwise(x.flat))


@op(one_bool, nearly_sorted, ALL)
def is_strictly_increasing(z: Tensor, /, x: Tensor) -> None:
    """z = whether x[i] < x[i + 1] all along the flattened array. A NaN is never in order.

    NumPy: `np.all(x.ravel()[:-1] < x.ravel()[1:])`
    PyTorch: `torch.all(x.ravel()[:-1] < x.ravel()[1:])`

    >>> nf.is_strictly_increasing([[1, 2], [4, 4]])
    array(False)
    """
    z[()] = all(plain(before) < plain(after) for before, after in pairwise(x.flat))


@op(one_bool, one_array, ALL)
def is_numeric_tensor(z: Tensor, /, x: Tensor) -> None:
    """z = whether x holds integers or floats, and not bools

    NumPy: `np.issubdtype(x.dtype, np.number)`. It does not count bfloat16.
    PyTorch: none

    >>> nf.is_numeric_tensor([True, False])
    array(False)
    """
    z[()] = x.dtype is not BOOL
