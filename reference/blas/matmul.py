"""The matrix product and its gradient."""

from collections.abc import Sequence

from ndforge.reference.blas._stacks import (
    draw_sizes,
    multiply,
    multiply_back,
    number_type,
    product_shape,
    turned,
)
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, NUMBERS
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Scalar, read_number
from ndforge.reference.core.rules import Outcome, floating, require_broadcast, require_shape
from ndforge.reference.core.scalar import where
from ndforge.reference.core.tensor import Number, Tensor

TRANSPOSES = ("transpose_x", "transpose_y", "transpose_z")


def multiplied(
    x: Operand,
    y: Operand,
    transpose_x: bool,
    transpose_y: bool,
    transpose_z: bool,
    alpha: Operand | None,
    beta: Operand | None,
    addend: Operand | None,
) -> Outcome:
    shape = product_shape(x.shape, y.shape, (transpose_x, transpose_y, transpose_z))
    if addend:
        require_broadcast("addend", addend, shape)
    dtype = number_type(x, y, alpha, beta, addend)
    return Outcome([(shape, dtype)], dtype)


def multiplied_gradients(
    x: Operand,
    y: Operand,
    grad: Operand,
    transpose_x: bool,
    transpose_y: bool,
    transpose_z: bool,
    earlier: list[Operand] | None,
) -> Outcome:
    transposes = transpose_x, transpose_y, transpose_z
    require_shape("grad", grad, product_shape(x.shape, y.shape, transposes))
    if earlier is not None and (shapes := [each.shape for each in earlier]) != [x.shape, y.shape]:
        raise ValueError(f"earlier has shapes {shapes}; expected {[x.shape, y.shape]}")
    dtype = floating(number_type(x, y, grad, *earlier or ()))
    return Outcome([(x.shape, dtype), (y.shape, dtype)], dtype)


def draw_factor(draw: Draw) -> float:
    return draw.choice(0, 1, 2, -0.3 if draw.dtype.is_float else 3)


def _two_stacks(draw: Draw) -> tuple[Arguments, Shape]:
    """Arguments, and the shape of the result."""
    batch, rows, depth, columns = draw_sizes(draw, draw.choice(0, 0, 1, 2))
    flags = draw.chance(0.25), draw.chance(0.25), draw.chance(0.2)
    x, y = (
        (depth,) if draw.chance(0.12) else turned((*draw.broadcastable(batch), *matrix), flag)
        for matrix, flag in zip([(rows, depth), (depth, columns)], flags, strict=False)
    )
    given: Arguments = dict(zip(TRANSPOSES, flags, strict=True))
    given |= {"x": draw.array(x), "y": draw.array(y)}
    if draw.chance(0.3):
        given["alpha"] = draw_factor(draw)
    return given, product_shape(x, y, flags)


def two_stacks(draw: Draw) -> Arguments:
    given, shape = _two_stacks(draw)
    if draw.chance(0.3):
        given["addend"] = draw.array(draw.broadcastable(shape))
        given["beta"] = draw.choice(None, draw_factor(draw))
    return given


def two_stacks_and_grad(draw: Draw) -> Arguments:
    given, shape = _two_stacks(draw)
    if draw.chance(0.2):
        given["earlier"] = [draw.array(given[name].shape) for name in "xy"]
        given["decay"] = draw.choice(None, draw_factor(draw))
    return given | {"grad": draw.array(shape)}


def factors_in_dtype_of_arrays(arguments: Arguments) -> None:
    """libnd4j gives factors as floats, even for integers, and gives them when they do nothing."""
    are_integers = all(arguments[name].dtype.kind in "iu" for name in "xy")
    for name, idle in (("alpha", 1), ("beta", 0), ("decay", 0)):
        factor = read_number(arguments.pop(name, idle))
        if factor != idle:
            arguments[name] = int(factor) if are_integers and factor % 1 == 0 else factor


def without_broadcasting(arguments: Arguments) -> None:
    x, y = arguments["x"].shape, arguments["y"].shape
    if x[:-2] != y[:-2]:
        raise ValueError(f"x has shape {x} and y has shape {y}; expected the same batch axes")
    factors_in_dtype_of_arrays(arguments)


def scale_and_add(z: Tensor, alpha: Number, beta: Number, addend: Tensor | None) -> None:
    """z = alpha z + beta addend, where a factor of None is 1."""
    for i in indices(z.shape):
        if alpha is not None:
            z[i] = alpha * z[i]
        if addend:
            term = addend[source(i, addend.shape)]
            z[i] = z[i] + (term if beta is None else where(beta == 0, 0, beta * term))


CONVENTION = Libnd4j(i_args="? ".join(TRANSPOSES) + "?", adapt=without_broadcasting)


@op(
    multiplied,
    two_stacks,
    NUMBERS,
    CONVENTION._replace(synonyms="mMul mmul gemm gemv dot", inputs="x y", t_args="alpha? beta?"),
    reads_out=("beta", "addend"),
)
def matmul(
    z: Tensor,
    /,
    x: Tensor,
    y: Tensor,
    *,
    transpose_x: bool = False,
    transpose_y: bool = False,
    transpose_z: bool = False,
    alpha: Scalar | None = None,
    beta: Scalar | None = None,
    addend: Tensor | None = None,
) -> None:
    """z = alpha (x @ y) + beta addend, where (x @ y)[i, j] = sum over k of x[i, k] y[k, j].

    The last two axes hold matrices, and the others broadcast. A vector is a row on the left and a
    column on the right, and gives z no axis. Each `transpose_` flag transposes that array's
    matrices. Integers keep their dtype, and wrap. `execute`, like libnd4j, does not broadcast.

    `alpha` and `beta` are 1 unless given, and `addend` broadcasts to z. With `beta` and no
    `addend`, the addend is what `out` holds, if there is one. A beta of 0 drops even NaN.

    NumPy: `np.matmul(x, y)`
    PyTorch: `torch.matmul(x, y)`. `torch.addmm` has the factors and the addend.

    >>> nf.matmul([[1, 2], [3, 4]], [10, 1])
    array([12, 34])
    >>> z = np.ones((2, 2))
    >>> nf.matmul([[1.0, 2.0]], [[3.0, 4.0]], transpose_x=True, beta=100, out=z)
    array([[103., 104.],
           [106., 108.]])
    """
    multiply(z, x, y, (transpose_x, transpose_y, transpose_z))
    scale_and_add(z, alpha, beta, addend)


@op(
    multiplied_gradients,
    two_stacks_and_grad,
    FLOATS,
    CONVENTION._replace(inputs="x y grad", t_args="alpha? decay?", dtypes_of="x y"),
    reads_out=("decay", "earlier"),
)
def matmul_bp(
    grad_x: Tensor,
    grad_y: Tensor,
    /,
    x: Tensor,
    y: Tensor,
    grad: Tensor,
    *,
    transpose_x: bool = False,
    transpose_y: bool = False,
    transpose_z: bool = False,
    alpha: Scalar | None = None,
    decay: Scalar | None = None,
    earlier: Sequence[Tensor] | None = None,
) -> None:
    """grad_x = alpha (grad @ yᵀ) and grad_y = alpha (xᵀ @ grad), summed over broadcast axes.

    To accumulate gradients, `decay` times the two `earlier` ones is added. These work as matmul's
    `beta` and `addend` do, so `decay=1` adds to `out`.

    >>> nf.matmul_bp([[1.0, 2.0]], [3.0, 4.0], [10.0])
    (array([[30., 40.]]), array([10., 20.]))
    """
    multiply_back(grad_x, grad_y, x, y, grad, (transpose_x, transpose_y, transpose_z))
    scale_and_add(grad_x, alpha, decay, earlier[0] if earlier else None)
    scale_and_add(grad_y, alpha, decay, earlier[1] if earlier else None)
