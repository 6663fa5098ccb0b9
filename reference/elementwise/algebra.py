"""Signs, magnitudes and one step of arithmetic. Integers wrap."""

import builtins

from ndforge.reference.core import scalar
from ndforge.reference.core.dtypes import ALL, FLOATS, NUMBERS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, floating
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import any_dtype, numeric, one_array


def fraction(x: Operand) -> Outcome:
    dtype = floating(x.dtype)
    return Outcome([(x.shape, dtype)], dtype)


@op(any_dtype, one_array, ALL)
def abs(z: Tensor, /, x: Tensor) -> None:
    """z = |x|. The lowest signed integer wraps to itself.

    NumPy: `np.abs(x)`
    PyTorch: `torch.abs(x)`

    >>> nf.abs(np.int8([-3, 3, -128]))
    array([   3,    3, -128], dtype=int8)
    """
    for i in indices(x.shape):
        z[i] = builtins.abs(x[i])


@op(numeric, one_array, NUMBERS)
def neg(z: Tensor, /, x: Tensor) -> None:
    """z = -x

    NumPy: `np.negative(x)`
    PyTorch: `torch.neg(x)`

    >>> nf.neg([2.0, 0.0])
    array([-2., -0.])
    """
    for i in indices(x.shape):
        z[i] = -x[i]


@op(numeric, one_array, NUMBERS)
def sign(z: Tensor, /, x: Tensor) -> None:
    """z = 1 where x > 0, and -1 where x < 0. Zero and NaN are their own signs.

    libnd4j gives 0 for NaN.

    NumPy: `np.sign(x)`
    PyTorch: `torch.sign(x)`. It gives 0 for NaN.

    >>> nf.sign([-3.0, 0.0, 0.5, np.nan])
    array([-1.,  0.,  1., nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.sign(x[i])


@op(numeric, one_array, NUMBERS)
def square(z: Tensor, /, x: Tensor) -> None:
    """z = x^2

    NumPy: `np.square(x)`
    PyTorch: `torch.square(x)`

    >>> nf.square([-2, 3])
    array([4, 9])
    """
    for i in indices(x.shape):
        z[i] = x[i] * x[i]


@op(fraction, one_array, FLOATS)
def reciprocal(z: Tensor, /, x: Tensor) -> None:
    """z = 1 / x. Integers give float64.

    NumPy: `np.reciprocal(x)`. Integers give truncated integers.
    PyTorch: `torch.reciprocal(x)`

    >>> nf.reciprocal([4, 0])
    array([0.25,  inf])
    """
    for i in indices(x.shape):
        z[i] = 1 / x[i]


@op(numeric, one_array, NUMBERS)
def one_minus(z: Tensor, /, x: Tensor) -> None:
    """z = 1 - x

    NumPy: `np.subtract(1, x)`
    PyTorch: `torch.rsub(x, 1)`

    >>> nf.one_minus([0.25, 3.0])
    array([ 0.75, -2.  ])
    """
    for i in indices(x.shape):
        z[i] = 1 - x[i]
