"""The windows of an image, each as one long pixel."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_int, read_ints
from ndforge.reference.core.rules import Outcome, require_rank
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._draws import draw_windows
from ndforge.reference.pool._windows import Padding, for_each_axis, place_windows


def patches_of(
    image: Operand,
    kernel_size: Shape,
    stride: Shape,
    padding: Padding,
    dilation: Shape,
    pad_before: Shape | None,
) -> Outcome:
    require_rank("image", image, 4)
    shape, settled = place_windows(image.shape, kernel_size, stride, padding, dilation, "NHWC")
    if pad_before is not None:
        settled["padding"] = for_each_axis("pad_before", pad_before, 2, 0)
    rows, columns = settled["kernel_size"]
    return Outcome([((*shape[:3], rows * columns * shape[3]), image.dtype)], image.dtype, settled)


def image_and_windows(draw: Draw) -> Arguments:
    arguments = draw_windows(draw, "NHWC")
    del arguments["data_format"]
    if draw.chance(0.2):
        arguments["pad_before"] = draw.integer(0, 3), draw.integer(0, 3)
    return {"image": arguments.pop("x")} | arguments | {"stride": arguments["stride"] or 2}


def from_integers(arguments: Arguments) -> None:
    for name, letter in {"kernel_size": "k", "stride": "s", "dilation": "rate"}.items():
        arguments[name] = arguments.pop(f"{letter}H"), arguments.pop(f"{letter}W")
    arguments["padding"] = "same" if read_int(arguments.pop("same")) else "valid"
    if arguments["padding"] == "same":
        taps, gaps = read_ints(arguments["kernel_size"]), read_ints(arguments["dilation"])
        arguments["pad_before"] = [int((taps[k] - 1) * gaps[k] + 1 >= 3) for k in range(2)]


@op(
    patches_of,
    image_and_windows,
    ALL,
    Libnd4j(i_args="kH kW sH sW rateH rateW same", adapt=from_integers),
)
def extract_image_patches(
    z: Tensor,
    /,
    image: Tensor,
    kernel_size: Ints,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    *,
    pad_before: Ints | None = None,
) -> None:
    """Each window of [batch, height, width, channels], flattened onto the last axis.

    Windows lie as for `maxpool2d`, and padding is zeros. "same" pads as TensorFlow does.
    `pad_before` moves the windows, but keeps their number: the first starts so far before the
    image. For "same", `execute` sets it as libnd4j does, to 1 for a window that spans 3 or more.

    NumPy: `(w := np.lib.stride_tricks.sliding_window_view(image, kernel_size, (1, 2))).transpose(0,
    1, 2, 4, 5, 3).reshape(*w.shape[:3], -1)`
    PyTorch: `image.unfold(1, kernel_size[0], stride[0]).unfold(2, kernel_size[1],
    stride[1]).permute(0, 1, 2, 4, 5, 3).flatten(3)`
    TensorFlow: `tf.image.extract_patches(image, [1, *kernel_size, 1], [1, *np.broadcast_to(stride,
    2), 1], [1, *dilation, 1], "SAME")` if `padding == "same"`

    >>> nf.extract_image_patches(np.arange(6).reshape(1, 2, 3, 1), 2)[0]
    array([[[0, 1, 3, 4],
            [1, 2, 4, 5]]])
    """
    _, height, width, channels = image.shape
    patches = z.reshaped((*z.shape[:3], *kernel_size, channels))
    for n, i, j, row, column, c in indices(patches.shape):
        y = i * stride[0] - padding[0] + row * dilation[0]
        x = j * stride[1] - padding[1] + column * dilation[1]
        is_inside = 0 <= y < height and 0 <= x < width
        patches[n, i, j, row, column, c] = image[n, y, x, c] if is_inside else 0
