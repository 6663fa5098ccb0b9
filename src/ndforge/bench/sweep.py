"""Rows for every op, made from its `draw` and from the equivalents that its docstring states."""

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np

from ndforge.bench.cases import Case
from ndforge.bench.libraries import LIBRARIES, OURS
from ndforge.bench.workload import Form, Workload
from ndforge.functions import function
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import REQUIRED, Op
from ndforge.reference.core.operand import Array, Shape
from ndforge.registry import find, select
from ndforge.testing.equivalents import Equivalent

SIZES = (100, 1_000_000)
_DRAWS = 200
_PEERS = ("numpy", "torch", "tensorflow")
_COPIES = {"numpy": "{}.copy()", "torch": "{}.clone(memory_format=torch.contiguous_format)"}


class _FullDraw(Draw):
    """Arrays in C order that use all the room they have, shared at random among their axes."""

    def size(self, most: int, *, empty: bool = False) -> int:
        return super().size(most)

    def shape(self, min_rank: int = 0, max_rank: int = 4, *, empty: bool = True) -> Shape:
        rank = self.integer(min(max(min_rank, 1), max_rank), min(max_rank, max(min_rank, 3)))
        if not rank:
            return ()
        cuts = [0, *sorted(self.random.random() for _ in range(rank - 1))]
        outer = [round(self.most ** (b - a)) for a, b in pairwise(cuts)]
        return (*outer, max(self.most // math.prod(outer), 1))

    def layout(self, ndim: int) -> None:
        """Always C order."""


def _arrays(value: Any) -> Iterator[Array]:
    for member in value if isinstance(value, list | tuple) else [value]:
        if isinstance(member, np.ndarray):
            yield member


def _inputs(op: Op, arguments: Arguments) -> list[Array]:
    return [x for name in op.tensors for x in _arrays(arguments.get(name))]


def _equivalents(op: Op) -> dict[str, Equivalent]:
    return {name: stated for name in _PEERS if (stated := Equivalent(op, LIBRARIES[name].title))}


def _calls(op: Op, size: int, seed: int) -> Iterator[Arguments]:
    """Calls in the main dtype, of a form that the first library with an equivalent has."""
    stated = next(iter(_equivalents(op).values()), None)
    defaults = {name: parameter.default for name, parameter in op.parameters.items()}
    for attempt in range(_DRAWS):
        random = Random(f"{op.name} {size} {seed} {attempt}")
        drawn = op.draw(_FullDraw(random, op.dtypes[0], most=size, values="normal"))
        arguments = stated.narrowed(drawn) if stated else defaults | drawn
        if arguments and (not stated or stated.library != "NumPy" or _runs(stated, arguments)):
            yield arguments


@np.errstate(all="ignore")
def _runs(stated: Equivalent, arguments: Arguments) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            stated(arguments)
    except INPUT_ERRORS:
        return False
    return True


@lru_cache(maxsize=1)
def _drawn(op: Op, size: int, seed: int) -> Arguments:
    """The first call of about `size` elements, or the nearest, for an op with only small ones."""
    nearest, least_gap = {}, math.inf
    for tries, arguments in enumerate(_calls(op, size, seed)):
        inputs = _inputs(op, arguments)
        shapes = [spec[0] for spec in op.resolve(arguments).outcome.outputs if spec]
        largest = max(1, *(x.size for x in inputs), *map(math.prod, shapes))
        is_mixed = any(x.dtype.kind == "f" and x.dtype != op.dtypes[0].numpy for x in inputs)
        if (gap := abs(math.log2(largest / size)) + is_mixed) < least_gap:
            nearest, least_gap = arguments, gap
        if least_gap < 0.5 + tries / 20:
            break
    if not nearest:
        raise ValueError(f"{op.name}: none of {_DRAWS} drawn calls suits its stated equivalent")
    return nearest


@dataclass(frozen=True)
class _Calls:
    """Writes each library's call as a user would, so that nothing else is timed."""

    op: Op
    arguments: Arguments

    def _compiled(self, call: str, names: dict[str, Any]) -> Callable[..., Any]:
        source = f"lambda {', '.join(self.op.tensors)}: ({call})"
        compiled: Callable[..., Any] = eval(source, names | self.arguments)
        return compiled

    def changed(self) -> list[str]:
        """The parameters that do not have their defaults."""
        return [
            name
            for name, given in self.arguments.items()
            if (default := self.op.parameters[name].default) is REQUIRED
            or type(given) is not type(default)
            or given != default
        ]

    def ours(self) -> Form:
        changed = self.changed()
        words = [
            name if self.op.positional[: k + 1] == tuple(changed[: k + 1]) else f"{name}={name}"
            for k, name in enumerate(changed)
        ]
        return Form(self._compiled(f"f_({', '.join(words)})", {"f_": function(self.op.name)}))

    def theirs(self, name: str, stated: Equivalent) -> Form:
        """A view is timed with its copy. Results are compared in ndforge's dtypes."""
        library, call = LIBRARIES[name], stated.call
        bound = library.bind(self._compiled(call, stated.modules), self.inputs())
        returned = bound.function(*bound.arguments)
        is_list = isinstance(returned, tuple | list)
        given = [x for each in bound.arguments for x in (each if type(each) is list else [each])]
        if name in _COPIES and any(
            np.may_share_memory(library.array(z), library.array(x))
            for z in (returned if is_list else [returned])
            for x in given
            if hasattr(x, "shape")
        ):
            copy = _COPIES[name].format
            call = f"[{copy('z_')} for z_ in ({call})]" if is_list else copy(f"({call})")
        dtypes = [spec[1].numpy for spec in self.op.resolve(self.arguments).outcome.outputs if spec]

        def after(*results: Array) -> list[Array]:
            return [z.astype(dtype) for z, dtype in zip(results, dtypes, strict=True)]

        return Form(self._compiled(call, stated.modules), after=after)

    def inputs(self) -> list[Any]:
        return [self.arguments[name] for name in self.op.tensors]


@dataclass(frozen=True)
class _SweptWorkload(Workload):
    """Its forms are made on demand, since that imports the library."""

    def forms_for(self, library: str) -> list[Form]:
        make: Any = self.forms[library]
        return [make()]


@dataclass(frozen=True)
class SweptCase(Case):
    """`module` is the op's name."""

    @property
    def _calls(self) -> _Calls:
        return _Calls(op := find(self.module), _drawn(op, self.sizes[0], self.seed))

    @property
    def workload(self) -> Workload:
        return _described(self)

    def inputs(self) -> Sequence[Any]:
        return self._calls.inputs()


@lru_cache(maxsize=4096)
def _described(case: SweptCase) -> Workload:
    """Holds no arrays, so that a report on every op stays small."""
    op, arguments, changed = case._calls.op, case._calls.arguments, case._calls.changed()
    forms: dict[str, Any] = {OURS: lambda: case._calls.ours()}
    for name, stated in _equivalents(op).items():
        if set(changed) <= set(stated.taken) and stated.holds_for(arguments):
            forms[name] = lambda name=name, stated=stated: case._calls.theirs(name, stated)
    words = ["x".join(map(str, x.shape)) or "()" for x in _inputs(op, arguments)[:3]]
    words += [f"{name}={arguments[name]}" for name in changed if name not in op.data]
    title = " ".join(" ".join([op.name, *words]).split())[:70].replace("{", "(").replace("}", ")")
    group = f"sweep {case.sizes[0]:,}"
    return _SweptWorkload(group, title, case.sizes, lambda *_: case.inputs(), forms, True, 30)


def swept(names: Sequence[str], seed: int, max_size: int | None) -> list[Case]:
    """A row at each of `SIZES` for the ops with these names, or in these families."""
    sizes = dict.fromkeys(min(size, max_size or size) for size in SIZES)
    return [SweptCase(op.name, 0, (size,), True, seed) for size in sizes for op in select(names)]
