"""Whether arrays agree on the order of their axes in memory."""

import math
from collections.abc import Sequence

from ndforge.codegen.plan.views import View, dense_strides
from ndforge.reference.core.operand import Shape

_LEAST_REORDERED = 1024  # elements; fewer are not worth a second launch


def shared_order(layouts: Sequence[Shape]) -> list[int] | None:
    """The axes from outermost to innermost, if all the strides that do not broadcast agree."""
    orders = [
        sorted(range(len(strides)), key=lambda a: -abs(strides[a]))
        for strides in layouts
        if 0 not in strides
    ]
    return orders[0] if orders and orders.count(orders[0]) == len(orders) else None


def misordered_views(
    views: list[View], shape: Shape, axes: Sequence[int]
) -> list[tuple[View, Shape]]:
    """The views with a value for each slice that lie in another order than the slices do.

    Each would keep the slices' axes from fusing, and is small enough to copy to the strides given.
    """
    if len(shape) - len(axes) < 2 or math.prod(shape) < _LEAST_REORDERED:
        return []
    kept = [axis for axis, size in enumerate(shape) if size > 1 and axis not in axes]
    order = shared_order([x.transpose(kept).strides for x in views if x.shape == shape])
    if not order:
        return []
    found = []
    for x in views:
        own = [axis for axis, size in enumerate(x.shape) if size > 1]
        slices = x.transpose(own)
        is_per_slice = slices.shape == tuple([shape[axis] for axis in kept])
        if is_per_slice and shared_order([slices.strides]) not in (None, order):
            units = [axis for axis in range(x.ndim) if axis not in own]
            found.append((x, dense_strides(x.shape, x.dtype.size, units + [own[k] for k in order])))
    return found
