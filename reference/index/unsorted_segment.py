"""Reductions over the rows that share an id. The ids come in any order."""

from ndforge.reference.core.dtypes import ALL, FLOATS, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.scalar import largest, product, smallest, sqrt, total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._segment_rules import (
    UNSORTED,
    UNSORTED_IN_DTYPE,
    extremes,
    ids_exist,
    means,
    rows_and_ids,
    totals,
)
from ndforge.reference.index._segments import segments


@op(totals, rows_and_ids, ALL, UNSORTED_IN_DTYPE, check=ids_exist)
def unsorted_segment_sum(
    z: Tensor,
    /,
    x: Tensor,
    ids: Indices,
    num_segments: int | None = None,
    *,
    dtype: DType | None = None,
) -> None:
    """z[s] = the sum of the rows x[k] with ids[k] = s, or 0 if there are none

    `ids` has the shape of some first axes of x. Each id is from 0 to `num_segments` - 1, by default
    the largest that occurs. Integers are summed in 64 bits, or in `dtype`; `execute` keeps the
    dtype of x.

    NumPy: `np.add.at(z := np.zeros((num_segments, *x.shape[ids.ndim:]), x.dtype), ids, x) or z`
        if `num_segments`
    PyTorch: `x.new_zeros((num_segments, *x.shape[1:])).index_add_(0, ids.long(), x)`
        if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_sum([1, 2, 3, 4], [2, 0, 2, 2], 4)
    array([2, 0, 8, 0])
    """
    for i, values in segments(z, x, ids, num_segments):
        z[i] = total(values)


@op(totals, rows_and_ids, ALL, UNSORTED_IN_DTYPE, check=ids_exist)
def unsorted_segment_prod(
    z: Tensor,
    /,
    x: Tensor,
    ids: Indices,
    num_segments: int | None = None,
    *,
    dtype: DType | None = None,
) -> None:
    """z[s] = the product of the rows x[k] with ids[k] = s, or 1 if there are none

    The ids and the dtype are as in `unsorted_segment_sum`.

    NumPy: `np.multiply.at(z := np.ones((num_segments, *x.shape[ids.ndim:]), x.dtype), ids, x) or z`
        if `num_segments`
    PyTorch: `x.new_ones((num_segments, *x.shape[1:])).index_reduce_(0, ids.long(), x, "prod")`
        if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_prod([1, 2, 3, 4], [2, 0, 2, 2])
    array([ 2,  1, 12])
    """
    for i, values in segments(z, x, ids, num_segments):
        z[i] = product(values)


@op(means, rows_and_ids, FLOATS, UNSORTED, check=ids_exist)
def unsorted_segment_mean(
    z: Tensor, /, x: Tensor, ids: Indices, num_segments: int | None = None
) -> None:
    """z[s] = the mean of the rows x[k] with ids[k] = s, or 0 if there are none

    The ids are as in `unsorted_segment_sum`. Integers give float64.

    NumPy: `np.add.at(z := np.zeros((num_segments, *x.shape[ids.ndim:]), x.dtype), ids, x) or (z.T /
        np.bincount(ids.ravel().astype(int), minlength=len(z)).clip(1)).T` if `num_segments`
    PyTorch: `x.new_zeros((num_segments, *x.shape[1:])).index_reduce_(0, ids.long(), x, "mean",
        include_self=False)` if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_mean([1, 2, 3, 5], [2, 0, 2, 2])
    array([2., 0., 3.])
    """
    for i, values in segments(z, x, ids, num_segments):
        z[i] = total(values) / len(values) if values else 0


@op(means, rows_and_ids, FLOATS, UNSORTED, check=ids_exist)
def unsorted_segment_sqrt_n(
    z: Tensor, /, x: Tensor, ids: Indices, num_segments: int | None = None
) -> None:
    """z[s] = the sum of the n rows x[k] with ids[k] = s, over sqrt(n); or 0 if there are none

    The ids are as in `unsorted_segment_sum`. Integers give float64.

    NumPy: `np.add.at(z := np.zeros((num_segments, *x.shape[ids.ndim:]), x.dtype), ids, x) or (z.T /
        np.bincount(ids.ravel().astype(int), minlength=len(z)).clip(1) ** 0.5).T` if `num_segments`
    PyTorch: none
    TensorFlow: `tf.math.unsorted_segment_sqrt_n(x, ids, num_segments)` if `num_segments and
        ids.dtype.name in ("int32", "int64")`

    >>> nf.unsorted_segment_sqrt_n([1, 2, 3, 4, 5], [1, 0, 1, 1, 1])
    array([2. , 6.5])
    """
    for i, values in segments(z, x, ids, num_segments):
        z[i] = total(values) / sqrt(len(values)) if values else 0


@op(extremes, rows_and_ids, ALL, UNSORTED, check=ids_exist)
def unsorted_segment_max(
    z: Tensor, /, x: Tensor, ids: Indices, num_segments: int | None = None
) -> None:
    """z[s] = the largest of the rows x[k] with ids[k] = s

    The ids are as in `unsorted_segment_sum`. A segment with no rows gets the lowest finite value of
    the dtype. NaN propagates.

    NumPy: `np.maximum.at(z := np.full((num_segments, *x.shape[ids.ndim:]), np.finfo(x.dtype).min),
        ids, x) or z` if `num_segments`
    PyTorch: `x.new_full((num_segments, *x.shape[1:]), torch.finfo(x.dtype).min).index_reduce_(0,
        ids.long(), x, "amax")` if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_max(np.int8([1, 2, 3, 4]), [2, 0, 2, 2])
    array([   2, -128,    4], dtype=int8)
    """
    lowest, _ = z.dtype.finite_range
    for i, values in segments(z, x, ids, num_segments):
        z[i] = largest(values) if values else lowest


@op(extremes, rows_and_ids, ALL, UNSORTED, check=ids_exist)
def unsorted_segment_min(
    z: Tensor, /, x: Tensor, ids: Indices, num_segments: int | None = None
) -> None:
    """z[s] = the smallest of the rows x[k] with ids[k] = s

    The ids are as in `unsorted_segment_sum`. A segment with no rows gets the highest finite value
    of the dtype. NaN propagates.

    NumPy: `np.minimum.at(z := np.full((num_segments, *x.shape[ids.ndim:]), np.finfo(x.dtype).max),
        ids, x) or z` if `num_segments`
    PyTorch: `x.new_full((num_segments, *x.shape[1:]), torch.finfo(x.dtype).max).index_reduce_(0,
        ids.long(), x, "amin")` if `num_segments and ids.ndim == 1`

    >>> nf.unsorted_segment_min(np.int8([1, 2, 3, 4]), [2, 0, 2, 2])
    array([  2, 127,   1], dtype=int8)
    """
    _, highest = z.dtype.finite_range
    for i, values in segments(z, x, ids, num_segments):
        z[i] = smallest(values) if values else highest
