"""The arithmetic of one LSTM step, forward and backward, for all of the LSTM ops."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ndforge.reference.core.scalar import maximum, minimum, where
from ndforge.reference.core.tensor import Number
from ndforge.reference.rnn._activations import Chosen
from ndforge.reference.rnn._scheme import Dense, Step, Terms, Vector

SIGMOID, TANH = Chosen("sigmoid", ()), Chosen("tanh", ())


def clipped(x: Number, clip: Number) -> Number:
    return x if clip is None else where(clip > 0, minimum(maximum(x, -clip), clip), x)


class Unit(NamedTuple):
    """One unit at one step."""

    z: tuple[Number, ...]
    """What i, f, g and o are the activations of."""
    i: Number
    f: Number
    g: Number
    o: Number
    c_before: Number
    is_clipped: Number
    c: Number
    squashed_c: Number
    h: Number


@dataclass
class Cell:
    """The arithmetic of one unit. `peep` is its input, forget and output peepholes, or empty."""

    gate: Chosen = SIGMOID
    candidate: Chosen = TANH
    out: Chosen = TANH
    clip: Number = None
    forget_bias: Number = None

    def forward(self, sums: Sequence[Number], c_before: Number, peep: Sequence[Number]) -> Unit:
        zi, zf, zg, zo = sums
        if self.forget_bias is not None:
            zf = zf + self.forget_bias
        if peep:
            zi, zf = zi + peep[0] * c_before, zf + peep[1] * c_before
        i, f, g = self.gate(zi), self.gate(zf), self.candidate(zg)
        c = f * c_before + i * g
        is_clipped = self.clip is not None and (self.clip > 0) & (abs(c) > self.clip)
        c = clipped(c, self.clip)
        if peep:
            zo = zo + peep[2] * c
        o, squashed = self.gate(zo), self.out(c)
        return Unit((zi, zf, zg, zo), i, f, g, o, c_before, is_clipped, c, squashed, o * squashed)

    def backward(
        self, unit: Unit, dh: Number, dc: Number, peep: Sequence[Number]
    ) -> tuple[list[Number], Number]:
        """The gradients of the four sums and of the earlier c, from those of h and c."""
        zi, zf, zg, zo = unit.z
        dzo = dh * unit.squashed_c * self.gate.slope(zo)
        dc = dc + dh * unit.o * self.out.slope(unit.c)
        if peep:
            dc = dc + dzo * peep[2]
        dc = where(unit.is_clipped, 0, dc)
        dzi = dc * unit.g * self.gate.slope(zi)
        dzf = dc * unit.c_before * self.gate.slope(zf)
        dzg = dc * unit.i * self.candidate.slope(zg)
        dc = dc * unit.f
        if peep:
            dc = dc + dzi * peep[0] + dzf * peep[1]
        return [dzi, dzf, dzg, dzo], dc


class State(NamedTuple):
    h: Vector
    c: Vector
    units: Sequence[Unit] = ()


@dataclass
class Lstm:
    """All the units. The columns of the weights are in the order i, f, g, o."""

    cell: Cell
    from_x: Dense
    from_h: Dense
    peepholes: Vector
    """Those of i, f and o, one after another; or empty."""
    grad_peepholes: Terms = field(default_factory=Terms)

    def __call__(self, x: Vector, before: State) -> State:
        sums, size = (self.from_x(x) + self.from_h(before.h)).numbers, len(before.c.numbers)
        units = [
            self.cell.forward(sums[n::size], c, self.peepholes.numbers[n::size])
            for n, c in enumerate(before.c)
        ]
        return State(Vector(unit.h for unit in units), Vector(unit.c for unit in units), units)

    def backward(self, step: Step, dh: Vector, dc: Vector) -> tuple[Vector, Vector, Vector]:
        """The gradients of x and of the earlier h and c, from those of h and c."""
        size = len(dc.numbers)
        dz, dc_before, seen = [0] * (4 * size), [0] * size, [0] * (3 * size)
        for n, (unit, *grads) in enumerate(zip(step.after.units, dh, dc, strict=True)):
            peep = self.peepholes.numbers[n::size]
            dz[n::size], dc_before[n] = self.cell.backward(unit, grads[0], grads[1], peep)
            dzi, dzf, _, dzo = dz[n::size]
            seen[n::size] = dzi * unit.c_before, dzf * unit.c_before, dzo * unit.c
        self.grad_peepholes.add(seen, *self.from_x.front)
        dx, dh = self.from_x.backward(step.x, dz), self.from_h.backward(step.before.h, dz)
        return dx, dh, Vector(dc_before)
