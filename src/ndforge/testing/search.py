"""Hypothesis drives an op's own `draw`, and shrinks the choices that led to a failure."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, assume, given, settings, strategies
from hypothesis import seed as seeded
from hypothesis.errors import Flaky, Unsatisfiable

from ndforge.testing.case import Case
from ndforge.testing.domain import Domain

_BIT = strategies.booleans()
_RESOLUTION = 32


class _Choices(Random):
    """A `Random` whose every answer is a few of Hypothesis's bits, which shrink towards 0.

    Its integers would not do: they borrow constants from whatever modules happen to be loaded, so
    that one seed would not always mean the same cases.
    """

    def __init__(self, draw: strategies.DrawFn) -> None:
        super().__init__(0)
        self._draw = draw

    def _randbelow(self, limit: int) -> int:
        bits, number = (limit - 1).bit_length(), 0
        for _ in range(bits):
            number = 2 * number + self._draw(_BIT)
        return number * limit >> bits

    def random(self) -> float:
        return self._randbelow(_RESOLUTION) / _RESOLUTION

    def getrandbits(self, bits: int) -> int:
        return self._randbelow(min(1 << bits, _RESOLUTION))


@strategies.composite
def cases_in(draw: strategies.DrawFn, domain: Domain, most: int) -> Case:
    random = _Choices(draw)
    case = domain.draw(random, random.choice(domain.values), most)
    assume(case is not None)
    assert case is not None
    return case


class _Found(Exception):
    pass


def search(
    domain: Domain, fails: Callable[[Case], bool], *, most: int, cases: int, seed: object
) -> None:
    """Call `fails` on drawn cases and, once it says yes, on ever simpler ones."""

    @seeded(f"{domain.op.name} {domain.dtype} {seed}")
    @settings(
        settings.get_profile("default"),
        max_examples=cases,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(cases_in(domain, most))
    def holds(case: Case) -> None:
        if fails(case):
            raise _Found

    with suppress(_Found, Flaky, Unsatisfiable):
        holds()
