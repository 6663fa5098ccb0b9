"""Fully connected layers: a matrix product and a bias."""

from ndforge.reference.blas._stacks import (
    Stack,
    draw_sizes,
    multiply,
    multiply_back,
    number_type,
    product_shape,
    stackings,
    turned,
)
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, NUMBERS, from_numpy
from ndforge.reference.core.indexing import indices, lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import (
    Outcome,
    floating,
    other_axes,
    require_float,
    require_shape,
    require_vector,
)
from ndforge.reference.core.scalar import maximum, total
from ndforge.reference.core.tensor import Tensor


def _layer_shape(x: Operand, w: Operand, b: Operand, transposes: tuple[bool, bool, bool]) -> Shape:
    if w.ndim != 2:
        raise ValueError(f"w has shape {w.shape}; expected a matrix")
    shape = product_shape(x.shape, w.shape, transposes, ("x", "w"))
    require_vector("b", b, turned(w.shape, transposes[1])[1])
    return shape


def layer(
    x: Operand, w: Operand, b: Operand, transpose_x: bool, transpose_w: bool, transpose_z: bool
) -> Outcome:
    shape = _layer_shape(x, w, b, (transpose_x, transpose_w, transpose_z))
    dtype = number_type(x, w, b)
    return Outcome([(shape, dtype)], dtype)


def floored_layer(
    x: Operand, w: Operand, b: Operand, cutoff: Operand, transpose_w: bool
) -> Outcome:
    dtype = number_type(x, w, b, cutoff)
    return Outcome([(_layer_shape(x, w, b, (False, transpose_w, False)), dtype)], dtype)


def layer_gradients(
    x: Operand,
    w: Operand,
    b: Operand,
    grad: Operand,
    transpose_x: bool,
    transpose_w: bool,
    transpose_z: bool,
) -> Outcome:
    require_shape("grad", grad, _layer_shape(x, w, b, (transpose_x, transpose_w, transpose_z)))
    dtype = floating(number_type(x, w, b, grad))
    return Outcome([(each.shape, dtype) for each in (x, w, b)], dtype)


def _draw_layer(draw: Draw, transpose_x: bool) -> Arguments:
    batch, rows, depth, units = draw_sizes(draw, draw.choice(0, 0, 1))
    transpose_w = draw.chance(0.4)
    x = (depth,) if draw.chance(0.1) else turned((*batch, rows, depth), transpose_x)
    return {
        "x": draw.array(x),
        "w": draw.array(turned((depth, units), transpose_w)),
        "b": draw.array((1, units) if draw.chance(0.1) else (units,)),
        "transpose_w": transpose_w,
    }


def one_layer(draw: Draw) -> Arguments:
    flags = {"transpose_x": draw.chance(0.2), "transpose_z": draw.chance(0.2)}
    return _draw_layer(draw, flags["transpose_x"]) | flags


def layer_and_cutoff(draw: Draw) -> Arguments:
    cutoff = draw.choice(0, 0, 2, -0.3 if draw.dtype.is_float else 1)
    return _draw_layer(draw, transpose_x=False) | {"cutoff": cutoff}


def floats_and_flags(arguments: Arguments) -> None:
    """libnd4j takes only floats. It had one flag, for the weights, before it had three."""
    require_float("x", from_numpy(arguments["x"].dtype))
    if "transpose_x" in arguments and "transpose_w" not in arguments:
        arguments["transpose_w"] = arguments.pop("transpose_x")


def _apply(z: Tensor, x: Tensor, w: Tensor, b: Tensor, transposes: tuple[bool, bool, bool]) -> None:
    multiply(z, x, w, transposes)
    result = Stack(z, stackings(x.shape, w.shape, *transposes)[2])
    for batch, i, unit in result.places():
        result[batch, i, unit] = result[batch, i, unit] + b.flat[unit]


CONVENTION = Libnd4j(
    i_args="transpose_x? transpose_w? transpose_z?", adapt=floats_and_flags, dtypes_of="x w b"
)


@op(layer, one_layer, NUMBERS, CONVENTION)
def xw_plus_b(
    z: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    b: Tensor,
    *,
    transpose_x: bool = False,
    transpose_w: bool = False,
    transpose_z: bool = False,
) -> None:
    """z = x @ w + b, for x[..., inputs], w[inputs, outputs] and b[outputs].

    With `transpose_w`, w is [outputs, inputs], as PyTorch stores it. The flags are as for matmul.
    In `execute`, a lone flag is `transpose_w`.

    NumPy: `x @ (w.T if transpose_w else w) + b` if `b.ndim == 1`
    PyTorch: `F.linear(x, w if transpose_w else w.T, b)` if `b.ndim == 1`

    >>> nf.xw_plus_b([[1, 2]], [[1, 0, 1], [0, 1, 1]], [10, 20, 30])
    array([[11, 22, 33]])
    """
    _apply(z, x, w, b, (transpose_x, transpose_w, transpose_z))


@op(layer_gradients, with_grad(xw_plus_b), FLOATS, CONVENTION)
def xw_plus_b_bp(
    grad_x: Tensor,
    grad_w: Tensor,
    grad_b: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    b: Tensor,
    grad: Tensor,
    *,
    transpose_x: bool = False,
    transpose_w: bool = False,
    transpose_z: bool = False,
) -> None:
    """grad_x = grad @ wᵀ, grad_w = xᵀ @ grad, and grad_b = the sum of grad's rows.

    >>> nf.xw_plus_b_bp([[1.0], [2.0]], [[3.0]], [0.0], [[10.0], [1.0]])[1:]
    (array([[12.]]), array([11.]))
    """
    multiply_back(grad_x, grad_w, x, w, grad, (transpose_x, transpose_w, transpose_z))
    units = grad.ndim - (2 if transpose_z and x.ndim > 1 else 1)
    for unit, lane in enumerate(lanes(grad.shape, other_axes(grad.ndim, (units,)))):
        grad_b.flat[unit] = total(grad[i] for i in lane)


@op(floored_layer, layer_and_cutoff, NUMBERS, CONVENTION._replace(t_args="cutoff?", i_args=""))
def relu_layer(
    z: Tensor, /, x: Tensor, w: Tensor, b: Tensor, cutoff: Scalar = 0, *, transpose_w: bool = False
) -> None:
    """z = max(x @ w + b, cutoff): xw_plus_b and then relu, in one pass. Integers wrap first.

    NumPy: `np.maximum(x @ (w.T if transpose_w else w) + b, cutoff)` if `b.ndim == 1`
    PyTorch: `F.linear(x, w if transpose_w else w.T, b).clamp(min=cutoff)` if `b.ndim == 1`

    >>> nf.relu_layer([[1, 2]], [[1, -1], [1, -1]], [1, 1])
    array([[4, 0]])
    """
    _apply(z, x, w, b, (False, transpose_w, False))
    for i in indices(z.shape):
        if z.dtype.is_integer:
            z[i] = (z[i] - z.dtype.lowest) % 2**z.dtype.bits + z.dtype.lowest
        z[i] = maximum(z[i], cutoff)
