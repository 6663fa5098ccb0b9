"""Which cases a check draws: how many of each size and kind, and who judges them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

from ndforge.testing.case import Case
from ndforge.testing.cost import steps_of
from ndforge.testing.domain import KINDS, SMALL, Domain

# Twelve kinds, thirteen sizes and five turns of layout share no factor, so their pairings vary.
_SIZES = (40, 8, 150, 20, 70, SMALL, 40, 8, 150, 20, 70, SMALL, 40)
_LONG_SIZES = (1200, 2500)
_QUICK_SIZES = (8, 20, 40, 70, 150, 300, 600, 1200)
_MEDIUM_SIZES = (2000, 4000, 8000, 16_000)
_LARGE_SIZES = (40_000, 150_000)
# The kinds on which float32 and float64 agree. A lost NaN is the hardest fault to bring out.
_TAME = ("normal", "whole", "ends", "lone", *["holes"] * 5)
_LARGE_KINDS = ("normal", "ends", "holes", "whole", "holes", "special", "huge")
_ATTEMPTS = 400
_STEPS_PER_ELEMENT = 4  # an op that takes more is costly
_STEPS_PER_CASE = 400  # what the reference may spend, on average


class Plan:
    def __init__(self, domain: Domain, seed: object, cases: int) -> None:
        self.domain, self.seed, self.cases = domain, seed, cases
        self._elements = 0  # drawn so far, roughly

    def __call__(self, large: bool) -> Iterator[Case]:
        """Without `large`, only cases that the reference judges."""
        if self._samples:
            yield from self._small()
            if large:
                yield from self._quick()
            yield from self._sized(("ends", "whole", "normal"), _LONG_SIZES, self._long_count())
            if large:
                kinds = tuple(kind for kind in _LARGE_KINDS if kind in _TAME or self.cost < 3)
                for sizes, share in (_MEDIUM_SIZES, 2 / 3), (_LARGE_SIZES, 1 / 6):
                    yield from self._screened(kinds, sizes, int(share * self.cases))

    @cached_property
    def cost(self) -> float:
        """1 for an ordinary op, and more for one that takes many steps for each element."""
        steps = sum(steps_of(case.resolve()) for case in self._samples)
        return max(steps / (1 + sum(case.size for case in self._samples)) / _STEPS_PER_ELEMENT, 1)

    @cached_property
    def _samples(self) -> list[Case]:
        random = Random(f"{self.domain.op.name} {self.domain.dtype}")
        drawn = (self._draw_at_least(10, random, self.domain.values[0], 40) for _ in range(3))
        return list(filter(None, drawn))

    @cached_property
    def _arrays(self) -> int:
        """A screened case costs little but the handling of these."""
        return max(len(case.arrays) + len(case.results) for case in self._samples)

    def _random(self, label: object) -> Random:
        return Random(f"{self.domain.op.name} {self.domain.dtype} {self.seed} {label}")

    def _small(self) -> Iterator[Case]:
        """Every kind of values. A case that the reference cannot afford is drawn again, smaller."""
        kinds, allowance = self.domain.values, 10 * _STEPS_PER_CASE
        for k in range(self.cases):
            allowance += _STEPS_PER_CASE
            wanted = _SIZES[k % len(_SIZES)]
            for most in dict.fromkeys((max(int(wanted / self.cost), 8), 8)):
                # Half of them are left to chance, which is what makes them empty or 0-d.
                least = most // 4 if k % 2 else 0
                case = self._draw_at_least(least, self._random(k), kinds[k % len(kinds)], most)
                if case and (steps := steps_of(case.resolve(), allowance)) < allowance:
                    allowance -= steps
                    yield replace(case, layouts={}) if k % 5 < 2 else case
                    break

    def _long_count(self) -> int:
        return math.ceil(self.cases // 30 / self.cost)

    def _quick(self) -> Iterator[Case]:
        """Screened as large cases are, so there are enough for rare paths to meet rare values."""
        random = self._random("quick")
        kinds = [kind for kind in (*KINDS, *_TAME) if kind in self.domain.values]
        kinds = [kind for kind in kinds if kind in _TAME or self.cost < 8]
        for _ in range(24 * self.cases // (self._arrays + 1) if kinds else 0):
            kind = random.choice(kinds)
            most = random.choice(_QUICK_SIZES if kind in _TAME else _QUICK_SIZES[:5])
            if case := self.domain.draw(random, kind, most):
                layouts = case.layouts if random.random() < 0.6 else {}
                yield replace(case, layouts=layouts, is_large=True)

    def _screened(
        self, kinds: tuple[str, ...], sizes: tuple[int, ...], count: int
    ) -> Iterator[Case]:
        """At least `count`, and more of an op whose cases are cheap to draw and to run."""
        limit = self._elements + 4 * count * sizes[-1] / self.cost
        for k, case in enumerate(self._sized(kinds, sizes, 5 * count // 2), start=1):
            yield replace(case, is_large=True)
            if k >= count and self._elements > limit:
                break

    def _sized(self, kinds: tuple[str, ...], sizes: tuple[int, ...], count: int) -> Iterator[Case]:
        usable = [kind for kind in kinds if kind in self.domain.values]
        for k in range(count if usable else 0):
            most = sizes[k % len(sizes)]
            random = self._random(f"{most} {k}")
            case = self._draw_at_least(most // 4, random, usable[k % len(usable)], most)
            if case and (sizes is not _LONG_SIZES or _is_affordable(case)):
                yield replace(case, layouts={}) if k // len(sizes) % 2 == 0 else case

    def _draw_at_least(self, least: int, random: Random, kind: str, most: int) -> Case | None:
        """Some ops have only small cases, so it settles for the largest of several."""
        found: list[Case] = []
        for attempt in range(_ATTEMPTS):
            case = self.domain.draw(random, kind, most + attempt // 20 * 10)
            self._elements += case.size * (len(case.arrays) + len(case.results)) if case else most
            if case and most in _LONG_SIZES and case.size > 2 * most:
                case = None  # it would take the reference seconds
            if case:
                found.append(case)
            if (case and case.size >= least) or len(found) == 12:
                break
        return max(found, key=lambda case: case.size, default=None)


def _is_affordable(case: Case) -> bool:
    most = 30 * _STEPS_PER_CASE
    return steps_of(case.resolve(), most) < most
