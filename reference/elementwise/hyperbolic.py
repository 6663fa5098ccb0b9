"""The hyperbolic functions and their inverses. tanh is among the activations."""

from ndforge.reference.core import scalar
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import from_one, one_array, real_function, within_one


@op(real_function, one_array, FLOATS)
def sinh(z: Tensor, /, x: Tensor) -> None:
    """z = (e^x - e^-x) / 2

    NumPy: `np.sinh(x)`
    PyTorch: `torch.sinh(x)`

    >>> nf.sinh([-1.0, 0.0, 2.0])
    array([-1.17520119,  0.        ,  3.62686041])
    """
    for i in indices(x.shape):
        z[i] = scalar.sinh(x[i])


@op(real_function, one_array, FLOATS)
def cosh(z: Tensor, /, x: Tensor) -> None:
    """z = (e^x + e^-x) / 2

    NumPy: `np.cosh(x)`
    PyTorch: `torch.cosh(x)`

    >>> nf.cosh([-1.0, 0.0, 2.0])
    array([1.54308063, 1.        , 3.76219569])
    """
    for i in indices(x.shape):
        z[i] = scalar.cosh(x[i])


@op(real_function, one_array, FLOATS)
def asinh(z: Tensor, /, x: Tensor) -> None:
    """z = log(x + sqrt(x^2 + 1)), the inverse of sinh.

    NumPy: `np.arcsinh(x)`
    PyTorch: `torch.asinh(x)`

    >>> nf.asinh([-1.0, 0.0, 1e300])
    array([ -0.88137359,   0.        , 691.46867508])
    """
    for i in indices(x.shape):
        z[i] = scalar.asinh(x[i])


@op(real_function, from_one, FLOATS)
def acosh(z: Tensor, /, x: Tensor) -> None:
    """z = log(x + sqrt(x^2 - 1)), the inverse of cosh, or NaN where x < 1.

    NumPy: `np.arccosh(x)`
    PyTorch: `torch.acosh(x)`

    >>> nf.acosh([0.0, 1.0, 2.0])
    array([      nan, 0.       , 1.3169579])
    """
    for i in indices(x.shape):
        z[i] = scalar.acosh(x[i])


@op(real_function, within_one, FLOATS)
def atanh(z: Tensor, /, x: Tensor) -> None:
    """z = log((1 + x) / (1 - x)) / 2, the inverse of tanh, or NaN where |x| > 1.

    NumPy: `np.arctanh(x)`
    PyTorch: `torch.atanh(x)`

    >>> nf.atanh([-1.0, 0.5, 2.0])
    array([      -inf, 0.54930614,        nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.atanh(x[i])
