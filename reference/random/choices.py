"""Random classes, orders and windows."""

import math
from bisect import bisect_left

import numpy as np

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS, INT64, DType, from_code
from ndforge.reference.core.indexing import indices, lanes, replaced
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, Seed, read_int
from ndforge.reference.core.rules import (
    Outcome,
    floating,
    require_integer,
    settle_axis,
    settle_sizes,
)
from ndforge.reference.core.scalar import exp, largest, running_totals, surely
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.random._generator import Generator, Stream, first_accepted
from ndforge.reference.random._shared import SEEDED, adapt_seed, draw_seed, values_of


def classes(logits: Operand, num_samples: int, axis: int, dtype: DType | None) -> Outcome:
    axis, dtype = settle_axis(axis, logits.ndim), require_integer("dtype", dtype or INT64)
    if not 0 < logits.shape[axis] <= dtype.highest + 1:
        expected = f"1 to {dtype.highest + 1}, for {dtype}"
        raise ValueError(f"logits has {logits.shape[axis]} classes; expected {expected}")
    if num_samples < 0:
        raise ValueError(f"num_samples is {num_samples}; expected 0 or more")
    shape = settle_sizes("the result's shape", replaced(logits.shape, axis, num_samples))
    return Outcome([(shape, dtype)], floating(logits.dtype), {"axis": axis}, SEEDED)


def are_distributions(call: Call, axis: int) -> None:
    logits = values_of(call, "logits").astype(float)
    refuse_any("logits", logits, ~(logits < np.inf), "a finite number or -inf")
    is_empty = np.broadcast_to((logits == -np.inf).all(axis, keepdims=True), logits.shape)
    refuse_any("logits", logits, is_empty, f"a finite number somewhere along axis {axis}")


def scores(draw: Draw) -> Arguments:
    shape = draw.shape(1, 3, empty=False)
    axis = draw.axis(len(shape))
    logits = np.array(draw.uniform(shape, -4, 4), float) * draw.choice(1, 1, 0, 30)
    if draw.chance(0.3):
        logits[logits < np.median(logits, axis, keepdims=True)] = -np.inf
    return {
        "logits": draw.lay_out(logits),
        "num_samples": draw.size(draw.most * shape[axis] // math.prod(shape), empty=True),
        "axis": axis,
        "dtype": draw.choice(None, "int32"),
        "seed": draw_seed(draw),
    }


def adapt_multinomial(arguments: Arguments) -> None:
    """The axis that libnd4j is given is the batch's."""
    take_whole_numbers(arguments, "num_samples")
    if arguments["logits"].ndim != 2:
        raise ValueError(f"logits has shape {arguments['logits'].shape}; expected a matrix")
    arguments["axis"] = 1 - settle_axis(read_int(arguments.pop("batch_axis", 0)), 2)
    if (code := read_int(arguments.pop("code", -1))) >= 0:
        arguments["dtype"] = from_code(code)


def first_above(totals: list[Number], target: Number) -> Number:
    """The first position in an ascending list whose number is above the target."""
    start = bisect_left(totals, True, hi=len(totals) - 1, key=lambda x: not surely(x <= target))
    return first_accepted(lambda c: (c, target < totals[c]), range(start, len(totals)))


MULTINOMIAL = Libnd4j(
    inputs="logits num_samples", i_args="batch_axis? code?", adapt=adapt_multinomial
)


@op(classes, scores, FLOATS, MULTINOMIAL, check=are_distributions)
def random_multinomial(
    z: Tensor,
    /,
    logits: Tensor,
    num_samples: int = 1,
    axis: int = -1,
    *,
    dtype: DType | None = None,
    seed: Seed = None,
) -> None:
    """z = c with probability softmax(logits)[c], `num_samples` times, with replacement

    The samples take the place of the classes along `axis`. A class whose logit is -inf is never
    drawn. By default z is int64.

    In libnd4j and `execute`, logits is a matrix, and the axis given is the other one, the batch's.
    With none given, `execute` takes [batch, classes], as libnd4j documents but does not do.

    NumPy: none. `Generator.choice` has this distribution, and takes probabilities.
    PyTorch: none. So has `torch.multinomial` with replacement, which takes probabilities.

    >>> nf.random_multinomial([0.0, -np.inf, 1.0], 8, seed=0)
    array([2, 2, 2, 2, 0, 2, 2, 2])
    """
    random = Generator(seed, Stream.MULTINOMIAL, 64)
    pairs = zip(lanes(logits.shape, axis), lanes(z.shape, axis), strict=True)
    for number, (lane, samples) in enumerate(pairs):
        peak = largest(logits[i] for i in lane)
        totals = list(running_totals(exp(logits[i] - peak) for i in lane))
        for k, i in enumerate(samples, number * num_samples):
            z[i] = first_above(totals, random.uniform(k, like=peak) * totals[-1])


def reordered(x: Operand, axis: int) -> Outcome:
    return Outcome([(x.shape, x.dtype)], x.dtype, {"axis": settle_axis(axis, x.ndim)}, SEEDED)


def deck(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    axis = draw.axis(len(shape)) if draw.chance() else 0
    return {"x": draw.array(shape), "axis": axis, "seed": draw_seed(draw)}


@op(reordered, deck, ALL)
def random_shuffle(z: Tensor, /, x: Tensor, axis: int = 0, *, seed: Seed = None) -> None:
    """z = x with its positions along `axis` in a random order

    Every order is exactly as likely, by Fisher and Yates's method. One seed gives the same order to
    any arrays of the same length, such as examples and their labels.

    NumPy: none. `Generator.permutation` has this distribution.
    PyTorch: none. `x[torch.randperm(len(x))]` has this distribution.

    >>> nf.random_shuffle([10, 20, 30, 40, 50], seed=1)
    array([10, 20, 30, 50, 40])
    """
    order = list(range(x.shape[axis] if x.size else 0))
    random = Generator(seed, Stream.SHUFFLE, 32 if len(order) < 2**31 else 64)
    for k in range(len(order)):
        other = random.below(k, k + 1)
        order[k], order[other] = order[other], order[k]
    for i in indices(z.shape):
        z[i] = x[replaced(i, axis, order[i[axis]])]


def cropped(x: Operand, shape: Ints) -> Outcome:
    if len(shape) != x.ndim or not all(0 <= n <= m for n, m in zip(shape, x.shape, strict=True)):
        raise ValueError(f"shape is {shape}; expected a size within each of x's, {x.shape}")
    return Outcome([(shape, x.dtype)], x.dtype, dtypes=SEEDED)


def window(draw: Draw) -> Arguments:
    whole = draw.shape()
    shape = tuple(draw.choice(n, draw.integer(n // 2, n)) for n in whole)
    return {"x": draw.array(whole), "shape": shape, "seed": draw_seed(draw)}


def adapt_crop(arguments: Arguments) -> None:
    take_whole_numbers(arguments, "shape")
    adapt_seed(arguments)
    arguments["seed"] = arguments.get("seed") or None


def corners(whole: Shape, part: Shape) -> Shape:
    """How many places a window can start at, along each axis."""
    return tuple(m - n + 1 for m, n in zip(whole, part, strict=True))


@op(cropped, window, ALL, Libnd4j(inputs="x shape", i_args="seed?", adapt=adapt_crop))
def random_crop(z: Tensor, /, x: Tensor, shape: Ints, *, seed: Seed = None) -> None:
    """z[i] = x[corner + i], for a random corner that keeps a window of `shape` within x

    Every such corner is exactly as likely. In libnd4j and `execute`, a seed of 0 is no seed.

    NumPy: none
    PyTorch: none
    TensorFlow: none. `tf.image.random_crop` has this distribution.

    >>> nf.random_crop(np.arange(20).reshape(4, 5), (2, 3), seed=0)
    array([[10, 11, 12],
           [15, 16, 17]])
    """
    choices = corners(x.shape, shape) if z.size else ()
    chosen = Generator(seed, Stream.CROP, 64).below(0, math.prod(choices))
    corner = [chosen // math.prod(choices[a + 1 :]) % n for a, n in enumerate(choices)]
    for i in indices(shape):
        z[i] = x[tuple(start + at for start, at in zip(corner, i, strict=True))]
