"""Counting how many elements fall into each bin."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import Any

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import (
    ALL,
    BOOL,
    FLOAT64,
    FLOATS,
    INT32,
    INT64,
    UINT8,
    DType,
    from_code,
)
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices, read_int
from ndforge.reference.core.rules import FROM_DATA, Outcome, floating, require_broadcast
from ndforge.reference.core.scalar import plain, total
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.index._shared import (
    MOST_ROWS,
    check_indices,
    draw_count,
    draw_indices,
    index_dtype,
    whole,
)
from ndforge.reference.reduce._shared import accumulation


def counts_by_value(
    x: Operand, weights: Operand | None, minlength: int, maxlength: int | None, dtype: DType | None
) -> Outcome:
    for name, length in (("minlength", minlength), ("maxlength", maxlength or 0)):
        if not 0 <= length <= MOST_ROWS:
            raise ValueError(f"{name} is {length}; expected 0 to {MOST_ROWS}")
    if weights is not None:
        require_broadcast("weights", weights, x.shape)
        dtype = accumulation(weights, None, False, dtype).dtype
    dtypes = {"x": UINT8 if x.dtype is BOOL else index_dtype("x", x)}
    return Outcome([((FROM_DATA,), dtype or INT64)], dtype or INT64, dtypes=dtypes)


def values_are_bins(x: Any, maxlength: int | None) -> None:
    check_indices("x", x, MOST_ROWS if maxlength is None else INT64.highest, from_end=False)


def weighted_values(draw: Draw) -> Arguments:
    shape, bins = draw.shape(max_rank=2), max(draw_count(draw, draw.most), 1)
    weights = draw.array(draw.choice(shape, shape, shape, ())) if draw.chance() else None
    return {
        "x": draw_indices(draw, shape, bins, from_end=False),
        "weights": weights,
        "minlength": draw.choice(0, draw.integer(0, bins + 2)),
        "maxlength": draw.choice(None, None, draw.integer(0, bins + 2)),
        "dtype": draw.dtype if weights is None or draw.chance() else None,
    }


def _adapt_bincount(arguments: Arguments) -> None:
    """The second input gives the dtype, even where it is the least length."""
    dtype = from_code(read_int(arguments.pop("dtype_code", INT32.code)))
    more = arguments.pop("more", ())
    if len(more) > 3:
        raise ValueError(f"got {len(more) + 1} inputs; expected at most 4")
    if len(more) % 2 and more[0].size:
        arguments["weights"] = more[0].reshape(()) if more[0].size == 1 else more[0]
    if len(more) > 1:
        arguments["minlength"], arguments["maxlength"] = map(whole, more[-2:])
    arguments["minlength"] = max(read_int(arguments.get("minlength", 0)), 0)
    arguments["x"], arguments["dtype"] = whole(arguments["x"]), more[0].dtype if more else dtype


BINCOUNT = Libnd4j(
    inputs="x more*", i_args="minlength? maxlength? dtype_code?", adapt=_adapt_bincount
)


@op(counts_by_value, weighted_values, ALL, BINCOUNT, check=values_are_bins)
def bincount(
    z: Tensor,
    /,
    x: Indices,
    weights: Tensor | None = None,
    minlength: int = 0,
    maxlength: int | None = None,
    *,
    dtype: DType | None = None,
) -> None:
    """z[v] = the number, or the total weight, of the elements of x that equal v

    z reaches the largest element, or has `minlength` bins if that is more. Bins from `maxlength`
    on are left out. Counts are int64, or int32 in `execute`, and weights give the dtype of their
    sum.

    NumPy: `np.bincount(x, weights, minlength)` if `x.ndim == 1`. Its weighted sums are float64.
    PyTorch: `torch.bincount(x.long(), weights, minlength)`
        if `x.ndim == 1 and (weights is None or weights.ndim)`

    >>> nf.bincount([3, 1, 1, 0])
    array([1, 2, 0, 1])
    """
    bins = defaultdict(list)
    for i in indices(x.shape):
        bins[plain(x[i])].append(1 if weights is None else weights[source(i, weights.shape)])
    length = max(max(bins, default=-1) + 1, minlength)
    z.allocate((length if maxlength is None else min(length, maxlength),))
    for v in range(z.size):
        z[v] = total(bins[v])


def count_in_equal_bins(z: Tensor, values: list[Number], low: Number, high: Number) -> None:
    """In fractions, so that no rounding moves a value over an edge."""
    start, end = (Fraction(*map(int, edge.as_integer_ratio())) for edge in (low, high))
    counts = [0] * z.size
    for value in values:
        if value >= high:
            counts[-1] += 1
        else:
            exact = Fraction(*map(int, max(value, low).as_integer_ratio()))
            counts[math.floor((exact - start) / (end - start) * z.size)] += 1
    for k, count in enumerate(counts):
        z[k] = count


def counts_by_bin(x: Operand, num_bins: int) -> Outcome:
    if not 1 <= num_bins <= INT32.highest:
        raise ValueError(f"num_bins is {num_bins}; expected 1 to {INT32.highest}")
    return Outcome([((num_bins,), INT64)], floating(x.dtype))


def is_finite(x: Any) -> None:
    refuse_any("x", x, ~np.isfinite(x), "finite values, for the bins to span")


def values_and_bins(draw: Draw) -> Arguments:
    x = draw.array(draw.shape())
    with np.errstate(invalid="ignore"):
        return {"x": draw.lay_out(np.where(np.isfinite(x), x, 0)), "num_bins": draw.size(draw.most)}


@op(counts_by_bin, values_and_bins, FLOATS, Libnd4j(i_args="num_bins"), check=is_finite)
def histogram(z: Tensor, /, x: Tensor, num_bins: int = 10) -> None:
    """z[k] = the number of elements in bin k of `num_bins` equal bins from min(x) to max(x)

    A bin holds its lower edge, and the last bin holds the maximum, so all of a constant x. Edges
    are exact, and integers are taken as float64. NaN and infinity are errors.

    NumPy: `np.histogram(x.astype(float), num_bins)[0]` if `x.size and x.min() < x.max()`. It rounds
        the edges.
    PyTorch: none. `torch.histc` finds the bin in the dtype of x, so it rounds near the edges.

    >>> nf.histogram([0.0, 0.9, 1.0, 2.5, 3.0], 3)
    array([2, 1, 2])
    """
    values = [plain(value) for value in x.flat]
    count_in_equal_bins(z, values, min(values, default=0), max(values, default=0))


def counts_in_range(x: Operand, value_range: Operand, num_bins: int) -> Outcome:
    if value_range.size != 2:
        raise ValueError(f"value_range has shape {value_range.shape}; expected (low, high)")
    return counts_by_bin(x, num_bins)._replace(dtypes={"value_range": FLOAT64})


def has_bins(x: Any, value_range: Array) -> None:
    low, high = value_range.astype(float).flat
    if not -math.inf < low < high < math.inf:
        raise ValueError(f"value_range is ({low}, {high}); expected finite ends, the lower first")
    refuse_any("x", x, np.isnan(x), "a number, which has a bin")


def values_and_range(draw: Draw) -> Arguments:
    arguments = values_and_bins(draw)
    ends = [float(draw.choice(-2.0, 0.0, 3.0, *arguments["x"].flat[:5])) for _ in range(2)]
    ends = sorted(ends) if ends[0] != ends[1] else [-1.5, 2.5]
    return arguments | {"value_range": draw.lay_out(ends)}


def _adapt_bins(arguments: Arguments) -> None:
    arguments["num_bins"] = whole(np.asarray(arguments.get("num_bins", 100))).item()


FIXED_WIDTH = Libnd4j(inputs="x value_range num_bins?", i_args="num_bins?", adapt=_adapt_bins)


@op(counts_in_range, values_and_range, FLOATS, FIXED_WIDTH, check=has_bins)
def histogram_fixed_width(
    z: Tensor, /, x: Tensor, value_range: Tensor, num_bins: int = 100
) -> None:
    """z[k] = the number of elements in bin k of `num_bins` equal bins over `value_range`

    A bin holds its lower edge, and values outside the range count in the bins at its ends. Edges
    are exact, and integers are taken as float64. NaN is an error.

    NumPy: `np.histogram(x.astype(float).clip(*value_range), num_bins, value_range.tolist())[0]`. It
        rounds the edges.
    PyTorch: none. `torch.histc` leaves out the values outside the range.

    >>> nf.histogram_fixed_width([-1.0, 0.0, 1.5, 2.0, 5.0, 15.0], (0, 5), 5)
    array([2, 1, 1, 0, 2])
    """
    low, high = map(plain, value_range.flat)
    count_in_equal_bins(z, [plain(value) for value in x.flat], low, high)
