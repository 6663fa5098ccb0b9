"""Fake quantisation: floats rounded to the few values that a quantised model could hold."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, DType
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, floating, require_shape
from ndforge.reference.core.scalar import floor, maximum, minimum, round_to
from ndforge.reference.core.tensor import Number, Tensor


def quantised(x: Operand, num_bits: int) -> Outcome:
    if not 2 <= num_bits <= 16:
        raise ValueError(f"num_bits is {num_bits}; expected 2 to 16")
    dtype = floating(x.dtype)
    return Outcome([(x.shape, dtype)], dtype, dtypes=dict.fromkeys(("min", "max"), dtype.working))


def quantised_by_channel(x: Operand, min: Operand, max: Operand, num_bits: int) -> Outcome:
    if not x.shape:
        raise ValueError("x has shape (); expected a last axis of channels")
    require_shape("min", min, x.shape[-1:])
    require_shape("max", max, x.shape[-1:])
    return quantised(x, num_bits)


def narrowest_range(dtype: DType) -> float:
    """The least max - min whose steps are all normal numbers, for any number of bits."""
    return 2.0 ** (dtype.min_exponent + 16)


def range_is_proper(min: Any, max: Any, call: Call) -> None:
    dtype = call.outcome.dtype.working
    low, high = (converted(bound, dtype) for bound in (min, max))
    refuse_any("min", low, ~np.isfinite(low), "a finite number")
    refuse_any("max", high, ~(np.isfinite(high) & (high > low)), "a finite number above min")
    with np.errstate(over="ignore"):
        width, least = high - low, narrowest_range(dtype)
    expected = f"a finite {dtype} of at least {least:.2g}"
    refuse_any("(max - min)", width, np.isinf(width) | (width < least), expected)


def _grid(draw: Draw) -> Arguments:
    return {"num_bits": draw.choice(8, 8, 2, 5, 16), "narrow_range": draw.chance(0.3)}


def array_and_range(draw: Draw) -> Arguments:
    low, high = draw.choice((-6.0, 6.5), (0, 1.3), (-1.7, 0.9), (0.5, 2.3), (-3.1, -1))
    return {"x": draw.array(draw.shape()), "min": low, "max": high} | _grid(draw)


def array_and_ranges(draw: Draw) -> Arguments:
    shape = draw.shape(min_rank=1)
    split = draw.choice(0, 0, 1, -1)
    low = draw.uniform(shape[-1:], split - 3, split - 0.1)
    high = draw.uniform(shape[-1:], split + 0.1, split + 3)
    return {"x": draw.array(shape), "min": low, "max": high} | _grid(draw)


def range_is_required(arguments: Arguments) -> None:
    if "min" not in arguments or "max" not in arguments:
        raise ValueError("expected min and max, as inputs or t_args; got fewer than two")


def quantiser(
    low: Number, high: Number, num_bits: int, narrow_range: bool, dtype: DType
) -> Callable[[Number], Number]:
    """The grid has even steps, and is moved so that 0 is on it.

    Which way a near tie goes depends on each rounding, so those are part of the meaning.
    """

    def rounded(value: Number) -> Number:
        return round_to(value, dtype.working.precision)

    first, last = int(narrow_range), 2**num_bits - 1

    def level(position: Number, offset: int) -> Number:
        return minimum(maximum(floor(position + 0.5) + offset, first), last)

    step = rounded(rounded(high - low) / (last - first))
    zero = level(rounded(first - rounded(low / step)), 0)
    start = rounded((first - zero) * step)
    return lambda x: (level(rounded(rounded(x - start) / step), first) - zero) * step


@op(
    quantised,
    array_and_range,
    FLOATS,
    Libnd4j(
        synonyms="fake_quant_with_min_max_args",
        inputs="x min? max?",
        t_args="min? max?",
        i_args="num_bits?",
        b_args="narrow_range?",
        adapt=range_is_required,
    ),
    check=range_is_proper,
)
def fake_quant_with_min_max_vars(
    z: Tensor, /, x: Tensor, min: Scalar, max: Scalar, num_bits: int = 8, narrow_range: bool = False
) -> None:
    """z = the nearest to x of 2^num_bits evenly spaced values from about min to about max.

    The values are shifted so that 0 is one of them. `narrow_range` has one value fewer. Halves go
    up, and NaN stays NaN. min < max, and the step between the values must fit in a float.

    NumPy: none
    PyTorch: none. `torch.fake_quantize_per_tensor_affine` takes a step and a zero point.
    TensorFlow: `tf.quantization.fake_quant_with_min_max_vars(tf.cast(x, "float32"), min, max,
        num_bits, narrow_range)` if `num_bits < 16`

    >>> nf.fake_quant_with_min_max_vars([-5.0, 0.4, 0.6, 5.0], -1, 2, num_bits=2)
    array([-1.,  0.,  1.,  2.])
    """
    quantise = quantiser(min, max, num_bits, narrow_range, z.dtype)
    for i in indices(x.shape):
        z[i] = quantise(x[i])


@op(
    quantised_by_channel,
    array_and_ranges,
    FLOATS,
    Libnd4j(
        synonyms="fake_quant_with_min_max_args_per_channel",
        i_args="num_bits?",
        b_args="narrow_range?",
    ),
    check=range_is_proper,
)
def fake_quant_with_min_max_vars_per_channel(
    z: Tensor, /, x: Tensor, min: Tensor, max: Tensor, num_bits: int = 8, narrow_range: bool = False
) -> None:
    """As `fake_quant_with_min_max_vars`, with a min and a max for each index of the last axis.

    NumPy: none
    PyTorch: none. `torch.fake_quantize_per_channel_affine` takes steps and zero points.
    TensorFlow: `tf.quantization.fake_quant_with_min_max_vars_per_channel(*[tf.cast(t, "float32")
        for t in (x, min, max)], num_bits, narrow_range)` if `num_bits < 16 and x.size`

    >>> nf.fake_quant_with_min_max_vars_per_channel([[1.2, 1.2]], [0, 0], [3, 6], num_bits=2)
    array([[1., 2.]])
    """
    channels = [quantiser(min[c], max[c], num_bits, narrow_range, z.dtype) for c in range(min.size)]
    for i in indices(x.shape):
        z[i] = channels[i[-1]](x[i])
