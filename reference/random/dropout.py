"""Dropout and its gradients. For one seed, p and shape, they all have the same mask."""

from collections.abc import Iterator

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64, FLOATS
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import (
    EarlierSeed,
    Ints,
    Scalar,
    Seed,
    read_bool,
    read_number,
)
from ndforge.reference.core.rules import Outcome, broadcasts_to, float_type, floating, require_shape
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.random._generator import Generator, Stream
from ndforge.reference.random._shared import SEEDED, adapt_seed, draw_seed, is_probability


def masked(x: Operand, noise_shape: Ints | None) -> Outcome:
    noise = x.shape if noise_shape is None else noise_shape
    if not broadcasts_to(noise, x.shape):
        raise ValueError(f"noise_shape is {noise}; expected one that broadcasts to {x.shape}")
    dtype = floating(x.dtype)
    return Outcome([(x.shape, dtype)], dtype, {"noise_shape": noise}, SEEDED | {"p": FLOAT64})


def masked_gradient(x: Operand, grad: Operand, noise_shape: Ints | None) -> Outcome:
    require_shape("grad", grad, x.shape)
    dtype = float_type(x, grad)
    return masked(x, noise_shape)._replace(outputs=[(x.shape, dtype)], dtype=dtype)


def activations(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {
        "x": draw.array(shape),
        "p": draw.choice(0.5, 0.1, draw.random.random(), draw.choice(0.0, 1.0)),
        "noise_shape": draw.broadcastable(shape) if draw.chance() else None,
        "seed": draw_seed(draw),
    }


def scaled_gradients(draw: Draw) -> Arguments:
    return with_grad(dropout)(draw) | {"alpha": draw.random.uniform(0.5, 2)}


def adapt(arguments: Arguments) -> None:
    """p is the probability of keeping, unless `inverted`."""
    adapt_seed(arguments)
    take_whole_numbers(arguments, "noise_shape")
    p = read_number(arguments["p"])
    is_inverted = read_bool(arguments.pop("inverted", False))
    if not 0 <= p <= 1 or p == is_inverted:
        raise ValueError(f"p is {p}; expected a probability, from 0 to 1, that keeps some elements")
    arguments["p"] = p if is_inverted else 1 - p
    arguments.pop("unused", None)


def mask(shape: Shape, noise_shape: Shape, p: Number, seed: Number) -> Iterator[tuple[Index, bool]]:
    """Each index, and whether its element is dropped."""
    random = Generator(seed, Stream.DROPOUT, 32)
    position = {j: k for k, j in enumerate(indices(noise_shape))}
    for i in indices(shape):
        yield i, random.happens(position[source(i, noise_shape)], p)


DROPOUT = Libnd4j(
    inputs="x noise_shape?", t_args="p", i_args="seed", b_args="inverted?", adapt=adapt
)


@op(masked, activations, FLOATS, DROPOUT, check=is_probability)
def dropout(
    z: Tensor, /, x: Tensor, p: Scalar = 0.5, *, noise_shape: Ints | None = None, seed: Seed = None
) -> None:
    """z = 0 with probability p, and otherwise x / (1 - p)

    The mask is drawn in `noise_shape` and broadcast to x, so that (batch, channels, 1, 1) drops
    whole channels. A dropped element is 0 even if it was NaN. To take the gradient, give a seed.

    In libnd4j and `execute`, p is the probability of keeping an element. With a `noise_shape`,
    libnd4j drops nothing, by a fault that is not reproduced.

    NumPy: none
    PyTorch: none. `F.dropout(x, p)` has this distribution.

    >>> nf.dropout([1.0, 2.0, 3.0, 4.0], 0.5, seed=2)
    array([2., 4., 0., 0.])
    """
    for i, is_dropped in mask(x.shape, noise_shape or (), p, seed):
        z[i] = 0 if is_dropped else x[i] / (1 - p)


DROPOUT_BP = DROPOUT._replace(inputs="x grad noise_shape?")


@op(masked_gradient, with_grad(dropout), FLOATS, DROPOUT_BP, check=is_probability)
def dropout_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    p: Scalar = 0.5,
    *,
    noise_shape: Ints | None = None,
    seed: EarlierSeed,
) -> None:
    """grad_x = 0 where `dropout` with this seed drops x, and otherwise grad / (1 - p)

    libnd4j also gives 0 wherever x is 0, and everywhere if nothing is dropped. That is wrong, and
    is not reproduced.

    >>> nf.dropout_bp([1.0, 2.0, 3.0, 4.0], np.ones(4), 0.5, seed=2)
    array([2., 2., 0., 0.])
    """
    for i, is_dropped in mask(x.shape, noise_shape or (), p, seed):
        grad_x[i] = 0 if is_dropped else grad[i] / (1 - p)


ALPHA_DROPOUT_BP = DROPOUT_BP._replace(t_args="p alpha unused unused", b_args="")


@op(masked_gradient, scaled_gradients, FLOATS, ALPHA_DROPOUT_BP, check=is_probability)
def alpha_dropout_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    p: Scalar,
    alpha: Scalar,
    *,
    noise_shape: Ints | None = None,
    seed: EarlierSeed,
) -> None:
    """grad_x = 0 where `dropout` with this seed drops x, and otherwise alpha grad

    It is the gradient of alpha dropout, which has no op of its own. That puts a constant beta in
    place of the dropped elements, and then takes alpha times each element, plus a constant alpha1.

    In libnd4j and `execute`, p is the probability of keeping an element. libnd4j gives the forward
    result times alpha grad, which is wrong, and is not reproduced.

    NumPy: none
    PyTorch: none. It is autograd through `F.alpha_dropout`, for the alpha that follows from p.

    >>> nf.alpha_dropout_bp([1.0, 2.0, 3.0, 4.0], np.ones(4), 0.5, alpha=0.9, seed=2)
    array([0.9, 0.9, 0. , 0. ])
    """
    for i, is_dropped in mask(x.shape, noise_shape or (), p, seed):
        grad_x[i] = 0 if is_dropped else alpha * grad[i]
