"""Areas under a Gaussian."""

from ndforge.reference.core import scalar
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array, real_function


@op(real_function, one_array, FLOATS)
def erf(z: Tensor, /, x: Tensor) -> None:
    """z = 2 / sqrt(pi) times the integral of e^(-t^2) from 0 to x.

    NumPy: `scipy.special.erf(x)`
    PyTorch: `torch.erf(x)`

    >>> nf.erf([-np.inf, 0.0, 1.0])
    array([-1.        ,  0.        ,  0.84270079])
    """
    for i in indices(x.shape):
        z[i] = scalar.erf(x[i])


@op(real_function, one_array, FLOATS)
def erfc(z: Tensor, /, x: Tensor) -> None:
    """z = 1 - erf(x), with all its digits where erf(x) rounds to 1.

    NumPy: `scipy.special.erfc(x)`
    PyTorch: `torch.erfc(x)`

    >>> nf.erfc([0.0, 1.0, 10.0])
    array([1.00000000e+00, 1.57299207e-01, 2.08848758e-45])
    """
    for i in indices(x.shape):
        z[i] = scalar.erfc(x[i])
