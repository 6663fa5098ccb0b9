"""A scatter whose rows may span any axes, and whose arithmetic is an argument."""

from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np

from ndforge.reference.core.adapters import keep_dtype_of_x
from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import NUMBERS, DType
from ndforge.reference.core.errors import element_name
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices, Ints, read_ints
from ndforge.reference.core.rules import Outcome, require_rank, settle_row_axes
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._libnd4j import in_dtype_of
from ndforge.reference.index._scattering import (
    as_integer_divisors,
    divided,
    quotient_dtype,
    refuse_zeros,
    require_subtractable,
)
from ndforge.reference.index._shared import index_dtype, require_castable
from ndforge.reference.index.pull_rows import row_count, rows_exist

Combine: TypeAlias = Literal[
    "add", "subtract", "multiply", "divide", "reverse_subtract", "reverse_divide", "assign"
]

COMBINED: dict[str, Callable[[Number, Number, DType], Number]] = {  # in libnd4j's order
    "add": lambda old, update, _: old + update,
    "subtract": lambda old, update, _: old - update,
    "multiply": lambda old, update, _: old * update,
    "divide": divided,
    "reverse_subtract": lambda old, update, _: update - old,
    "reverse_divide": lambda old, update, dtype: divided(update, old, dtype),
    "assign": lambda old, update, _: update,
}


def combined_rows(
    x: Operand,
    indices: Operand,
    updates: Operand,
    combine: str,
    row_axes: Ints | None,
    dtype: DType | None,
) -> Outcome:
    require_rank("indices", indices, 1)
    require_rank("updates", updates, x.ndim)
    row_axes = settle_row_axes(row_axes, x.ndim)
    rows_differ = any(updates.shape[axis] != x.shape[axis] for axis in row_axes)
    if rows_differ or row_count(updates.shape, row_axes) < indices.size:
        expected = f"at least {indices.size} rows that match {x.shape} on the axes {row_axes}"
        raise ValueError(f"updates has shape {updates.shape}; expected {expected}")
    dtype = quotient_dtype(x, dtype) if "divide" in combine else dtype or x.dtype
    if "subtract" in combine:
        require_subtractable(dtype)
    require_castable("updates", updates, dtype)
    dtypes = {"indices": index_dtype("indices", indices)}
    return Outcome([(x.shape, dtype)], dtype, {"row_axes": row_axes}, dtypes)


def rows_are_divisible(
    x: Array, indices: Array, updates: Array, combine: str, row_axes: Ints, call: Call
) -> None:
    """In reverse, a divisor is whatever the earlier updates have left."""
    rows_exist(x, indices, row_axes)
    dtype = call.outcome.dtype
    if "divide" not in combine or dtype.is_float:
        return
    x, updates = converted(x, dtype).copy(), converted(updates, dtype)
    rows, new_rows = list(lanes(x.shape, row_axes)), lanes(updates.shape, row_axes)
    for row, new_row in zip(indices, new_rows, strict=False):
        for i, j in zip(rows[row], new_row, strict=True):
            name, at, divisor = (
                ("updates", j, updates[j]) if combine == "divide" else ("x", i, x[i])
            )
            if not divisor:
                refuse_zeros(f"{element_name(name, at)}, when its turn comes,", divisor)
            x[i] = COMBINED[combine](int(x[i]), int(updates[j]), dtype)


def rows_and_arithmetic(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    row_axes = draw.choice(None, draw.axes(len(shape)))
    spanned = settle_row_axes(None if row_axes is None else read_ints(row_axes), len(shape))
    sizes = [n if a in spanned else draw.integer(n // 2, n + 1) for a, n in enumerate(shape)]
    rows = row_count(shape, spanned)
    count = rows and row_count(tuple(sizes), spanned)
    count = draw.integer(0, count) if draw.chance(0.3) else count
    arguments = {
        "x": draw.array(shape),
        "indices": draw_indices(draw, (count,), rows),
        "updates": draw.array(tuple(sizes)),
        "combine": draw.choice(*COMBINED),
        "row_axes": row_axes,
    }
    truncates = arguments["combine"] == "divide" and draw.dtype.is_integer
    return as_integer_divisors(draw, arguments) if truncates else arguments


def _adapt(arguments: Arguments) -> None:
    given = read_ints(arguments.pop("words", ()))
    if len(given) < 3 or not 0 <= given[0] < len(COMBINED) or not 0 <= given[1] <= len(given) - 3:
        expected = "an op from 0 to 6, a count and that many axes, a count and the indices"
        raise ValueError(f"i_args is {given}; expected {expected}")
    code, axis_count, *rest = given
    arguments["combine"], arguments["row_axes"] = list(COMBINED)[code], tuple(rest[:axis_count])
    arguments["indices"] = np.array(rest[axis_count + 1 :], np.int64)
    arguments["updates"] = in_dtype_of(arguments["x"], arguments["updates"])
    keep_dtype_of_x(arguments)


UPDATE = Libnd4j(synonyms="scatterupdate", inputs="x updates", i_args="words*", adapt=_adapt)


@op(combined_rows, rows_and_arithmetic, NUMBERS, UPDATE, check=rows_are_divisible)
def scatter_update(
    z: Tensor,
    /,
    x: Tensor,
    indices: Indices,
    updates: Tensor,
    combine: Combine = "assign",
    row_axes: Ints | None = None,
    *,
    dtype: DType | None = None,
) -> None:
    """z = x, and then row indices[k] of z is combined with row k of `updates`, for each k

    Rows are those of `pull_rows`: they span `row_axes`, by default all but the first, and are
    numbered in C order over the other axes. Surplus rows of `updates` are ignored. libnd4j changes
    x itself, as `out=x` does here. z has the dtype of x, or `dtype`, and integers divide as in
    `scatter_div`.

    NumPy: `np.add.at(z := x.copy(), indices, updates) or z`
        if `combine == "add" and len(updates) == len(indices)`
    PyTorch: `x.index_put((indices.long(),), updates, accumulate=True)`
        if `combine == "add" and len(updates) == len(indices)`

    >>> nf.scatter_update([[1, 2], [3, 4]], [1], [[10], [20]], "reverse_subtract", row_axes=0)
    array([[ 1,  8],
           [ 3, 16]])
    """
    rows, new_rows = list(lanes(x.shape, row_axes)), list(lanes(updates.shape, row_axes))
    z.flat[:] = x.flat
    for k in range(indices.size):
        for i, j in zip(rows[indices[k]], new_rows[k], strict=True):
            z[i] = COMBINED[combine](z[i], updates[j], z.dtype)
