"""Cutting boxes out of images."""

import math
from typing import Literal, TypeAlias, get_args

from ndforge.reference.core.adapters import decode
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64, DType, from_numpy
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.parameters import Indices, Ints, Scalar
from ndforge.reference.core.rules import Outcome, require_rank, require_shape
from ndforge.reference.core.scalar import interpolated, plain, total
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.image._boxes import count_boxes, draw_boxes
from ndforge.reference.image._images import (
    PIXELS,
    as_level,
    blended,
    draw_area,
    draw_images,
    height_and_width,
    require_pixels,
)
from ndforge.reference.image._sampling import Taps, around
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._shared import check_indices, index_dtype

CropMethod: TypeAlias = Literal["bilinear", "nearest"]


def crops_of(
    image: Operand, boxes: Operand, box_indices: Operand, size: Shape, dtype: DType | None
) -> Outcome:
    require_rank("image", image, 4)
    require_pixels(image)
    require_shape("box_indices", box_indices, (count := count_boxes(boxes),))
    shape = (count, *height_and_width(size), image.shape[3])
    dtypes = {"boxes": FLOAT64, "box_indices": index_dtype("box_indices", box_indices)}
    return blended(image, shape, dtype)._replace(dtypes=dtypes)


def in_the_batch(image: Array, box_indices: Array) -> None:
    check_indices("box_indices", box_indices, image.shape[0])


def images_and_crops(draw: Draw) -> Arguments:
    shape, pixels = draw_images(draw, 4)
    count = draw.size(min(pixels, 9), empty=True) if shape[0] else 0
    return {
        "image": draw.array(shape),
        "boxes": draw_boxes(draw, (count,)),
        "box_indices": draw_indices(draw, (count,), shape[0], from_end=draw.chance(0.2)),
        "size": draw_area(draw, pixels // max(count, 1)),
        "method": draw.choice("bilinear", *get_args(CropMethod)),
        "extrapolation_value": draw.choice(0.0, -1.5),
    }


def adapt_crop(arguments: Arguments) -> None:
    decode(arguments, "method", get_args(CropMethod))
    arguments["dtype"] = from_numpy(arguments["image"].dtype)


def taps_between(first: Number, last: Number, i: int, new: int, old: int, method: str) -> Taps:
    """The pixels for the ith of `new` evenly spaced places; none if that is outside the image."""
    before, after = (i, new - 1 - i) if new > 1 else (1, 1)
    # In float64 and in this order, a box from 0 to 1 ends exactly on the last pixel.
    place = (
        (float(plain(first)) * after + float(plain(last)) * before) * (old - 1) / (before + after)
    )
    if not 0 <= place <= old - 1:
        return {}
    pixel, share = math.floor(place), place % 1
    if method == "nearest" or share == 0:
        return {pixel + (share >= 0.5): 1}
    return {pixel: 1 - share, pixel + 1: share}


def blend(image: Tensor, n: int, rows: Taps, columns: Taps, c: int) -> Number:
    _, height, width, _ = image.shape
    across = {y: total(w * image[n, y, x, c] for x, w in columns.items()) for y in rows}
    nearby = (image[n, y, x, c] for y in around(rows, height) for x in around(columns, width))
    return interpolated(total(w * across[y] for y, w in rows.items()), height + width, nearby)


@op(
    crops_of,
    images_and_crops,
    PIXELS,
    Libnd4j(
        inputs="image boxes box_indices size",
        t_args="extrapolation_value?",
        i_args="method?",
        adapt=adapt_crop,
    ),
    check=in_the_batch,
)
def crop_and_resize(
    z: Tensor,
    /,
    image: Tensor,
    boxes: Tensor,
    box_indices: Indices,
    size: Ints,
    method: CropMethod = "bilinear",
    extrapolation_value: Scalar = 0.0,
    *,
    dtype: DType | None = None,
) -> None:
    """Cut each box from `image[box_indices[k]]`, and resize it to `size`, with corners aligned.

    `image` is [batch, height, width, channels]. A box is (top, left, bottom, right), from 0 at the
    first pixel to 1 at the last; one that runs backwards flips its crop. Places outside the image
    get `extrapolation_value`. An index outside the batch is an error, where libnd4j leaves that
    crop unwritten.

    A uint8 image gives float32. An integer `dtype` rounds to the nearest level and clips, where
    libnd4j truncates. `execute` keeps the image's dtype.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.crop_and_resize(image, tf.cast(boxes, "float32"), tf.cast(box_indices,
    "int32"), size, method, extrapolation_value)` if `(boxes * 4 % 1).all()`. It finds places in
    float32, which can push a box's last row off the image.

    >>> image = np.arange(9.0).reshape(1, 3, 3, 1)
    >>> nf.crop_and_resize(image, [[0.5, 0.5, 1, 1]], [0], (2, 3))[0, ..., 0]
    array([[4. , 4.5, 5. ],
           [7. , 7.5, 8. ]])
    """
    count, new_height, new_width, channels = z.shape
    _, height, width, _ = image.shape
    for k, i, j in indices((count, new_height, new_width)):
        rows = taps_between(boxes[k, 0], boxes[k, 2], i, new_height, height, method)
        columns = taps_between(boxes[k, 1], boxes[k, 3], j, new_width, width, method)
        n = plain(box_indices[k])
        for c in range(channels):
            value = blend(image, n, rows, columns, c) if rows and columns else extrapolation_value
            z[k, i, j, c] = as_level(value, z.dtype)
