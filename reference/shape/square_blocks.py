"""Square blocks of pixels, moved between an image and its channels or its batch."""

from collections.abc import Iterator

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.pool._windows import Format2d
from ndforge.reference.shape._margins import Margins
from ndforge.reference.shape._shared import moved
from ndforge.reference.shape.space_and_batch import (
    batch_to_space_nd,
    into_batch,
    into_space,
    space_to_batch_nd,
)


def _check_images(x: Operand, block_size: int) -> None:
    if x.ndim != 4:
        raise ValueError(f"x has shape {x.shape}; expected a batch of images, of rank 4")
    if block_size < 1:
        raise ValueError(f"block_size is {block_size}; expected at least 1")


def arranged(data_format: str, image: int, row: int, column: int, channel: int) -> Index:
    """An index or a shape, in the order of `data_format`."""
    return (image, row, column, channel) if data_format == "NHWC" else (image, channel, row, column)


def channels_last(data_format: str, shape: Shape) -> Shape:
    return tuple(shape[data_format.index(letter)] for letter in "NHWC")


def deepened(x: Operand, block_size: int, data_format: str) -> Outcome:
    _check_images(x, block_size)
    images, height, width, channels = channels_last(data_format, x.shape)
    if height % block_size or width % block_size:
        raise ValueError(
            f"x has images of {height} by {width}; expected multiples of block_size, {block_size}"
        )
    sizes = height // block_size, width // block_size, channels * block_size**2
    return moved(x, arranged(data_format, images, *sizes))


def widened(x: Operand, block_size: int, data_format: str) -> Outcome:
    _check_images(x, block_size)
    images, height, width, channels = channels_last(data_format, x.shape)
    if channels % block_size**2:
        raise ValueError(
            f"x has {channels} channels; expected a multiple of {block_size**2}, block_size squared"
        )
    sizes = height * block_size, width * block_size, channels // block_size**2
    return moved(x, arranged(data_format, images, *sizes))


def squares_into_batch(x: Operand, block_size: int, paddings: Margins) -> Outcome:
    _check_images(x, block_size)
    return into_batch(x, (block_size, block_size), paddings)


def squares_into_space(x: Operand, block_size: int, crops: Margins) -> Outcome:
    _check_images(x, block_size)
    return into_space(x, (block_size, block_size), crops)


def _draw_blocks(draw: Draw) -> tuple[int, Shape]:
    """A block size, and the numbers of images, rows of blocks, columns of blocks and channels."""
    block = draw.choice(1, 2, 2, 2, 3, 4)
    with draw.room_for(block**2):
        return block, draw.shape(4, 4)


def wide_images(draw: Draw) -> Arguments:
    (block, (n, h, w, c)), data_format = _draw_blocks(draw), draw.choice("NHWC", "NCHW")
    x = draw.array(arranged(data_format, n, h * block, w * block, c))
    return {"x": x, "block_size": block, "data_format": data_format}


def deep_images(draw: Draw) -> Arguments:
    (block, (n, h, w, c)), data_format = _draw_blocks(draw), draw.choice("NHWC", "NCHW")
    x = draw.array(arranged(data_format, n, h, w, c * block**2))
    return {"x": x, "block_size": block, "data_format": data_format}


def _draw_margins(draw: Draw, *sizes: int) -> list[list[int]]:
    return [[draw.integer(0, min(size // 3, 3)) for _ in range(2)] for size in sizes]


def images_and_paddings(draw: Draw) -> Arguments:
    block, (n, h, w, c) = _draw_blocks(draw)
    rows, columns = paddings = _draw_margins(draw, h * block, w * block)
    x = draw.array((n, h * block - sum(rows), w * block - sum(columns), c))
    return {"x": x, "block_size": block, "paddings": paddings}


def subsamples_and_crops(draw: Draw) -> Arguments:
    block, (n, h, w, c) = _draw_blocks(draw)
    crops = _draw_margins(draw, h * block, w * block)
    return {"x": draw.array((n * block**2, h, w, c)), "block_size": block, "crops": crops}


def adapt_format(arguments: Arguments) -> None:
    arguments["data_format"] = "NHWC" if read_int(arguments.pop("nhwc")) else "NCHW"


def adapt_margins(arguments: Arguments) -> None:
    take_whole_numbers(arguments, "paddings", "crops")
    if read_int(arguments.get("block_size", 2)) < 2:
        raise ValueError(f"block_size is {arguments['block_size']}; expected at least 2")


def places(wide: Shape, block_size: int, data_format: str) -> Iterator[tuple[Index, Index]]:
    """Each index of the wide images, with its index in the deep ones."""
    shape = channels_last(data_format, wide)
    for image, y, x, channel in indices(shape):
        (row, down), (column, across) = divmod(y, block_size), divmod(x, block_size)
        depth = (down * block_size + across) * shape[3] + channel
        yield (
            arranged(data_format, image, y, x, channel),
            arranged(data_format, image, row, column, depth),
        )


@op(deepened, wide_images, ALL, Libnd4j(i_args="block_size nhwc", adapt=adapt_format))
def space_to_depth(
    z: Tensor, /, x: Tensor, block_size: int, data_format: Format2d = "NHWC"
) -> None:
    """z = x, with each square of `block_size` pixels a side made into the channels of one pixel

    The new channels count by row in the square, then column, then old channel.

    NumPy: `x.reshape(len(x), -1, block_size, x.shape[2] // block_size, block_size * x.shape[3])
        .swapaxes(2, 3).reshape(len(x), x.shape[1] // block_size, x.shape[2] // block_size, -1)`
    PyTorch: `F.pixel_unshuffle(x, block_size)` if `data_format == "NCHW" and x.shape[1] == 1`. It
        counts by old channel first.
    TensorFlow: `tf.nn.space_to_depth(x, block_size)` if `block_size > 1`

    >>> nf.space_to_depth([[[[1], [2]], [[3], [4]]]], 2)
    array([[[[1, 2, 3, 4]]]])
    """
    for wide, deep in places(x.shape, block_size, data_format):
        z[deep] = x[wide]


@op(widened, deep_images, ALL, Libnd4j(i_args="block_size nhwc", adapt=adapt_format))
def depth_to_space(
    z: Tensor, /, x: Tensor, block_size: int, data_format: Format2d = "NHWC"
) -> None:
    """z = x, with the channels of each pixel spread over a square. This undoes `space_to_depth`.

    NumPy: `x.reshape(*x.shape[:3], block_size, -1).swapaxes(2, 3)
        .reshape(len(x), x.shape[1] * block_size, x.shape[2] * block_size, -1)`
    PyTorch: `F.pixel_shuffle(x, block_size)`
        if `data_format == "NCHW" and x.shape[1] == block_size**2`. It counts by new channel first.
    TensorFlow: `tf.nn.depth_to_space(x, block_size)` if `block_size > 1`

    >>> nf.depth_to_space([[[[1, 2, 3, 4]]]], 2)[0, :, :, 0]
    array([[1, 2],
           [3, 4]])
    """
    for wide, deep in places(z.shape, block_size, data_format):
        z[wide] = x[deep]


@op(
    squares_into_batch,
    images_and_paddings,
    ALL,
    Libnd4j(inputs="x paddings", i_args="block_size", adapt=adapt_margins),
)
def space_to_batch(z: Tensor, /, x: Tensor, block_size: int, paddings: Margins = 0) -> None:
    """z = space_to_batch_nd(x, (block_size, block_size), paddings), for NHWC images

    NumPy: `np.concatenate([padded[:, i::block_size, j::block_size]
        for padded in [np.pad(x, [(0, 0), *paddings, (0, 0)])]
        for i in range(block_size) for j in range(block_size)])`
    PyTorch: none
    TensorFlow: `tf.space_to_batch(x, [block_size] * 2, paddings)`

    >>> nf.space_to_batch([[[[1], [2]], [[3], [4]]]], 2).ravel()
    array([1, 2, 3, 4])
    """
    space_to_batch_nd.loops(z, x, (block_size, block_size), paddings)


@op(
    squares_into_space,
    subsamples_and_crops,
    ALL,
    Libnd4j(inputs="x crops", i_args="block_size", adapt=adapt_margins),
)
def batch_to_space(z: Tensor, /, x: Tensor, block_size: int, crops: Margins = 0) -> None:
    """z = batch_to_space_nd(x, (block_size, block_size), crops), for NHWC images

    NumPy: `x.reshape(block_size, block_size, -1, *x.shape[1:]).transpose(2, 3, 0, 4, 1, 5)
        .reshape(-1, x.shape[1] * block_size, x.shape[2] * block_size, x.shape[3])`
    PyTorch: none
    TensorFlow: `tf.batch_to_space(x, [block_size] * 2, crops)`

    >>> nf.batch_to_space(np.arange(4).reshape(4, 1, 1, 1), 2)[0, :, :, 0]
    array([[0, 1],
           [2, 3]])
    """
    batch_to_space_nd.loops(z, x, (block_size, block_size), crops)
