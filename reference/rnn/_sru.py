"""The arithmetic of the simple recurrent unit, forward and backward, for all of the SRU ops."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ndforge.reference.activation.pointwise import sigmoid_of
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.scalar import tanh, total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.rnn._scheme import Dense, Sequences, Step, Terms, Vector


class State(NamedTuple):
    c: Vector
    u: Vector = Vector()
    f: Vector = Vector()
    r: Vector = Vector()
    h: Vector = Vector()


@dataclass
class Sru:
    """The units of one direction, for one sequence."""

    units: range
    to_ufr: Dense
    bias: Vector
    """For f and then r, of the units of every direction."""
    x_mask: Vector
    c_mask: Vector

    def own(self, vector: Vector) -> Vector:
        return Vector(vector.numbers[n] for n in self.units)

    def __call__(self, x: Vector, before: State) -> State:
        x *= self.x_mask
        (u, zf, zr), (f_bias, r_bias) = self.to_ufr(x).split(3), map(self.own, self.bias.split(2))
        f, r = (zf + f_bias).map(sigmoid_of), (zr + r_bias).map(sigmoid_of)
        c = f * before.c + (1 - f) * u
        return State(c, u, f, r, r * (c.map(tanh) * self.own(self.c_mask)) + (1 - r) * self.own(x))

    def backward(self, step: Step, dh: Vector, dc: Vector) -> tuple[Vector, Vector, Vector]:
        """The gradients of u, f and r's sums, of x by the highway, and of the earlier c."""
        (c, u, f, r, _), x, mask = step.after, self.own(step.x * self.x_mask), self.own(self.c_mask)
        y = c.map(tanh)
        dc += dh * r * mask * (1 - y * y)
        dzf, dzr = dc * (step.before.c - u) * (f * (1 - f)), dh * (y * mask - x) * (r * (1 - r))
        return Vector([*dc * (1 - f), *dzf, *dzr]), dh * (1 - r), dc * f


@dataclass
class Layer:
    sequences: Sequences
    weights: Tensor
    """[N, 3N]"""
    bias: Tensor | None
    c0: Tensor | None
    mask: Tensor | None
    is_bidirectional: bool = False

    def runs(self) -> Iterator[tuple[int, Sru, list[Step]]]:
        """The steps of every direction over every sequence."""
        size = self.sequences.inputs
        bias = Vector(self.bias.flat if self.bias else [0] * 2 * size)
        ones = Vector([1] * size)
        halves = [range(size // 2), range(size // 2, size)]
        for way, units in enumerate(halves if self.is_bidirectional else [range(size)]):
            columns = [
                3 * n + k if self.is_bidirectional else k * size + n
                for k in range(3)
                for n in units
            ]
            for b in range(self.sequences.batch):
                mask = Vector.of(self.mask, size, b) if self.mask else ones
                to_ufr = replace(Dense.of(self.weights), columns=columns)
                cell = Sru(units, to_ufr, bias, mask, mask if self.is_bidirectional else ones)
                start = State(cell.own(Vector.of(self.c0, size, b)))
                yield b, cell, self.sequences.run(b, cell, start, is_reversed=way == 1)

    def forward(self, h: Tensor, c: Tensor) -> None:
        for b, cell, steps in self.runs():
            for step in steps:
                self.sequences.write(step.after.h, h, step.t, b, cell.units.start)
                self.sequences.write(step.after.c, c, step.t, b, cell.units.start)

    def backward(
        self,
        c: Tensor | None,
        grad_h: Tensor | None,
        grad_c: Tensor | None,
        grad_c_last: Tensor | None,
        per_entry: bool,
    ) -> tuple[Terms, Terms, Terms, Terms]:
        """The terms of the gradients of x, the weights, the flat bias and c0.

        With `per_entry`, an index of the weights has that of x's first axis in front.
        """
        sequences, size = self.sequences, self.sequences.inputs
        dx, dw, dbias, dc0 = Terms(), Terms(), Terms(), Terms()
        for b, cell, steps in self.runs():
            if c is not None:
                steps = _with_states(steps, [sequences.read(c, s.t, b, cell.units) for s in steps])
            dc = cell.own(Vector.of(grad_c_last, size, b))
            for step in reversed(steps):
                dh, more = (
                    sequences.read(grad, step.t, b, cell.units) for grad in (grad_h, grad_c)
                )
                dz, highway, dc = cell.backward(step, dh, dc + more)

                entry = sequences.index(step.t, b, 0)[:per_entry]
                dense = replace(cell.to_ufr, grad_weights=Terms())
                by_weights = dense.backward(step.x * cell.x_mask, dz)
                for index, terms in dense.grad_weights.items():
                    dw[*entry, *index] += terms
                for n, term in [*enumerate(by_weights), *zip(cell.units, highway, strict=True)]:
                    dx[sequences.index(step.t, b, n)].append(term)
                for n, dzf, dzr in zip(cell.units, *dz.split(3)[1:], strict=True):
                    dbias[n,].append(dzf)
                    dbias[size + n,].append(dzr)
            for n, term in zip(cell.units, dc, strict=True):
                dc0[b, n].append(term)
        if self.mask:
            for t, b, n in indices((sequences.steps, sequences.batch, size)):
                at = sequences.index(t, b, n)
                dx[at] = [total(dx[at]) * self.mask[b, n]]
        return dx, dw, dbias, dc0


def _with_states(steps: list[Step], cs: list[Vector]) -> list[Step]:
    """With the caller's c in place of the computed one."""
    befores = [step.before for step in steps[:1]] + [State(c) for c in cs]
    return [
        step._replace(before=before, after=step.after._replace(c=c))
        for step, before, c in zip(steps, befores, cs, strict=False)
    ]
