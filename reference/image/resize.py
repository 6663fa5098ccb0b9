"""Resizing by any filter, with every option. `_sampling.py` has the loops."""

from fractions import Fraction
from typing import Annotated, Any, TypeAlias, get_args

from ndforge.reference.core.adapters import decode
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT32, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, Kind, read_ints, read_number
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.image._images import (
    PIXELS,
    blended,
    draw_area,
    draw_images,
    height_and_width,
    require_pixels,
)
from ndforge.reference.image._sampling import Coordinates, Method, Rounding, Sampling, resize


def read_coefficient(value: Any) -> float:
    if not -3 <= (number := float(read_number(value))) <= 0:
        raise ValueError(f"expected a number from -3 to 0, got {number}")
    return number


Coefficient: TypeAlias = Annotated[float, Kind(read_coefficient, "float")]


def resized(
    image: Operand, size: Shape, method: str, preserve_aspect_ratio: bool, dtype: DType | None
) -> Outcome:
    require_pixels(image)
    *batch, height, width, channels = image.shape
    size = height_and_width(size)
    if preserve_aspect_ratio:
        scale = min(Fraction(size[0], height), Fraction(size[1], width))
        size = max(round(height * scale), 1), max(round(width * scale), 1)
    shape = (*batch, *size, channels)
    if method == "nearest" and (not dtype or dtype is image.dtype or dtype.is_float):
        return Outcome([(shape, dtype or image.dtype)], dtype or image.dtype)
    return blended(image, shape, dtype)


def image_and_size(draw: Draw) -> Arguments:
    shape, pixels = draw_images(draw, 3, 4, 4, 4, 5)
    return {"image": draw.array(shape), "size": draw_area(draw, pixels)}


def with_any_options(draw: Draw) -> Arguments:
    return image_and_size(draw) | {
        "method": draw.choice("bilinear", "bicubic", *get_args(Method)),
        "antialias": draw.chance(),
        "preserve_aspect_ratio": draw.chance(0.1),
        "coordinates": draw.choice("half_pixel", *get_args(Coordinates)),
        "nearest_mode": draw.choice(*get_args(Rounding)),
        "exclude_outside": draw.chance(),
        "cubic_coefficient": draw.choice(-0.5, -0.75),
        "quantize": draw.chance(0.2),
    }


def as_libnd4j_resizes(arguments: Arguments) -> None:
    """It gives float32, and keeps an aspect ratio by changing the width alone."""
    if arguments["method"] != "nearest":
        arguments["dtype"] = FLOAT32
    if arguments.pop("preserve_aspect_ratio", False):
        require_pixels(arguments["image"])
        height, width = arguments["image"].shape[-3:-1]
        new_height, _ = height_and_width(read_ints(arguments["size"]))
        arguments["size"] = new_height, -(-new_height * width // height)


def from_codes(arguments: Arguments) -> None:
    decode(arguments, "method", get_args(Method))
    method = arguments["method"]
    decode(arguments, "coordinates", get_args(Coordinates)[:3], 2 if method == "nearest" else 1)
    decode(arguments, "nearest_mode", get_args(Rounding))
    as_libnd4j_resizes(arguments)
    if method == "nearest":
        if read_ints(arguments["size"]) == arguments["image"].shape[-3:-1]:
            arguments["nearest_mode"] = "floor"  # it copies an image that keeps its size
    elif method == "bicubic" and not arguments.get("antialias"):
        arguments["quantize"] = True
    elif arguments["coordinates"] != "half_pixel" or not arguments.get("exclude_outside", True):
        raise ValueError(
            f"method is {method}, with other coordinates than 1 (half_pixel) or without "
            "exclude_outside; expected nearest, or bicubic without antialias"
        )


@op(
    resized,
    with_any_options,
    PIXELS,
    Libnd4j(
        inputs="image size",
        t_args="cubic_coefficient?",
        i_args="method? coordinates? nearest_mode?",
        b_args="preserve_aspect_ratio? antialias? exclude_outside?",
        adapt=from_codes,
    ),
)
def image_resize(
    z: Tensor,
    /,
    image: Tensor,
    size: Ints,
    method: Method = "bilinear",
    *,
    antialias: bool = False,
    preserve_aspect_ratio: bool = False,
    coordinates: Coordinates = "half_pixel",
    nearest_mode: Rounding = "half_up",
    exclude_outside: bool = True,
    cubic_coefficient: Coefficient = -0.5,
    quantize: bool = False,
    dtype: DType | None = None,
) -> None:
    """Resize images of shape [..., height, width, channels] to `size`, a height and a width.

    Each new pixel is a mean of the old ones within the filter's radius, weighted by `method`.
    A uint8 image gives float32, unclipped, and "nearest" keeps any dtype. An integer `dtype` rounds
    to the nearest level and clips. For channels first, resize `x[..., None]`.

    `antialias` widens the filter when shrinking, as Pillow does. "area" always does so.
    `preserve_aspect_ratio` takes the largest size of the same proportions that fits in `size`.

    With s = old size / new size, `coordinates` puts new pixel i at (i + 1/2) s - 1/2 for
    "half_pixel", i s for "asymmetric" and (i + 1/2) s for "shifted". "align_corners" makes the
    first and last pixels meet. "nearest" rounds that place by `nearest_mode`.

    Where a filter overhangs the edge, `exclude_outside` shares the weight among the pixels inside;
    otherwise the edge pixel repeats. `cubic_coefficient` is Keys's a, from -3 to 0, which PyTorch
    and OpenCV set to -0.75. `quantize` rounds places to 1/1024 of a pixel, as TensorFlow's bicubic
    does.

    NumPy: `scipy.ndimage.zoom(image, (1, size[0] / image.shape[1], size[1] / image.shape[2], 1),
    order=1, mode="nearest", grid_mode=True)` if `image.ndim == 4 and image.size`
    PyTorch: `F.interpolate(image.permute(0, 3, 1, 2), size, mode=method, antialias=True).permute(0,
    2, 3, 1)` if `antialias and method in ("bilinear", "bicubic") and min(size) > 1`
    TensorFlow: `tf.image.resize(image, size, method, antialias=antialias)` if `(antialias or method
    != "bicubic") and max(size + image.shape) < 12`

    >>> nf.image_resize(np.uint8([[0, 40, 80, 120]])[..., None], (1, 2))[..., 0]
    array([[ 20., 100.]], dtype=float32)
    """
    how = Sampling(
        method, coordinates, antialias, nearest_mode, exclude_outside, cubic_coefficient, quantize
    )
    resize(z, image, how)
