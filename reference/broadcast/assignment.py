"""Assignment as an op: the values of one array, in the shape and dtype of another."""

from ndforge.reference.broadcast._shared import promoted, two_arrays
from ndforge.reference.broadcast.gradients import GRADIENTS, collect, gradients, two_arrays_and_grad
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import broadcast, indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor


def assigned(x: Operand, y: Operand) -> Outcome:
    return promoted(x, y, x.dtype)


def target_and_values(draw: Draw) -> Arguments:
    arguments = two_arrays(draw)
    if draw.chance(0.2):
        arguments["y"] = draw.array(arguments["y"].shape, draw.choice(*ALL))
    return arguments


def alone_it_copies(arguments: Arguments) -> None:
    arguments.setdefault("y", arguments["x"])


@op(
    assigned,
    target_and_values,
    ALL,
    Libnd4j(synonyms="set copy", inputs="x y?", adapt=alone_it_copies, keeps_legacy_empty=True),
)
def assign(z: Tensor, /, x: Tensor, y: Tensor) -> None:
    """z = y, broadcast against x and cast to its dtype as `cast` does.

    x is neither read nor changed. To overwrite it, pass `out=x`.

    NumPy: `np.full(np.broadcast(x, y).shape, y, x.dtype)`
    PyTorch: `torch.broadcast_tensors(x, y)[1].to(x.dtype)`

    >>> nf.assign(np.zeros((2, 2), "float32"), [1, 2])
    array([[1., 2.],
           [1., 2.]], dtype=float32)
    """
    for j, k in broadcast(y, z):
        z[k] = y[j]


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def assign_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of assign: grad_x = 0, grad_y = grad

    >>> nf.assign_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([0., 0.]), array(11.))
    """
    for i in indices(x.shape):
        grad_x[i] = 0
    collect(grad_y, x, y, grad, lambda x, y, g: g)
