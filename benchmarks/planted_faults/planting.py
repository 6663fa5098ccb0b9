"""Chooses kernels from every loop family, and builds functions that run a faulty copy of one."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.planted_faults.rules import Edit, edit
from ndforge.codegen.native.compiler import CompilerError, compile_kernel
from ndforge.codegen.native.kernels import Kernel, Linker, build
from ndforge.codegen.native.runtime import instruction_set, load_kernel
from ndforge.functions import Handler, function_of
from ndforge.generate.kernels import converters, planned
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.op import Op
from ndforge.registry import all_ops

_TARGETS = 4
_ATTEMPTS = 300


class Fault(NamedTuple):
    family: str
    op: Op
    dtype: DType
    kernel: Kernel
    edit: Edit
    binary: bytes

    def function(self, folder: str) -> Callable[..., Any]:
        """The op with this fault. `nf.<op>` keeps its own kernels."""
        path = Path(folder, "faulty.so")
        path.write_bytes(self.binary)
        linker = Linker({self.kernel: load_kernel(str(path))})
        faulty: Callable[..., Any] = function_of(Handler(self.op, linker))
        return faulty


def _family(kernel: Kernel) -> str:
    module = kernel.write.__module__.rpartition(".")[2]
    return ("map" if kernel.arguments[-1] else "reduce") if module == "planner" else module


@cache
def _kernels(op: Op, dtype: DType) -> dict[str, list[Kernel]]:
    """By family, leaving out the copies that any op may need."""
    calls = [op.draw(Draw(Random(k), dtype, most=40, values="normal")) for k in range(4)]
    found = defaultdict(list)
    for kernel in planned(op, calls):
        if kernel not in _copies():
            found[_family(kernel)].append(kernel)
    return dict(found)


@cache
def _copies() -> frozenset[Kernel]:
    return frozenset(converters())


@cache
def families() -> dict[str, list[Op]]:
    users = defaultdict(list)
    for op in all_ops():
        for family in _kernels(op, op.dtypes[0]):
            users[family].append(op)
    return dict(sorted(users.items()))


def faults(family: str, kinds: list[str], seed: int) -> Iterator[Fault]:
    """All are different, and all compile. A quarter of the ops get any dtype."""
    random, ops = Random(f"{family} {seed}"), families()[family]
    chosen = random.sample(ops, min(len(ops), _TARGETS))
    targets = [
        (op, random.choice(op.dtypes) if random.random() < 0.25 else op.dtypes[0])
        for op in (chosen * _TARGETS)[:_TARGETS]
    ]
    seen = set()
    for k in range(_ATTEMPTS):
        op, dtype = targets[k % len(targets)]
        if not (kernels := _kernels(op, dtype).get(family)):
            continue
        kernel = random.choice(kernels)
        change = edit(kernel.source(), kinds, random)
        if not change or change.source in seen or change.before == change.after:
            continue
        seen.add(change.source)
        try:
            binary = compile_kernel(change.source, instruction_set())
        except CompilerError:
            continue
        if binary != Path(build(kernel)).read_bytes():  # or else the place was dead code
            yield Fault(family, op, dtype, kernel, change, binary)
