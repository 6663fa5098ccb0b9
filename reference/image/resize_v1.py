"""The resizes of TensorFlow 1, each a setting of `image_resize`.

By default they put new pixel i at i * old size / new size, which shifts the image up and left.
"""

from typing import Literal, TypeAlias, get_args

from ndforge.reference.core.adapters import decode
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOAT32, DType, from_numpy
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.image._images import PIXELS
from ndforge.reference.image._sampling import Sampling, resize
from ndforge.reference.image.resize import as_libnd4j_resizes, image_and_size, resized

OldMethod: TypeAlias = Literal["bilinear", "nearest", "bicubic", "area"]


def old_sampling(
    method: str, align_corners: bool, half_pixel_centers: bool = False, quantize: bool = False
) -> Sampling:
    if half_pixel_centers:
        return Sampling(method, "half_pixel", quantize=quantize)
    return Sampling(
        method,
        "align_corners" if align_corners else "asymmetric",
        nearest_mode="half_up" if align_corners else "floor",
        exclude_outside=False,
        cubic_coefficient=-0.75,
        quantize=quantize,
    )


def require_one_grid(align_corners: bool, half_pixel_centers: bool) -> None:
    if align_corners and half_pixel_centers:
        raise ValueError("align_corners and half_pixel_centers are both set; expected at most one")


def averaged(image: Operand, size: Shape, dtype: DType | None) -> Outcome:
    return resized(image, size, "area", False, dtype)


def on_a_grid(
    image: Operand, size: Shape, align_corners: bool, half_pixel_centers: bool, dtype: DType | None
) -> Outcome:
    require_one_grid(align_corners, half_pixel_centers)
    return averaged(image, size, dtype)


def picked(image: Operand, size: Shape, align_corners: bool, half_pixel_centers: bool) -> Outcome:
    require_one_grid(align_corners, half_pixel_centers)
    return resized(image, size, "nearest", False, None)


def with_corners(draw: Draw) -> Arguments:
    return image_and_size(draw) | {"align_corners": draw.chance()}


def with_grid(draw: Draw) -> Arguments:
    arguments = with_corners(draw)
    return arguments | {"half_pixel_centers": not arguments["align_corners"] and draw.chance()}


def with_grid_and_table(draw: Draw) -> Arguments:
    return with_grid(draw) | {"quantize": draw.chance()}


def with_method(draw: Draw) -> Arguments:
    return with_corners(draw) | {
        "method": draw.choice(*get_args(OldMethod)),
        "preserve_aspect_ratio": draw.chance(0.2),
        "quantize": draw.chance(0.2),
    }


def size_from_integers(arguments: Arguments) -> None:
    given = [arguments.pop(name) for name in ("height", "width") if name in arguments]
    if "size" not in arguments and len(given) < 2:
        raise ValueError(f"got no size input, and {len(given)} i_args; expected height and width")
    if "size" in arguments and len(given) == 2:
        raise ValueError("got a size input, and a height and width in i_args; expected one of them")
    arguments.setdefault("size", given)


def in_float32(arguments: Arguments) -> None:
    size_from_integers(arguments)
    arguments["dtype"] = FLOAT32


def integers_in_float32(arguments: Arguments) -> None:
    size_from_integers(arguments)
    arguments["dtype"] = None if from_numpy(arguments["image"].dtype).is_float else FLOAT32


def from_a_table(arguments: Arguments) -> None:
    in_float32(arguments)
    arguments["quantize"] = True


def from_method_code(arguments: Arguments) -> None:
    if "size" in arguments:  # then the first integer is the method
        arguments.setdefault("method", arguments.pop("height", 0))
    size_from_integers(arguments)
    decode(arguments, "method", get_args(OldMethod))
    arguments["quantize"] = arguments["method"] == "bicubic"
    as_libnd4j_resizes(arguments)


SIZED = Libnd4j(
    inputs="image size?", i_args="height? width?", b_args="align_corners? half_pixel_centers?"
)


@op(on_a_grid, with_grid, PIXELS, SIZED._replace(adapt=integers_in_float32))
def resize_bilinear(
    z: Tensor,
    /,
    image: Tensor,
    size: Ints,
    align_corners: bool = False,
    half_pixel_centers: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """Resize by straight lines between neighbouring pixels.

    This is `image_resize` with "asymmetric" coordinates, unless a flag chooses others.

    NumPy: `scipy.ndimage.zoom(image, (1, size[0] / image.shape[1], size[1] / image.shape[2], 1),
    order=1, mode="nearest")` if `align_corners and image.ndim == 4 and image.size`
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size, mode="bilinear",
    align_corners=align_corners).permute(0, 2, 3, 1)` if `align_corners or half_pixel_centers`
    TensorFlow: `tf.raw_ops.ResizeBilinear(images=image, size=size, align_corners=align_corners,
    half_pixel_centers=half_pixel_centers)`

    >>> nf.resize_bilinear([[[0.0], [30.0]]], (1, 4), align_corners=True)[..., 0]
    array([[ 0., 10., 20., 30.]])
    """
    resize(z, image, old_sampling("bilinear", align_corners, half_pixel_centers))


@op(on_a_grid, with_grid_and_table, PIXELS, SIZED._replace(adapt=from_a_table))
def resize_bicubic(
    z: Tensor,
    /,
    image: Tensor,
    size: Ints,
    align_corners: bool = False,
    half_pixel_centers: bool = False,
    *,
    quantize: bool = False,
    dtype: DType | None = None,
) -> None:
    """Resize by cubic curves through the 4 by 4 nearest pixels.

    With `half_pixel_centers` this is `image_resize`'s "bicubic". Otherwise Keys's coefficient is
    -0.75, and edge pixels repeat. `execute` sets `quantize`, which is as for `image_resize`.

    NumPy: none
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size, mode="bicubic",
    align_corners=True).permute(0, 2, 3, 1)` if `align_corners`
    TensorFlow: `tf.raw_ops.ResizeBicubic(images=image, size=size, align_corners=align_corners,
    half_pixel_centers=half_pixel_centers)` if `quantize`

    >>> nf.resize_bicubic([[[0.0], [0.0], [32.0]]], (1, 5), align_corners=True)[..., 0]
    array([[ 0., -3.,  0., 16., 32.]])
    """
    resize(z, image, old_sampling("bicubic", align_corners, half_pixel_centers, quantize))


@op(picked, with_grid, ALL, SIZED._replace(adapt=size_from_integers))
def resize_nearest_neighbor(
    z: Tensor,
    /,
    image: Tensor,
    size: Ints,
    align_corners: bool = False,
    half_pixel_centers: bool = False,
) -> None:
    """Resize by copying pixels, of any dtype.

    New pixel i is old pixel floor(i * old size / new size). Either flag chooses other coordinates,
    as for `image_resize`, and then the nearest pixel, or the later of two.

    NumPy: `image.take(np.arange(size[0]) * image.shape[-3] // size[0], -3).take(np.arange(size[1])
    * image.shape[-2] // size[1], -2)`
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size).permute(0, 2, 3, 1)`. It finds places
    in float32, and may be a pixel off.
    TensorFlow: `tf.raw_ops.ResizeNearestNeighbor(images=image, size=size,
    align_corners=align_corners, half_pixel_centers=half_pixel_centers)`

    >>> nf.resize_nearest_neighbor([[[0], [10], [20]]], (1, 6), align_corners=True)[..., 0]
    array([[ 0,  0, 10, 10, 20, 20]])
    """
    resize(z, image, old_sampling("nearest", align_corners, half_pixel_centers))


@op(averaged, with_corners, PIXELS, SIZED._replace(b_args="align_corners?", adapt=in_float32))
def resize_area(
    z: Tensor,
    /,
    image: Tensor,
    size: Ints,
    align_corners: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """Resize by giving each new pixel the mean of the area that it covers.

    With `align_corners`, a new pixel is (old size - 1) / (new size - 1) old ones wide.

    NumPy: `image.reshape(*image.shape[:-3], size[0], image.shape[-3] // size[0], size[1],
    image.shape[-2] // size[1], image.shape[-1]).mean((-4, -2))` if `image.shape[-3] % size[0] ==
    image.shape[-2] % size[1] == 0`
    PyTorch: none. Its "area" counts every pixel that is touched in full.
    TensorFlow: `tf.raw_ops.ResizeArea(images=image, size=size, align_corners=align_corners)` if `1
    not in image.shape[-3:-1]`

    >>> nf.resize_area([[[0.0], [30.0], [60.0]]], (1, 2))[..., 0]
    array([[10., 50.]])
    """
    resize(z, image, old_sampling("area", align_corners))


@op(
    resized,
    with_method,
    PIXELS,
    Libnd4j(
        inputs="image size? method?",
        i_args="height? width? method?",
        b_args="align_corners? preserve_aspect_ratio?",
        adapt=from_method_code,
    ),
)
def resize_images(
    z: Tensor,
    /,
    image: Tensor,
    size: Ints,
    method: OldMethod = "bilinear",
    align_corners: bool = False,
    preserve_aspect_ratio: bool = False,
    *,
    quantize: bool = False,
    dtype: DType | None = None,
) -> None:
    """`resize_bilinear`, `resize_nearest_neighbor`, `resize_bicubic` or `resize_area`, by name.

    `preserve_aspect_ratio` is as for `image_resize`. In `execute`, for both ops, it keeps the
    height that is given and rounds the width up. libnd4j leaves a "bicubic" result unwritten.

    NumPy: none
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size, mode=method,
    align_corners=True).permute(0, 2, 3, 1)` if `align_corners and method in ("bilinear",
    "bicubic")`
    TensorFlow: `tf.compat.v1.image.resize(image, size, ["bilinear", "nearest", "bicubic",
    "area"].index(method), align_corners, preserve_aspect_ratio)` if `quantize == (method ==
    "bicubic") and 1 not in image.shape[-3:-1]`

    >>> nf.resize_images(np.zeros((30, 40, 3)), (8, 8), preserve_aspect_ratio=True).shape
    (6, 8, 3)
    """
    resize(z, image, old_sampling(method, align_corners, quantize=quantize))
