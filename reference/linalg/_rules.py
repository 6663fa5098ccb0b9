"""What the rules and libnd4j conventions of the matrix ops share."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import Outcome, broadcast_shapes, float_type, floating


def matrix_shape(name: str, x: Operand) -> tuple[Shape, int, int]:
    """The batch's shape, the rows and the columns."""
    if x.ndim < 2:
        raise ValueError(f"{name} has shape {x.shape}; expected a matrix or a batch of them")
    return x.shape[:-2], x.shape[-2], x.shape[-1]


def square_shape(name: str, x: Operand) -> tuple[Shape, int]:
    batch, rows, cols = matrix_shape(name, x)
    if rows != cols:
        raise ValueError(f"{name} has shape {x.shape}; expected square matrices")
    return batch, rows


def floats(x: Operand, *shapes: Shape | None) -> Outcome:
    dtype = floating(x.dtype)
    return Outcome([None if shape is None else (shape, dtype) for shape in shapes], dtype)


def square_for_each(x: Operand) -> Outcome:
    square_shape("x", x)
    return floats(x, x.shape)


def number_for_each(x: Operand) -> Outcome:
    return floats(x, square_shape("x", x)[0])


def any_system(a: Operand, b: Operand) -> Outcome:
    """As in NumPy, b is a vector only if it has one axis."""
    batch, rows, cols = matrix_shape("a", a)
    if b.ndim == 0 or b.shape[-min(b.ndim, 2)] != rows:
        raise ValueError(f"b has shape {b.shape}; expected ({rows},) or (..., {rows}, k)")
    shape = (*broadcast_shapes(batch, b.shape[:-2]), cols, *b.shape[1:][-1:])
    dtype = float_type(a, b)
    return Outcome([(shape, dtype)], dtype)


def square_system(a: Operand, b: Operand) -> Outcome:
    square_shape("a", a)
    return any_system(a, b)


def one_batch_of_matrices(arguments: Arguments) -> None:
    """libnd4j's solvers take no vector, and broadcast nothing."""
    a, b = arguments["a"].shape, arguments["b"].shape
    if len(a) != len(b) or a[:-2] != b[:-2]:
        raise ValueError(f"b has shape {b}; expected the rank and batch of a, whose shape is {a}")
