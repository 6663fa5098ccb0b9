"""The draws family: maps whose inputs include random words, and what is done with their results."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ndforge.codegen.families.folds import element
from ndforge.codegen.families.places import write_plain
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import share
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, constant
from ndforge.reference.core.dtypes import BOOL, UINT32, UINT64, DType
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.rules import broadcast_shapes
from ndforge.reference.random._generator import MOST_ATTEMPTS, Stream

_COST = 40  # instructions for each element, roughly


class Words:
    """An element's random words. Each attempt has others."""

    def __init__(self, dtype: DType) -> None:
        self.dtype = dtype
        self.taken: list[Value] = []
        self.pair: tuple[Value, ...] = ()

    def take(self) -> Value:
        self.taken.append(element(self.dtype))
        return self.taken[-1]

    def take_shared(self) -> tuple[Value, ...]:
        """The first word, that of the other element in a pair, and 0 or 1 for which this one is."""
        self.pair = element(self.dtype), element(self.dtype)
        return self.take(), *self.pair


def _source(function: Callable[..., Any], word: DType, result: DType, *signature: Any) -> str:
    from ndforge.codegen.source.emit import inline_function, widest
    from ndforge.codegen.source.templates import render

    words = Words(word)
    arguments = [element(x) if isinstance(x, DType) else x[0] for x in signature]
    returned = function(words, *arguments)
    rejects = isinstance(returned, tuple)
    z, is_rejected = returned if rejects else (returned, constant(0, BOOL))
    given = [x for x in arguments if isinstance(x, Value)]
    inputs = [(x, f"word{k}") for k, x in enumerate(words.taken)]
    inputs += zip(words.pair, ("other", "is_second"), strict=False)
    inputs += [(x, f"x{k}") for k, x in enumerate(given)]
    outputs = [(cast(z, result), "z"), (is_rejected, "is_rejected")]
    ways = 2 if len(words.taken) > 1 else 4  # those are long, and short of registers
    return render(
        "draws.c.j2",
        name=function.__name__,
        body=inline_function("body", inputs, outputs, ways, interleaves=ways == 2),
        ways=ways,
        widest=widest(x for x, _ in inputs + outputs),
        word=word,
        rows=len(words.taken),
        is_paired=bool(words.pair),
        attempts=MOST_ATTEMPTS if rejects else 1,
        sources=[x for x in signature if isinstance(x, DType)],
        result=result,
    )


def _periodic(plan: Planner, x: View, shape: Shape) -> View:
    """Dense elements which, over and over, are those of x broadcast to `shape`."""
    sizes = x.expand(len(shape)).shape
    start = next((axis for axis, size in enumerate(sizes) if size != 1), len(sizes))
    if sizes[start:] == shape[start:]:
        return plan.readable(x)
    spread = plan.scratch((1,) * start + shape[start:], x.dtype)
    plan.copy(x, spread)
    return spread


def prepare(
    plan: Planner, function: Callable[..., Any], arguments: Sequence[Any], *dtypes: DType
) -> list[View]:
    """Maps a distribution's parameters to whether they are invalid, and to values of `dtypes`."""
    shape = broadcast_shapes(*(x.shape for x in arguments if type(x) is View))
    outputs = [plan.scratch(shape, dtype) for dtype in (BOOL, *dtypes)]
    if not plan.takes_shortcuts:  # a GPU checks Python numbers without waiting for a flag
        plan.refuse_if(share, [function, 0, *arguments], shape)
    plan.map(function, arguments, outputs, when=plan.takes_shortcuts or bool(dtypes))
    return outputs


def draw(
    plan: Planner,
    function: Callable[..., Any],
    stream: Stream,
    width: int,
    arguments: Sequence[View | Hashable],
    z: View,
    invalid: View | None = None,
    only_if: View | None = None,
) -> None:
    """z = function(words, *arguments), with `Words` of `width` bits from the op's seed.

    If the function also returns a condition, an element that meets it is drawn again. Arguments
    are as for `Planner.map`. Any `invalid` flag from `prepare` is a refusal. `only_if` is one flag,
    without which nothing is written.
    """
    views = [_periodic(plan, x, z.shape) for x in arguments if type(x) is View]
    signature = [x.dtype if type(x) is View else (x,) for x in arguments]
    kernel = Kernel(_source, (function, UINT32 if width == 32 else UINT64, z.dtype, *signature))
    parameters = [z.size, int(stream), invalid.size if invalid else 0, *(x.size for x in views)]
    flags = [invalid or z, only_if or plan.constant(np.array(True))]
    views = [plan.writable(z), plan.arguments["seed"], *flags, *views]
    plan.run(kernel, views, parameters, work=z.size * _COST)


def swap_in_turn(plan: Planner, others: View) -> View:
    """0, 1, 2... after swapping each place k in turn with others[k], which is no later."""
    order = plan.scratch(others.shape, others.dtype)
    kernel = Kernel(write_plain, ("swaps.c.j2", others.itemsize))
    plan.run(kernel, [others, order], [others.size], work=4 * others.size)
    return order


def locate_shares(plan: Planner, weights: View, totals: View, shares: View, z: View) -> None:
    """z = where each row's running `totals` of `weights` first pass these `shares` of the last.

    It is never where a weight is 0. All are dense; totals and shares are float64, and z is int64.
    """
    kernel, length = Kernel(write_plain, ("shares.c.j2", weights.itemsize)), totals.shape[-1]
    work = 8 * z.size * length.bit_length()
    plan.run(kernel, [weights, totals, shares, z], [z.size, z.shape[-1], length], work)
