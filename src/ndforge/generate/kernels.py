"""Which kernels an op uses, found by planning drawn calls without running them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random

import numpy as np

from ndforge.codegen.native.kernels import Collector, Kernel
from ndforge.codegen.plan.planner import converter
from ndforge.codegen.trace.values import unsigned
from ndforge.generate.index import defined_recipes
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, DType
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Op

_DRAWS = 60


def converters(dtypes: Sequence[DType] = ALL) -> list[Kernel]:
    """What the planner adds to any op, for data in another dtype or layout."""
    casts = [converter(a, b) for a, b in product(dtypes, repeat=2) if a is not b]
    return list(dict.fromkeys(casts + [converter(unsigned(d), unsigned(d)) for d in dtypes]))


def planned(op: Op, calls: Iterable[Arguments]) -> list[Kernel]:
    collector = Collector()
    for arguments in calls:
        defined_recipes()[op.name].plan(op.resolve(arguments), None, collector)
    return list(collector)


def _drawn(op: Op, dtype: DType) -> Iterator[Arguments]:
    for seed in range(_DRAWS):
        yield op.draw(Draw(Random(f"{op.name} {seed}"), dtype, most=40, values="normal"))


def typical(op: Op, dtype: DType) -> list[Kernel]:
    """The kernels of one ordinary call, leaving out mere copies where there is anything else."""
    kernels = next(filter(None, (planned(op, [call]) for call in _drawn(op, dtype))), [])
    copies = set(converters())
    return [kernel for kernel in kernels if kernel not in copies] or kernels[:1]


def _retyped(op: Op, arguments: Arguments, dtypes: Sequence[DType]) -> Iterator[Arguments]:
    """The call with each of `dtypes` as the result's, and as each input's in turn."""
    for dtype in dtypes:
        if "dtype" in op.parameters:
            yield arguments | {"dtype": dtype}
        for name in op.tensors:
            if isinstance(arguments.get(name), np.ndarray):
                yield arguments | {name: np.ones_like(arguments[name], dtype.numpy)}


def reachable(op: Op, dtypes: Sequence[DType]) -> list[Kernel]:
    """The kernels of the op's modes, on data of any mix of `dtypes`."""
    kernels = []
    for dtype in (dtype for dtype in op.dtypes if dtype in dtypes):
        calls = list(_drawn(op, dtype))
        kernels += planned(op, calls)
        for call in calls[:3]:
            for mixed in _retyped(op, call, dtypes):
                with suppress(*INPUT_ERRORS):  # not every mix is a valid call
                    kernels += planned(op, [mixed])
    return list(dict.fromkeys(kernels))
