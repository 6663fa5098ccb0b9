"""Combining updates into the rows of a copy of x. Repeated indices all apply, in order."""

from typing import Any

import numpy as np

from ndforge.reference.core.adapters import keep_dtype_of_x
from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, NUMBERS, DType
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import largest, product, smallest, total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_places
from ndforge.reference.index._scattering import (
    adapt_updates,
    arrivals,
    as_integer_divisors,
    divided,
    quotient_dtype,
    refuse_zeros,
    require_subtractable,
    updated,
)
from ndforge.reference.index._shared import check_indices


def _rows(x: Operand, indices: Operand, updates: Operand, dtype: DType) -> Outcome:
    if not x.ndim:
        raise ValueError("x has shape (); expected at least one axis")
    return updated(x.shape, dtype, indices, updates, indices.shape + x.shape[1:])


def same_rows(x: Operand, indices: Operand, updates: Operand) -> Outcome:
    return _rows(x, indices, updates, x.dtype)


def subtracted_rows(x: Operand, indices: Operand, updates: Operand) -> Outcome:
    require_subtractable(x.dtype)
    return _rows(x, indices, updates, x.dtype)


def divided_rows(x: Operand, indices: Operand, updates: Operand, dtype: DType | None) -> Outcome:
    return _rows(x, indices, updates, quotient_dtype(x, dtype))


def rows_exist(x: Array, indices: Array) -> None:
    check_indices("indices", indices, len(x))


def rows_are_divisible(x: Array, indices: Array, updates: Any, call: Call) -> None:
    rows_exist(x, indices)
    if call.outcome.dtype.is_integer and x.size and np.size(indices):
        refuse_zeros("updates", converted(updates, call.outcome.dtype))


def rows_and_updates(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    indices = draw_places(draw, shape[0], shape[1:])
    full = indices.shape + shape[1:]
    updates = draw.array(draw.broadcastable(full) if draw.chance(0.3) else full)
    return {"x": draw.array(shape), "indices": indices, "updates": updates}


def rows_and_divisors(draw: Draw) -> Arguments:
    arguments = rows_and_updates(draw)
    return as_integer_divisors(draw, arguments) if draw.dtype.is_integer else arguments


def _adapt(arguments: Arguments) -> None:
    """To libnd4j, a row or a column of indices is a vector."""
    x, indices, updates = arguments["x"], arguments["indices"], arguments["updates"]
    rows = (indices.size, *x.shape[1:])
    if (indices.ndim != 1 and updates.shape == rows) or not (indices.size or updates.size):
        arguments["indices"], arguments["updates"] = indices.ravel(), updates.reshape(rows)
    if x.ndim:
        adapt_updates(arguments, arguments["indices"].shape + x.shape[1:])


def _adapt_in_dtype(arguments: Arguments) -> None:
    _adapt(arguments)
    keep_dtype_of_x(arguments)


def _known_as(synonym: str) -> Libnd4j:
    return Libnd4j(synonyms=synonym, adapt=_adapt)


@op(same_rows, rows_and_updates, ALL, _known_as("ScatterAdd"), check=rows_exist)
def scatter_add(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k]] += updates[k] for each k

    Every repeat of an index applies, and a negative one counts from the end. `updates` broadcasts
    to a row for each index, and takes the dtype of x. `out=x` updates x in place.

    NumPy: `np.add.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_put((indices.long(),), updates, accumulate=True)`

    >>> nf.scatter_add([0, 0, 0], [2, 0, 2, 2], [1, 2, 3, 4])
    array([2, 0, 8])
    """
    for i, arriving in arrivals(x.shape, indices, updates):
        z[i] = total([x[i], *arriving])


@op(subtracted_rows, rows_and_updates, NUMBERS, _known_as("ScatterSub"), check=rows_exist)
def scatter_sub(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k]] -= updates[k] for each k

    The arguments are those of `scatter_add`.

    NumPy: `np.subtract.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_put((indices.long(),), -updates, accumulate=True)`

    >>> nf.scatter_sub([10, 10, 10], [2, 0, 2], [1, 2, 3])
    array([ 8, 10,  6])
    """
    for i, arriving in arrivals(x.shape, indices, updates):
        z[i] = total([x[i], *(-update for update in arriving)])


@op(same_rows, rows_and_updates, ALL, _known_as("ScatterMul"), check=rows_exist)
def scatter_mul(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k]] *= updates[k] for each k

    The arguments are those of `scatter_add`.

    NumPy: `np.multiply.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_reduce(0, indices.long(), updates, "prod")`
        if `updates.shape == (indices.size, *x.shape[1:]) and indices.ndim == 1
        and (indices >= 0).all()`

    >>> nf.scatter_mul([1, 1, 1], [2, 0, 2], [2, 3, 4])
    array([3, 1, 8])
    """
    for i, arriving in arrivals(x.shape, indices, updates):
        z[i] = product([x[i], *arriving])


DIVISION = Libnd4j(synonyms="ScatterDiv", adapt=_adapt_in_dtype)


@op(divided_rows, rows_and_divisors, NUMBERS, DIVISION, check=rows_are_divisible)
def scatter_div(
    z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor, *, dtype: DType | None = None
) -> None:
    """z = x, and then z[indices[k]] /= updates[k] for each k

    The arguments are those of `scatter_add`. Integers give float64. With an integer `dtype`, which
    is how `execute` divides integers, each quotient is truncated toward zero and a zero divisor is
    an error.

    NumPy: `np.divide.at(z := x.copy(), indices, updates) or z`
    PyTorch: none

    >>> nf.scatter_div([8, 8, 8], [2, 0, 2], [2, 16, 4])
    array([0.5, 8. , 1. ])
    >>> nf.scatter_div([9, -9], [1, 1], 2, dtype="int64")
    array([ 9, -2])
    """
    for i, arriving in arrivals(x.shape, indices, updates):
        z[i] = x[i]
        for update in arriving:
            z[i] = divided(z[i], update, z.dtype)


@op(same_rows, rows_and_updates, ALL, _known_as("ScatterMax"), check=rows_exist)
def scatter_max(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k]] = max(z[indices[k]], updates[k]) for each k

    The arguments are those of `scatter_add`. NaN propagates.

    NumPy: `np.maximum.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_reduce(0, indices.long(), updates, "amax")`
        if `updates.shape == (indices.size, *x.shape[1:]) and indices.ndim == 1
        and (indices >= 0).all()`

    >>> nf.scatter_max([5, 5, 5], [2, 0, 2], [9, 3, 7])
    array([5, 5, 9])
    """
    for i, arriving in arrivals(x.shape, indices, updates):
        z[i] = largest([x[i], *arriving])


@op(same_rows, rows_and_updates, ALL, _known_as("ScatterMin"), check=rows_exist)
def scatter_min(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k]] = min(z[indices[k]], updates[k]) for each k

    The arguments are those of `scatter_add`. NaN propagates.

    NumPy: `np.minimum.at(z := x.copy(), indices, updates) or z`
    PyTorch: `x.index_reduce(0, indices.long(), updates, "amin")`
        if `updates.shape == (indices.size, *x.shape[1:]) and indices.ndim == 1
        and (indices >= 0).all()`

    >>> nf.scatter_min([5, 5, 5], [2, 0, 2], [1, 8, 3])
    array([5, 5, 1])
    """
    for i, arriving in arrivals(x.shape, indices, updates):
        z[i] = smallest([x[i], *arriving])


@op(same_rows, rows_and_updates, ALL, _known_as("ScatterUpdate"), check=rows_exist)
def scatter_upd(z: Tensor, /, x: Tensor, indices: Indices, updates: Tensor) -> None:
    """z = x, and then z[indices[k]] = updates[k] for each k, so the last repeat of an index wins

    The arguments are those of `scatter_add`.

    NumPy: `(z := x.copy()).__setitem__(indices, updates) or z`
    PyTorch: none. `index_put` does not say which repeat wins.

    >>> nf.scatter_upd([0, 0, 0], [2, 0, 2], [1, 2, 3])
    array([2, 0, 3])
    """
    for i, arriving in arrivals(x.shape, indices, updates):
        z[i] = arriving[-1] if arriving else x[i]
