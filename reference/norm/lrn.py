"""Local response normalisation: each channel is damped by the strength of its neighbours."""

from collections.abc import Sequence

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, INT32
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, float_type, require_shape, settle_axis
from ndforge.reference.core.scalar import power, total
from ndforge.reference.core.tensor import Number, Tensor


def normalised(x: Operand, depth_radius: int, axis: int) -> Outcome:
    return normalised_gradient(x, x, depth_radius, axis)


def normalised_gradient(x: Operand, grad: Operand, depth_radius: int, axis: int) -> Outcome:
    require_shape("grad", grad, x.shape)
    if depth_radius < 0:
        raise ValueError(f"depth_radius is {depth_radius}; expected 0 or more")
    axis = settle_axis(axis, x.ndim)
    if x.shape[axis] > INT32.highest:
        raise ValueError(f"x has {x.shape[axis]} channels; expected at most {INT32.highest}")
    dtype = float_type(x, grad)
    return Outcome([(x.shape, dtype)], dtype, {"axis": axis})


def channels(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    return {
        "x": draw.array(shape),
        "depth_radius": draw.choice(0, 1, 2, 2, 5, 20),
        "bias": draw.choice(1.0, 2.0, 0.25),
        "alpha": draw.choice(1.0, 1e-4, 0.3),
        "beta": draw.choice(0.5, 0.75, 1.0, 0.6, -0.3),
        "axis": draw.choice(-1, draw.axis(len(shape))),
    }


def nearby(terms: Sequence[Number], radius: int) -> list[Number]:
    """For each term, the sum of those within `radius` of it.

    >>> nearby([1, 10, 100, 1000], radius=1)
    [11, 111, 1110, 1100]
    """
    return [total(terms[max(c - radius, 0) : c + radius + 1]) for c in range(len(terms))]


CONVENTION = Libnd4j(t_args="bias alpha beta", i_args="depth_radius", dtypes_of="x")


@op(normalised, channels, FLOATS, CONVENTION._replace(synonyms="local_response_normalization"))
def lrn(
    z: Tensor,
    /,
    x: Tensor,
    depth_radius: int = 5,
    bias: Scalar = 1.0,
    alpha: Scalar = 1.0,
    beta: Scalar = 0.5,
    axis: int = -1,
) -> None:
    """z = x * d^-beta, where d = bias + alpha * sum(x^2) over the channels within `depth_radius`

    The channels lie along `axis`: -1 for NHWC, and 1 for NCHW. As in TensorFlow, alpha is not
    divided by the window's size; PyTorch's alpha is (2 * depth_radius + 1) times this one.
    d must fit in the float that x is computed in.

    libnd4j keeps a running sum, which loses the small squares that follow a large one.

    NumPy: none
    PyTorch: `F.local_response_norm(x, 2 * depth_radius + 1, (2 * depth_radius + 1) * alpha, beta,
        bias)` if `axis % x.ndim == 1`

    >>> nf.lrn([3.0, 4.0, 0.0], depth_radius=1, bias=0)
    array([0.6, 0.8, 0. ])
    """
    for lane in lanes(x.shape, axis):
        energies = nearby([x[i] * x[i] for i in lane], depth_radius)
        for i, energy in zip(lane, energies, strict=True):
            z[i] = x[i] * power(bias + alpha * energy, -beta)


@op(normalised_gradient, with_grad(lrn), FLOATS, CONVENTION)
def lrn_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    depth_radius: int = 5,
    bias: Scalar = 1.0,
    alpha: Scalar = 1.0,
    beta: Scalar = 0.5,
    axis: int = -1,
) -> None:
    """Gradient of lrn: grad_x = grad * d^-beta - 2 alpha beta x * sum(grad * x * d^-beta / d)

    The sum is over the channels within `depth_radius`: x is part of the d of each of them.
    libnd4j's result is right only where grad is the same in every channel.

    >>> 9 * nf.lrn_bp([1.0, 2.0, 3.0], [1.0, 0.0, 0.0], depth_radius=1, beta=1)
    array([ 1., -1.,  0.])
    """
    for lane in lanes(x.shape, axis):
        direct, through_d = [], []
        energies = nearby([x[i] * x[i] for i in lane], depth_radius)
        for i, energy in zip(lane, energies, strict=True):
            d = bias + alpha * energy
            direct.append(grad[i] * power(d, -beta))
            through_d.append(direct[-1] * (x[i] / d))
        for i, own, others in zip(lane, direct, nearby(through_d, depth_radius), strict=True):
            grad_x[i] = own - 2 * alpha * beta * x[i] * others
