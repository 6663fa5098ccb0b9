"""Rules, checks, drawn cases and libnd4j's conventions for the segment ops."""

from typing import Any

import numpy as np

from ndforge.reference.core.adapters import keep_dtype_of_x
from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import DType, from_numpy
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.rules import (
    FROM_DATA,
    Outcome,
    float_type,
    floating,
    require_rank,
    require_shape,
)
from ndforge.reference.index._draws import draw_count, draw_indices
from ndforge.reference.index._libnd4j import adapt_indices, in_float_of
from ndforge.reference.index._shared import MOST_ROWS, check_indices, index_dtype, row_shape
from ndforge.reference.reduce._shared import accumulation


def _segments(x: Operand, ids: Operand, count: int | None, dtype: DType) -> Outcome:
    if count is not None and not 0 <= count <= MOST_ROWS:
        raise ValueError(f"num_segments is {count}; expected 0 to {MOST_ROWS}")
    shape = (FROM_DATA if count is None else count, *row_shape("x", x, "ids", ids))
    return Outcome([(shape, dtype)], dtype, dtypes={"ids": index_dtype("ids", ids)})


def totals(x: Operand, ids: Operand, num_segments: int | None, dtype: DType | None) -> Outcome:
    return _segments(x, ids, num_segments, accumulation(x, None, False, dtype).dtype)


def means(x: Operand, ids: Operand, num_segments: int | None) -> Outcome:
    return _segments(x, ids, num_segments, floating(x.dtype))


def extremes(x: Operand, ids: Operand, num_segments: int | None) -> Outcome:
    return _segments(x, ids, num_segments, x.dtype)


def sorted_totals(x: Operand, ids: Operand, dtype: DType | None) -> Outcome:
    require_rank("ids", ids, 1)
    return totals(x, ids, None, dtype)


def sorted_means(x: Operand, ids: Operand) -> Outcome:
    require_rank("ids", ids, 1)
    return means(x, ids, None)


def sorted_extremes(x: Operand, ids: Operand) -> Outcome:
    require_rank("ids", ids, 1)
    return extremes(x, ids, None)


def gradient(x: Operand, ids: Operand, grad: Operand, num_segments: int | None) -> Outcome:
    if num_segments is None:
        num_segments = grad.shape[0] if grad.ndim else 1
    require_shape("grad", grad, (num_segments, *row_shape("x", x, "ids", ids)))
    dtype = float_type(x, grad)
    return Outcome([(x.shape, dtype)], dtype, dtypes={"ids": index_dtype("ids", ids)})


def sorted_gradient(x: Operand, ids: Operand, grad: Operand) -> Outcome:
    return gradient(x, ids, grad, None)


def ids_exist(ids: Any, num_segments: int | None) -> None:
    check_indices("ids", ids, MOST_ROWS if num_segments is None else num_segments, from_end=False)


def ids_ascend(ids: Array) -> None:
    ids_exist(ids, None)
    falls = np.append(False, ids[1:] < ids[:-1])
    refuse_any("ids", ids, falls, "sorted ids, so no less than the one before it")


def ids_in_grad(ids: Any, grad: Array) -> None:
    ids_exist(ids, len(grad))


def _rows_and_ids(draw: Draw, id_axes: int) -> tuple[Array, Array, int]:
    shape = draw.shape(min_rank=id_axes)
    row = max(np.prod(shape[id_axes:], dtype=int).item(), 1)
    count = max(draw_count(draw, draw.most // row), 1)
    return draw.array(shape), draw_indices(draw, shape[:id_axes], count, from_end=False), count


def rows_and_ids(draw: Draw) -> Arguments:
    x, ids, count = _rows_and_ids(draw, draw.choice(1, 1, 1, 1, 1, 2, 0))
    return {"x": x, "ids": ids, "num_segments": count if draw.chance(0.8) else None}


def rows_and_sorted_ids(draw: Draw) -> Arguments:
    x, ids, _ = _rows_and_ids(draw, 1)
    ordered = np.sort(ids)
    without_gaps = np.unique_inverse(ordered).inverse_indices
    return {"x": x, "ids": draw.lay_out(draw.choice(ordered, without_gaps), from_numpy(ids.dtype))}


def rows_and_grad(draw: Draw) -> Arguments:
    x, ids, count = _rows_and_ids(draw, draw.choice(1, 1, 1, 2))
    return {"x": x, "ids": ids, "grad": draw.array((count, *x.shape[ids.ndim :]))}


def rows_grad_and_ties(draw: Draw) -> Arguments:
    return rows_and_grad(draw) | {"ties": draw.choice("first", "all")}


def _adapt(arguments: Arguments) -> None:
    """To libnd4j, a row or a column of ids is a vector."""
    if arguments["x"].shape[:1] == (arguments["ids"].size,):
        arguments["ids"] = arguments["ids"].ravel()
    if "grad" in arguments:
        arguments["grad"] = in_float_of(arguments["x"], arguments["grad"])
    adapt_indices(arguments)


def _adapt_in_dtype(arguments: Arguments) -> None:
    _adapt(arguments)
    keep_dtype_of_x(arguments)


def _reward_all_ties(arguments: Arguments) -> None:
    _adapt(arguments)
    arguments["ties"] = "all"


SORTED = Libnd4j(adapt=_adapt)
SORTED_IN_DTYPE = Libnd4j(adapt=_adapt_in_dtype)
SORTED_BP = SORTED._replace(placeholder_for="ids")
SORTED_TIES = SORTED_BP._replace(adapt=_reward_all_ties)
UNSORTED = Libnd4j(inputs="x ids num_segments?", i_args="num_segments?", adapt=_adapt)
UNSORTED_IN_DTYPE = UNSORTED._replace(adapt=_adapt_in_dtype)
UNSORTED_BP = UNSORTED._replace(inputs="x ids grad num_segments?", placeholder_for="ids")
UNSORTED_TIES = UNSORTED_BP._replace(adapt=_reward_all_ties)
