"""Counting how many elements fall into each of some equal bins."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64, FLOATS, INT32, INT64
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.rules import Outcome, floating
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.index._libnd4j import whole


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
