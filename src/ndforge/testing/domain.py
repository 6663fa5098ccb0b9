"""Draws the cases that a function is checked on, within the domain that its author states."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import VALUES, Draw
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.layout import Layout
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array, Shape
from ndforge.reference.core.precision import Habits
from ndforge.testing.case import Case, canonical, repeats_along

KINDS = (*VALUES, "ends", "negative", "wide", "lone", "holes")
"""The kinds of values: `Draw`'s, and five that each expose one sort of fault."""

SMALL = 300
"""The most elements in a case that the reference can judge at once."""
_NEVER_EMPTY = 1200


@dataclass(frozen=True)
class Domain:
    """The calls that a function is meant for. `nf.testing.check` describes the fields."""

    op: Op
    dtype: DType
    taken: frozenset[str]
    """The parameters that may leave their defaults."""
    fixed: Arguments = field(default_factory=dict)
    contiguous: bool = False
    finite: bool = False
    empty: bool = True
    rank: int | None = None
    values: tuple[str, ...] = KINDS
    where: Callable[[Arguments], bool] | None = None
    habits: Habits = field(default_factory=Habits)

    def draw(self, random: Random, kind: str, most: int) -> Case | None:
        """A case, or None if this one fell outside the domain."""
        draw = _DomainDraw(random, self, kind, most)
        drawn = {name: given for name, given in self.op.draw(draw).items() if name in self.taken}
        case = Case(self.op.name, canonical(self.op.name, drawn | self.fixed), habits=self.habits)
        if not self.holds(case) or _room(case) > min(16 * most, 2 * most + 20_000):
            return None
        return case if self.contiguous else laid_out(case, Draw(random, self.dtype))

    def holds(self, case: Case) -> bool:
        arrays = list(case.arrays.values())
        if not self.empty and not all(x.size for x in arrays):
            return False
        if self.rank is not None and arrays and arrays[0].ndim != self.rank:
            return False
        if self.finite and not all(np.isfinite(x).all() for x in arrays):
            return False
        defaults = {name: parameter.default for name, parameter in self.op.parameters.items()}
        return case.is_valid() and (self.where is None or self.where(defaults | case.arguments))


def _room(case: Case) -> int:
    """The size of its largest result, which an empty axis of an input can leave unchecked."""
    shapes = [shape for shape, _ in case.results.values()]
    return max((math.prod(size or 1 for size in shape) for shape in shapes), default=0)


def laid_out(case: Case, draw: Draw) -> Case:
    """The case with a layout drawn for every input and result."""
    layouts = {}
    for label, array in case.arrays.items():
        layout = draw.layout(array.ndim) or Layout()
        repeated = [
            axis
            for axis, n in enumerate(array.shape)
            if array.size >= n > 1 and repeats_along(array, axis)
        ]
        if repeated and draw.chance(0.7):
            order = layout.order or tuple(range(array.ndim))
            steps = zip(order, layout.steps or (1,) * array.ndim, strict=True)
            broadcast = tuple(0 if axis in repeated else step for axis, step in steps)
            layout = layout._replace(order=order, steps=broadcast, read_only=True)
        layouts[label] = layout
    for label, (shape, _) in case.results.items():
        layouts[label] = (draw.layout(len(shape)) or Layout())._replace(read_only=False)
    return case.with_layouts(layouts)


class _DomainDraw(Draw):
    """Steers an op's own `draw` into a domain, so that few of its cases are thrown away."""

    def __init__(self, random: Random, domain: Domain, kind: str, most: int) -> None:
        values: Any = kind if kind in VALUES else "normal"
        super().__init__(random, domain.dtype, most=most, values=values)
        self._domain, self._kind = domain, kind
        axis = domain.op.parameters.get("axis")
        self._axis_is_free = not axis or ("axis" in domain.taken and "axis" not in domain.fixed)
        self._axis: Any = axis and domain.fixed.get("axis", axis.default)

    def size(self, most: int, *, empty: bool = False) -> int:
        if most > SMALL and self.chance():  # just past a tile, or anywhere
            tile = 1 << self.integer(3, most.bit_length() - 1)
            return min(self.choice(tile + 1, self.integer(most // 2, most)), most)
        return super().size(most, empty=empty and self._domain.empty and self.most < _NEVER_EMPTY)

    def shape(self, min_rank: int = 0, max_rank: int = 4, *, empty: bool = True) -> Shape:
        rank = self._domain.rank
        if rank is not None and rank >= min_rank:
            min_rank = max_rank = rank
        shape = super().shape(min_rank, max_rank, empty=empty)
        if len(shape) > 1 and 0 not in shape and self.most >= 150 and self.chance(0.4):
            # A block of whole vectors both ways, as a kernel's main loop may need.
            side = math.isqrt(self.most // 2 ** (len(shape) - 2))
            sizes = [self.integer(1, 2) for _ in shape[2:]]
            sizes += [self.integer(side * 2 // 3, side) for _ in range(2)]
            shape = tuple(sizes if self.chance() else self.random.sample(sizes, len(sizes)))
        elif len(shape) > 1 and self.most > SMALL and self.chance(0.3):
            # Many short rows, or a few long ones: work is shared out along the one or the other.
            sizes = [self.integer(1, 4) for _ in shape[1:]]
            sizes.insert(self.choice(0, 0, len(sizes)), self.most // math.prod(sizes))
            shape = tuple(sizes)
        elif len(shape) > 2 and self.most >= 5 ** len(shape) and self.chance():
            side = round(self.most ** (1 / len(shape)))  # no axis is trivial
            shape = tuple(self.integer(max(side // 2, 5), side) for _ in shape)
        # Broadcasting can drop an empty axis, and leave all the others.
        return tuple(min(size, 3) for size in shape) if 0 in shape else shape

    def axis(self, ndim: int) -> int:
        is_usable = not self._axis_is_free and type(self._axis) is int
        return self._axis if is_usable and -ndim <= self._axis < ndim else super().axis(ndim)

    def axes(self, ndim: int) -> int | tuple[int, ...] | None:
        if self._axis_is_free:
            return super().axes(ndim)
        fits = all(-ndim <= a < ndim for a in np.ravel(() if self._axis is None else self._axis))
        return self._axis if fits else None

    def array(self, shape: Shape, dtype: DType | None = None) -> Array:
        array = super().array(shape, dtype)
        if array.ndim and array.size and self.chance(0.06):  # to be laid out with a zero stride
            array[...] = array.take([0], self.integer(0, array.ndim - 1))
        return array

    def layout(self, ndim: int) -> None:
        """Layouts are drawn afterwards, so that they can be recorded."""

    def _floats(self, shape: Shape, dtype: DType) -> Array:
        values = super()._floats(shape, dtype)
        match self._kind:
            case "ends":  # a lost first or last element decides a sum or a maximum
                values = np.where(self._near_ends(shape), 4 * values, values / 4096)
            case "negative":  # a maximum that starts from 0, or padding that counts
                values = -abs(values) - self.choice(0, 200)
            case "wide":  # either side of where exp overflows
                values = values * self.choice(5, 40, 400)
            case "holes" if self._is_spoiled():  # enough to reach every path, or to tip a count
                share = self.choice(0.03, 0.15, 0.4)
                hole = self.choice(np.nan, np.nan, np.nan, np.inf, -np.inf)
                values = np.round(values) if self.chance() else values  # beside ties and zeros
                values = np.where(self._generator.random(shape) < share, hole, values)
            case "huge" if self.chance(0.4):  # so that even two overflow when added
                values = np.tanh(values) * 0.99 * 2.0 ** (dtype.max_exponent - 1) * 2
            case "lone" if self._is_spoiled():  # one NaN or infinity, which nothing else hides
                special = self.choice(np.nan, np.nan, np.nan, np.inf, -np.inf)
                last = values.size - 1
                place = self.choice(last, 0, self.integer(0, max(last, 0)))
                values = np.where(np.arange(values.size).reshape(shape) == place, special, values)
        if self._domain.finite:
            values = np.clip(np.nan_to_num(values), *dtype.finite_range)
        if self._domain.habits.flushes_subnormals:
            values = np.where(abs(values) < 2.0**dtype.min_exponent, 0, values)
        return values

    def _is_spoiled(self) -> bool:
        """Only some of an op's inputs get NaNs, or one input's would hide another's."""
        return self.chance(1.5 / max(len(self._domain.op.tensors), 1))

    def _integers(self, shape: Shape, dtype: DType) -> Array:
        values = super()._integers(shape, dtype)
        if self._kind == "ends":
            return np.where(self._near_ends(shape), values, np.zeros_like(values))
        if self._kind == "negative" and dtype.kind == "i":
            return np.asarray(-abs(values) - 1)
        return values

    def _near_ends(self, shape: Shape) -> Array:
        """The first or last element along the longest axis, and a few others."""
        chosen = np.asarray(self._generator.random(shape) < 2 / max((1, *shape)))
        if chosen.ndim and chosen.size:
            np.moveaxis(chosen, np.argmax(shape), 0)[self.choice(-1, -1, 0)] = True
        return chosen
