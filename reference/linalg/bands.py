"""Ops that keep some diagonals of each matrix, and put zeros elsewhere."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import copies, indices, source
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome, gradient_of
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.linalg._rules import matrix_shape


def same_matrices(x: Operand) -> Outcome:
    matrix_shape("x", x)
    return Outcome([(x.shape, x.dtype)], x.dtype)


def triangle_shape(shape: Shape) -> Shape:
    if not shape:
        raise ValueError("x has shape (); expected at least one axis")
    return shape * 2 if len(shape) == 1 else shape


def triangles(x: Operand) -> Outcome:
    return Outcome([(triangle_shape(x.shape), x.dtype)], x.dtype)


def triangles_gradient(x: Operand, grad: Operand) -> Outcome:
    return gradient_of(x, grad, triangle_shape(x.shape))


def drawn_band(draw: Draw) -> Arguments:
    shape = draw.shape(2)
    lower, upper = (draw.choice(-1, 0, 1, draw.integer(0, size)) for size in shape[-2:])
    return {"x": draw.array(shape), "lower": lower, "upper": upper}


def drawn_triangle(draw: Draw) -> Arguments:
    shape = (draw.size(int(draw.most**0.5)),) if draw.chance(0.15) else draw.shape(2)
    *_, rows, cols = triangle_shape(shape)
    k = draw.choice(0, draw.integer(-2, 2), draw.integer(-rows - 1, cols + 1))
    return {"x": draw.array(shape), "k": k}


def counts_within_matrix(arguments: Arguments) -> None:
    x = arguments["x"]
    for name, size in zip(("lower", "upper"), matrix_shape("x", x)[1:], strict=True):
        if name in arguments and x.size and abs(count := read_int(arguments[name])) >= size:
            raise ValueError(f"{name} is {count}; expected {1 - size} to {size - 1}")


@op(
    same_matrices,
    drawn_band,
    ALL,
    Libnd4j(
        synonyms="band_part",
        inputs="x lower? upper?",
        i_args="lower? upper?",
        adapt=counts_within_matrix,
    ),
)
def matrix_band_part(z: Tensor, /, x: Tensor, lower: int, upper: int) -> None:
    """z[..., i, j] = x[..., i, j] where -lower <= j - i <= upper, and 0 elsewhere

    A negative `lower` or `upper` keeps that whole triangle. As in libnd4j, `execute` refuses a
    count that reaches past the matrix.

    NumPy: `np.triu(np.tril(x, upper), -lower)` if `lower >= 0 and upper >= 0`
    PyTorch: `x.tril(upper).triu(-lower)` if `lower >= 0 and upper >= 0`
    TensorFlow: `tf.linalg.band_part(x, lower, upper)`

    >>> nf.matrix_band_part([[1, 2, 3], [4, 5, 6], [7, 8, 9]], 1, 0)
    array([[1, 0, 0],
           [4, 5, 0],
           [0, 8, 9]])
    """
    for *batch, i, j in indices(z.shape):
        is_kept = (lower < 0 or i - j <= lower) and (upper < 0 or j - i <= upper)
        z[*batch, i, j] = x[*batch, i, j] if is_kept else 0


@op(triangles, drawn_triangle, ALL, Libnd4j(i_args="k?"))
def triu(z: Tensor, /, x: Tensor, k: int = 0) -> None:
    """z[..., i, j] = x[..., i, j] where j >= i + k, and 0 elsewhere

    A vector is first repeated as every row of a square.

    NumPy: `np.triu(x, k)`
    PyTorch: `torch.triu(x, k)` if `x.ndim > 1`

    >>> nf.triu([[1, 2, 3], [4, 5, 6]], 1)
    array([[0, 2, 3],
           [0, 0, 6]])
    """
    for at in indices(z.shape):
        *_, i, j = at
        z[at] = x[source(at, x.shape)] if j >= i + k else 0


@op(triangles_gradient, with_grad(triu), FLOATS, Libnd4j(i_args="k?"))
def triu_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, k: int = 0) -> None:
    """Gradient of triu: grad_x = triu(grad, k)

    For a vector x that is summed over the rows, which libnd4j leaves undone.

    >>> nf.triu_bp(np.zeros((2, 2)), [[1.0, 2.0], [3.0, 4.0]])
    array([[1., 2.],
           [0., 4.]])
    """
    for at in indices(x.shape):
        places = copies(at, x.shape, grad.shape)
        grad_x[at] = total(grad[*batch, i, j] for *batch, i, j in places if j >= i + k)
