"""Drawing boxes on images."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, floating
from ndforge.reference.core.scalar import plain, round_to, trunc
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.image._boxes import count_boxes, draw_boxes
from ndforge.reference.image._images import PIXELS, draw_images, require_image

# Yellow, blue, red, lime, purple, olive, maroon, navy, aqua and fuchsia, in halves of full level.
PALETTE = ("220", "002", "200", "020", "101", "110", "100", "001", "022", "202")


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
