"""Checks a gradient op against finite differences of its forward op."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ndforge.reference.core.operand import Array
from ndforge.registry import find
from ndforge.testing.judge import NothingComparedError
from ndforge.testing.pairing import Pair, Part
from ndforge.testing.slopes import Slope, measure, norm, rounding_noise, step_sizes, typical_size

_ONE_BY_ONE = 24  # an input with more elements is checked along random directions
_DIRECTIONS = 2
_TOLERANCE = 1e-7  # relative, on top of the measured error of the differences
_UNDERFLOW = 2.0**-1022  # a smaller gradient has lost digits
_TELLING = 1e-3  # differences any less sure than this do not count as a comparison
_NUDGE = 2.0**-10


def gradcheck(
    op: str, /, *inputs: Any, gradient: Callable[..., Any] | None = None, **arguments: Any
) -> None:
    """Raise AssertionError unless the gradient op of `nf.<op>(*inputs, **arguments)` is right.

    Both run in float64, with a random incoming gradient that is the same on every call.
    `gradient` is a function to check in place of the gradient op, with the same arguments.

    >>> nf.testing.gradcheck("reduce_prod", [[2.0, 0.0], [3.0, 4.0]], axis=1)
    >>> nf.testing.gradcheck("cube", [1.0, 2.0], gradient=lambda x, grad: 3 * x**2)
    Traceback (most recent call last):
    AssertionError: cube_bp: the gradient of x[0] is 3; finite differences give ...
    """
    forward = find(op)
    pair = Pair(forward, forward.name_arguments(inputs, arguments), gradient)
    random = np.random.default_rng(0)
    count = sum(part.span.stop - part.span.start for part in pair.outputs)
    incoming = np.ones(count) if pair.is_loss else _away_from_zero(random, count)

    with np.errstate(all="ignore"):
        given = _Check(pair, pair.point, incoming, random)
        compared = given.run()
        if given.kinks.any():
            # A kink leaves room for a wrong gradient, so look again where there is none.
            if not pair.is_loss:
                compared |= _Check(pair, pair.point, incoming * ~given.kinks, random).run()
            nudge = _nudge(pair, random)
            for point in (pair.point + nudge, pair.point - nudge):
                with suppress(ValueError):  # the op does not take these values
                    compared |= _Check(
                        pair, point, incoming, random, " near the given inputs"
                    ).run()

    missed = [p.label for p in pair.inputs if 0 not in p.shape and p.label not in compared]
    if missed or not compared:
        raise NothingComparedError(
            f"{pair.backward.name}: nothing was compared for {', '.join(missed) or 'any input'};"
            " expected inputs with elements, finite results and a slope that rounding does not hide"
        )


def _away_from_zero(random: np.random.Generator, count: int) -> Array:
    """Random factors, none so small as to hide what it multiplies."""
    signs: Array = random.choice((-1.0, 1.0), count)
    return signs * random.uniform(0.5, 1.5, count)


def _nudge(pair: Pair, random: np.random.Generator) -> Array:
    sizes = np.where(np.isfinite(pair.point), np.abs(pair.point), 0)
    for part in pair.inputs:
        values = sizes[part.span]
        values[values == 0] = typical_size(values)
    nudge: Array = _NUDGE * sizes * _away_from_zero(random, sizes.size)
    return nudge


class _Probe(NamedTuple):
    """The claimed and the measured change for one step of some elements."""

    claimed: float
    slope: Slope
    tolerance: float
    step: float

    @property
    def is_wrong(self) -> bool:
        if self.slope.error == np.inf or (np.isinf(self.claimed) and self.has_kink):
            return False  # the edge of the domain, or a vertical tangent
        if np.isinf(self.claimed) and self.claimed == self.slope.value / self.step:
            return False  # too steep for float64
        gap = abs(self.claimed - self.slope.value)
        return not (np.isfinite(gap) and gap <= self.slope.error + self.tolerance)

    @property
    def has_kink(self) -> bool:
        return bool(self.slope.kinks.any())


class _Check:
    """The comparison at one point, for one incoming gradient."""

    def __init__(
        self,
        pair: Pair,
        point: Array,
        incoming: Array,
        random: np.random.Generator,
        where: str = "",
    ) -> None:
        self.pair, self.point, self.random, self.where = pair, point, random, where
        self.base = pair.results(point)
        self.is_finite = np.isfinite(self.base)
        # A result that is NaN or infinite has no slope. A loss cannot be told to leave it out.
        is_usable = self.is_finite.all() if pair.is_loss else self.is_finite
        self.incoming = np.where(is_usable, incoming, 0.0)
        self.claimed = pair.gradient(point, self.incoming)
        self.kinks = np.zeros(self.base.size, bool)
        self.noise = rounding_noise(self.base, self.incoming) + rounding_noise(point, self.claimed)
        self.typical = typical_size(self.claimed)
        self.compared: set[str] = set()

    def run(self) -> set[str]:
        """Raise at a wrong element; otherwise, name the inputs that were really compared."""
        for part in self.pair.inputs if self.incoming.any() else ():
            self._check_input(part)
        return self.compared

    def _check_input(self, part: Part) -> None:
        elements = part.span.start + np.flatnonzero(np.isfinite(self.point[part.span]))
        is_number = np.isfinite(self.claimed[elements])
        # NaN is the right gradient for what feeds a result that is itself NaN.
        singles = elements[~is_number][: _ONE_BY_ONE if self.is_finite.all() else 0]
        elements = elements[is_number]
        if elements.size <= _ONE_BY_ONE:
            singles = np.concatenate([singles, elements])
        else:
            for _ in range(_DIRECTIONS):
                self._check_direction(part, elements)
        for element in singles:
            self._check_element(part, element)

    def _check_element(self, part: Part, element: int) -> None:
        probe = self._probe(part, np.array([element]), np.ones(1))
        if probe.is_wrong:
            index = np.unravel_index(element - part.span.start, part.shape)
            place = f"[{', '.join(map(str, index))}]" if index else ""
            value, error = probe.slope.value / probe.step, probe.slope.error / probe.step
            sides = f"{value - error:.4g} to {value + error:.4g}, the two sides of a kink"
            raise AssertionError(
                f"{self.pair.backward.name}: the gradient of {part.label}{place}{self.where} is"
                f" {self.claimed[element]:.9g}; finite differences give"
                f" {sides if probe.has_kink else format(value, '.9g')}"
                f" ({part.label}{place} is {self.point[element]})"
            )

    def _check_direction(self, part: Part, elements: Array) -> None:
        """Move all elements at once. On a fault or a kink, halve them until one is left."""
        # Steep elements move less, so that they do not drown the others.
        steepness = np.abs(self.claimed[elements]) / typical_size(self.claimed[elements])
        direction = _away_from_zero(self.random, elements.size) / np.maximum(steepness, 1)
        whole = probe = self._probe(part, elements, direction)
        while (probe.is_wrong or probe.has_kink) and elements.size > 1:
            halves = zip(np.array_split(elements, 2), np.array_split(direction, 2), strict=True)
            probe, elements, direction = max(
                ((self._probe(part, *half), *half) for half in halves),
                key=lambda found: (found[0].is_wrong, found[0].has_kink),
            )
        if elements.size == 1:
            self._check_element(part, elements[0])
        if whole.is_wrong and not whole.has_kink:
            raise AssertionError(
                f"{self.pair.backward.name}: the gradient of {part.label}{self.where} along a"
                f" random direction is {whole.claimed / whole.step:.9g}; finite differences give"
                f" {whole.slope.value / whole.step:.9g}, though no one element stands out"
            )

    def _probe(self, part: Part, elements: Array, direction: Array) -> _Probe:
        for sizes in step_sizes(self.point[elements]):
            step = sizes * direction
            slope = self._slope(elements, step)
            if not slope.kinks.any():
                break
        changes = self.claimed[elements] * step
        length = norm(step)
        tolerance = _TOLERANCE * norm(changes) + _UNDERFLOW * length
        probe = _Probe(changes.sum(), slope, tolerance, length)
        self.kinks |= slope.kinks
        scale = max(norm(changes), self.typical * length)
        if not probe.has_kink and (slope.error <= _TELLING * scale or not changes.any()):
            self.compared.add(part.label)
        return probe

    def _slope(self, elements: Array, step: Array) -> Slope:
        def change(steps: int) -> Array:
            moved = self.point.copy()
            moved[elements] += steps * step
            try:
                difference = self.pair.results(moved) - self.base
            except ValueError:  # the op does not take these values
                difference = np.full(self.base.size, np.nan)
            return np.where(self.incoming == 0, 0.0, self.incoming * difference)

        return measure(change, self.noise)
