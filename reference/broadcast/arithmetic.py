"""Sums, differences, products and extremes.

Dtypes promote as in NumPy. With `dtype=`, both inputs are cast to it first. Integers wrap.
"""

from ndforge.reference.broadcast._shared import in_dtype_of_x, promoted, two_arrays
from ndforge.reference.core import scalar
from ndforge.reference.core.dtypes import ALL, BOOL, NUMBERS, DType
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor


def difference(x: Operand, y: Operand, dtype: DType | None) -> Outcome:
    outcome = promoted(x, y, dtype)
    if outcome.dtype is BOOL:
        raise TypeError("x and y are bool; expected numbers (for bools, use boolean_xor)")
    return outcome


@op(promoted, two_arrays, ALL, in_dtype_of_x())
def add(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x + y

    NumPy: `np.add(x, y)`
    PyTorch: `torch.add(x, y)`

    >>> nf.add([[10], [20]], [1, 2, 3])
    array([[11, 12, 13],
           [21, 22, 23]])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] + y[j]


@op(difference, two_arrays, NUMBERS, in_dtype_of_x(synonyms="Sub sub"))
def subtract(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x - y

    NumPy: `np.subtract(x, y)`
    PyTorch: `torch.sub(x, y)`

    >>> nf.subtract([5, 7], 2)
    array([3, 5])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] - y[j]


@op(difference, two_arrays, NUMBERS, in_dtype_of_x(synonyms="RSub"))
def reversesubtract(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = y - x

    NumPy: `np.subtract(y, x)`
    PyTorch: `torch.sub(y, x)`

    >>> nf.reversesubtract([5, 7], 2)
    array([-3, -5])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = y[j] - x[i]


@op(difference, two_arrays, NUMBERS, in_dtype_of_x(synonyms="squareddifference"))
def squaredsubtract(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = (x - y)^2

    NumPy: `np.square(x - y)`
    PyTorch: `torch.square(x - y)`

    >>> nf.squaredsubtract([5, 7], 2)
    array([ 9, 25])
    """
    for i, j, k in broadcast(x, y, z):
        gap = x[i] - y[j]
        z[k] = gap * gap


@op(promoted, two_arrays, ALL, in_dtype_of_x(synonyms="Mul"))
def multiply(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x * y

    NumPy: `np.multiply(x, y)`
    PyTorch: `torch.mul(x, y)`

    >>> nf.multiply([1.5, 2.0], [2, 3])
    array([3., 6.])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] * y[j]


@op(promoted, two_arrays, ALL, in_dtype_of_x())
def maximum(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = max(x, y), or NaN if either is.

    NumPy: `np.maximum(x, y)`
    PyTorch: `torch.maximum(x, y)`

    >>> nf.maximum([1.0, 5.0, np.nan], 3)
    array([ 3.,  5., nan])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = scalar.maximum(x[i], y[j])


@op(promoted, two_arrays, ALL, in_dtype_of_x())
def minimum(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = min(x, y), or NaN if either is.

    NumPy: `np.minimum(x, y)`
    PyTorch: `torch.minimum(x, y)`

    >>> nf.minimum([1.0, 5.0, np.nan], 3)
    array([ 1.,  3., nan])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = scalar.minimum(x[i], y[j])
