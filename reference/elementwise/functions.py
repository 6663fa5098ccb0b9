"""Powers, roots, exponentials and logarithms. Where a float is needed, integers become one."""

from ndforge.reference.core import scalar
from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import FLOATS, NUMBERS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import (
    from_zero,
    gradient,
    numeric,
    one_array,
    real_function,
)


@op(numeric, one_array, NUMBERS)
def cube(z: Tensor, /, x: Tensor) -> None:
    """z = x^3

    NumPy: `np.power(x, 3)`
    PyTorch: `torch.pow(x, 3)`

    >>> nf.cube([-2, 3])
    array([-8, 27])
    """
    for i in indices(x.shape):
        z[i] = x[i] * x[i] * x[i]


@op(gradient, with_grad(cube), FLOATS, Libnd4j(dtypes_of="x"))
def cube_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of x^3: grad_x = 3 * x^2 * grad

    >>> nf.cube_bp([-2.0, 3.0], [1.0, 0.5])
    array([12. , 13.5])
    """
    for i in indices(x.shape):
        grad_x[i] = grad[i] * x[i] * x[i] * 3


@op(real_function, one_array, FLOATS)
def sqrt(z: Tensor, /, x: Tensor) -> None:
    """z = the square root of x, or NaN where x is negative.

    NumPy: `np.sqrt(x)`
    PyTorch: `torch.sqrt(x)`

    >>> nf.sqrt([4.0, -1.0])
    array([ 2., nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.sqrt(x[i])


@op(real_function, from_zero, FLOATS)
def rsqrt(z: Tensor, /, x: Tensor) -> None:
    """z = 1 / sqrt(x), or NaN where x is negative.

    NumPy: `1 / np.sqrt(x)`
    PyTorch: `torch.rsqrt(x)`

    >>> nf.rsqrt([4.0, 0.0, -1.0])
    array([0.5, inf, nan])
    """
    for i in indices(x.shape):
        z[i] = 1 / scalar.sqrt(x[i])


@op(real_function, one_array, FLOATS)
def exp(z: Tensor, /, x: Tensor) -> None:
    """z = e^x

    NumPy: `np.exp(x)`
    PyTorch: `torch.exp(x)`

    >>> nf.exp([0.0, 1.0, -np.inf])
    array([1.        , 2.71828183, 0.        ])
    """
    for i in indices(x.shape):
        z[i] = scalar.exp(x[i])


@op(real_function, one_array, FLOATS)
def log(z: Tensor, /, x: Tensor) -> None:
    """z = the natural logarithm of x, or NaN where x is negative.

    NumPy: `np.log(x)`
    PyTorch: `torch.log(x)`

    >>> nf.log([1.0, 0.0, -1.0])
    array([  0., -inf,  nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.log(x[i])
