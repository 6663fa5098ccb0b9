"""One trace for many shapes, since tracing and planning anew take far longer than a small call.

Sizes can be swapped, one for one, in a trace that only ever compared them with each other.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ndforge.codegen.fusion.graph import Applied
from ndforge.fusion.arguments import is_array_list
from ndforge.fusion.numbers import TracedNumber
from ndforge.fusion.trace import Replay, Trace
from ndforge.fusion.tracer import Blank
from ndforge.reference.core.dtypes import from_numpy


def outlined(value: Any, sizes: dict[int, int]) -> Any:
    """An argument with its sizes over 1 renumbered in order of appearance, as `sizes` records."""
    if is_array_list(value):
        return type(value)(outlined(member, sizes) for member in value)
    if not isinstance(value, np.ndarray):
        return value
    shape = [n if n < 2 else sizes.setdefault(n, len(sizes) + 2) for n in value.shape]
    return Blank(tuple(shape), from_numpy(value.dtype)).stand_in()


def is_resizable(traced: Trace) -> bool:
    operations = (node.operation for node in traced.graph.nodes if type(node) is Applied)
    return (
        not traced.depends_on_sizes
        and all(operation.suits_any_size for operation in operations)
        # The ops' rules have accepted this call's integers, and no others.
        and not any(type(x) is TracedNumber and type(x.value) is int and x.slot is None
                    for x in traced.captured)
    )  # fmt: skip


class Pattern(NamedTuple):
    trace: Trace
    replay: Replay
    sizes: tuple[int, ...]
    """Those of its arguments, in order of appearance."""
    hidden_forms: list[Any]

    @classmethod
    def of(cls, traced: Trace, replay: Replay, sizes: Sequence[int]) -> "Pattern":
        bare = replace(traced, given=(), captured=[])
        return cls(bare, replay, tuple(sizes), list(map(type, traced.hidden)))

    def resized(self, given: Sequence[Any], sizes: Sequence[int]) -> Trace | None:
        """The trace for other arguments of the same outline, unless what it captured differs."""
        if (hidden := self.replay.hidden_for(given)) is None:
            return None
        swaps = dict(zip(self.sizes, sizes, strict=True))
        fixed = {n for x in hidden for n in getattr(x, "shape", ()) if n > 1}
        if list(map(type, hidden)) != self.hidden_forms or any(
            old != new and (old in fixed or new in fixed) for old, new in swaps.items()
        ):
            return None
        specs = [
            (tuple(swaps.get(n, n) for n in shape), dtype) for shape, dtype in self.trace.specs
        ]
        return replace(
            self.trace, specs=specs, given=tuple(given), captured=list(hidden), swaps=swaps
        )
