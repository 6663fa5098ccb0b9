"""Enlarging an image or a volume by repeating its cells, and the gradients."""

from collections import defaultdict

from ndforge.reference.conv._geometry import laid_out, sizes_of
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_int
from ndforge.reference.core.rules import Outcome, gradient_of
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.pool._draws import draw_image
from ndforge.reference.pool._windows import Format2d, Format3d, data_formats, for_each_axis


def _enlarge(shape: Shape, factor: Shape, data_format: str) -> tuple[Shape, Arguments]:
    count, channels, *space = sizes_of("x", shape, data_format, "NC")
    factor = for_each_axis("factor", factor, len(space), 1)
    space = [size * times for size, times in zip(space, factor, strict=True)]
    return laid_out((count, channels, *space), data_format, "NC"), {"factor": factor}


def enlarged(x: Operand, factor: Shape, data_format: str) -> Outcome:
    shape, settled = _enlarge(x.shape, factor, data_format)
    return Outcome([(shape, x.dtype)], x.dtype, settled)


def enlarged_gradient(x: Operand, grad: Operand, factor: Shape, data_format: str) -> Outcome:
    shape, settled = _enlarge(x.shape, factor, data_format)
    return gradient_of(x, grad, shape, **settled)


def image_and_factors(space: str) -> Drawing:
    def draw_arguments(draw: Draw) -> Arguments:
        data_format = draw.choice(*data_formats(space))
        factor = tuple([draw.choice(1, 2, 2, 3) for _ in space])
        x = draw.array(draw_image(draw, data_format, max(draw.most // 4, 1)))
        return {"x": x, "factor": factor, "data_format": data_format}

    return draw_arguments


def convention(space: str, synonyms: str = "", has_grad: bool = False) -> Libnd4j:
    """A gradient finds its factors from the shapes."""

    def adapt(arguments: Arguments) -> None:
        layout = data_formats(space)[not read_int(arguments.pop("channels_first", 0))]
        arguments["data_format"] = layout
        if has_grad:
            small, large = (sizes_of(n, arguments[n].shape, layout, "NC") for n in ("x", "grad"))
            ratios = [max(b // max(a, 1), 1) for a, b in zip(small, large, strict=True)]
            arguments["factor"] = ratios[2:]
        else:
            arguments["factor"] = [arguments.pop(f"factor{axis}") for axis in space]

    factors = [] if has_grad else [f"factor{axis}" for axis in space]
    i_args = " ".join([*factors, "channels_first?"])
    return Libnd4j(synonyms=synonyms, i_args=i_args, adapt=adapt, dtypes_of="grad" * has_grad)


def _original(index: Index, factor: Shape, data_format: str) -> Index:
    """The cell that is repeated at `index`."""
    factors = laid_out((1, 1, *factor), data_format, "NC")
    return tuple([at // times for at, times in zip(index, factors, strict=True)])


@op(enlarged, image_and_factors("HW"), ALL, convention("HW", "upsampling"))
def upsampling2d(z: Tensor, /, x: Tensor, factor: Ints, data_format: Format2d = "NCHW") -> None:
    """z[h, w] = x[h // factor[0], w // factor[1]] in each channel

    `factor` is one integer or a pair.

    NumPy: `x.repeat(factor[0], data_format.index("H")).repeat(factor[1], data_format.index("W"))`
    PyTorch: `F.interpolate(x, scale_factor=factor, mode="nearest-exact")`

    >>> nf.upsampling2d([[[[1, 2]]]], 2)
    array([[[[1, 1, 2, 2],
             [1, 1, 2, 2]]]])
    """
    for i in indices(z.shape):
        z[i] = x[_original(i, factor, data_format)]


@op(
    enlarged_gradient,
    with_grad(upsampling2d),
    FLOATS,
    convention("HW", "upsampling_bp", has_grad=True),
)
def upsampling2d_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, factor: Ints, data_format: Format2d = "NCHW"
) -> None:
    """Gradient of upsampling2d: each cell gets the sum of grad over its copies

    >>> nf.upsampling2d_bp(np.ones((1, 1, 1, 2)), [[[[1.0, 2.0, 4.0, 8.0]]]], (1, 2))
    array([[[[ 3., 12.]]]])
    """
    shares = defaultdict(list)
    for i in indices(grad.shape):
        shares[_original(i, factor, data_format)].append(grad[i])
    for cell in indices(x.shape):
        grad_x[cell] = total(shares[cell])


@op(enlarged, image_and_factors("DHW"), ALL, convention("DHW"))
def upsampling3d(z: Tensor, /, x: Tensor, factor: Ints, data_format: Format3d = "NCDHW") -> None:
    """z[d, h, w] = x[d // factor[0], h // factor[1], w // factor[2]] in each channel

    `factor` is one integer or three.

    NumPy: `x.repeat(factor[0], 2).repeat(factor[1], 3).repeat(factor[2], 4)`
    PyTorch: `F.interpolate(x, scale_factor=factor, mode="nearest-exact")`

    >>> nf.upsampling3d([[[[[1, 2]]]]], (2, 1, 2))[0, 0, :, 0]
    array([[1, 1, 2, 2],
           [1, 1, 2, 2]])
    """
    upsampling2d.loops(z, x, factor, data_format)


@op(enlarged_gradient, with_grad(upsampling3d), FLOATS, convention("DHW", has_grad=True))
def upsampling3d_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, factor: Ints, data_format: Format3d = "NCDHW"
) -> None:
    """Gradient of upsampling3d: each cell gets the sum of grad over its copies

    >>> nf.upsampling3d_bp(np.ones((1, 1, 1, 1, 1)), np.ones((1, 1, 2, 2, 2)), 2)
    array([[[[[8.]]]]])
    """
    upsampling2d_bp.loops(grad_x, x, grad, factor, data_format)
