"""At each step, a product by cuBLAS and then a launch of the cell."""

from itertools import islice

from ndforge.codegen.cuda.geometry import THREADS, divisor, parts
from ndforge.codegen.cuda.kernels import traced, translated
from ndforge.codegen.cuda.matrices import multiply, packed, planes_for
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.cuda.steps import Turn, Word
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value, where

TAKES_NUMBERS = True


def unless_empty(initial: Value, length: Value) -> Value:
    return where(length > 0, initial, 0)


def launch(plan: DevicePlanner, kernel: Kernel, views: list[View], parameters: list[int]) -> None:
    steps, batch, units, is_reversed, keeps_end, length_step = parameters[:6]
    context, rest = traced(kernel).context, iter(views)
    count, fed, gates = context["states"], context["fed"], context["gates"]
    sequences = list(map(plan.in_memory, islice(rest, context["inputs"] + context["outputs"])))
    initial, final = list(islice(rest, count)), list(islice(rest, count))
    weights, lengths, _, _, *scalars = rest
    if not batch * units:
        return

    working, lengths = context["working"], plan.in_memory(lengths)
    state = plan.scratch((batch, count, units), working)
    row, part, unit = state.strides
    members = [state.restride((batch, units), (row, unit), k * part) for k in range(count)]
    for start, member in zip(initial, members, strict=True):
        plan.map(unless_empty, [start, lengths.restride((batch, 1), (length_step, 0))], [member])

    products: list[Word] = [0, 0]
    multiplying = []
    if gates:
        a = state.restride((1, batch, fed * units), (0, row, unit))
        b = packed(plan, weights, 0, 2, working, plan.scratch)
        planes = plan.scratch((planes_for(a, b), 1, batch, gates * units), working)
        products, multiplying = [planes, planes.shape[0]], multiply(a, b, planes)

    words: list[Word] = [Turn, steps, is_reversed, keeps_end, batch, *divisor(units)]
    words += [lengths, length_step, state, *products]
    for k, sequence in enumerate(sequences):
        words += [sequence, *parameters[10 + 2 * k :][:2]]
    words += [word for view in scalars for word in plan.scalar(view)]
    with plan.repeated(steps):
        plan.steps += multiplying
        plan.launch(
            translated(kernel, threads=THREADS), "step", words, parts(batch * units, THREADS)
        )
    for member, end in zip(members, final, strict=True):
        plan.copy(member, end)
