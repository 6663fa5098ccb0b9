"""Copies. In a graph they mark a place; on arrays they differ only in name."""

from collections.abc import Sequence

from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import any_dtype, gradient, one_array
from ndforge.reference.elementwise.lists import any_arrays, copies


@op(any_dtype, one_array, ALL, Libnd4j(synonyms="linear"))
def identity(z: Tensor, /, x: Tensor) -> None:
    """z = a copy of x

    NumPy: `np.copy(x)`. `np.identity` is the identity matrix.
    PyTorch: `torch.clone(x)`

    >>> nf.identity([1, 2])
    array([1, 2])
    """
    for i in indices(x.shape):
        z[i] = x[i]


@op(gradient, with_grad(identity), FLOATS, Libnd4j(synonyms="LinearGrad", dtypes_of="x"))
def identity_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor) -> None:
    """Gradient of a copy: grad_x = grad

    >>> nf.identity_bp([1.0, 2.0], [10.0, 20.0])
    array([10., 20.])
    """
    identity.loops(grad_x, grad)


@op(copies, any_arrays, ALL, Libnd4j(inputs="x*"))
def identity_n(z: Sequence[Tensor], /, x: Sequence[Tensor]) -> None:
    """z[k] = a copy of x[k]

    NumPy: `[np.copy(array) for array in x]`
    PyTorch: `[torch.clone(array) for array in x]`

    >>> nf.identity_n([[1, 2], [0.5]])
    (array([1, 2]), array([0.5]))
    """
    for copy, original in zip(z, x, strict=True):
        identity.loops(copy, original)


@op(any_dtype, one_array, ALL, Libnd4j(synonyms="StopGradient"))
def stop_gradient(z: Tensor, /, x: Tensor) -> None:
    """z = a copy of x. It has no gradient op.

    NumPy: `np.copy(x)`
    PyTorch: `x.detach().clone()`

    >>> nf.stop_gradient([1.0, 2.0])
    array([1., 2.])
    """
    identity.loops(z, x)
