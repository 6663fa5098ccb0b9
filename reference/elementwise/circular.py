"""Sines, cosines, tangents and their inverses. Angles are in radians, and may be of any size."""

from ndforge.reference.core import scalar
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array, real_function, within_one


@op(real_function, one_array, FLOATS)
def sin(z: Tensor, /, x: Tensor) -> None:
    """z = the sine of x

    NumPy: `np.sin(x)`
    PyTorch: `torch.sin(x)`

    >>> nf.sin([0.0, np.pi / 6, 1e22])
    array([ 0.        ,  0.5       , -0.85220085])
    """
    for i in indices(x.shape):
        z[i] = scalar.sin(x[i])


@op(real_function, one_array, FLOATS)
def cos(z: Tensor, /, x: Tensor) -> None:
    """z = the cosine of x

    NumPy: `np.cos(x)`
    PyTorch: `torch.cos(x)`

    >>> nf.cos([0.0, np.pi / 3, np.inf])
    array([1. , 0.5, nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.cos(x[i])


@op(real_function, one_array, FLOATS)
def tan(z: Tensor, /, x: Tensor) -> None:
    """z = sin(x) / cos(x)

    NumPy: `np.tan(x)`
    PyTorch: `torch.tan(x)`

    >>> nf.tan([0.0, np.pi / 4, -1.5])
    array([  0.        ,   1.        , -14.10141995])
    """
    for i in indices(x.shape):
        z[i] = scalar.tan(x[i])


@op(real_function, within_one, FLOATS)
def asin(z: Tensor, /, x: Tensor) -> None:
    """z = the angle from -pi/2 to pi/2 whose sine is x, or NaN where |x| > 1.

    NumPy: `np.arcsin(x)`
    PyTorch: `torch.asin(x)`

    >>> nf.asin([-1.0, 0.5, 2.0])
    array([-1.57079633,  0.52359878,         nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.asin(x[i])


@op(real_function, within_one, FLOATS)
def acos(z: Tensor, /, x: Tensor) -> None:
    """z = the angle from 0 to pi whose cosine is x, or NaN where |x| > 1.

    NumPy: `np.arccos(x)`
    PyTorch: `torch.acos(x)`

    >>> nf.acos([-1.0, 0.5, 2.0])
    array([3.14159265, 1.04719755,        nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.acos(x[i])


@op(real_function, one_array, FLOATS)
def atan(z: Tensor, /, x: Tensor) -> None:
    """z = the angle from -pi/2 to pi/2 whose tangent is x.

    NumPy: `np.arctan(x)`
    PyTorch: `torch.atan(x)`

    >>> nf.atan([-np.inf, 0.0, 1.0])
    array([-1.57079633,  0.        ,  0.78539816])
    """
    for i in indices(x.shape):
        z[i] = scalar.atan(x[i])
