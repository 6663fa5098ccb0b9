"""Counting how often each integer occurs."""

from collections import defaultdict
from typing import Any

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, INT32, INT64, UINT8, DType, from_code
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Indices, read_int
from ndforge.reference.core.rules import FROM_DATA, Outcome, require_broadcast
from ndforge.reference.core.scalar import plain, total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_count, draw_indices
from ndforge.reference.index._libnd4j import whole
from ndforge.reference.index._shared import MOST_ROWS, check_indices, index_dtype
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
