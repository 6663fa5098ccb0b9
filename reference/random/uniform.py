"""Numbers that are equally likely."""

import numpy as np

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT64, NUMBERS, UINT64, DType, as_dtype
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Ints, Seed, read_number
from ndforge.reference.core.rules import Outcome, float_type, require_integer, require_number
from ndforge.reference.core.scalar import minimum, plain
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.random._generator import Generator, Stream
from ndforge.reference.random._shared import adapt_sample, draw_sample, require, sample, values_of


def interval(shape: Ints, low: Operand, high: Operand, dtype: DType | None) -> Outcome:
    dtype = require_number("dtype", dtype or float_type(low, high))
    if dtype.is_float:
        return sample(shape, dtype, dtype, low=low, high=high)
    require_integer("low", low.dtype)
    require_integer("high", high.dtype)
    return sample(shape, dtype, dtype if dtype is UINT64 else INT64, low=low, high=high)


def is_interval(call: Call) -> None:
    ((_, dtype),) = filter(None, call.outcome.outputs)
    low, high = np.broadcast_arrays(values_of(call, "low"), values_of(call, "high"))
    if dtype.is_float:
        require(call, "low", np.isfinite, "a finite number")
        require(call, "high", np.isfinite, "a finite number")
        refuse_any("high", high, high < low, "no less than low")
    else:
        refuse_any("low", low, low < dtype.lowest, f"at least {dtype.lowest}, for {dtype}")
        refuse_any("high", high, high <= low, "more than low")
        most = dtype.highest + 1
        refuse_any("high", high, high > most, f"at most {most}, for {dtype}")


def bounds(draw: Draw) -> Arguments:
    dtype = draw.dtype
    if dtype.is_float:
        far = draw.choice(1, 100, 2.0 ** (dtype.max_exponent - 1) * 0.99)
        return draw_sample(draw, low=[(-far, 0), (0.5, 1)], high=[(1, far), (1, 1.01)])
    arguments = draw_sample(draw)
    low = draw.choice(0, 3, draw.integer(dtype.lowest, dtype.lowest // 2))
    high = draw.integer(4, draw.choice(10, dtype.highest))
    if draw.chance(0.3):
        return arguments | {"low": draw.uniform(arguments["shape"][-1:], 0, 3), "high": high}
    return arguments | {"low": low, "high": high}


def adapt_uniform(arguments: Arguments) -> None:
    """The bounds take the result's dtype, and are by default 0 and its maximum."""
    adapt_sample(arguments)
    dtype = as_dtype(arguments["dtype"])
    for name, default in (("low", 0), ("high", dtype.finite_range[1])):
        bound = read_number(arguments.get(name, default))
        arguments[name] = converted(bound, dtype) if type(bound) is float else bound


def last_below(high: Number, low: Number, dtype: DType) -> float:
    """The next number of the dtype from high toward low."""
    return float(np.nextafter(*np.array([float(plain(high)), float(plain(low))], dtype.numpy)))


UNIFORM = Libnd4j(
    inputs="shape low? high?", t_args="low? high?", i_args="code? seed?", adapt=adapt_uniform
)


@op(interval, bounds, NUMBERS, UNIFORM, check=is_interval, full_range=True)
def randomuniform(
    z: Tensor,
    /,
    shape: Ints,
    low: Tensor = 0,  # type: ignore[assignment]
    high: Tensor = 1,  # type: ignore[assignment]
    *,
    dtype: DType | None = None,
    seed: Seed = None,
) -> None:
    """z = low + (high - low) u, for a random u between 0 and 1

    z is below `high`, even after rounding, unless that equals `low`. With an integer `dtype`, each
    integer from `low` to `high - 1` is exactly as likely, and a seed gives the same integers
    in any dtype that holds them. The bounds broadcast to `shape`. By default z is float64, or has
    the float dtype of an array among them.

    Without bounds, libnd4j draws from 0 to the dtype's maximum, and so does `execute`.

    NumPy: none. `Generator.uniform` and `Generator.integers` have these distributions.
    PyTorch: none. `Tensor.uniform_` and `torch.randint` have these distributions.

    >>> nf.randomuniform(3, -1, 1, seed=0)
    array([ 0.7610404 ,  0.21096371, -0.27581777])
    >>> nf.randomuniform(8, 1, 7, dtype="int8", seed=0)
    array([3, 6, 5, 4, 6, 3, 5, 1], dtype=int8)
    """
    if z.dtype.is_float:
        random = Generator(seed, Stream.UNIFORM, z.dtype.working.bits)
        for k, (i, j, h) in enumerate(broadcast(z, low, high)):
            unrounded = low[j] + (high[h] - low[j]) * random.uniform(k, like=low[j])
            z[i] = minimum(unrounded, last_below(high[h], low[j], z.dtype))
    else:
        is_wide = any(plain(high[h] - low[j]) > 2**32 for j, h in broadcast(low, high))
        random = Generator(seed, Stream.UNIFORM, 64 if is_wide else 32)
        for k, (i, j, h) in enumerate(broadcast(z, low, high)):
            z[i] = low[j] + random.below(k, plain(high[h] - low[j]))
