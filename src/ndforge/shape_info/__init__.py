"""libnd4j's shapeInfo buffers: `[rank, shape..., strides..., extras, ews, order]`.

>>> info = nf.shape_info.create((3, 4), "float32")
>>> info.tolist()
[2, 3, 4, 4, 1, 8192, 1, 99]
>>> nf.shape_info.read([2, 3, 4, 4, 1, 8192, 1, 99]).tad(0)
ShapeInfo(shape=(3,), strides=(4,), dtype=float32, ews=4, order='c')
"""

from ndforge.shape_info.info import ShapeInfo, create, of, read
from ndforge.shape_info.layout import (
    concat,
    element_wise_stride,
    is_vector,
    length_per_slice,
    order,
    remove_index,
    reverse_copy,
)

__all__ = [
    "ShapeInfo",
    "concat",
    "create",
    "element_wise_stride",
    "is_vector",
    "length_per_slice",
    "of",
    "order",
    "read",
    "remove_index",
    "reverse_copy",
]
