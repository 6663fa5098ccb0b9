"""Which elements are zero. NaN is not zero, and so counts as true."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, FLOAT64, INT64, NUMBERS, DType
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain, quotient, total, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce._shared import LEGACY_REDUCTION, array_and_axes, reduction, statistic


def verdict(x: Operand, axis: Axes, keepdims: bool) -> Outcome:
    return reduction(x, axis, keepdims, BOOL)._replace(dtype=x.dtype)


def count(x: Operand, axis: Axes, keepdims: bool) -> Outcome:
    return reduction(x, axis, keepdims, INT64)._replace(dtype=x.dtype)


def share(x: Operand, axis: Axes, keepdims: bool, dtype: DType | None) -> Outcome:
    return statistic(x, axis, keepdims, dtype)._replace(dtype=x.dtype)


def in_float64(arguments: Arguments) -> None:
    arguments["dtype"] = FLOAT64


def array_with_zeros(draw: Draw) -> Arguments:
    """From hardly any zeros to hardly anything else."""
    arguments = array_and_axes(draw)
    x = arguments["x"].copy()
    rare = 1.5 / max(x.size, 1)
    if x.dtype == bool:
        x[...] = True
    x[draw.uniform(x.shape, 0, 1, FLOAT64) < draw.choice(rare, 0.1, 0.5, 0.9, 1 - rare)] = 0
    return arguments | {"x": draw.lay_out(x)}


@op(verdict, array_with_zeros, (BOOL, *NUMBERS), LEGACY_REDUCTION)
def reduce_all(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = whether no element is zero over `axis`. True for an empty lane.

    NumPy: `np.all(x, axis, keepdims=keepdims)`
    PyTorch: `torch.all(x, axis, keepdims)`

    >>> nf.reduce_all([[1, 2], [3, 0]], axis=1)
    array([ True, False])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = all(plain(x[i]) != 0 for i in lane)


@op(verdict, array_with_zeros, (BOOL, *NUMBERS), LEGACY_REDUCTION)
def reduce_any(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = whether some element is not zero over `axis`. False for an empty lane.

    NumPy: `np.any(x, axis, keepdims=keepdims)`
    PyTorch: `torch.any(x, axis, keepdims)`

    >>> nf.reduce_any([[0, 2], [0, 0]], axis=1)
    array([ True, False])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = any(plain(x[i]) != 0 for i in lane)


@op(count, array_with_zeros, ALL, LEGACY_REDUCTION)
def count_nonzero(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = how many elements are not zero over `axis`, as int64

    NumPy: `np.count_nonzero(x, axis, keepdims=keepdims)`
    PyTorch: `torch.count_nonzero(x, axis)` if `axis != ()`

    >>> nf.count_nonzero([0.0, -0.0, 2.0, np.nan])
    array(2)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = sum(plain(x[i]) != 0 for i in lane)


@op(count, array_with_zeros, ALL, LEGACY_REDUCTION)
def count_zero(z: Tensor, /, x: Tensor, axis: Axes = None, keepdims: bool = False) -> None:
    """z = how many elements are zero over `axis`, as int64

    NumPy: `np.count_nonzero(x == 0, axis, keepdims=keepdims)`
    PyTorch: `torch.sum(x == 0, axis, keepdims)` if `axis != ()`

    >>> nf.count_zero([[0, 2], [0, 0]], axis=0)
    array([2, 1])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = sum(plain(x[i]) == 0 for i in lane)


@op(share, array_with_zeros, ALL, Libnd4j(adapt=in_float64))
def zero_fraction(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = the share of elements that are zero over `axis`, or NaN for an empty lane

    `dtype` is the result's alone. By default it is a float x's own; in `execute`, float64.

    NumPy: `np.mean(x == 0, axis, keepdims=keepdims)`
    PyTorch: `(x == 0).to(x.dtype).mean(axis, keepdims)` if `axis != ()`

    >>> nf.zero_fraction([0, 2, 0, 0])
    array(0.75)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = quotient(total(where(x[i] == 0, 1, 0) for i in lane), len(lane))
