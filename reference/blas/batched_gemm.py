"""Matrix products over lists of matrices."""

from collections.abc import Sequence

import numpy as np

from ndforge.reference.blas._stacks import draw_sizes, multiply, number_type, product_shape, turned
from ndforge.reference.blas.matmul import draw_factor, scale_and_add
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import NUMBERS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome, require_broadcast
from ndforge.reference.core.tensor import Number, Tensor

_IS_TRANSPOSED = {0: False, 1: True, 111: False, 112: True}  # the last two are CBLAS's


def multiplied_in_pairs(
    a: list[Operand],
    b: list[Operand],
    transpose_a: bool,
    transpose_b: bool,
    alpha: Operand | None,
    beta: Operand | None,
    addend: list[Operand] | None,
) -> Outcome:
    if not a:
        raise ValueError("a is an empty list; expected at least one matrix")
    for name, arrays in (("b", b), ("addend", addend)):
        if arrays is not None and len(arrays) != len(a):
            raise ValueError(f"{name} has {len(arrays)} arrays; expected {len(a)}, as a has")
    for name, factors in (("alpha", alpha), ("beta", beta)):
        if factors and factors.size not in (1, len(a)):
            raise ValueError(f"{name} has {factors.size} elements; expected 1 or {len(a)}")
    shapes = [
        product_shape(x.shape, y.shape, (transpose_a, transpose_b, False), (f"a[{k}]", f"b[{k}]"))
        for k, (x, y) in enumerate(zip(a, b, strict=True))
    ]
    for k, each in enumerate(addend or ()):
        require_broadcast(f"addend[{k}]", each, shapes[k])
    dtype = number_type(*a, *b, alpha, beta, *addend or ())
    working = {"alpha": dtype.working, "beta": dtype.working}
    return Outcome([(shape, dtype) for shape in shapes], dtype, dtypes=working)


def pairs_of_matrices(draw: Draw) -> Arguments:
    count, (_, rows, depth, columns) = draw.integer(1, 3), draw_sizes(draw)
    given: Arguments = {"transpose_a": draw.chance(0.3), "transpose_b": draw.chance(0.3)}
    for name, shape in (("a", (rows, depth)), ("b", (depth, columns))):
        given[name] = [draw.array(turned(shape, given[f"transpose_{name}"])) for _ in range(count)]
    if draw.chance():
        given["addend"] = [draw.array((rows, columns)) for _ in range(count)]
        for name in ("alpha", "beta"):
            given[name] = draw.choice(None, draw_factor(draw), draw.uniform((count,), 0, 3))
    return given


def _column_major(name: str, array: Array, shape: Shape, leading: int) -> Array:
    """The matrix that BLAS finds in an array's memory, with columns `leading` elements apart."""
    (rows, columns), memory = shape, array.ravel("A")
    if leading < rows or (columns - 1) * leading + rows > memory.size:
        raise ValueError(
            f"{name} has {memory.size} elements; expected {columns} columns of {rows}, "
            f"{leading} apart and not overlapping"
        )
    strides = (memory.itemsize, leading * memory.itemsize)
    return np.lib.stride_tricks.as_strided(memory, shape, strides, writeable=False)


def as_blas_reads_them(arguments: Arguments) -> None:
    matrices = arguments.pop("matrices", ())
    names = ("M", "N", "K", "lda", "ldb", "ldc", "batch_size")
    rows, columns, depth, lda, ldb, ldc, count = (read_int(arguments.pop(name)) for name in names)
    if min(rows, columns, depth, count) < 1 or ldc < rows:
        given = f"M, N, K, batch_size and ldc are {rows, columns, depth, count, ldc}"
        raise ValueError(f"{given}; expected positive numbers, and ldc at least M")
    if len(matrices) != 2 * count:
        raise ValueError(f"got {len(matrices)} matrices; expected 2 for each of {count} products")
    dtypes = {each.dtype.name for each in (arguments["alpha"], arguments["beta"], *matrices)}
    if len(dtypes) > 1:
        raise TypeError(f"the inputs have dtypes {sorted(dtypes)}; expected one dtype")
    for name, arrays, shape, leading in (
        ("a", matrices[:count], (rows, depth), lda),
        ("b", matrices[count:], (depth, columns), ldb),
    ):
        if (code := read_int(arguments[f"transpose_{name}"])) not in _IS_TRANSPOSED:
            raise ValueError(f"transpose_{name} is {code}; expected 0, 1, 111 or 112")
        flag = arguments[f"transpose_{name}"] = _IS_TRANSPOSED[code]
        arguments[name] = [_column_major(name, x, turned(shape, flag), leading) for x in arrays]


def _factor(factors: Tensor | None, k: int) -> Number:
    return factors and factors.flat[k % factors.size]


@op(
    multiplied_in_pairs,
    pairs_of_matrices,
    NUMBERS,
    Libnd4j(
        inputs="alpha beta matrices*",
        i_args="transpose_a transpose_b M N K lda ldb ldc batch_size",
        adapt=as_blas_reads_them,
    ),
    reads_out=("beta", "addend"),
)
def batched_gemm(
    z: Sequence[Tensor],
    /,
    a: Sequence[Tensor],
    b: Sequence[Tensor],
    *,
    transpose_a: bool = False,
    transpose_b: bool = False,
    alpha: Tensor | None = None,
    beta: Tensor | None = None,
    addend: Sequence[Tensor] | None = None,
) -> None:
    """z[k] = alpha[k] (a[k] @ b[k]) + beta[k] addend[k]: matmul, for each pair from two lists.

    The pairs may differ in shape. `alpha` and `beta` are each one number, or one for each pair.
    Matrices that are already stacked in one array are quicker with matmul.

    `execute` reads each array's memory as BLAS does, by columns, whatever its shape and order.

    NumPy: `[x @ y for x, y in zip(a, b)]`
    PyTorch: `[x @ y for x, y in zip(a, b)]`

    >>> nf.batched_gemm([[[1, 2]], [[3]]], [[[10], [1]], [[4, 5]]], alpha=[1, -1])
    (array([[12]]), array([[-12, -15]]))
    """
    for k in range(len(z)):
        multiply(z[k], a[k], b[k], (transpose_a, transpose_b, False))
        scale_and_add(z[k], _factor(alpha, k), _factor(beta, k), addend[k] if addend else None)
