"""Matrices of ones and zeros, divided at a diagonal."""

import math

from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOAT32, FLOAT64, INT64, DType, from_code
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.parameters import Ints, read_ints, read_number
from ndforge.reference.core.rules import Outcome, settle_sizes
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.shape._shared import ORDER_CODES, Order, order_of


def _matrices(batch_shape: Shape, rows: int, cols: int | None, dtype: DType | None) -> Outcome:
    shape, dtype = (*batch_shape, rows, rows if cols is None else cols), dtype or FLOAT64
    return Outcome([(settle_sizes("the shape", shape), dtype)], dtype)


def identities(
    rows: int, cols: int | None, dtype: DType | None, order: Order, batch_shape: Ints
) -> Outcome:
    return _matrices(batch_shape, rows, cols, dtype)._replace(is_fortran=order == "F")


def triangle(rows: int, cols: int | None, dtype: DType | None) -> Outcome:
    return _matrices((), rows, cols, dtype)


def _draw_matrix(draw: Draw, rows: int, cols: int) -> Arguments:
    k = draw.choice(0, 0, draw.integer(-2, 2), draw.integer(-rows - 1, cols + 1))
    if draw.chance(0.3):
        return {"rows": math.isqrt(rows * cols), "k": k, "dtype": draw.dtype.name}
    return {"rows": rows, "cols": cols, "k": k, "dtype": draw.dtype.name}


def one_matrix(draw: Draw) -> Arguments:
    return _draw_matrix(draw, *draw.shape(2, 2))


def batch_of_matrices(draw: Draw) -> Arguments:
    *batch, rows, cols = draw.shape(2, draw.choice(2, 4))
    return _draw_matrix(draw, rows, cols) | {
        "batch_shape": tuple(batch),
        "order": draw.choice("C", "C", "F"),
    }


def adapt_eye(arguments: Arguments) -> None:
    """The inputs' elements, or else the i_args: an optional order, rows, columns and the batch."""
    numbers = read_ints(arguments.pop("numbers", ()))
    if vectors := arguments.pop("batch_shape", ()):
        numbers = tuple(n for vector in vectors for n in read_ints(converted(vector, INT64)))
    if numbers and -numbers[0] in ORDER_CODES:
        arguments["order"], numbers = order_of(numbers[0]), numbers[1:]
    arguments.update(zip(("rows", "cols"), numbers, strict=False), batch_shape=numbers[2:])
    arguments["dtype"] = from_code(read_number(arguments.get("dtype", FLOAT32.code)))


def float32_by_default(arguments: Arguments) -> None:
    arguments.setdefault("dtype", FLOAT32)


@op(
    identities,
    batch_of_matrices,
    ALL,
    Libnd4j(inputs="batch_shape*", t_args="dtype?", i_args="numbers*", adapt=adapt_eye),
)
def eye(
    z: Tensor,
    /,
    rows: int,
    cols: int | None = None,
    k: int = 0,
    dtype: DType | None = None,
    order: Order = "C",
    *,
    batch_shape: Ints = (),
) -> None:
    """z[..., i, j] = 1 where j = i + k, and 0 elsewhere, for each index of `batch_shape`

    By default it is square, and float64; in `execute`, float32.

    NumPy: `np.eye(rows, cols, k, dtype, order)`
    PyTorch: `torch.eye(rows, rows if cols is None else cols)`
    TensorFlow: `tf.eye(rows, cols, list(batch_shape))`

    >>> nf.eye(2, 3)
    array([[1., 0., 0.],
           [0., 1., 0.]])
    """
    for *batch, i, j in indices(z.shape):
        z[*batch, i, j] = 1 if j == i + k else 0


@op(
    triangle,
    one_matrix,
    ALL,
    Libnd4j(i_args="rows cols? k?", d_args="dtype?", adapt=float32_by_default),
)
def tri(
    z: Tensor, /, rows: int, cols: int | None = None, k: int = 0, dtype: DType | None = None
) -> None:
    """z[i, j] = 1 where j <= i + k, and 0 elsewhere

    By default it is square, and float64; in `execute`, float32.

    NumPy: `np.tri(rows, cols, k, dtype)`
    PyTorch: `torch.ones(rows, rows if cols is None else cols).tril(k)`

    >>> nf.tri(2, 3)
    array([[1., 0., 0.],
           [1., 1., 0.]])
    """
    for i, j in indices(z.shape):
        z[i, j] = 1 if j <= i + k else 0
