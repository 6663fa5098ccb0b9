"""Grey-scale dilation: a depthwise convolution with max and + for + and *."""

from collections import defaultdict
from typing import Any

from ndforge.reference.conv._geometry import Arranged, laid_out, meetings, place_kernel, sizes_of
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_int, read_ints
from ndforge.reference.core.rules import Outcome, float_type
from ndforge.reference.core.scalar import largest
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.pool._draws import image
from ndforge.reference.pool._windows import Format2d, Padding


def dilated(
    x: Operand, w: Operand, stride: Shape, padding: Any, dilation: Shape, data_format: str
) -> Outcome:
    count, channels, *_ = sizes_of("x", x.shape, data_format, "NC")
    if w.shape[2:] != (channels,):
        raise ValueError(f"w has shape {w.shape}; expected (rows, columns, {channels})")
    places, settled = place_kernel(x.shape, w.shape[:2], stride, padding, dilation, data_format)
    dtype = float_type(x, w)
    shape = laid_out((count, channels, *places), data_format, "NC")
    return Outcome([(shape, dtype)], dtype, settled)


def image_and_element(draw: Draw) -> Arguments:
    arguments = image(draw)
    channels = arguments["x"].shape[arguments["data_format"].index("C")]
    w = draw.array((*arguments.pop("kernel_size"), channels))
    return arguments | {"w": w, "stride": arguments["stride"] or 1}


def _from_fours(arguments: Arguments) -> None:
    """Rates and strides have an entry for each axis, and come as arrays or after `same`."""
    numbers = arguments.pop("rates_and_strides", ())
    for given, name, four in (
        ("rates", "dilation", numbers[:4]),
        ("strides", "stride", numbers[4:8]),
    ):
        if len(four := read_ints(arguments.pop(given, four))) != 4:
            raise ValueError(f"{given} is {four}; expected 4 integers, as in (1, rows, columns, 1)")
        arguments[name] = four[1:3]
    arguments["padding"] = "same" if read_int(arguments.pop("same")) == 1 else 0


CONVENTION = Libnd4j(
    inputs="x w rates? strides?", i_args="same rates_and_strides*", adapt=_from_fours, dtypes_of="w"
)


@op(dilated, image_and_element, FLOATS, CONVENTION)
def dilation2d(
    z: Tensor,
    /,
    x: Tensor,
    w: Tensor,
    stride: Ints = (1,),
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NHWC",
) -> None:
    """z = the largest x + w in each window of each channel, or NaN if one is

    `w` is [rows, columns, channels] in either layout. The windows are those of conv2d. Padding
    never wins, so a window with no cells gives -inf.

    NumPy: `(np.lib.stride_tricks.sliding_window_view(x, w.shape[:2], (1, 2))
        + w.transpose(2, 0, 1)).max(axis=(4, 5))`
    PyTorch: none
    TensorFlow: `tf.nn.dilation2d(x, w, [1, *np.broadcast_to(stride, 2), 1], "SAME", "NHWC",
        [1, 1, 1, 1])` if `padding == "same"`

    >>> nf.dilation2d(np.reshape([1, 5, 2, 0], (1, 1, 4, 1)), [[[0], [2]]]).ravel()
    array([7., 5., 2.])
    """
    cells, result = Arranged(x, data_format), Arranged(z, data_format)
    met = list(meetings(result.space, w.shape[:2], cells.space, stride, padding, dilation))
    for n, c in indices((cells.count, cells.channels)):
        raised = defaultdict(list)
        for place, tap, cell in met:
            raised[place].append(cells[n, c, cell] + w[*tap, c])
        for place in indices(result.space):
            result[n, c, place] = largest(raised[place])
