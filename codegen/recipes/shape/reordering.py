"""Recipes that take elements in another order, or only some of them."""

from collections.abc import Sequence

import numpy as np

from ndforge.codegen.families.index_map import (
    Run,
    dense,
    index_map,
    move,
    operands,
    refill,
    reproduce,
)
from ndforge.codegen.families.ragged import reverse_starts
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.reference.core.operand import Shape


@keeps_order
@recipe
def reverse(plan: Planner, x: View, axis: Sequence[int], z: View) -> None:
    strides, shift = list(x.strides), 0
    for a in axis:
        shift += max(x.shape[a] - 1, 0) * strides[a]
        strides[a] *= -1
    move(plan, x.restride(x.shape, tuple(strides), shift), z)


@keeps_order
@recipe
def reverse_bp(plan: Planner, grad: View, axis: Sequence[int], grad_x: View) -> None:
    reverse(plan, grad, axis, grad_x)


@recipe
def reverse_sequence(
    plan: Planner, x: View, lengths: View, seq_axis: int, batch_axis: int, z: View
) -> None:
    reverse_starts(plan, x, lengths, z, seq_axis, batch_axis)


@recipe
def transpose(plan: Planner, x: View, axes: Sequence[int], z: View) -> None:
    move(plan, x.transpose(axes), z)


@recipe
def permute(plan: Planner, x: View, axes: Sequence[int], z: View) -> None:
    transpose(plan, x, axes, z)


@recipe
def roll(plan: Planner, x: View, shift: Shape, axis: Shape | None, z: View) -> None:
    if axis is None:
        x = x.reshaped((x.size,)) or dense(plan, x, (x.size,))
        z = plan.writable(z).restride(x.shape, (z.dtype.size,))
    x, z = operands(plan, x, z)
    axes = [
        [
            Run(size - by, by * to_step, to_step, 0, step),
            Run(by, 0, to_step, (size - by) * step, step),
        ]
        for size, by, to_step, step in zip(x.shape, shift, z.strides, x.strides, strict=True)
    ]
    index_map(plan, x, z, axes)


@recipe
def slice(plan: Planner, x: View, begin: Shape, z: View) -> None:
    shift = sum(first * stride for first, stride in zip(begin, x.strides, strict=True))
    reproduce(plan, x.restride(z.shape, x.strides, shift), z)


def _selected(x: View, begin: Shape, end: Shape, strides: Shape) -> View:
    shape = tuple(map(len, map(range, begin, end, strides)))
    shift = sum(first * step for first, step in zip(begin, x.strides, strict=True))
    steps = [by * step * (n > 1) for n, by, step in zip(shape, strides, x.strides, strict=True)]
    return x.restride(shape, tuple(steps), 0 if 0 in shape else shift)


@recipe
def strided_slice(
    plan: Planner, x: View, begin: Shape, end: Shape, strides: Shape, z: View
) -> None:
    reproduce(plan, _selected(x, begin, end, strides), z)


@recipe
def strided_slice_bp(
    plan: Planner, grad: View, begin: Shape, end: Shape, strides: Shape, grad_x: View
) -> None:
    if model := grad.reshaped(_selected(grad_x, begin, end, strides).shape):
        grad_x = plan.in_order_of([model], grad_x)
    zero = plan.constant(np.zeros((), grad_x.dtype.numpy))
    plan.copy(zero, grad_x, when=grad.size < grad_x.size)
    refill(plan, grad, _selected(grad_x, begin, end, strides))
