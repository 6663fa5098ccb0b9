"""The Poisson distribution."""

from functools import partial

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64, INT64, NUMBERS, DType
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import Call, op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Ints, Seed
from ndforge.reference.core.rules import Outcome, require_number
from ndforge.reference.core.scalar import exp, floor, lgamma, log, log1p, pi, plain, rint, sqrt
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.random._generator import MOST_ATTEMPTS, Generator, Stream, first_accepted
from ndforge.reference.random._shared import adapt_batch, draw_sample, require, sample

LARGEST_MEAN = 9e18
"""Every sample then fits int64."""


def counts(shape: Ints, lam: Operand, dtype: DType | None) -> Outcome:
    return sample(shape, require_number("dtype", dtype or INT64), FLOAT64, lam=lam)


def is_mean(call: Call) -> None:
    require(call, "lam", lambda lam: (lam >= 0) & (lam <= LARGEST_MEAN), f"0 to {LARGEST_MEAN}")


def means(draw: Draw) -> Arguments:
    return draw_sample(draw, lam=[(0, 0.1), (0, 4), (8, 13), (10, 100), (1e3, 1e6), (1e12, 1e18)])


def by_inversion(u: Number, lam: Number) -> Number:
    """The first count at which the running total of probabilities reaches u."""
    probability, reached = exp(-lam), 0

    def propose(count: int) -> tuple[Number, Number]:
        nonlocal probability, reached
        reached, probability = reached + probability, probability * lam / (count + 1)
        return count, u <= reached

    return first_accepted(propose, range(MOST_ATTEMPTS))


def propose_count(random: Generator, k: int, lam: Number, attempt: int) -> tuple[Number, Number]:
    """Hörmann's PTRS, from "The transformed rejection method for generating Poisson random
    variables" (1993). The count is reckoned from floor(lam), so that a large one keeps its digits.
    """
    u = random.uniform(k, 2 * attempt, like=lam) - 0.5
    chance = random.uniform(k, 2 * attempt + 1, like=lam)
    edge = 0.5 - abs(u)
    b = 0.931 + 2.53 * sqrt(lam)
    a = 0.02483 * b - 0.059
    whole, part = floor(lam), lam - floor(lam)
    offset = floor((2 * a / edge + b) * u + part + 0.43)
    hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b)

    # The log of the count's probability times sqrt(2 pi lam), with no large terms left to cancel.
    n, gap = whole + offset + 1, offset + 1 - part
    height = gap - (n - 0.5) * log1p(gap / lam) - stirling_error(n)
    return rint(whole + offset), (n > 0.5) & (log(chance * hat * sqrt(2 * pi() * lam)) <= height)


def stirling_error(n: Number) -> Number:
    """What Stirling's formula leaves out of lgamma(n). Either form serves near 100."""
    if plain(n) > 100:
        return (1 - (1 - 2 / (7 * n * n)) / (30 * n * n)) / (12 * n)
    return lgamma(n) - (n - 0.5) * log(n) + n - log(2 * pi()) / 2


POISSON = Libnd4j(inputs="shape lam", i_args="seed?", d_args="dtype?", adapt=adapt_batch("lam"))


@op(counts, means, (INT64, *[d for d in NUMBERS if d is not INT64]), POISSON, check=is_mean)
def random_poisson(
    z: Tensor, /, shape: Ints, lam: Tensor, *, dtype: DType | None = None, seed: Seed = None
) -> None:
    """z = n with probability lam^n e^-lam / n!

    The mean `lam` is from 0 to 9e18, and broadcasts to `shape`. By default z is int64. In a
    narrower integer dtype, a count saturates.

    In libnd4j and `execute`, the result's shape is `shape` followed by that of `lam`, whose dtype
    it has by default.

    NumPy: none. `Generator.poisson` has this distribution.
    PyTorch: none. `torch.poisson` has this distribution.

    >>> nf.random_poisson(3, lam=[0.5, 50, 5000], seed=0)
    array([   1,   48, 4986])
    """
    random = Generator(seed, Stream.POISSON, 64)
    for k, (i, j) in enumerate(broadcast(z, lam)):
        if plain(lam[j]) < 10:
            z[i] = by_inversion(random.uniform(k, like=lam[j]), lam[j])
        else:
            z[i] = first_accepted(partial(propose_count, random, k, lam[j]), range(MOST_ATTEMPTS))
