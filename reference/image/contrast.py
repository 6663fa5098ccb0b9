"""Contrast: how far each channel lies from its mean."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.image._images import (
    PIXELS,
    as_level,
    blended_dtype,
    draw_images,
    require_image,
)
from ndforge.reference.reduce.totals import mean_of

WITH_A_FACTOR = Libnd4j(inputs="image factor?", t_args="factor?")


def same_image(image: Operand) -> Outcome:
    require_image(image)
    return Outcome([(image.shape, image.dtype)], blended_dtype(image))


def images_and_factor(draw: Draw) -> Arguments:
    shape, _ = draw_images(draw, 3, 4, 4, 5)
    return {"image": draw.array(shape), "factor": draw.choice(draw.random.uniform(-1, 3), 0, 2)}


def stretch(z: Tensor, image: Tensor, factor: Scalar, axes: range) -> None:
    for lane in lanes(image.shape, tuple(axes)):
        mean = mean_of(image, lane)
        for i in lane:
            z[i] = as_level((image[i] - mean) * factor + mean, z.dtype)


@op(same_image, images_and_factor, PIXELS, WITH_A_FACTOR)
def adjust_contrast(z: Tensor, /, image: Tensor, factor: Scalar) -> None:
    """z = (image - mean) * factor + mean, with each channel's mean over the whole batch.

    The shape is [..., height, width, channels]. An integer image keeps its dtype, rounded to the
    nearest level that it has.

    NumPy: `(image - (mean := image.mean(tuple(range(image.ndim - 1))))) * factor + mean`
    PyTorch: `image.flatten(0, -2).mean(0).lerp(image, factor)`

    >>> nf.adjust_contrast(np.uint8([[[90], [110], [220]]]), 2)[..., 0]
    array([[ 40,  80, 255]], dtype=uint8)
    """
    stretch(z, image, factor, range(image.ndim - 1))


@op(same_image, images_and_factor, PIXELS, WITH_A_FACTOR)
def adjust_contrast_v2(z: Tensor, /, image: Tensor, factor: Scalar) -> None:
    """As `adjust_contrast`, but each image of a batch has means of its own.

    NumPy: `(image - (mean := image.mean((-3, -2), keepdims=True))) * factor + mean`
    PyTorch: `image.mean((-3, -2), keepdim=True).lerp(image, factor)`
    TensorFlow: `tf.image.adjust_contrast(tf.cast(image, "float32"), float(factor))`

    >>> nf.adjust_contrast_v2(np.reshape([1.0, 3.0, 10.0, 30.0], (2, 1, 2, 1)), 2).ravel()
    array([ 0.,  4.,  0., 40.])
    """
    stretch(z, image, factor, range(image.ndim - 3, image.ndim - 1))
