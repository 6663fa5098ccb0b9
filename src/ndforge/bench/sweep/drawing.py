"""Draws a call of a wanted size, dtype and axis with the op's own `draw`."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, repeat
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ndforge.bench.libraries import LIBRARIES
from ndforge.bench.sweep.autograd import Backward
from ndforge.bench.sweep.conventions import candidates
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import REQUIRED, Op
from ndforge.reference.core.operand import Array, Shape
from ndforge.testing.equivalents import Equivalent

T = TypeVar("T")

PEERS = ("numpy", "torch", "tensorflow")
AXES = ("first", "middle", "last", "all")

_ATTEMPTS = 60
_CHEAP = 1 << 16
_TRANSLATIONS = 8
"""Attempts for which a call to `execute` is sought, since seeking is slow."""
_OVERSHOOT = 3
"""A draw is given up at an array this many times the wanted size."""
_OFFSETS = 1 << 14
_stocks: dict[DType, Array] = {}

_SUPERLINEAR_FAMILIES = ("attention", "blas", "conv", "linalg", "rnn", "tsne")
_SUPERLINEAR_STEMS = ("ctc_", "non_max_suppression", "mean_pairwssqerr")
_LINEAR_STEMS = ("axpy", "biasadd", "upsampling", "cross", "diag", "triu", "matrix_band", "trace")


def is_superlinear(op: Op) -> bool:
    """Whether its work outgrows its arrays by nature, as that of a product does."""
    if op.name.startswith(_LINEAR_STEMS) or "_diag" in op.name:
        return False
    return op.family in _SUPERLINEAR_FAMILIES or op.name.startswith(_SUPERLINEAR_STEMS)


class Unsuitable(Exception):
    """The op has no call with these factors."""


def _stock(dtype: DType, count: int) -> Array:
    """Random values that every draw takes views of. A longer stock starts with the same ones."""
    if len(_stocks.get(dtype, ())) < count:
        generator, count = np.random.default_rng(0), count + count // 2
        values: Array
        if dtype.is_float:
            values = generator.standard_normal(count, np.float32)
        else:
            low, high = (0, 1) if dtype is BOOL else (max(dtype.lowest, -9), 9)
            values = generator.integers(low, high, count, np.int32, endpoint=True)
        _stocks[dtype] = values.astype(dtype.numpy, copy=False)
        _stocks[dtype].flags.writeable = False
    return _stocks[dtype]


def _odd(size: float) -> int:
    """The odd number at or below it."""
    return max(int(size) - 1, 0) | 1


class _FullDraw(Draw):
    """Arrays in C order that use all the room they have, shared at random among odd axes.

    Each choice takes one random number, so that a seed gives the same form of call at any size.
    """

    def __init__(self, seed: str, dtype: DType, most: int, axis: str) -> None:
        super().__init__(Random(seed), dtype, most=most, values="normal")
        self.limit, self.wanted_axis = _OVERSHOOT * max(most, 300), axis
        self.axes_offered: tuple[str, ...] = ()

    def integer(self, low: int, high: int) -> int:
        return low + int(self.random.random() * (high - low + 1))

    def choice(self, *options: T) -> T:
        return options[self.integer(0, len(options) - 1)]

    def size(self, most: int, *, empty: bool = False) -> int:
        return _odd(max(most, 1) ** min(self.random.uniform(0.3, 1.3), 1))

    def shape(self, min_rank: int = 0, max_rank: int = 4, *, empty: bool = True) -> Shape:
        rank = min(max(self.integer(3 if self.wanted_axis else 2, 3), min_rank), max_rank)
        if not rank:
            return ()
        cuts = [0, *sorted(self.random.random() for _ in range(rank - 1))]
        least = 3 if self.most >= 3**rank else 1
        outer = [_odd(least * (self.most / least**rank) ** (b - a)) for a, b in pairwise(cuts)]
        return (*outer, _odd(self.most / math.prod(outer)))

    def axis(self, ndim: int) -> int:
        is_first, self.axes_offered = not self.axes_offered, self.axes_offered or AXES[:3]
        places = {"first": 0, "middle": ndim // 2, "last": ndim - 1}
        return (
            places[self.wanted_axis]
            if is_first and self.wanted_axis in places
            else (super().axis(ndim))
        )

    def axes(self, ndim: int) -> int | None:
        axis = self.axis(ndim) if ndim and self.wanted_axis != "all" else None
        self.axes_offered = AXES
        return axis

    def _count(self, shape: Shape) -> int:
        if (count := math.prod(shape)) > self.limit:
            raise Unsuitable
        return count

    def array(self, shape: Shape, dtype: DType | None = None) -> Array:
        start, count = self.integer(0, _OFFSETS), self._count(shape)
        return _stock(dtype or self.dtype, start + count)[start : start + count].reshape(shape)

    def uniform(self, shape: Shape, low: float, high: float, dtype: DType | None = None) -> Array:
        self._count(shape)
        return super().uniform(shape, low, high, dtype)

    def lay_out(self, values: Any, dtype: DType | None = None) -> Array:
        self._count(np.shape(values))
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(values).astype((dtype or self.dtype).numpy, "C", copy=False)


def arrays_in(value: Any) -> Iterator[Array]:
    for member in value if isinstance(value, list | tuple) else [value]:
        if isinstance(member, np.ndarray):
            yield member


def inputs_of(op: Op, arguments: Arguments) -> list[Array]:
    return [x for name in op.tensors for x in arrays_in(arguments[name])]


def changed(op: Op, arguments: Arguments) -> list[str]:
    """The parameters that do not have their defaults."""
    return [
        name
        for name, given in arguments.items()
        if (default := op.parameters[name].default) is REQUIRED
        or type(given) is not type(default)
        or given != default
    ]


@cache
def equivalents(op: Op) -> dict[str, Equivalent]:
    stated = {name: Equivalent(op, LIBRARIES[name].title) for name in PEERS}
    stated["torch"] = stated["torch"] or Backward(op)
    return {name: each for name, each in stated.items() if each}


def peers_for(op: Op, arguments: Arguments) -> list[str]:
    """The libraries whose line in the docstring covers this call."""
    given = set(changed(op, arguments))
    return [
        name
        for name, stated in equivalents(op).items()
        if given <= set(stated.taken) and stated.holds_for(arguments)
    ]


def axes_of(op: Op) -> tuple[str, ...]:
    """The axes that its `draw` can be steered to, where a peer can follow."""
    stated = equivalents(op).values()
    if "axis" not in op.parameters or (stated and all("axis" not in s.taken for s in stated)):
        return ()
    draws = [_FullDraw(str(k), op.dtypes[0], 100, "first") for k in range(4)]
    for draw in draws:
        draw.limit *= 100
        op.draw(draw)
    return max((draw.axes_offered for draw in draws), key=len)


class Request(NamedTuple):
    op: Op
    dtype: DType
    elements: int
    axis: str
    seed: int
    is_for_execute: bool = False

    def attempt(self, number: int) -> Arguments:
        """Every argument of a call, in a form that a peer has if there is one nearby."""
        op = self.op
        seed = f"{op.name} {self.dtype} {self.axis} {self.seed} {number}"
        drawn = op.draw(_FullDraw(seed, self.dtype, self.elements, self.axis))
        defaults = {name: parameter.default for name, parameter in op.parameters.items()}
        for stated in equivalents(op).values():
            if self.axis and "axis" not in stated.taken:
                continue
            narrowed = defaults | {name: drawn[name] for name in stated.taken if name in drawn}
            try:
                op.resolve(narrowed)
            except INPUT_ERRORS:  # the defaults do not suit the rest
                continue
            if stated.holds_for(narrowed):
                return narrowed
        return defaults | drawn

    def distance(self, arguments: Arguments) -> float:
        """How far a call is from what was asked for, in doublings of its size."""
        op, inputs = self.op, inputs_of(self.op, arguments)
        outputs = [spec for spec in op.resolve(arguments).outcome.outputs if spec]
        largest = max(1, *(x.size for x in inputs), *(math.prod(shape) for shape, _ in outputs))
        if largest > _OVERSHOOT * max(self.elements, 300):
            raise Unsuitable
        distance = abs(math.log2(largest / self.elements))
        if is_superlinear(op):  # its draw counts products, so only a thin one would fill the room
            distance /= 8
        dtypes = {x.dtype for x in inputs} | {dtype.numpy for _, dtype in outputs}
        is_mixed = any(x.dtype.kind == "f" and x.dtype != self.dtype.numpy for x in inputs)
        distance += is_mixed + 2 * (self.dtype.numpy not in dtypes)
        distance += 4 * any(not x.size for x in inputs)
        stated, covering = len(equivalents(op)), len(peers_for(op, arguments))
        return distance + (0.6 * (stated - covering) if covering or not stated else 6)


def _promising(request: Request) -> Iterator[tuple[int, float]]:
    """Attempts with their distances: each that is near enough, then the others, nearest first."""
    others, translations = {}, repeat(True, _TRANSLATIONS)
    for number in range(_ATTEMPTS):
        try:
            distance = request.distance(arguments := request.attempt(number))
        except (Unsuitable, *INPUT_ERRORS):
            continue
        lacks_execute = request.is_for_execute and not (
            distance < 2 and next(translations, None) and any(candidates(request.op, arguments))
        )
        if (distance := distance + 2 * lacks_execute) < 0.5 + number / 20:
            yield number, distance
        else:
            others[number] = distance
    yield from sorted(others.items(), key=lambda pair: pair[1])


def drawn(request: Request) -> tuple[int, Arguments]:
    """A valid call near the request, and its attempt's number. The search is at a cheap size."""
    found: list[tuple[float, int, Arguments]] = []
    cheap = request._replace(elements=min(request.elements, _CHEAP))
    for number, expected in _promising(cheap):
        try:
            distance = request.distance(arguments := request.attempt(number))
            request.op.resolve(arguments).check_values()
        except (Unsuitable, *INPUT_ERRORS):
            continue
        found.append((distance, number, arguments))
        if distance < expected + 1 or len(found) == 3:
            break
    if not found:
        raise Unsuitable(f"none of {_ATTEMPTS} drawn calls has this size and dtype")
    return min(found)[1:]
