"""The normal, exponential and gamma distributions."""

from functools import partial

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, DType
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Ints, Seed
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import (
    cos,
    exp,
    log,
    log1p,
    pi,
    plain,
    quotient,
    sin,
    sqrt,
    where,
)
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.random._generator import MOST_ATTEMPTS, Generator, Stream, first_accepted
from ndforge.reference.random._shared import (
    adapt_batch,
    adapt_sample,
    draw_sample,
    float_sample,
    require,
    require_positive,
)


def bell(shape: Ints, mean: Operand, stdev: Operand, dtype: DType | None) -> Outcome:
    return float_sample(shape, dtype, mean=mean, stdev=stdev)


def is_spread(call: Call) -> None:
    require(call, "stdev", lambda stdev: stdev >= 0, "0 or more")


def moments(draw: Draw) -> Arguments:
    return draw_sample(draw, mean=[(0, 0), (-9, 9)], stdev=[(1, 1), (0, 9), (0, 1e-3)])


NORMAL = Libnd4j(
    synonyms="randomnormal",
    inputs="shape",
    t_args="mean stdev",
    adapt=adapt_sample,
    out_sets_dtype=True,
)


@op(bell, moments, FLOATS, NORMAL, check=is_spread)
def random_normal(
    z: Tensor,
    /,
    shape: Ints,
    mean: Tensor = 0,  # type: ignore[assignment]
    stdev: Tensor = 1,  # type: ignore[assignment]
    *,
    dtype: DType | None = None,
    seed: Seed = None,
) -> None:
    """z = mean + stdev x, for a random x of the standard normal distribution

    By Box and Muller's method, each pair of elements is a random point of the plane. x reaches 6.7,
    or 9.4 in float64. `mean` and `stdev` broadcast to `shape`. By default z is float64, or has the
    float dtype of an array among them.

    NumPy: none. `Generator.normal` has this distribution.
    PyTorch: none. `torch.normal` has this distribution.

    >>> nf.random_normal(3, seed=0)
    array([-1.7047509 , -1.50517605, -0.91501423])
    """
    random = Generator(seed, Stream.NORMAL, z.dtype.working.bits)
    for k, (i, m, s) in enumerate(broadcast(z, mean, stdev)):
        first = k - k % 2
        radius = sqrt(-2 * log(random.uniform(first, like=mean[m])))
        angle = 2 * pi() * random.uniform(first + 1, like=mean[m])
        z[i] = mean[m] + stdev[s] * (radius * (sin(angle) if k == first else cos(angle)))


def decay(shape: Ints, rate: Operand, dtype: DType | None) -> Outcome:
    return float_sample(shape, dtype, rate=rate)


def is_rate(call: Call) -> None:
    require_positive(call, "rate")


_RATES = [(1.0, 1.0), (0.1, 9.0), (1e3, 1e4)]


def rates(draw: Draw) -> Arguments:
    return draw_sample(draw, rate=_RATES)


EXPONENTIAL = Libnd4j(inputs="shape", t_args="rate", adapt=adapt_sample, out_sets_dtype=True)


@op(decay, rates, FLOATS, EXPONENTIAL, check=is_rate)
def random_exponential(
    z: Tensor,
    /,
    shape: Ints,
    rate: Tensor = 1,  # type: ignore[assignment]
    *,
    dtype: DType | None = None,
    seed: Seed = None,
) -> None:
    """z = -log(u) / rate, for a random u between 0 and 1

    `rate` broadcasts to `shape`. By default z is float64, or has the float dtype of that array.

    NumPy: none. `Generator.exponential` has this distribution, and takes 1 / rate.
    PyTorch: none. `Tensor.exponential_` has this distribution.

    >>> nf.random_exponential(3, rate=10, seed=0)
    array([0.01728169, 0.02553825, 0.14888361])
    """
    random = Generator(seed, Stream.EXPONENTIAL, z.dtype.working.bits)
    for k, (i, r) in enumerate(broadcast(z, rate)):
        z[i] = -log(random.uniform(k, like=rate[r])) / rate[r]


def skewed(shape: Ints, alpha: Operand, beta: Operand, dtype: DType | None) -> Outcome:
    return float_sample(shape, dtype, alpha=alpha, beta=beta)


def are_positive(call: Call) -> None:
    require_positive(call, "alpha", "beta")


def concentrations(draw: Draw) -> Arguments:
    alphas = [(0.5, 3.0), (0.5, 3.0), (1e-3, 0.5), (10.0, 1e4), (1e9, 1e12)]
    return draw_sample(draw, alpha=alphas, beta=_RATES)


def propose_gamma(random: Generator, k: int, alpha: Number, attempt: int) -> tuple[Number, Number]:
    """d (1 + t)^3 has nearly the right distribution, for a normal t of variance 1 / (9 d)."""
    radius, turn, chance, shrink = (
        random.uniform(k, 4 * attempt + n, like=alpha) for n in range(4)
    )
    is_small = plain(alpha) < 1
    d = alpha + quotient(2 if is_small else -1, 3)
    t = sqrt(-2 * log(radius)) * sin(2 * pi() * turn) / (3 * sqrt(d))
    candidate = d * (1 + t) * (1 + t) * (1 + t)
    if is_small:  # a sample for alpha + 1, times u^(1 / alpha)
        candidate = candidate * exp(log(shrink) / alpha)
    return candidate, (t > -1) & (log(chance) < d * (3 * beyond_cubic(t)))


def beyond_cubic(t: Number) -> Number:
    """log(1 + t) less the first three terms of its series, which for a small t would cancel it."""
    series: Number = 0
    for n in range(11, 3, -1):
        series = 1 / n - t * series
    whole = log1p(t) - t * (1 - t * (0.5 - t / 3))
    return where(abs(t) < 2**-6, -t * t * t * t * series, whole)


GAMMA = Libnd4j(
    inputs="shape alpha beta?", i_args="seed?", d_args="dtype?", adapt=adapt_batch("alpha", "beta")
)


@op(skewed, concentrations, FLOATS, GAMMA, check=are_positive)
def random_gamma(
    z: Tensor,
    /,
    shape: Ints,
    alpha: Tensor,
    beta: Tensor = 1,  # type: ignore[assignment]
    *,
    dtype: DType | None = None,
    seed: Seed = None,
) -> None:
    """z is random, with a density in proportion to z^(alpha - 1) e^(-beta z)

    It is drawn by Marsaglia and Tsang's rejection method. For a tiny alpha most of the distribution
    lies below the smallest float, and gives 0. `alpha` and the rate `beta` broadcast to `shape`. By
    default z is float64, or has the float dtype of an array among them.

    In libnd4j and `execute`, the result's shape is `shape` followed by theirs, and by default
    its dtype is that of `alpha`.

    NumPy: none. `Generator.gamma` has this distribution, and takes 1 / beta.
    PyTorch: none. `torch.distributions.Gamma` has this distribution.

    >>> nf.random_gamma(3, alpha=[0.5, 5, 50], seed=0)
    array([ 0.13846157,  7.89495615, 49.62610396])
    """
    random = Generator(seed, Stream.GAMMA, z.dtype.working.bits)
    for k, (i, a, b) in enumerate(broadcast(z, alpha, beta)):
        propose = partial(propose_gamma, random, k, alpha[a])
        z[i] = first_accepted(propose, range(MOST_ATTEMPTS)) / beta[b]
