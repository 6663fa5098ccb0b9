"""The gains of t-SNE's gradient descent."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, broadcast_shapes, float_type
from ndforge.reference.core.scalar import maximum, where
from ndforge.reference.core.tensor import Number, Tensor


def one_gain_each(gains: Operand, grad: Operand, step: Operand) -> Outcome:
    dtype = float_type(gains, grad, step)
    return Outcome([(broadcast_shapes(gains.shape, grad.shape, step.shape), dtype)], dtype)


def three_arrays(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {name: draw.array(draw.broadcastable(shape)) for name in ("gains", "grad", "step")}


def direction(x: Number) -> Number:
    return where(x > 0, 1, where(x < 0, -1, 0))


@op(one_gain_each, three_arrays, FLOATS)
def barnes_gains(z: Tensor, /, gains: Tensor, grad: Tensor, step: Tensor) -> None:
    """z = gains + 0.2 where grad and step differ in sign, otherwise 0.8 gains; at least 0.01

    So a gain grows while the last step still leads downhill. The sign of 0 or NaN is 0.

    NumPy: `np.where(np.sign(grad) != np.sign(step), gains + 0.2, 0.8 * gains).clip(0.01)`
    PyTorch: `torch.where(grad.sign() != step.sign(), gains + 0.2, 0.8 * gains).clamp(0.01)`

    >>> nf.barnes_gains([1.0, 1.0, 0.01], [2.0, 2.0, 2.0], [-0.5, 0.5, 0.5])
    array([1.2 , 0.8 , 0.01])
    """
    for i, j, k, at in broadcast(gains, grad, step, z):
        gain = where(direction(grad[j]) != direction(step[k]), gains[i] + 0.2, gains[i] * 0.8)
        z[at] = maximum(gain, 0.01)
