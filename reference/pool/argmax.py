"""Max pooling that also says where each maximum is."""

import math
from typing import Any

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT64, NUMBERS, DType
from ndforge.reference.core.indexing import indices as each_index
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.rules import Outcome, require_integer
from ndforge.reference.core.scalar import is_nan, largest, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._draws import image
from ndforge.reference.pool._libnd4j import convention
from ndforge.reference.pool._rules import pooled
from ndforge.reference.pool._windows import Format2d, Padding, windows


def pooled_and_placed(
    x: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    index_dtype: DType | None,
) -> Outcome:
    outcome = pooled(x, kernel_size, stride, padding, dilation, data_format)
    ((shape, dtype),) = filter(None, outcome.outputs)
    last, index_dtype = math.prod(x.shape[1:]) - 1, index_dtype or INT64
    if not require_integer("index_dtype", index_dtype).lowest < 0 or index_dtype.highest < last:
        raise ValueError(f"index_dtype is {index_dtype}; expected one that holds -1 to {last}")
    return outcome._replace(outputs=[(shape, dtype), (shape, index_dtype)])


def image_and_index_dtype(draw: Draw) -> Arguments:
    return image(draw) | {"index_dtype": draw.choice(None, None, "int32")}


CONVENTION: Libnd4j = convention("", "unused?")._replace(d_args="index_dtype?")


@op(pooled_and_placed, image_and_index_dtype, NUMBERS, CONVENTION)
def max_pool_with_argmax(
    z: Tensor,
    indices: Tensor,
    /,
    x: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    index_dtype: DType | None = None,
) -> None:
    """z = maxpool2d(x), and indices[n] = where in x[n].ravel() each of z[n] is

    The first of equal values wins, or the first NaN. A window with no cells has the index -1.
    `index_dtype` is int64 by default. libnd4j's indices count 0, 1, 2... whatever the values are.

    NumPy: none
    PyTorch: `(lambda z, at: (z, at + torch.arange(x.shape[1])[:, None, None] * x[0, 0].numel()))(
        *F.max_pool2d_with_indices(x, kernel_size, stride, padding))`. It counts within a channel.

    >>> nf.max_pool_with_argmax([[[[1, 5, 2, 0], [3, 4, 8, 6]]]], kernel_size=2)
    (array([[[[5, 8]]]]), array([[[[1, 6]]]]))
    """
    places = {cell: k for k, cell in enumerate(each_index(x.shape[1:]))}
    for i, cells in windows(x.shape, z.shape, kernel_size, stride, padding, dilation, data_format):
        z[i], indices[i] = largest(x[cell] for cell in cells), -1
        for cell in reversed(cells):
            indices[i] = where((x[cell] == z[i]) | is_nan(x[cell]), places[cell[1:]], indices[i])
