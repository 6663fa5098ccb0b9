"""The norm of any order."""

import math
from typing import Annotated, Any, TypeAlias

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Axes, Kind, read_ints, read_number
from ndforge.reference.core.scalar import HIGHEST_ORDER, largest, power, quotient, total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce._shared import adapt_reduction, array_and_axes, float_statistic
from ndforge.reference.reduce.norms import norm_of

_ORDER_OF_MODE = {0: 2, 1: 2, 2: 1, 3: 2, 4: math.inf}


def _read_order(value: Any) -> float:
    order = read_number(value)
    if not (0 < order <= HIGHEST_ORDER or order == math.inf):
        raise ValueError(f"expected a positive number up to {HIGHEST_ORDER}, or inf; got {value!r}")
    return float(order)


Order: TypeAlias = Annotated[float, Kind(_read_order, "float")]


def array_and_order(draw: Draw) -> Arguments:
    return array_and_axes(draw) | {"ord": draw.choice(1, 2, math.inf, 3, 0.5, 7.3)}


def _adapt_mode(arguments: Arguments) -> None:
    """Past mode 4, the order is the second t_arg."""
    adapt_reduction(arguments)
    mode = arguments.pop("mode")
    rank = len(read_ints(arguments.get("axis", arguments["x"].shape)))
    if mode == 0 and rank != 2:
        raise ValueError(f"mode 0, the Frobenius norm, is over {rank} axes; expected 2")
    if mode in _ORDER_OF_MODE:
        arguments["ord"] = _ORDER_OF_MODE[mode]
    elif not mode > 4 or "ord" not in arguments:
        raise ValueError(f"mode is {mode}; expected 0 to 4, or a higher one and then the order")


MODES = Libnd4j(inputs="x axis?", t_args="mode ord?", i_args="axis*", adapt=_adapt_mode)


@op(float_statistic, array_and_order, FLOATS, MODES, full_range=True)
def norm(
    z: Tensor, /, x: Tensor, ord: Order = 2, axis: Axes = None, keepdims: bool = False
) -> None:
    """z = sum(|x|^ord)^(1 / ord) over `axis`; with `ord=inf`, max(|x|). 0 for an empty lane.

    A slice of several axes is taken as one vector. The powers neither overflow nor underflow.
    libnd4j's modes 0, 1 and 3 are `ord=2`, mode 2 is `ord=1` and mode 4 is `ord=inf`. After a
    higher mode, `execute` reads the order from the second t_arg, which libnd4j never does.

    NumPy: `np.linalg.vector_norm(x, ord=ord, axis=axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x, ord, axis, keepdims)` if `axis != ()`

    >>> nf.norm([[3.0, -4.0], [0.0, 2.0]], axis=1)
    array([5., 2.])
    >>> nf.norm([3.0, -4.0, 5.0], 3)
    array(6.)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        sizes = [abs(x[i]) for i in lane]
        if ord == 1:
            z.flat[k] = total(sizes)
        elif ord == 2:
            z.flat[k] = norm_of(x, lane)
        elif ord == math.inf:
            z.flat[k] = largest([0, *sizes])
        else:
            z.flat[k] = power(total(power(size, ord) for size in sizes), quotient(1, ord))
