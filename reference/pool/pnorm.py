"""The norm of each window of an image, and its gradient."""

from collections import defaultdict
from typing import Annotated, Any, TypeAlias

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, Kind, read_number
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import HIGHEST_ORDER, power, quotient, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.pool._draws import image
from ndforge.reference.pool._libnd4j import convention
from ndforge.reference.pool._rules import averaged, pooled_gradient
from ndforge.reference.pool._windows import Format2d, Padding, windows


def _read_order(value: Any) -> float:
    if not 1 <= (order := read_number(value)) <= HIGHEST_ORDER:
        raise ValueError(f"expected a number from 1 to {HIGHEST_ORDER}, got {value!r}")
    return float(order)


Order: TypeAlias = Annotated[float, Kind(_read_order, "float")]


def normed(
    x: Operand, kernel_size: Shape, stride: Any, padding: Any, dilation: Shape, data_format: str
) -> Outcome:
    return averaged(x, kernel_size, stride, padding, dilation, data_format, None)


def image_and_order(draw: Draw) -> Arguments:
    return image(draw) | {"p": draw.choice(1, 2, 2, 3, 1.5, 8)}


def _norm(x: Tensor, cells: list[Index], p: float) -> Number:
    return power(total(power(abs(x[cell]), p) for cell in cells), quotient(1, p))


@op(
    normed,
    image_and_order,
    FLOATS,
    convention("PnormPool2D PnormPool pnormpool", "p"),
    full_range=True,
)
def pnormpool2d(
    z: Tensor,
    /,
    x: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    p: Order = 2,
) -> None:
    """z = sum(|x|^p)^(1 / p) over each window of each channel

    The windows are those of maxpool2d, and one with no cells gives 0. `p` is at least 1. The powers
    neither overflow nor underflow.

    NumPy: none
    PyTorch: `F.lp_pool2d(x.abs(), p, kernel_size, stride)`. It has no padding or dilation.

    >>> nf.pnormpool2d([[[[3.0, -4.0, 5.0, 12.0]]]], (1, 2))
    array([[[[ 5., 13.]]]])
    """
    for i, cells in windows(x.shape, z.shape, kernel_size, stride, padding, dilation, data_format):
        z[i] = _norm(x, cells, p)


@op(pooled_gradient, with_grad(pnormpool2d), FLOATS, convention("", "p")._replace(dtypes_of="grad"))
def pnormpool2d_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Padding = 0,
    dilation: Ints = (1,),
    data_format: Format2d = "NCHW",
    p: Order = 2,
) -> None:
    """Gradient of pnormpool2d: a cell gets grad * sign(x) * (|x| / z)^(p - 1) from each window

    A cell that is 0 gets 0. libnd4j's epsilon is ignored, as it is there.

    >>> nf.pnormpool2d_bp([[[[3.0, -4.0, 0.0, 0.0]]]], [[[[10.0, 1.0]]]], (1, 2))
    array([[[[ 6., -8.,  0.,  0.]]]])
    """
    shares = defaultdict(list)
    geometry = kernel_size, stride, padding, dilation, data_format
    for i, cells in windows(x.shape, grad.shape, *geometry):
        norm = _norm(x, cells, p)
        for cell in cells:
            share = grad[i] * power(abs(x[cell]) / norm, p - 1)
            shares[cell].append(where(x[cell] == 0, 0, where(x[cell] < 0, -share, share)))
    for cell in indices(x.shape):
        grad_x[cell] = total(shares[cell])
