"""Between images and batches of their subsamples, which make a dilated convolution a plain one."""

import math
from collections.abc import Iterator

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.rules import Outcome, settle_sizes
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.shape._margins import Margins, Pairs, settle_margins
from ndforge.reference.shape._shared import moved


def _check_blocks(x: Operand, block_shape: Ints) -> None:
    if min(block_shape, default=1) < 1:
        raise ValueError(f"block_shape is {block_shape}; expected sizes of at least 1")
    settle_sizes("block_shape", block_shape)
    if x.ndim <= len(block_shape):
        raise ValueError(
            f"x has shape {x.shape}; expected a batch axis, then at least the "
            f"{len(block_shape)} axes of block_shape"
        )


def into_batch(x: Operand, block_shape: Ints, paddings: Margins) -> Outcome:
    _check_blocks(x, block_shape)
    paddings = settle_margins("paddings", paddings, len(block_shape))
    shape = [x.shape[0] * math.prod(block_shape), *x.shape[1:]]
    for k, (block, pair) in enumerate(zip(block_shape, paddings, strict=True)):
        padded = x.shape[k + 1] + sum(pair)
        if padded % block:
            raise ValueError(
                f"paddings[{k}] is {pair}, which gives axis {k + 1} of x size {padded}; "
                f"expected a multiple of block_shape[{k}], which is {block}"
            )
        shape[k + 1] = padded // block
    return moved(x, tuple(shape), paddings=paddings)


def into_space(x: Operand, block_shape: Ints, crops: Margins) -> Outcome:
    _check_blocks(x, block_shape)
    crops = settle_margins("crops", crops, len(block_shape))
    subsamples = math.prod(block_shape)
    if x.shape[0] % subsamples:
        raise ValueError(
            f"x has a batch of {x.shape[0]}; expected a multiple of {subsamples}, "
            f"the product of block_shape {block_shape}"
        )
    shape = [x.shape[0] // subsamples, *x.shape[1:]]
    for k, (block, pair) in enumerate(zip(block_shape, crops, strict=True)):
        whole = x.shape[k + 1] * block
        if sum(pair) > whole:
            raise ValueError(f"crops[{k}] is {pair}; expected at most {whole} in all")
        shape[k + 1] = whole - sum(pair)
    return moved(x, tuple(shape), crops=crops)


def _draw_blocks(draw: Draw) -> tuple[Shape, Shape, list[int], list[list[int]]]:
    """The shapes in space and in the batch, with the blocks and margins between them."""
    space = draw.shape(2, 5)
    batch, blocks, margins = list(space), [], []
    for axis in range(1, draw.integer(2, min(len(space), 4))):
        block, before = draw.choice(1, 2, 2, 3, 4), draw.choice(0, 0, 1, 3)
        after = -(space[axis] + before) % block + block * draw.chance(0.1)
        others = math.prod(batch[:axis] + batch[axis + 1 :])
        if others * (before + space[axis] + after) > 3 * draw.most:
            block, before, after = math.gcd(block, space[axis]), 0, 0
        batch[0] *= block
        batch[axis] = (before + space[axis] + after) // block
        blocks.append(block)
        margins.append([before, after])
    return space, tuple(batch), blocks, margins


def images(draw: Draw) -> Arguments:
    space, _, blocks, margins = _draw_blocks(draw)
    return {"x": draw.array(space), "block_shape": blocks, "paddings": margins}


def subsampled_images(draw: Draw) -> Arguments:
    _, batch, blocks, margins = _draw_blocks(draw)
    return {"x": draw.array(batch), "block_shape": blocks, "crops": margins}


def places(
    batch: Shape, space: Shape, block_shape: Ints, margins: Pairs
) -> Iterator[tuple[Index, Index | None]]:
    """Each index of the batch of subsamples, with its index in space, or None in a margin."""
    for subsample, offsets in enumerate(indices(block_shape)):
        for image, *position in indices((space[0], *batch[1:])):
            in_batch = (subsample * space[0] + image, *position)
            for k, block in enumerate(block_shape):
                position[k] = position[k] * block + offsets[k] - margins[k][0]
            is_inside = all(0 <= at < size for at, size in zip(position, space[1:], strict=True))
            yield in_batch, (image, *position) if is_inside else None


@op(into_batch, images, ALL, Libnd4j(inputs="x block_shape paddings"))
def space_to_batch_nd(z: Tensor, /, x: Tensor, block_shape: Ints, paddings: Margins = 0) -> None:
    """z[offset * len(x) + image, i] = x[image, i * block + offset - before], as in TensorFlow

    The axes after the first are padded with zeros and cut into blocks, one axis for each size in
    `block_shape`. Offsets within a block count in C order. In NCHW, channels take a block of 1.

    NumPy: none
    PyTorch: none. `F.pixel_unshuffle` puts the blocks in the channels, not the batch.

    >>> nf.space_to_batch_nd([[1, 2, 3, 4, 5]], [2], [(0, 1)])
    array([[1, 3, 5],
           [2, 4, 0]])
    """
    for in_batch, in_space in places(z.shape, x.shape, block_shape, paddings):
        z[in_batch] = 0 if in_space is None else x[in_space]


@op(into_space, subsampled_images, ALL, Libnd4j(inputs="x block_shape crops"))
def batch_to_space_nd(z: Tensor, /, x: Tensor, block_shape: Ints, crops: Margins = 0) -> None:
    """z[image, i * block + offset - before] = x[offset * len(z) + image, i], as in TensorFlow

    This undoes `space_to_batch_nd`: `crops` removes what its `paddings` added.

    NumPy: none
    PyTorch: none. `F.pixel_shuffle` takes the blocks from the channels, not the batch.

    >>> nf.batch_to_space_nd([[1, 3, 5], [2, 4, 0]], [2], [(0, 1)])
    array([[1, 2, 3, 4, 5]])
    """
    for in_batch, in_space in places(x.shape, z.shape, block_shape, crops):
        if in_space is not None:
            z[in_space] = x[in_batch]
