"""The attention family: two products with a softmax between them, a panel of queries at a time.

Sequences are [..., time, features] with the same leading axes, and have any strides.
"""

import math
from typing import NamedTuple

from ndforge.codegen.families.product import SIZES, WIDEST_STRIP, in_strips
from ndforge.codegen.maths.exponentials import exp_of_difference
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import DType

_OPERANDS = 8
_NO_MASK, _FLAGS, _BIASES = range(3)
_FEWEST_COLUMNS = 4  # in a panel, with the narrowest registers


class Attention(NamedTuple):
    queries: View
    keys: View
    values: View
    mask: View | None
    """Bools, or floats of the working dtype. It broadcasts to [..., queries, keys]."""
    scaled: bool

    @property
    def weights_shape(self) -> tuple[int, ...]:
        return (*self.queries.shape[:-1], self.keys.shape[-2])


def _write(template: str, dtype: DType) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    x = Value("input", dtype.working, level=Level.ELEMENT)
    decay = inline_function("decay", [(x, "x")], [(exp_of_difference(x), "e")], ways=4)
    return render(f"{template}.c.j2", dtype=dtype, sizes=SIZES, decay=decay)


def attend(plan: Planner, given: Attention, z: View, weights: View | None = None) -> None:
    """z = weights @ values. The weights may have another dtype than the rest."""
    if weights and weights.dtype is not z.dtype:
        attend(plan, given, z, unrounded := plan.scratch(weights.shape, z.dtype))
        plan.copy(unrounded, weights)
        return
    # A lone query's products have a vector of sums for each halving of their depth.
    keys, width, value_width = *given.keys.shape[-2:], given.values.shape[-1]
    spare = sum(
        depth.bit_length() * in_strips(rows * z.dtype.working.size)
        for rows, depth in [(keys, width), (value_width, keys)]
    )
    _launch(
        plan, "attention", given, [], list(filter(None, (z, weights))), products=2, own_room=spare
    )


def differentiate(plan: Planner, given: Attention, grad: View, gradients: list[View]) -> None:
    """From the gradient of z, those of the queries, keys and values."""
    # Each key has a slope for a panel, and sums for each digit in the count of panels.
    levels, panels = 1, given.queries.shape[-2] / _FEWEST_COLUMNS
    while SIZES.radix**levels < panels:
        levels += 1
    room = given.keys.shape[-2] * (WIDEST_STRIP + levels * _row_bytes(given))
    _launch(plan, "attention_gradient", given, [grad], gradients, products=5, own_room=room)


def _row_bytes(given: Attention) -> int:
    """A key and its value."""
    return sum(in_strips(x.shape[-1] * x.dtype.working.size) for x in (given.keys, given.values))


def _within_reach(plan: Planner, x: View) -> View:
    """x, or room for it if the heads lie innermost, where each would use little of a cache line."""
    steps = [abs(step) if n > 1 else math.inf for n, step in zip(x.shape, x.strides, strict=True)]
    is_woven = 0 < min(steps[:-2], default=0) < min(steps[-2:]) < math.inf
    return plan.scratch(x.shape, x.dtype) if is_woven or not x.is_plain else x


def _launch(
    plan: Planner,
    template: str,
    given: Attention,
    inputs: list[View],
    outputs: list[View],
    products: int,
    own_room: int,
) -> None:
    inputs = [*given[:3], *inputs]
    queries, keys, values, *own = near = [_within_reach(plan, x) for x in inputs + outputs]
    for x, stand_in in zip(inputs, near, strict=False):
        plan.copy(x, stand_in, when=stand_in is not x)
    absent = queries.restride(queries.shape, (0,) * queries.ndim)
    mask, mask_kind = absent, _NO_MASK
    if given.mask:
        mask = plan.readable(given.mask, strided=True).broadcast_to(given.weights_shape)
        mask_kind = _BIASES if mask.dtype.is_float else _FLAGS
    views = [queries, keys, values, mask, *own]
    views += [absent] * (_OPERANDS - len(views))

    # The parameters are the template's `layout`.
    *lead, query_count, key_count = given.weights_shape
    widths = keys.shape[-1], values.shape[-1]
    *along_lead, rows, steps = zip(*[x.strides for x in views], strict=True)
    parameters = [math.prod(lead), query_count, key_count, *widths]
    parameters += [mask_kind, given.scaled, len(own) > 1, *rows, *steps]
    for size, strides in zip(lead[::-1], along_lead[::-1], strict=True):
        parameters += [size, *strides]
    work = math.prod(lead) * (query_count + 8) * (key_count + 8) * (products * max(widths) + 16)
    # Each key also has its weights for a panel, its bias and half a stretch.
    for_each_key = _row_bytes(given) + WIDEST_STRIP + 16
    workspace = own_room + key_count * for_each_key + (max(widths) + 10) * WIDEST_STRIP
    kernel = Kernel(_write, (template, queries.dtype))
    if 0 in lead:  # as with no heads
        plan.link(kernel)
    else:
        plan.run(kernel, views, parameters, work, workspace)
    for z, stand_in in zip(outputs, near[len(inputs) :], strict=True):
        plan.copy(stand_in, z, when=stand_in is not z)
