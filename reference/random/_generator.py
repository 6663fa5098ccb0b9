"""Where random numbers come from: Philox4x32-10, which scrambles a counter under a key.

It is from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
"""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache

from ndforge.reference.core.scalar import plain, quotient, random_like, surely, where
from ndforge.reference.core.tensor import Number

MOST_ATTEMPTS = 100
"""A sampler keeps its last proposal. None rejects more than half, so that is as good as never."""

_WORD = 1 << 32


class Stream(IntEnum):
    """Part of the counter, so that different ops with one seed are independent."""

    UNIFORM, NORMAL, BERNOULLI, EXPONENTIAL, GAMMA = range(5)
    POISSON, MULTINOMIAL, SHUFFLE, CROP, DROPOUT = range(5, 10)


@lru_cache(maxsize=64)
def philox(counter: int, key: int) -> int:
    """128 random bits, from a counter of 128 and a key of 64. The lowest word comes first."""
    a, b, c, d = [(counter >> shift) % _WORD for shift in (0, 32, 64, 96)]
    key_c, key_a = divmod(key, _WORD)
    for _ in range(10):
        high_a, low_a = divmod(a * 0xD2511F53, _WORD)
        high_c, low_c = divmod(c * 0xCD9E8D57, _WORD)
        a, b, c, d = high_c ^ b ^ key_a, low_c, high_a ^ d ^ key_c, low_a
        key_a, key_c = (key_a + 0x9E3779B9) % _WORD, (key_c + 0xBB67AE85) % _WORD
    return a | b << 32 | c << 64 | d << 96


class Generator:
    """Endless rows of words, each of `width` bits. Element k of a result reads down column k."""

    def __init__(self, seed: Number, stream: Stream, width: int) -> None:
        self.key, self.stream, self.width = plain(seed), stream, width

    def word(self, k: int, row: int = 0) -> int:
        block, shift = divmod(k * self.width, 128)
        bits = philox(block | row << 64 | self.stream << 96, self.key)
        return (bits >> shift) % (1 << self.width)

    def uniform(self, k: int, row: int = 0, *, like: Number) -> Number:
        """Strictly between 0 and 1, as the same kind of number as `like`."""
        return random_like(like, quotient(2 * self.word(k, row) + 1, 2 << self.width))

    def happens(self, k: int, probability: Number) -> bool:
        """The probability is rounded to a multiple of 2^-31."""
        return bool(self.word(k) // 2 + 0.5 < plain(probability) * 2**31)

    def below(self, k: int, count: int) -> int:
        """One of range(count), by Lemire's method: some words are rejected, to leave no bias."""
        for attempt in range(MOST_ATTEMPTS):
            chosen, rest = divmod(self.word(k, attempt) * count, 1 << self.width)
            if rest >= (1 << self.width) % count:
                break
        return chosen


def first_accepted(propose: Callable[[int], tuple[Number, Number]], tries: Iterable[int]) -> Number:
    """Of proposals (candidate, is it accepted?), the first that is, or else the last.

    It goes on past any that rounding could reject, so that an error bound covers each outcome.
    """
    proposals = []
    for each in tries:
        proposals.append(propose(each))
        if surely(proposals[-1][1]):
            break
    result = proposals[-1][0]
    for candidate, is_accepted in reversed(proposals[:-1]):
        result = where(is_accepted, candidate, result)
    return result
