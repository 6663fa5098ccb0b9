"""What every recurrent op is made of: vectors, weights, and a cell that is applied step by step."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ndforge.reference.core.indexing import indices
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Index, Number, Tensor


class Vector:
    """A number for each unit. Arithmetic is unit by unit."""

    def __init__(self, numbers: Iterable[Number] = ()) -> None:
        self.numbers = list(numbers)

    @staticmethod
    def of(tensor: Tensor | None, size: int, *front: int) -> "Vector":
        """tensor[*front, :], or zeros for a tensor that is absent."""
        return Vector(0 if tensor is None else tensor[*front, n] for n in range(size))

    def __iter__(self) -> Iterator[Number]:
        return iter(self.numbers)

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(map(operator.add, self, other))

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(map(operator.sub, self, other))

    def __mul__(self, other: "Vector") -> "Vector":
        return Vector(map(operator.mul, self, other))

    def __rsub__(self, number: Number) -> "Vector":
        return Vector(number - x for x in self)

    def map(self, function: Callable[[Number], Number]) -> "Vector":
        return Vector(map(function, self))

    def split(self, count: int) -> list["Vector"]:
        size = len(self.numbers) // count
        return [Vector(self.numbers[k * size : (k + 1) * size]) for k in range(count)]

    def write(self, output: Tensor | None, *front: int) -> None:
        if output is not None:
            for n, number in enumerate(self):
                output[*front, n] = number


class Terms(defaultdict[Index, list[Number]]):
    """What each element of an output is the sum of. An element with no terms is 0."""

    def __init__(self) -> None:
        super().__init__(list)

    def add(self, vector: Iterable[Number], *front: int) -> None:
        for n, number in enumerate(vector):
            self[*front, n].append(number)

    def write(self, output: Tensor | None) -> None:
        if output is not None:
            for i in indices(output.shape):
                output[i] = total(self[i])


@dataclass
class Dense:
    """v @ weights + bias, for some rows and columns of them. It gathers their gradients too."""

    weights: Tensor
    bias: Tensor | None
    rows: Sequence[int]
    columns: Sequence[int]
    front: Index = ()
    """Goes ahead of each index, where the tensors hold several layers."""
    grad_weights: Terms = field(default_factory=Terms)
    grad_bias: Terms = field(default_factory=Terms)

    @staticmethod
    def of(weights: Tensor, bias: Tensor | None = None) -> "Dense":
        return Dense(weights, bias, range(weights.shape[-2]), range(weights.shape[-1]))

    def split_columns(self, at: int) -> tuple["Dense", "Dense"]:
        return replace(self, columns=self.columns[:at]), replace(self, columns=self.columns[at:])

    def split_rows(self, at: int) -> tuple["Dense", "Dense"]:
        """For weights that multiply two vectors side by side. The first has the bias."""
        return replace(self, rows=self.rows[:at]), replace(self, rows=self.rows[at:], bias=None)

    def __call__(self, v: Vector) -> Vector:
        w, d = self.weights, self.front
        sums = Vector(
            total(x * w[*d, i, j] for i, x in zip(self.rows, v, strict=True)) for j in self.columns
        )
        return sums + Vector(self.bias[*d, j] for j in self.columns) if self.bias else sums

    def backward(self, v: Vector, grad: Iterable[Number]) -> Vector:
        """The gradient of v, from that of self(v)."""
        w, d, dz = self.weights, self.front, dict(zip(self.columns, grad, strict=True))
        for j in dz:
            self.grad_bias[*d, j] += [dz[j]] if self.bias else []
            for i, x in zip(self.rows, v, strict=True):
                self.grad_weights[*d, i, j].append(dz[j] * x)
        return Vector(total(dz[j] * w[*d, i, j] for j in dz) for i in self.rows)

    def write_gradients(self, grad_weights: Tensor, grad_bias: Tensor | None = None) -> None:
        self.grad_weights.write(grad_weights)
        self.grad_bias.write(grad_bias)


def arranged(data_format: str, time: int, batch: int, feature: int) -> tuple[int, ...]:
    """Three sizes or indices, in the order of the data format. That of a lone step is "BI"."""
    named = {"T": time, "B": batch, "I": feature}
    return tuple([named[letter] for letter in data_format])


def sizes_of(shape: Shape, data_format: str) -> tuple[int, ...]:
    """The steps, batch size and features of a sequence."""
    return tuple([dict(zip(data_format, shape, strict=True)).get(letter, 1) for letter in "TBI"])


class Step(NamedTuple):
    t: int
    x: Vector
    before: Any
    after: Any


class Sequences:
    """A batch of them, in x. Other tensors with a vector for each step have the same format."""

    def __init__(self, x: Tensor, data_format: str, seq_len: Tensor | None = None) -> None:
        self.x, self.data_format, self.seq_len = x, data_format, seq_len
        self.steps, self.batch, self.inputs = sizes_of(x.shape, data_format)

    def index(self, t: int, b: int, n: int) -> Index:
        return arranged(self.data_format, t, b, n)

    def read(self, tensor: Tensor | None, t: int, b: int, units: Iterable[int]) -> Vector:
        return Vector(0 if tensor is None else tensor[self.index(t, b, n)] for n in units)

    def write(self, vector: Iterable[Number], z: Tensor, t: int, b: int, first: int = 0) -> None:
        for n, number in enumerate(vector, first):
            z[self.index(t, b, n)] = number

    def run(
        self,
        b: int,
        cell: Callable[[Vector, Any], Any],
        state: Any,
        is_reversed: bool = False,
        keeps_end: bool = False,
    ) -> list[Step]:
        """The recurrence itself: state = cell(x[t], state), at each step of sequence b.

        A short sequence is the first of the steps, or with `keeps_end` the last.
        """
        length = self.steps if self.seq_len is None else self.seq_len[b]
        times = range(self.steps - length, self.steps) if keeps_end else range(length)
        steps = []
        for t in reversed(times) if is_reversed else times:
            x = self.read(self.x, t, b, range(self.inputs))
            steps.append(Step(t, x, state, state := cell(x, state)))
        return steps
