"""Ops that merge any number of arrays, element by element."""

from collections.abc import Sequence

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS, INT32, INT64, INTEGERS, DType, from_code
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import (
    Outcome,
    float_type,
    require_arrays,
    require_integer,
    require_shape,
    result_type,
)
from ndforge.reference.core.scalar import largest, total, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce.extremes import first_position


def _common_shape(x: list[Operand]) -> Shape:
    require_arrays("x", x)
    shape = x[0].shape
    for k, each in enumerate(x):
        require_shape(f"x[{k}]", each, shape)
    return shape


def merged(x: list[Operand]) -> Outcome:
    shape, dtype = _common_shape(x), result_type(*x)
    return Outcome([(shape, dtype)], dtype)


def averaged(x: list[Operand]) -> Outcome:
    shape, dtype = _common_shape(x), float_type(*x)
    return Outcome([(shape, dtype)], dtype)


def winners(x: list[Operand], dtype: DType | None) -> Outcome:
    shape, dtype = _common_shape(x), require_integer("dtype", dtype or INT64)
    if len(x) - 1 > dtype.highest:
        raise ValueError(f"dtype {dtype} cannot hold the positions in a list of {len(x)} arrays")
    return Outcome([(shape, dtype)], result_type(*x))


def merged_gradient(x: list[Operand], grad: Operand) -> Outcome:
    require_shape("grad", grad, _common_shape(x))
    dtype = float_type(*x, grad)
    return Outcome([(grad.shape, dtype)] * len(x), dtype)


def alike_arrays(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {"x": [draw.array(shape) for _ in range(draw.choice(1, 2, 3, 3, 7))]}


def alike_arrays_and_dtype(draw: Draw) -> Arguments:
    return alike_arrays(draw) | {"dtype": draw.choice(*INTEGERS).name if draw.chance(0.2) else None}


def grad_is_last(arguments: Arguments) -> None:
    if "x" in arguments:
        *arguments["x"], arguments["grad"] = arguments["x"]


def int32_by_default(arguments: Arguments) -> None:
    arguments.setdefault("dtype", from_code(arguments.pop("code", INT32.code)))


GRADIENT = Libnd4j(inputs="x*", adapt=grad_is_last, dtypes_of="x")


@op(merged, alike_arrays, ALL, Libnd4j(synonyms="MergeMax", inputs="x*", dtypes_of="x"))
def mergemax(z: Tensor, /, x: Sequence[Tensor]) -> None:
    """z = max(x[0], x[1], ...), or NaN where any is. The arrays have one shape.

    NumPy: `np.max(x, axis=0)`
    PyTorch: `torch.stack(x).amax(0)`

    >>> nf.mergemax([[1, 9], [5, 2], [3, 3]])
    array([5, 9])
    """
    for i in indices(z.shape):
        z[i] = largest(each[i] for each in x)


@op(merged_gradient, with_grad(mergemax), FLOATS, GRADIENT)
def mergemax_bp(grad_x: Sequence[Tensor], /, x: Sequence[Tensor], grad: Tensor) -> None:
    """grad_x[k] = grad where x[k] is the first to hold the maximum, or a NaN, and 0 elsewhere

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.mergemax_bp([[1.0, 9.0], [5.0, 9.0]], [10.0, 20.0])
    (array([ 0., 20.]), array([10.,  0.]))
    """
    for i in indices(grad.shape):
        values = [each[i] for each in x]
        winner = first_position(values, largest(values))
        for k, share in enumerate(grad_x):
            share[i] = where(winner == k, grad[i], 0)


@op(
    winners,
    alike_arrays_and_dtype,
    ALL,
    Libnd4j(
        synonyms="MergeMaxIndex",
        inputs="x*",
        i_args="code?",
        d_args="dtype?",
        adapt=int32_by_default,
    ),
)
def mergemaxindex(index: Tensor, /, x: Sequence[Tensor], *, dtype: DType | None = None) -> None:
    """index = the first k for which x[k] holds the maximum, or a NaN. The arrays have one shape.

    It is int64 unless `dtype` is given. libnd4j and `execute` default to int32, and libnd4j passes
    over NaN.

    NumPy: `np.argmax(x, axis=0)`
    PyTorch: `torch.stack(x).argmax(0)`

    >>> nf.mergemaxindex([[1, 9], [5, 2], [3, 9]])
    array([1, 0])
    """
    for i in indices(index.shape):
        values = [each[i] for each in x]
        index[i] = first_position(values, largest(values))


@op(
    merged,
    alike_arrays,
    ALL,
    Libnd4j(synonyms="mergesum add_n addn accumulaten accumulate_n", inputs="x*", dtypes_of="x"),
)
def mergeadd(z: Tensor, /, x: Sequence[Tensor]) -> None:
    """z = x[0] + x[1] + ... The arrays have one shape, and promote as they do in `add`.

    NumPy: `sum(x[1:], x[0])`
    PyTorch: `sum(x[1:], x[0])`

    >>> nf.mergeadd([[1, 9], [5, 2], [3, 3]])
    array([ 9, 14])
    """
    for i in indices(z.shape):
        z[i] = total(each[i] for each in x)


@op(merged_gradient, with_grad(mergeadd), FLOATS, GRADIENT)
def mergeadd_bp(grad_x: Sequence[Tensor], /, x: Sequence[Tensor], grad: Tensor) -> None:
    """grad_x[k] = grad

    >>> nf.mergeadd_bp([[1.0, 9.0], [5.0, 2.0]], [10.0, 20.0])
    (array([10., 20.]), array([10., 20.]))
    """
    for share in grad_x:
        for i in indices(grad.shape):
            share[i] = grad[i]


@op(averaged, alike_arrays, FLOATS, Libnd4j(inputs="x*", dtypes_of="x"))
def mergeavg(z: Tensor, /, x: Sequence[Tensor]) -> None:
    """z = (x[0] + x[1] + ...) / n, for n arrays of one shape. Integers give float64.

    NumPy: `sum(x[1:], x[0]) / len(x)`
    PyTorch: `sum(x[1:], x[0]) / len(x)`

    >>> nf.mergeavg([[1, 9], [5, 2]])
    array([3. , 5.5])
    """
    for i in indices(z.shape):
        z[i] = total(each[i] for each in x) / len(x)


@op(merged_gradient, with_grad(mergeavg), FLOATS, GRADIENT)
def mergeavg_bp(grad_x: Sequence[Tensor], /, x: Sequence[Tensor], grad: Tensor) -> None:
    """grad_x[k] = grad / n, for n arrays

    >>> nf.mergeavg_bp([[1.0, 9.0], [5.0, 2.0]], [10.0, 20.0])
    (array([ 5., 10.]), array([ 5., 10.]))
    """
    for share in grad_x:
        for i in indices(grad.shape):
            share[i] = grad[i] / len(x)
