"""The exponential and the logarithm, measured from 1, so that a small x keeps its digits."""

from ndforge.reference.core import scalar
from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import from_minus_one, one_array, real_function


@op(real_function, one_array, FLOATS)
def expm1(z: Tensor, /, x: Tensor) -> None:
    """z = e^x - 1

    NumPy: `np.expm1(x)`
    PyTorch: `torch.expm1(x)`

    >>> nf.expm1([1e-20, 1.0, -np.inf])
    array([ 1.00000000e-20,  1.71828183e+00, -1.00000000e+00])
    """
    for i in indices(x.shape):
        z[i] = scalar.expm1(x[i])


@op(real_function, from_minus_one, FLOATS, Libnd4j("Log1p"))
def log1p(z: Tensor, /, x: Tensor) -> None:
    """z = log(1 + x), or NaN where x < -1.

    NumPy: `np.log1p(x)`
    PyTorch: `torch.log1p(x)`

    >>> nf.log1p([1e-20, -1.0, -2.0])
    array([1.e-20,   -inf,    nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.log1p(x[i])
