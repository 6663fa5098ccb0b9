"""What varies between the rows of an op, and which combinations a run takes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from ndforge.bench.sweep.drawing import AXES, axes_of
from ndforge.bench.sweep.forms import route_of
from ndforge.reference.core.dtypes import BY_NAME
from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.op import Op
from ndforge.registry import find, select

LEVELS = {
    "size": ("small", "cache", "memory"),
    "dtype": tuple(BY_NAME),
    "layout": ("C", "F", "strided"),
    "interface": ("function", "execute", "ndarray"),
    "axis": AXES,
}
ROWS_PER_OP = 3
SMALL_ELEMENTS = 100
BYTES = {"cache": 256 << 10, "memory": 32 << 20}
"""Of a row's largest array."""

Fixed = Mapping[str, Sequence[str]]
"""The levels that were asked for, by factor."""


class Factors(NamedTuple):
    op: str
    size: str
    dtype: str
    layout: str
    interface: str
    axis: str = ""

    @property
    def name(self) -> str:
        return "/".join(filter(None, self))

    def elements(self, max_size: int | None) -> int:
        wanted = SMALL_ELEMENTS
        if self.size in BYTES:
            wanted = BYTES[self.size] // max(BY_NAME[self.dtype].size, 2)
        return min(wanted, max_size or wanted)


def _check(fixed: Fixed) -> None:
    for factor, levels in fixed.items():
        for level in levels:
            if level not in (known := LEVELS[factor]):
                hint = suggestion(level, known)
                raise ValueError(f"{factor} is {level!r}; expected one of {', '.join(known)}{hint}")


def _usual_dtypes(op: Op) -> list[str]:
    names = [dtype.name for dtype in op.dtypes]
    floats = [name for name in names if name in ("float32", "float64", "float16")]
    integers = [dtype.name for dtype in op.dtypes if dtype.is_integer]
    return list(dict.fromkeys([names[0], *floats, *integers[:1]]))


def _combinations(op: Op, fixed: Fixed) -> list[Factors]:
    possible: dict[str, Sequence[str]] = {
        **LEVELS,
        "dtype": [d.name for d in op.dtypes] if fixed.get("dtype") else _usual_dtypes(op),
        "layout": LEVELS["layout"] if op.tensors else ["C"],
        "interface": LEVELS["interface"] if route_of(op) else ["function", "execute"],
        "axis": axes_of(op) or [""],
    }
    levels = [
        [level for level in each if level in (fixed.get(factor) or each)]
        for factor, each in possible.items()
    ]
    return [Factors(op.name, *chosen) for chosen in product(*levels)]


def _balanced(combinations: list[Factors], count: int, seed: str) -> list[Factors]:
    """Each is the one whose levels have been used least so far, its size above all."""
    Random(seed).shuffle(combinations)
    uses: Counter[str] = Counter()
    chosen = []
    for _ in range(min(count, len(combinations))):
        row = min(combinations, key=lambda row: (uses[row.size], sum(uses[x] for x in row)))
        combinations.remove(row)
        uses.update(row)
        chosen.append(row)
    return chosen


def _named(name: str) -> Factors:
    op, *levels = name.split("/")
    if len(levels) not in (4, 5):
        raise ValueError(f"row is {name!r}; expected op/size/dtype/layout/interface[/axis]")
    _check(fixed := {factor: [level] for factor, level in zip(LEVELS, levels, strict=False)})
    if (row := Factors(find(op).name, *levels)) not in (known := _combinations(find(op), fixed)):
        hint = f"; try {known[0].name}" if known else ""
        raise ValueError(f"{op} has no row {name}{hint}")
    return row


def plan(names: Sequence[str], fixed: Fixed, per_op: int | None, seed: int) -> list[Factors]:
    """The rows that are named, then `per_op` of each op or family. None takes them all."""
    _check(fixed)
    rows = [_named(name) for name in names if "/" in name]
    others = [name for name in names if "/" not in name]
    for op in select(others) if others or not rows else ():
        every = _combinations(op, fixed)
        # Seeded by name, so that choosing other ops never changes the rows of this one.
        rows += every if per_op is None else _balanced(every, per_op, f"{seed} {op.name}")
    if not rows:
        asked = ", ".join(f"{factor} {' or '.join(x)}" for factor, x in fixed.items() if x)
        raise ValueError(f"none of the chosen ops has a row with {asked}")
    return list(dict.fromkeys(rows))
