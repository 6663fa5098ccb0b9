"""Boxes on images: cutting them out, and drawing them."""

import math
from typing import Literal, TypeAlias, get_args

import numpy as np

from ndforge.reference.core.adapters import decode
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType, from_numpy
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.parameters import Indices, Ints, Scalar
from ndforge.reference.core.rules import Outcome, floating, require_rank, require_shape
from ndforge.reference.core.scalar import interpolated, plain, round_to, total, trunc
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.image._images import (
    PIXELS,
    as_level,
    blended,
    draw_area,
    draw_images,
    height_and_width,
    require_image,
    require_pixels,
)
from ndforge.reference.image._sampling import Taps, around
from ndforge.reference.index._shared import check_indices, draw_indices, index_dtype

CropMethod: TypeAlias = Literal["bilinear", "nearest"]

# Yellow, blue, red, lime, purple, olive, maroon, navy, aqua and fuchsia, in halves of full level.
PALETTE = ("220", "002", "200", "020", "101", "110", "100", "001", "022", "202")


def count_boxes(boxes: Operand, batch: Shape = ()) -> int:
    if boxes.shape == (0,) and not batch:  # an empty list
        return 0
    if boxes.ndim < 2 or (boxes.shape[:-2], boxes.shape[-1]) != (batch, 4):
        expected = ", ".join(map(str, (*batch, "count", 4)))
        raise ValueError(f"boxes has shape {boxes.shape}; expected ({expected})")
    return boxes.shape[-2]


def draw_boxes(draw: Draw, shape: Shape) -> Array:
    """Mostly upright and inside the image, and often on round numbers."""
    spill = draw.choice(0, 0, 0.3)
    corners = draw.uniform((*shape, 2, 2), -spill, 1 + spill, FLOAT64).astype(float)
    corners = np.sort(corners, -2) if draw.chance(0.7) else corners
    corners = np.round(corners * 4) / 4 if draw.chance(0.3) else corners
    return draw.lay_out(corners.reshape(*shape, 4), draw.dtype if draw.dtype.is_float else FLOAT32)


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


def in_the_image_s_dtype(arguments: Arguments) -> None:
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
        adapt=in_the_image_s_dtype,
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


def default_colours(channels: int, dtype: DType) -> list[list[float]]:
    """A single channel is always at full level, and so is a fourth."""
    full = min(255, dtype.highest)
    levels: tuple[float, ...] = (0, 0.5, 1) if dtype.is_float else (0, (full + 1) // 2, full)
    colours = ["2"] if channels == 1 else [f"{colour}2"[:channels] for colour in PALETTE]
    return [[levels[int(halves)] for halves in colour] for colour in colours]


def drawn_on(image: Operand, boxes: Operand, colors: Operand | None) -> Outcome:
    require_image(image)
    count_boxes(boxes, image.shape[:-3])
    channels = image.shape[-1]
    if colors is None or not colors.size:
        if channels > 4:
            raise ValueError(f"image has {channels} channels; expected at most 4, or colors")
    elif colors.ndim != 2 or colors.shape[1] < channels:
        raise ValueError(f"colors has shape {colors.shape}; expected (count, {channels})")
    dtypes = {"boxes": floating(boxes.dtype).working}
    return Outcome([(image.shape, image.dtype)], image.dtype, dtypes=dtypes)


def images_and_outlines(draw: Draw) -> Arguments:
    shape, _ = draw_images(draw, 3, 4, 4)
    colors = draw.array((draw.integer(1, 3), shape[-1] + draw.chance(0.2)))
    return {
        "image": draw.array(shape),
        "boxes": draw_boxes(draw, (*shape[:-3], draw.size(min(draw.most // 8, 12), empty=True))),
        "colors": colors if shape[-1] > 4 or draw.chance(0.7) else None,
    }


def outline_of(boxes: Tensor, box: Index, height: int, width: int) -> list[tuple[int, int]]:
    """The pixels on a box's edges. Those are rounded first, so that 0.7 of 10 pixels is 7."""
    top, left, bottom, right = (
        trunc(round_to(plain(boxes[*box, side]) * (size - 1), boxes.dtype.precision))
        for side, size in enumerate((height, width, height, width))
    )
    rows = [y for y in range(height) if top <= y <= bottom]
    columns = [x for x in range(width) if left <= x <= right]
    across = [(y, x) for y in rows if y in (top, bottom) for x in columns]
    return across + [(y, x) for x in columns if x in (left, right) for y in rows]


@op(drawn_on, images_and_outlines, PIXELS, Libnd4j(inputs="image boxes colors?"))
def draw_bounding_boxes(
    z: Tensor, /, image: Tensor, boxes: Tensor, colors: Tensor | None = None
) -> None:
    """The image with the outline of each box drawn over it, one pixel wide.

    `image` is [..., height, width, channels] and `boxes` is [..., count, 4]. A box is (top, left,
    bottom, right), from 0 at the first pixel to 1 at the last, truncated to pixels. One that runs
    backwards is not drawn. Boxes take the rows of `colors` in turn. The default is ten bright
    colours, whose full level is 1 for floats and 255 for integers.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.image.draw_bounding_boxes(tf.cast(image, "float32"), tf.cast(boxes, "float32"),
    tf.cast(colors, "float32"))` if `colors is not None`

    >>> nf.draw_bounding_boxes(np.zeros((3, 5, 1), int), [[0, 0.25, 1, 1]], [[7]])[..., 0]
    array([[0, 7, 7, 7, 7],
           [0, 7, 0, 0, 7],
           [0, 7, 7, 7, 7]])
    """
    height, width, channels = image.shape[-3:]
    palette = default_colours(channels, z.dtype)
    if colors is not None and colors.size:
        palette = [[colors[k, c] for c in range(channels)] for k in range(colors.shape[0])]
    for n in indices(image.shape[:-3]):
        count = boxes.shape[-2] if boxes.size else 0
        outlines = [outline_of(boxes, (*n, k), height, width) for k in range(count)]
        for i in indices((height, width, channels)):
            z[*n, *i] = image[*n, *i]
        for k, outline in enumerate(outlines):
            for y, x in outline:
                for c, level in enumerate(palette[k % len(palette)]):
                    z[*n, y, x, c] = level
