"""`nf.explain`: which input elements made one output element, and by what arithmetic."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ndforge.reference.core import history, wide
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.history import Origin, Remembered, value_of
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.parameters import read_int, read_ints
from ndforge.reference.core.tensor import Index, Number
from ndforge.registry import find
from ndforge.study.formula import Formula, abbreviated, element_name
from ndforge.study.graph import arithmetic, steps_behind, unsteered, used


class Input(NamedTuple):
    """One element of an input, with the value that the op computed with."""

    name: str
    index: Index  # type: ignore[assignment]  # hides tuple.index
    value: bool | int | float


class Explanation:
    """How one element of an output came about. Print it, or see `text` for more of it."""

    def __init__(self, op: str, output: str, at: Index, dtype: DType, number: Number) -> None:
        self.op, self.output, self.at, self.dtype = op, output, at, dtype
        self.value = _stored(number, dtype)
        """What the reference backend gives there."""
        self._number = number
        self._leaves = _leaves(number, used)
        self.inputs = [
            Input(origin.name, origin.at, _stored(leaf, origin.dtype))
            for origin, leaf in self._leaves
        ]
        """Every input element that went into it or steered the loop to it, in argument order."""

    def text(self, *, steps: int = 16, terms: int = 5, inputs: int = 12) -> str:
        """With at most so many equations, terms in one sum, and elements of one input."""
        result = element_name(self.output, self.at)
        computed = {origin for origin, _ in _leaves(unsteered(self._number), arithmetic)}
        sections = {
            f"{self.op}: {result} is {_text(self._number, self.dtype)} ({self.dtype})": Formula(
                self._number, terms
            ).equations(result, steps),
            "from": _listed([pair for pair in self._leaves if pair[0] in computed], inputs),
            "chosen or counted by looking at": _listed(
                [pair for pair in self._leaves if pair[0] not in computed], inputs
            ),
        }
        return "\n".join(
            f"{title}\n{textwrap.indent(chr(10).join(lines), '  ')}"
            for title, lines in sections.items()
            if lines
        )

    def __repr__(self) -> str:
        return self.text()


def explain(
    op: str | Callable[..., Any],
    /,
    *inputs: Any,
    at: int | Sequence[int] = (),
    output: int | str = 0,
    **arguments: Any,
) -> Explanation:
    """Show which input elements made the element `at` of an op's result, and by what arithmetic.

    `op` is a function such as `nf.softmax`, or its name, and takes `inputs` and `arguments` as
    usual. Of several results, `output` picks one by name or position. This runs the reference
    loops on the whole input, so keep that small.

    >>> nf.explain("add", [1, 2], [10, 20], at=1)
    add: z[1] is 22 (int64)
      z[1] = x[1] + y[1]
    from
      x[1] = 2
      y[1] = 20
    """
    record = find(op if hasattr(op, "op_name") else getattr(op, "__name__", op))
    return explain_call(record.resolve(record.name_arguments(inputs, arguments)), at, output)


def explain_call(call: Call, at: int | Sequence[int] = (), output: int | str = 0) -> Explanation:
    """As `explain`, for a call that is already resolved."""
    names = output_names(call)
    try:
        position = _position(output, names)
    except INPUT_ERRORS as error:
        raise prefixed(f"{call.op.name}: output", error) from None
    result = history.run(call)[position]
    try:
        index = _index(read_ints(at), result.shape)
    except INPUT_ERRORS as error:
        raise prefixed(f"{call.op.name}: at", error) from None
    return Explanation(call.op.name, names[position], index, result.dtype, result[index])


def output_names(call: Call) -> list[str]:
    op, specs = call.op, call.outcome.outputs
    if op.has_variadic_output:
        return [f"{op.outputs[0]}[{k}]" for k in range(len(specs))]
    return [name for name, spec in zip(op.outputs, specs, strict=True) if spec]


def _position(output: int | str, names: list[str]) -> int:
    if not isinstance(output, str) and -len(names) <= read_int(output) < len(names):
        return read_int(output)
    if output not in names:
        raise ValueError(f"got {output!r}; expected one of {names}, or its position")
    return names.index(str(output))


def _index(at: Index, shape: Shape) -> Index:
    if len(at) != len(shape) or not all(-n <= i < n for i, n in zip(at, shape, strict=True)):
        raise IndexError(f"got {at}; expected the index of one element of shape {shape}")
    return tuple(i % n for i, n in zip(at, shape, strict=True))


def _leaves(number: Number, operands: Callable[[Remembered], Any]) -> list[tuple[Origin, Number]]:
    found = [(step.origin, step) for step in steps_behind(number, operands) if step.origin]
    return sorted(found, key=lambda pair: pair[0].order)


def _stored(number: Number, dtype: DType) -> Any:
    with wide.arithmetic():
        return wide.convert(value_of(number), dtype)


def _text(number: Number, dtype: DType) -> str:
    return str(dtype.numpy.type(_stored(number, dtype)))


def _listed(leaves: list[tuple[Origin, Number]], most: int) -> list[str]:
    """The elements of each input, on a line or a few."""
    by_input: dict[str, list[str]] = {}
    for origin, leaf in leaves:
        text = f"{element_name(origin.name, origin.at)} = {_text(leaf, origin.dtype)}"
        by_input.setdefault(origin.name, []).append(text)
    lines: list[str] = []
    for texts in by_input.values():
        first, *others = abbreviated(texts, most)
        lines.append(first)
        for text in others:
            if len(lines[-1]) + len(text) < 84:
                lines[-1] += f", {text}"
            else:
                lines.append(text)
    return lines
