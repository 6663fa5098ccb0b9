"""Events of a given probability."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, FLOAT64, NUMBERS, DType
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Ints, Seed
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.random._generator import Generator, Stream
from ndforge.reference.random._shared import adapt_sample, draw_sample, is_probability, sample


def events(shape: Ints, p: Operand, dtype: DType | None) -> Outcome:
    return sample(shape, dtype or BOOL, FLOAT64, p=p)


def chances(draw: Draw) -> Arguments:
    return draw_sample(draw, p=[(0, 1), (0, 1), (0, 0.01), (0, 0), (1, 1)])


BERNOULLI = Libnd4j(inputs="shape", t_args="p", adapt=adapt_sample, out_sets_dtype=True)


@op(events, chances, (BOOL, *NUMBERS), BERNOULLI, check=is_probability)
def random_bernoulli(
    z: Tensor,
    /,
    shape: Ints,
    p: Tensor = 0.5,  # type: ignore[assignment]
    *,
    dtype: DType | None = None,
    seed: Seed = None,
) -> None:
    """z = 1 with probability p, and otherwise 0

    p broadcasts to `shape`, and is rounded to a multiple of 2^-31. By default z is bool.

    NumPy: none. `rng.random(shape) < p` has this distribution.
    PyTorch: none. `torch.bernoulli` has this distribution.

    >>> nf.random_bernoulli(4, [0, 0.5, 0.5, 1], seed=1)
    array([False,  True,  True,  True])
    """
    random = Generator(seed, Stream.BERNOULLI, 32)
    for k, (i, j) in enumerate(broadcast(z, p)):
        z[i] = int(random.happens(k, p[j]))
