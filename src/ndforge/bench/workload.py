"""How a row of the benchmark is declared, and the sizes that it runs at."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from ndforge.bench.inputs import Inputs

K = 1 << 10
M = 1 << 20


def _unchanged(*values: Any) -> Sequence[Any]:
    return values


@dataclass(frozen=True)
class Form:
    """One way for a library to do a row's job. Only `function` is timed."""

    function: Callable[..., Any]
    before: Callable[..., Sequence[Any]] = _unchanged
    """Rearranges the NumPy inputs, say into the library's own layout. Its arrays become native
    tensors, and other values, such as a layer that holds weights, are passed as they are."""
    after: Callable[..., Sequence[Any]] = _unchanged
    """Rearranges the results, as NumPy arrays, into ndforge's layout."""
    is_factory: bool = False
    """Whether `function` takes the first input, and compiles the function that is timed."""


Way: TypeAlias = Form | Callable[..., Any]
Forms: TypeAlias = dict[str, Way | list[Way] | None]
"""By library. Of a list, the fastest counts. None says that the library cannot do the job."""


@dataclass(frozen=True)
class Workload:
    group: str
    title: str
    """A format string that takes the sizes, such as "add {0}x{1}+{1}"."""
    sizes: tuple[int, ...]
    """The sizes that vary. A structural one, such as 3 colours, is written into `inputs`."""
    inputs: Inputs
    forms: Forms
    extra: bool = False
    """Not one of the standard rows, whose geometric mean is the headline figure."""
    slack: float = 1.0
    """Multiplies the tolerance of the agreement check, for a job that amplifies rounding."""
    is_random: bool = False
    """Whether the results are samples, which agree only in shape, dtype and moments."""

    @property
    def name(self) -> str:
        return self.name_at(self.sizes)

    def name_at(self, sizes: Sequence[int]) -> str:
        return self.title.format(*(f"{n // M}M" if n % M == 0 else n for n in sizes))

    def forms_for(self, library: str) -> list[Form]:
        given = self.forms.get(library) or []
        ways = given if isinstance(given, list) else [given]
        return [way if isinstance(way, Form) else Form(way) for way in ways]


def extra(
    group: str,
    title: str,
    sizes: tuple[int, ...],
    inputs: Inputs,
    forms: Forms,
    slack: float = 1.0,
) -> Workload:
    return Workload(group, title, sizes, inputs, forms, extra=True, slack=slack)


def odd_sizes(sizes: Sequence[int], seed: str) -> tuple[int, ...]:
    """For each size, another that is odd and within 5% of it, or within 2. A size of 1 stays."""
    chooser = random.Random(seed)

    def near(size: int) -> int:
        reach = max(2, size // 20)
        candidates = range(max(3, size - reach) | 1, size + reach + 1, 2)
        while (chosen := chooser.choice(candidates)) == size:
            pass
        return chosen

    return tuple(near(size) if size > 1 else size for size in sizes)
