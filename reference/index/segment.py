"""Reductions over runs of rows. The ids are sorted, and the last one sizes the result."""

from ndforge.reference.core.dtypes import ALL, FLOATS, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.scalar import largest, product, smallest, total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._segment_rules import (
    SORTED,
    SORTED_IN_DTYPE,
    ids_ascend,
    rows_and_sorted_ids,
    sorted_extremes,
    sorted_means,
    sorted_totals,
)
from ndforge.reference.index._segments import segments


@op(sorted_totals, rows_and_sorted_ids, ALL, SORTED_IN_DTYPE, check=ids_ascend)
def segment_sum(z: Tensor, /, x: Tensor, ids: Indices, *, dtype: DType | None = None) -> None:
    """z[s] = the sum of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are sorted and not negative, and z has a row for each up to the last. Integers are
    summed in 64 bits, or in `dtype`; `execute` keeps the dtype of x.

    NumPy: `np.add.reduceat(x, np.flatnonzero(np.diff(ids, prepend=-1)))` if `ids.size and
        np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_zeros(int(ids[-1]) + 1, *x.shape[1:]).index_add_(0, ids.long(), x)`
        if `ids.size`

    >>> nf.segment_sum([1, 2, 3, 4], [0, 0, 2, 2])
    array([3, 0, 7])
    """
    for i, values in segments(z, x, ids):
        z[i] = total(values)


@op(sorted_totals, rows_and_sorted_ids, ALL, SORTED_IN_DTYPE, check=ids_ascend)
def segment_prod(z: Tensor, /, x: Tensor, ids: Indices, *, dtype: DType | None = None) -> None:
    """z[s] = the product of the rows x[k] with ids[k] = s, or 1 if there are none

    The ids and the dtype are as in `segment_sum`.

    NumPy: `np.multiply.reduceat(x, np.flatnonzero(np.diff(ids, prepend=-1)))` if `ids.size and
        np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_ones(int(ids[-1]) + 1, *x.shape[1:]).index_reduce_(0, ids.long(), x, "prod",
        include_self=False)` if `ids.size`

    >>> nf.segment_prod([1, 2, 3, 4], [0, 0, 2, 2])
    array([ 2,  1, 12])
    """
    for i, values in segments(z, x, ids):
        z[i] = product(values)


@op(sorted_means, rows_and_sorted_ids, FLOATS, SORTED, check=ids_ascend)
def segment_mean(z: Tensor, /, x: Tensor, ids: Indices) -> None:
    """z[s] = the mean of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are as in `segment_sum`. Integers give float64.

    NumPy: `(np.add.reduceat(x, k := np.flatnonzero(np.diff(ids, prepend=-1))).T / np.diff(k,
        append=len(x))).T` if `ids.size and np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_zeros(int(ids[-1]) + 1, *x.shape[1:]).index_reduce_(0, ids.long(), x, "mean",
        include_self=False)` if `ids.size`

    >>> nf.segment_mean([1, 2, 3, 4], [0, 0, 2, 2])
    array([1.5, 0. , 3.5])
    """
    for i, values in segments(z, x, ids):
        z[i] = total(values) / len(values) if values else 0


@op(sorted_extremes, rows_and_sorted_ids, ALL, SORTED, check=ids_ascend)
def segment_max(z: Tensor, /, x: Tensor, ids: Indices) -> None:
    """z[s] = the largest of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are as in `segment_sum`. NaN propagates.

    NumPy: `np.maximum.reduceat(x, np.flatnonzero(np.diff(ids, prepend=-1)))` if `ids.size and
        np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_zeros(int(ids[-1]) + 1, *x.shape[1:]).index_reduce_(0, ids.long(), x, "amax",
        include_self=False)` if `ids.size`

    >>> nf.segment_max([-1, -2, 3, 4], [0, 0, 2, 2])
    array([-1,  0,  4])
    """
    for i, values in segments(z, x, ids):
        z[i] = largest(values) if values else 0


@op(sorted_extremes, rows_and_sorted_ids, ALL, SORTED, check=ids_ascend)
def segment_min(z: Tensor, /, x: Tensor, ids: Indices) -> None:
    """z[s] = the smallest of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are as in `segment_sum`. NaN propagates.

    NumPy: `np.minimum.reduceat(x, np.flatnonzero(np.diff(ids, prepend=-1)))` if `ids.size and
        np.bincount(ids.astype(int)).all()`
    PyTorch: `x.new_zeros(int(ids[-1]) + 1, *x.shape[1:]).index_reduce_(0, ids.long(), x, "amin",
        include_self=False)` if `ids.size`

    >>> nf.segment_min([-1, -2, 3, 4], [0, 0, 2, 2])
    array([-2,  0,  3])
    """
    for i, values in segments(z, x, ids):
        z[i] = smallest(values) if values else 0
