"""Percentiles."""

import math
from typing import Annotated, Any, Literal, TypeAlias, get_args

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes, Kind, read_number
from ndforge.reference.core.rules import Outcome, floating, settle_axes
from ndforge.reference.core.scalar import is_nan, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index.ranks import places_in_order
from ndforge.reference.reduce._shared import adapt_reduction, full_lanes, reduction, selection


def _read_percent(value: Any) -> float:
    q = float(read_number(value))
    if not 0 <= q <= 100:
        raise ValueError(f"expected a number from 0 to 100, got {value!r}")
    return q


Percent: TypeAlias = Annotated[float, Kind(_read_percent, "float")]
Method: TypeAlias = Literal["linear", "lower", "higher", "nearest", "midpoint"]


def order_statistic(x: Operand, axis: Axes, keepdims: bool, method: Method) -> Outcome:
    """What lies between two integers is a float."""
    selection(x, axis, keepdims)
    interpolates = method in ("linear", "midpoint")
    return reduction(x, axis, keepdims, floating(x.dtype) if interpolates else x.dtype)


def array_and_percent(draw: Draw) -> Arguments:
    q = draw.choice(0, 25, 50, 50, 100, 3.71, 98.93)
    return full_lanes(draw) | {"q": q, "method": draw.choice(*get_args(Method))}


def rank_and_fraction(q: float, length: int, method: Method) -> tuple[int, float]:
    """The rank at or below the percentile, and how far on it lies towards the next."""
    place = (length - 1) * q / 100
    rank, fraction = math.floor(place), place % 1
    match method:
        case "lower":
            return rank, 0
        case "higher":
            return math.ceil(place), 0
        case "nearest":
            return round(place), 0
        case "midpoint":
            return rank, 0.5 if fraction else 0
    return rank, fraction


def _adapt(arguments: Arguments) -> None:
    """libnd4j's nearest takes the lower of two that are equally near."""
    adapt_reduction(arguments)
    x, code = arguments["x"], arguments.pop("interpolation", 2)
    if code not in (0, 1, 2):
        raise ValueError(f"interpolation is {code}; expected 0 (lower), 1 (higher) or 2 (nearest)")
    length = math.prod(x.shape[a] for a in settle_axes(arguments.get("axis"), x.ndim))
    _, fraction = rank_and_fraction(_read_percent(arguments["q"]), length, "linear")
    arguments["method"] = "higher" if code == 1 or (code == 2 and fraction > 0.5) else "lower"


PERCENTILE = Libnd4j(t_args="q interpolation? keepdims?", i_args="axis*", adapt=_adapt)


@op(order_statistic, array_and_percent, ALL, PERCENTILE)
def percentile(
    z: Tensor,
    /,
    x: Tensor,
    q: Percent,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    method: Method = "linear",
) -> None:
    """z = the value at rank (n - 1) * q / 100 of the sorted elements over `axis`

    `method` says what to do between two ranks, as in NumPy; "nearest" takes the even rank of two
    that are equally near. A lane with a NaN gives NaN, and an empty lane is an error. `execute` has
    only "lower", "higher" and its default, "nearest", which there takes the lower of the two.

    NumPy: `np.percentile(x, q, axis, keepdims=keepdims, method=method)`. It takes several q.
    PyTorch: `torch.quantile(x, q / 100, axis, keepdims, interpolation=method)` if `x.ndim`. It
        takes one axis, or all.

    >>> nf.percentile([[10, 7, 4], [3, 2, 1]], 50)
    array(3.5)
    >>> nf.percentile([[10, 7, 4], [3, 2, 1]], 75, axis=1, method="higher")
    array([10,  3])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        in_order = [x[lane[at]] for at in places_in_order([x[i] for i in lane])]
        rank, fraction = rank_and_fraction(q, len(lane), method)
        value = in_order[rank]
        if fraction:
            upper = in_order[rank + 1]
            value = where(value == upper, value, (1 - fraction) * value + fraction * upper)
        z.flat[k] = where(is_nan(in_order[-1]), in_order[-1], value)
