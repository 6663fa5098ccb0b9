"""An image's windows as an array [N, C, tap row, tap column, window row, window column]."""

from collections import defaultdict
from typing import Any

from ndforge.reference.conv._geometry import meetings, place_kernel
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, Scalar, read_int, read_number
from ndforge.reference.core.rules import Outcome, floating, gradient_of, require_shape
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._draws import draw_windows
from ndforge.reference.pool._libnd4j import read_windows, window_integers
from ndforge.reference.pool._windows import Padding, for_each_axis


def _columns_of(
    image: Shape,
    kernel_size: Shape,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    pad_before: Shape | None = None,
) -> tuple[Shape, Arguments]:
    taps = for_each_axis("kernel_size", kernel_size, 2, 1)
    places, settled = place_kernel(image, taps, stride, padding, dilation, "NCHW")
    if pad_before is not None:
        settled["padding"] = for_each_axis("pad_before", pad_before, 2, 0)
    return (*image[:2], *taps, *places), settled


def unfolded(
    x: Operand,
    kernel_size: Shape,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    pad_before: Shape | None,
) -> Outcome:
    shape, settled = _columns_of(x.shape, kernel_size, stride, padding, dilation, pad_before)
    return Outcome([(shape, x.dtype)], x.dtype, settled, {"pad_value": x.dtype})


def unfolded_gradient(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Shape,
    padding: Any,
    dilation: Shape,
    pad_before: Shape | None,
) -> Outcome:
    shape, settled = _columns_of(x.shape, kernel_size, stride, padding, dilation, pad_before)
    return gradient_of(x, grad, shape, **settled)


def folded(
    cols: Operand, size: Shape, stride: Shape, padding: Any, dilation: Shape, strict: bool
) -> Outcome:
    if cols.ndim != 6:
        raise ValueError(
            f"cols has shape {cols.shape}; expected 6 axes: N, C, 2 of taps and 2 of windows"
        )
    image = (*cols.shape[:2], *for_each_axis("size", size, 2, 0))
    if strict or isinstance(padding, str):
        shape, settled = _columns_of(image, cols.shape[2:4], stride, padding, dilation)
        require_shape("cols", cols, shape if strict else cols.shape)
    else:
        given = {"stride": (stride, 1), "padding": (padding, 0), "dilation": (dilation, 1)}
        settled = {name: for_each_axis(name, n, 2, least) for name, (n, least) in given.items()}
    return Outcome([(image, floating(cols.dtype))], floating(cols.dtype), settled)


def _draw_image(draw: Draw) -> tuple[Arguments, Shape]:
    """Also the shape of its columns."""
    arguments = draw_windows(draw, "NCHW", max(draw.most // 3, 1))
    del arguments["data_format"]
    arguments["stride"] = arguments["stride"] or (1,)
    arguments["pad_before"] = (draw.integer(0, 3), draw.integer(0, 3)) if draw.chance(0.2) else None
    names = ("kernel_size", "stride", "padding", "dilation")
    return arguments, _columns_of(arguments["x"].shape, *map(arguments.__getitem__, names))[0]


def image(draw: Draw) -> Arguments:
    return _draw_image(draw)[0] | {"pad_value": draw.choice(0, 0, 1)}


def image_and_grad(draw: Draw) -> Arguments:
    arguments, shape = _draw_image(draw)
    return arguments | {"grad": draw.array(shape)}


def columns(draw: Draw) -> Arguments:
    arguments, shape = _draw_image(draw)
    del arguments["kernel_size"], arguments["pad_before"]
    size, strict = arguments.pop("x").shape[2:], draw.chance(0.8)
    if not strict:
        shape = (*shape[:4], *[n + draw.integer(-1, 1) for n in shape[4:]])
    return arguments | {"cols": draw.array(shape), "size": size, "strict": strict}


def _with_given_padding(arguments: Arguments) -> None:
    """libnd4j's `same` sets only the number of windows, and its pad value is always a float."""
    read_windows(arguments)
    if arguments["x"].dtype.kind in "iu" and read_number(arguments.get("pad_value", 0)) % 1 == 0:
        arguments["pad_value"] = int(arguments.get("pad_value", 0))
    if read_int(arguments.pop("same")):
        arguments["pad_before"], arguments["padding"] = arguments["padding"], "same"


def _with_size(arguments: Arguments) -> None:
    read_windows(arguments)
    del arguments["same"]  # cols already has the number of windows
    arguments["size"] = arguments.pop("height"), arguments.pop("width")
    arguments["strict"] = False


UNFOLD = Libnd4j(
    t_args="pad_value?", i_args=f"{window_integers('HW')} same", adapt=_with_given_padding
)
FOLD = Libnd4j(i_args="sH sW pH pW height width dH dW same", adapt=_with_size)


@op(unfolded, image, ALL, UNFOLD)
def im2col(
    cols: Tensor,
    /,
    x: Tensor,
    kernel_size: Ints,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    pad_value: Scalar = 0,
    *,
    pad_before: Ints | None = None,
) -> None:
    """cols[n, c, i, j, h, w] = the cell of x[n, c] under tap (i, j) of window (h, w), or pad_value

    x is NCHW, and the windows are those of conv2d. `pad_before` replaces the padding above and to
    the left, and keeps the number of windows. In `execute`'s same mode it is pH and pW, which
    libnd4j's im2col and col2im leave to the caller.

    NumPy: `np.lib.stride_tricks.sliding_window_view(x, kernel_size, (2, 3)).transpose(0, 1, 4, 5,
        2, 3)`
    PyTorch: `F.unfold(x, kernel_size, dilation, padding, stride).unflatten(1, (-1, *kernel_size))
        .unflatten(4, (len(range((kernel_size[0] - 1) * dilation[0], x.shape[2] + 2 * padding[0],
        stride[0])), -1))`. Its result has three axes.

    >>> nf.im2col([[[[1, 2, 3]]]], (1, 2), padding=(0, 1))[0, 0, 0, :, 0]
    array([[0, 1, 2, 3],
           [1, 2, 3, 0]])
    """
    for i in indices(cols.shape):
        cols[i] = pad_value
    geometry = cols.shape[4:], cols.shape[2:4], x.shape[2:], stride, padding, dilation
    for place, tap, cell in meetings(*geometry):
        for plane in indices(x.shape[:2]):
            cols[*plane, *tap, *place] = x[*plane, *cell]


@op(folded, columns, FLOATS, FOLD)
def col2im(
    z: Tensor,
    /,
    cols: Tensor,
    size: Ints,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    strict: bool = True,
) -> None:
    """z = an NCHW image of `size`, each cell the sum of the elements that im2col would copy it to

    Elements that fall outside the image are dropped. Unless `strict`, which libnd4j is not, `cols`
    may have more or fewer windows than im2col would give.

    NumPy: none
    PyTorch: `F.fold(cols.flatten(4).flatten(1, 3), size, cols.shape[2:4], dilation, padding,
        stride)`

    >>> nf.col2im(np.reshape([[1, 2], [10, 20]], (1, 1, 1, 2, 1, 2)), size=(1, 3))
    array([[[[ 1., 12., 20.]]]])
    """
    shares = defaultdict(list)
    geometry = cols.shape[4:], cols.shape[2:4], z.shape[2:], stride, padding, dilation
    for place, tap, cell in meetings(*geometry):
        for plane in indices(z.shape[:2]):
            shares[*plane, *cell].append(cols[*plane, *tap, *place])
    for i in indices(z.shape):
        z[i] = total(shares[i])


@op(unfolded_gradient, image_and_grad, FLOATS, UNFOLD)
def im2col_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    kernel_size: Ints,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    pad_value: Scalar = 0,
    *,
    pad_before: Ints | None = None,
) -> None:
    """Gradient of im2col: col2im of grad

    >>> nf.im2col_bp(np.zeros((1, 1, 1, 3)), np.ones((1, 1, 1, 2, 1, 2)), (1, 2))
    array([[[[1., 2., 1.]]]])
    """
    col2im.loops(grad_x, grad, x.shape[2:], stride, padding, dilation)
