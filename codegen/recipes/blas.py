"""Recipes for reference/blas."""

from collections.abc import Sequence

import numpy as np

from ndforge.codegen.families.folds import plus
from ndforge.codegen.families.product import contract, sum_products
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import elementwise, keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.activation import relu
from ndforge.codegen.recipes.broadcast import add
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Value, where
from ndforge.reference.blas._stacks import Stacking, stackings, turned
from ndforge.reference.blas.tensormmul import Pairs
from ndforge.reference.core.rules import other_axes


def _paired_last(x: View, paired: tuple[int, ...]) -> View:
    return x.transpose(other_axes(x.ndim, paired) + paired)


def _paired_first(x: View, paired: tuple[int, ...]) -> View:
    return x.transpose(paired + other_axes(x.ndim, paired))


@recipe
def tensormmul(plan: Planner, a: View, b: View, axes: Pairs, z: View) -> None:
    contract(plan, _paired_last(a, axes[0]), _paired_first(b, axes[1]), z)


@recipe
def tensormmul_bp(
    plan: Planner, a: View, b: View, grad: View, axes: Pairs, grad_a: View, grad_b: View
) -> None:
    contract(plan, grad, _paired_last(b, axes[1]), _paired_last(grad_a, axes[0]))
    contract(plan, _paired_first(a, axes[0]), grad, _paired_first(grad_b, axes[1]))


def _spread(view: View, stacking: Stacking, ndim: int, absent: int) -> View:
    """Over the axes (*batch, row, depth, column), with size 1 on the `absent` one.

    `view` has the shape of the array that `stacking` describes.
    """
    stack = view.reshaped(turned(*stacking))
    assert stack  # only axes of size 1 are added
    stack = stack.expand(ndim)
    shape, strides = (list(turned(x, stacking.is_transposed)) for x in (stack.shape, stack.strides))
    shape.insert(ndim + 1 + absent, 1)
    strides.insert(ndim + 1 + absent, 0)
    return stack.restride(tuple(shape), tuple(strides))


class _Product:
    """x @ y, with arrays of the shapes of x, y and z seen over all the axes of the product."""

    def __init__(self, x: View, y: View, *transposes: bool) -> None:
        self._x, self._y, self._z = stackings(x.shape, y.shape, *transposes)
        self._ndim = len(self._z.shape)
        self.x, self.y = self.like_x(x), self.like_y(y)

    def like_x(self, view: View) -> View:
        return _spread(view, self._x, self._ndim, absent=-1)

    def like_y(self, view: View) -> View:
        return _spread(view, self._y, self._ndim, absent=-3)

    def like_z(self, view: View) -> View:
        return _spread(view, self._z, self._ndim, absent=-2)


def scaled_sum(sums: Value, alpha: Value, beta: Value, addend: Value) -> Value:
    return alpha * sums + where(beta == 0, 0, beta * addend)


def _scaled_products(
    plan: Planner,
    views: tuple[View, View, View],
    alpha: View | None,
    beta: View | None,
    addend: View | None,
) -> None:
    """z = alpha (the sums of a b) + beta addend, for `views` a, b and z."""
    z = views[-1]
    if beta and not addend and plan.has_out:
        addend = z
    if not alpha and not addend:
        sum_products(plan, *views)
        return
    one = plan.constant(np.ones((), z.dtype.working.numpy))
    nothing = plan.constant(np.array(-0.0).astype(z.dtype.numpy))
    extras = [alpha or one, (addend and beta) or one, addend or nothing]
    sum_products(plan, *views, scaled_sum, extras)


@recipe
def matmul(
    plan: Planner,
    x: View,
    y: View,
    transpose_x: bool,
    transpose_y: bool,
    transpose_z: bool,
    alpha: View | None,
    beta: View | None,
    addend: View | None,
    z: View,
) -> None:
    axes = _Product(x, y, transpose_x, transpose_y, transpose_z)
    addend = addend and axes.like_z(addend.broadcast_to(z.shape))
    _scaled_products(plan, (axes.x, axes.y, axes.like_z(z)), alpha, beta, addend)


@recipe
def matmul_bp(
    plan: Planner,
    x: View,
    y: View,
    grad: View,
    transpose_x: bool,
    transpose_y: bool,
    transpose_z: bool,
    alpha: View | None,
    decay: View | None,
    earlier: Sequence[View] | None,
    grad_x: View,
    grad_y: View,
) -> None:
    axes = _Product(x, y, transpose_x, transpose_y, transpose_z)
    grad = axes.like_z(grad)
    of_x, of_y = (axes.like_x(earlier[0]), axes.like_y(earlier[1])) if earlier else (None, None)
    _scaled_products(plan, (grad, axes.y, axes.like_x(grad_x)), alpha, decay, of_x)
    _scaled_products(plan, (axes.x, grad, axes.like_y(grad_y)), alpha, decay, of_y)


def _factor(factors: View | None, k: int) -> View | None:
    if not factors:
        return None
    index = np.unravel_index(k % factors.size, factors.shape)
    return factors.restride((), (), int(np.dot(index, factors.strides)))


@recipe
def batched_gemm(
    plan: Planner,
    a: Sequence[View],
    b: Sequence[View],
    transpose_a: bool,
    transpose_b: bool,
    alpha: View | None,
    beta: View | None,
    addend: Sequence[View] | None,
    z: Sequence[View],
) -> None:
    for k in range(len(z)):
        terms = _factor(alpha, k), _factor(beta, k), addend[k] if addend else None
        matmul(plan, a[k], b[k], transpose_a, transpose_b, False, *terms, z[k])


@recipe
def xw_plus_b(
    plan: Planner,
    x: View,
    w: View,
    b: View,
    transpose_x: bool,
    transpose_w: bool,
    transpose_z: bool,
    z: View,
) -> None:
    axes = _Product(x, w, transpose_x, transpose_w, transpose_z)
    sum_products(plan, axes.x, axes.y, axes.like_z(z), plus, [b.as_vector()])


@recipe
def xw_plus_b_bp(
    plan: Planner,
    x: View,
    w: View,
    grad: View,
    transpose_x: bool,
    transpose_w: bool,
    transpose_z: bool,
    grad_x: View,
    grad_w: View,
    grad_b: View,
) -> None:
    flags = transpose_x, transpose_w, transpose_z
    matmul_bp(plan, x, w, grad, *flags, None, None, None, grad_x, grad_w)
    grad = _Product(x, w, *flags).like_z(grad)
    plan.reduce(total, [grad], [grad_b.as_vector()], grad.shape, range(grad.ndim - 1))


def floored_sum(sums: Value, bias: Value, cutoff: Value) -> Value:
    floored: Value = relu(sums + bias, cutoff)
    return floored


@recipe
def relu_layer(
    plan: Planner, x: View, w: View, b: View, cutoff: View, transpose_w: bool, z: View
) -> None:
    axes = _Product(x, w, False, transpose_w, False)
    sum_products(plan, axes.x, axes.y, axes.like_z(z), floored_sum, [b.as_vector(), cutoff])


@elementwise
def axpy(x: Value, y: Value, alpha: Value) -> Value:
    return alpha * x + y


@keeps_order
@recipe
def biasadd(plan: Planner, x: View, bias: View, axis: int, z: View) -> None:
    after = x.ndim - 1 - axis
    bias = bias.restride(bias.shape + (1,) * after, bias.strides + (0,) * after)
    plan.map(add.function, [x, bias], [z])
    plan.works_in_place = True


@keeps_order
@recipe
def biasadd_bp(plan: Planner, grad: View, axis: int, grad_x: View, grad_bias: View) -> None:
    others = [other for other in range(grad.ndim) if other != axis]
    plan.copy(grad, grad_x)
    plan.reduce(total, [grad], [grad_bias], grad.shape, others)
