"""The sums from which `normalize_moments` makes a mean and a variance."""

import math

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes, Scalar
from ndforge.reference.core.rules import Outcome, settle_axes
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce._shared import REDUCTION, array_and_axes, float_statistic


def count_and_sums(x: Operand, axis: Axes, shift: Operand | None, keepdims: bool) -> Outcome:
    outcome = float_statistic(x, axis, keepdims)
    number, sums = ((), outcome.dtype), outcome.outputs[0]
    return outcome._replace(outputs=[number, sums, sums, None if shift is None else number])


def array_and_shift(draw: Draw) -> Arguments:
    return array_and_axes(draw) | {"shift": draw.choice(None, 0.75, -3.1)}


@op(count_and_sums, array_and_shift, FLOATS, REDUCTION._replace(t_args="shift?", b_args=""))
def sufficient_statistics(
    count: Tensor,
    sum: Tensor,
    sum_sq: Tensor,
    used_shift: Tensor | None,
    /,
    x: Tensor,
    axis: Axes = None,
    shift: Scalar | None = None,
    keepdims: bool = False,
) -> None:
    """count = n, sum = sum(x - shift) and sum_sq = sum((x - shift)^2) over `axis`

    A `shift`, if there is one, is also the fourth result. libnd4j returns it without having
    subtracted it, so that `normalize_moments` then gives the wrong mean.

    NumPy: `x.size // (sums := x.sum(axis)).size, sums, np.square(x).sum(axis)` if `x.size`
    PyTorch: none
    TensorFlow: `tf.nn.sufficient_statistics(x, [axis], np.array(shift), keepdims)` if
        `type(axis) is int and shift is not None`

    >>> nf.sufficient_statistics([[1.0, 2.0], [3.0, 4.0]], axis=0)
    (array(2.), array([4., 6.]), array([10., 20.]))
    """
    count[()] = math.prod(x.shape[a] for a in settle_axes(axis, x.ndim))
    for k, lane in enumerate(lanes(x.shape, axis)):
        values = [x[i] if shift is None else x[i] - shift for i in lane]
        sum.flat[k] = total(values)
        sum_sq.flat[k] = total(value * value for value in values)
    if used_shift:
        used_shift[()] = shift
