"""Largest and smallest elements. NaN beats every number, and the first of equals wins."""

import math

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, FLOATS, INT64, DType, from_numpy
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import Outcome, reduced_shape, require_integer, settle_axes
from ndforge.reference.core.scalar import is_nan, largest, smallest, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.reduce._shared import (
    GRADIENT,
    LEGACY_REDUCTION,
    REDUCTION,
    REDUCTION_IN_DTYPE,
    adapt_reduction,
    full_lanes,
    gradient,
    kept_shape,
    selection,
)


def position(x: Operand, axis: Axes, keepdims: bool, dtype: DType | None) -> Outcome:
    settled = selection(x, axis, keepdims).settled
    dtype = require_integer("dtype", dtype or INT64)
    length = math.prod(x.shape[a] for a in settled["axis"])
    if length - 1 > dtype.highest:
        raise ValueError(f"dtype {dtype} cannot hold the positions in a lane of {length} elements")
    return Outcome([(reduced_shape(x.shape, settled["axis"], keepdims), dtype)], x.dtype, settled)


def selection_gradient(x: Operand, grad: Operand, axis: Axes, keepdims: bool) -> Outcome:
    selection(x, axis, keepdims)
    return gradient(x, grad, axis, keepdims)


def marks(x: Operand, axis: Axes, dtype: DType | None) -> Outcome:
    return Outcome([(x.shape, dtype or BOOL)], x.dtype, {"axis": settle_axes(axis, x.ndim)})


def array_and_mark(draw: Draw) -> Arguments:
    shape = draw.shape()
    dtype = draw.choice(None, None, draw.dtype)
    return {"x": draw.array(shape), "axis": draw.axes(len(shape)), "dtype": dtype}


def _adapt_position(arguments: Arguments) -> None:
    """Given no axes, it keeps none."""
    adapt_reduction(arguments)
    if "axis" not in arguments:
        arguments["keepdims"] = False


def _starting_from(sign: int) -> Libnd4j:
    def adapt(arguments: Arguments) -> None:
        """An empty lane gives the starting value: an infinity, or plus or minus the top integer."""
        adapt_reduction(arguments)
        if not arguments["x"].size:
            dtype = from_numpy(arguments["x"].dtype)
            start = sign * math.inf if dtype.is_float else max(sign * dtype.highest, dtype.lowest)
            arguments["x"] = np.broadcast_to(np.array(start, dtype.numpy), kept_shape(arguments))

    return REDUCTION._replace(adapt=adapt)


POSITION = LEGACY_REDUCTION._replace(d_args="dtype?", adapt=_adapt_position)
MARKS = REDUCTION_IN_DTYPE._replace(synonyms="IsMax", t_args="", b_args="", out_sets_dtype=True)


def first_position(values: list[Number], extreme: Number) -> Number:
    """Where `extreme` first occurs. Going backwards, each earlier match replaces a later one."""
    found = 0
    for at in reversed(range(len(values))):
        found = where((values[at] == extreme) | is_nan(values[at]), at, found)
    return found


@op(selection, full_lanes, ALL, _starting_from(-1))
def reduce_max(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = max(x) over `axis`. An empty lane is an error, but -inf in `execute`.

    NumPy: `np.max(x, axis, keepdims=keepdims)`
    PyTorch: `torch.amax(x, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_max([[2.0, 9.0], [np.nan, 1.0]], axis=1)
    array([ 9., nan])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = largest(x[i] for i in lane)


@op(selection_gradient, with_grad(reduce_max), FLOATS, GRADIENT)
def reduce_max_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the maximum: the first maximum, or the first NaN, gets all of grad.

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.reduce_max_bp([7.0, 1.0, 7.0], 6.0)
    array([6., 0., 0.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        values = [x[i] for i in lane]
        winner = first_position(values, largest(values))
        for at, i in enumerate(lane):
            grad_x[i] = where(winner == at, grad.flat[k], 0)


@op(selection, full_lanes, ALL, _starting_from(1))
def reduce_min(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = min(x) over `axis`. An empty lane is an error, but inf in `execute`.

    NumPy: `np.min(x, axis, keepdims=keepdims)`
    PyTorch: `torch.amin(x, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_min([[2, 9], [4, 1]], axis=0)
    array([2, 1])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = smallest(x[i] for i in lane)


@op(selection_gradient, with_grad(reduce_min), FLOATS, GRADIENT)
def reduce_min_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the minimum: the first minimum, or the first NaN, gets all of grad.

    PyTorch: autograd. Equal minima share grad evenly.

    >>> nf.reduce_min_bp([7.0, 1.0, 1.0], 6.0)
    array([0., 6., 0.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        values = [x[i] for i in lane]
        winner = first_position(values, smallest(values))
        for at, i in enumerate(lane):
            grad_x[i] = where(winner == at, grad.flat[k], 0)


@op(position, full_lanes, ALL, POSITION)
def argmax(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = the position of the first maximum, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmax(x, axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmax(x, axis, keepdims)`. It takes one axis, or all.

    >>> nf.argmax([[0, 7, 1], [7, 2, 3]])
    array(1)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        values = [x[i] for i in lane]
        z.flat[k] = first_position(values, largest(values))


@op(position, full_lanes, ALL, POSITION)
def argmin(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = the position of the first minimum, or of the first NaN, over `axis`

    Over several axes, positions count through the lane in C order. They are int64 by default.

    NumPy: `np.argmin(x, axis, keepdims=keepdims)`. It takes one axis, or all.
    PyTorch: `torch.argmin(x, axis, keepdims)`. It takes one axis, or all.

    >>> nf.argmin([[4, 1, 1], [0, 2, 3]], axis=1)
    array([1, 0])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        values = [x[i] for i in lane]
        z.flat[k] = first_position(values, smallest(values))


@op(marks, array_and_mark, ALL, MARKS)
def ismax(z: Tensor, /, x: Tensor, axis: Axes = None, *, dtype: DType | None = None) -> None:
    """z = True at the first maximum, or the first NaN, over `axis`; False elsewhere

    With `dtype`, the marks are 1 and 0. `execute` gives them the dtype of x, or of `out`.

    NumPy: `np.indices(x.shape, sparse=True)[axis] == np.argmax(x, axis, keepdims=True)` if
        `type(axis) is int`
    PyTorch: `torch.zeros_like(x, dtype=bool).scatter(axis, x.argmax(axis, True), True)` if
        `type(axis) is int`

    >>> nf.ismax([[0, 7, 7], [4, 2, 3]], axis=1)
    array([[False,  True, False],
           [ True, False, False]])
    """
    for lane in lanes(x.shape, axis):
        values = [x[i] for i in lane]
        winner = first_position(values, largest(values))
        for at, i in enumerate(lane):
            z[i] = where(winner == at, 1, 0)
