"""Finds the workloads, and turns the chosen ones into cases to run."""

import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ndforge.bench import workloads
from ndforge.bench.inputs import Random
from ndforge.bench.workload import Workload, odd_sizes
from ndforge.reference.core.errors import suggestion

GROUP_ORDER = ("small", "elementwise", "reduce", "nn", "move", "matrix")
"""Reports start with these. Any other group follows."""


@dataclass(frozen=True)
class Case:
    """A workload at definite sizes, in a form that can be sent to a worker."""

    module: str
    position: int
    sizes: tuple[int, ...]
    is_odd: bool = False
    seed: int = 0

    @property
    def workload(self) -> Workload:
        return _declared(self.module)[self.position]

    @property
    def name(self) -> str:
        return self.workload.name_at(self.sizes)

    def inputs(self) -> Sequence[Any]:
        return self.workload.inputs(Random(self.seed), *self.sizes)


def _declared(module: str) -> list[Workload]:
    return list(import_module(module).WORKLOADS)


def _rank(case: Case) -> tuple[bool, int, str]:
    group = case.workload.group
    return case.workload.extra, (*GROUP_ORDER, group).index(group), group


def discover() -> list[Case]:
    """Every workload at its declared sizes."""
    found = pkgutil.iter_modules(workloads.__path__, f"{workloads.__name__}.")
    cases = [
        Case(module.name, position, workload.sizes)
        for module in found
        if "._" not in module.name
        for position, workload in enumerate(_declared(module.name))
    ]
    return sorted(cases, key=_rank)


def select(names: Sequence[str] = (), groups: Sequence[str] = (), rows: str = "all") -> list[Case]:
    """The workloads in any of `groups` whose name contains any of `names`, ignoring case.

    `rows` is "standard", "extra" or "all".
    """
    cases = discover()
    known = list(dict.fromkeys(case.workload.group for case in cases))
    for group in groups:
        if group not in known:
            hint = suggestion(group, known)
            raise ValueError(f"group is {group!r}; expected one of {', '.join(known)}{hint}")
    cases = [
        case
        for case in cases
        if case.workload.group in (groups or known)
        and rows in ("all", "extra" if case.workload.extra else "standard")
    ]
    for name in names:
        if not any(name.lower() in case.name.lower() for case in cases):
            hint = suggestion(name, {case.name.split()[0] for case in cases})
            raise ValueError(f"none of the chosen rows has {name!r} in its name{hint}")
    if not cases:
        other = "standard" if rows == "extra" else "extra"
        raise ValueError(f"there are no {rows} rows in {', '.join(groups)}; try --rows {other}")
    return [c for c in cases if any(name.lower() in c.name.lower() for name in names or [""])]


def sized(
    cases: Sequence[Case], sizes: str = "both", seed: int = 0, max_size: int | None = None
) -> list[Case]:
    """Each case at its "table" sizes, at "odd" ones near them, or at "both"."""
    result = []
    for case in cases:
        table = tuple(min(size, max_size or size) for size in case.sizes)
        if sizes != "odd":
            result.append(Case(case.module, case.position, table, False, seed))
        if sizes != "table":
            # Seeded by name, so that choosing or adding other rows never changes this one.
            odd = odd_sizes(table, f"{seed} {case.name}")
            result.append(Case(case.module, case.position, odd, True, seed))
    return result
