"""Comparisons and logic. Comparisons are exact. NaN is unequal to everything, and has no order."""

from ndforge.reference.broadcast._shared import in_dtype_of_x, two_arrays
from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import ALL, BOOL, FLOAT64, INT64, NUMBERS, UINT64, DType
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, broadcast_shapes, result_type
from ndforge.reference.core.tensor import Tensor

COMPARISON = Libnd4j(keeps_legacy_empty=True)


def comparison(x: Operand, y: Operand) -> Outcome:
    outputs = [(broadcast_shapes(x.shape, y.shape), BOOL)]
    dtype = result_type(x, y)
    if x.dtype.is_float or y.dtype.is_float:
        return Outcome(outputs, dtype)
    if dtype is not FLOAT64 and all(side.fits(dtype) for side in (x, y) if side.is_literal):
        return Outcome(outputs, dtype)
    # No one dtype holds both integers, so each is widened by itself.
    widest = {
        name: UINT64 if side.dtype is UINT64 else INT64 for name, side in (("x", x), ("y", y))
    }
    return Outcome(outputs, INT64, dtypes=widest)


def logic(x: Operand, y: Operand, dtype: DType | None) -> Outcome:
    return Outcome([(broadcast_shapes(x.shape, y.shape), dtype or BOOL)], BOOL)


@op(comparison, two_arrays, ALL, COMPARISON._replace(synonyms="equal"))
def equals(z: Tensor, /, x: Tensor, y: Tensor) -> None:
    """z = (x == y)

    NumPy: `np.equal(x, y)`
    PyTorch: `torch.eq(x, y)`

    >>> nf.equals([1.0, -0.0, np.nan], [1.0, 0.0, np.nan])
    array([ True,  True, False])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] == y[j]


@op(comparison, two_arrays, ALL, COMPARISON)
def greater(z: Tensor, /, x: Tensor, y: Tensor) -> None:
    """z = (x > y)

    NumPy: `np.greater(x, y)`
    PyTorch: `torch.gt(x, y)`

    >>> nf.greater([1, 2, 3], 2)
    array([False, False,  True])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] > y[j]


@op(comparison, two_arrays, ALL, COMPARISON)
def less(z: Tensor, /, x: Tensor, y: Tensor) -> None:
    """z = (x < y)

    NumPy: `np.less(x, y)`
    PyTorch: `torch.lt(x, y)`

    >>> nf.less([1, 2, 3], 2)
    array([ True, False, False])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] < y[j]


@op(comparison, two_arrays, ALL, COMPARISON)
def not_equals(z: Tensor, /, x: Tensor, y: Tensor) -> None:
    """z = (x != y)

    NumPy: `np.not_equal(x, y)`
    PyTorch: `torch.ne(x, y)`

    >>> nf.not_equals([1.0, 2.0, np.nan], [1.0, 0.0, np.nan])
    array([False,  True,  True])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] != y[j]


@op(comparison, two_arrays, ALL, COMPARISON)
def greater_equal(z: Tensor, /, x: Tensor, y: Tensor) -> None:
    """z = (x >= y)

    NumPy: `np.greater_equal(x, y)`
    PyTorch: `torch.ge(x, y)`

    >>> nf.greater_equal([1.0, 2.0, np.nan], 2)
    array([False,  True, False])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] >= y[j]


@op(comparison, two_arrays, ALL, COMPARISON)
def less_equal(z: Tensor, /, x: Tensor, y: Tensor) -> None:
    """z = (x <= y)

    NumPy: `np.less_equal(x, y)`
    PyTorch: `torch.le(x, y)`

    >>> nf.less_equal([2.0, 3.0, np.nan], 2)
    array([ True, False, False])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] <= y[j]


@op(logic, two_arrays, (BOOL, *NUMBERS), in_dtype_of_x())
def boolean_and(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x and y, where anything but zero is true. The result is bool, unless `dtype` is given.

    NumPy: `np.logical_and(x, y)`
    PyTorch: `torch.logical_and(x, y)`

    >>> nf.boolean_and([0, 0, 2, 2], [0, 3, 0, 3])
    array([False, False, False,  True])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] & y[j]


@op(logic, two_arrays, (BOOL, *NUMBERS), in_dtype_of_x())
def boolean_or(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x or y, where anything but zero is true. The result is bool, unless `dtype` is given.

    NumPy: `np.logical_or(x, y)`
    PyTorch: `torch.logical_or(x, y)`

    >>> nf.boolean_or([0, 0, 2, 2], [0, 3, 0, 3])
    array([False,  True,  True,  True])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] | y[j]


@op(logic, two_arrays, (BOOL, *NUMBERS), in_dtype_of_x())
def boolean_xor(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x or y but not both, where anything but zero is true. Bool, unless `dtype` is given.

    NumPy: `np.logical_xor(x, y)`
    PyTorch: `torch.logical_xor(x, y)`

    >>> nf.boolean_xor([0, 0, 2, 2], [0, 3, 0, 3])
    array([False,  True,  True, False])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] != y[j]
