"""Copies. In a graph they mark a place; on arrays they differ only in name."""

from collections.abc import Sequence

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, require_arrays
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import any_dtype, gradient, one_array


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


def copies(x: list[Operand]) -> Outcome:
    require_arrays("x", x)
    return Outcome([(each.shape, each.dtype) for each in x], x[0].dtype, dtypes={"x": None})


def any_arrays(draw: Draw) -> Arguments:
    others = [draw.choice(*ALL) for _ in range(draw.integer(0, 2))]
    return {"x": [draw.array(draw.shape(), dtype) for dtype in (draw.dtype, *others)]}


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


@op(copies, any_arrays, ALL, Libnd4j(synonyms="Enter enter", inputs="x*"))
def expose(z: Sequence[Tensor], /, x: Sequence[Tensor]) -> None:
    """z[k] = a copy of x[k]

    NumPy: `[np.copy(array) for array in x]`
    PyTorch: `[torch.clone(array) for array in x]`

    >>> nf.expose([[1, 2], [0.5]])
    (array([1, 2]), array([0.5]))
    """
    identity_n.loops(z, x)


@op(any_dtype, one_array, ALL, Libnd4j(synonyms="StopGradient"))
def stop_gradient(z: Tensor, /, x: Tensor) -> None:
    """z = a copy of x. It has no gradient op.

    NumPy: `np.copy(x)`
    PyTorch: `x.detach().clone()`

    >>> nf.stop_gradient([1.0, 2.0])
    array([1., 2.])
    """
    identity.loops(z, x)
