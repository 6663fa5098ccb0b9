"""The penalty of weight decay."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, floating
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array


def one_number(x: Operand) -> Outcome:
    return Outcome([((), floating(x.dtype))], floating(x.dtype))


@op(one_number, one_array, FLOATS)
def l2_loss(loss: Tensor, /, x: Tensor) -> None:
    """loss = sum(x^2) / 2, whose gradient is x itself

    NumPy: `np.vdot(x, x) / 2`
    PyTorch: `x.square().sum() / 2`

    >>> nf.l2_loss([3.0, 4.0])
    array(12.5)
    """
    loss[()] = total(x[i] * x[i] for i in indices(x.shape)) / 2
