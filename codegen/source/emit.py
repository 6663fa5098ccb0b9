"""Writes traced values as C statements over the vectors of simd.h."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from ndforge.codegen.native.sources import digest
from ndforge.codegen.source.dialect import dialect
from ndforge.codegen.trace.graphs import walk as walk
from ndforge.codegen.trace.values import Value, is_often
from ndforge.reference.core.dtypes import BFLOAT16, BOOL, FLOAT32, FLOAT64, DType

_EXPRESSIONS = {
    "add": "{0} + {1}",
    "subtract": "{0} - {1}",
    "multiply": "{0} * {1}",
    "divide": "{0} / {1}",
    "negative": "-{0}",
    "and": "{0} & {1}",
    "or": "{0} | {1}",
    "xor": "{0} ^ {1}",
    "not": "~{0}",
    "shift_left": "{0} << {1}",
    "shift_right": "{0} >> {1}",
    "shift_left_by": "{0} << {detail}",
    "shift_right_by": "{0} >> {detail}",
    "less": "CONVERT({0} < {1}, vbool)",
    "less_equal": "CONVERT({0} <= {1}, vbool)",
    "equal": "CONVERT({0} == {1}, vbool)",
    "not_equal": "CONVERT({0} != {1}, vbool)",
    "convert": "CONVERT({0}, v{type})",
    "resize": "{type}_from_{source}({0})",
    "select": "select_{type}({0}, {1}, {2})",
    "fma": "fma_{type}({0}, {1}, {2})",
    "sqrt": "sqrt_{type}({0})",
    "floor": "floor_{type}({0})",
    "ceil": "ceil_{type}({0})",
    "trunc": "trunc_{type}({0})",
    "rint": "rint_{type}({0})",
    "fmod": "fmod_{type}({0}, {1})",
    "larger": "larger_{type}({0}, {1})",
    "smaller": "smaller_{type}({0}, {1})",
    "low_product": "low_product({0}, {1})",  # these two are in philox.h
    "high_product": "high_product({0}, {1})",
    "power": "power_{type}({0}, {1})",
}
_TRANSPARENT = ("spread", "keep")
_LONG_BRANCH = 28  # values
_LONG_BODY = 400  # statements outside branches


def c_type(dtype: DType) -> str:
    """The dtype's name in simd.h."""
    return "bool" if dtype is BOOL else "bf16" if dtype is BFLOAT16 else f"{dtype.kind}{dtype.bits}"


def vector_type(dtype: DType) -> str:
    return f"v{c_type(dtype.working)}"


def literal(number: float, dtype: DType) -> str:
    """A vector with `number` in every lane."""
    if not dtype.is_float:
        number = int(number)
        text = str(number) if abs(number) < 1 << 16 else f"{number % (1 << dtype.bits):#x}"
    elif math.isfinite(number):
        text = f"{np.float32(number)!s}f" if dtype is FLOAT32 else repr(float(number))
    else:
        text = '__builtin_nan("")' if math.isnan(number) else f"{'-' * (number < 0)}__builtin_inf()"
    return f"splat_{c_type(dtype)}({text})"


def widest(roots: Iterable[Value]) -> int:
    """The size of the widest dtype behind `roots`: simd.h's WIDEST."""
    return max(value.dtype.size for value in walk(roots))


class Statements:
    """Computes values from named ones, each as an array of `ways` vectors."""

    def __init__(self, ways: int, known: Iterable[tuple[Value, str]]) -> None:
        self.ways = ways
        self.lines: list[str] = []
        self._names = {id(value): name for value, name in known}
        self._count = self._depth = 0
        self.helpers: dict[str, str] | None = None
        """If the caller will write them out: functions for long rare branches, by name."""

    def expression(self, value: Value) -> str:
        """C for way `u` of the value, having added the statements that it needs."""
        if id(value) not in self._names:
            for needed in list(walk([value], self._names, rare=False)):
                if id(needed) not in self._names:
                    is_of_loop = needed.operation in ("loop", "after_loop")
                    name = self._loop(needed) if is_of_loop else self._compute(needed)
                    self._names[id(needed)] = name
        return self._names[id(value)]

    def add(self, line: str) -> None:
        self.lines.append("    " * self._depth + line)

    def _compute(self, value: Value) -> str:
        if value.operation == "constant":
            return literal(value.detail, value.dtype)
        if value.operation in _TRANSPARENT:
            return self.expression(value.operands[0])
        if value.operation == "view":
            return f"({vector_type(value.dtype)}){self.expression(value.operands[0])}"
        if value.operation == "rarely":
            return self._either(value) if is_often(value) else self._branch(value)
        operands = map(self.expression, value.operands)
        pattern = _EXPRESSIONS[value.operation]
        if value.dtype is FLOAT64 and value.operands[0].dtype is FLOAT32:
            pattern = "widen_f32({0})"
        types = {"type": c_type(value.dtype), "source": c_type(value.operands[0].dtype)}
        return self._let(value, pattern.format(*operands, **types, detail=value.detail))

    def _let(self, value: Value, expression: str) -> str:
        self._count += 1
        self.add(f"LET({self.ways}, {vector_type(value.dtype)}, v{self._count}, {expression});")
        return f"v{self._count}[u]"

    def _branch(self, value: Value) -> str:
        condition, rare, usual = value.operands
        test = self.expression(condition)
        result = self._let(value, self.expression(usual))
        self.add(f"if (__builtin_expect({self._in_any_way(test)}, 0)) {{")
        outside = dict(self._names)
        self._depth += 1
        slow = self._outlined(rare) or self.expression(rare)
        chosen = f"select_{c_type(value.dtype)}({test}, {slow}, {result})"
        self._assign(result, chosen)
        self._depth -= 1
        self._names = outside
        self.add("}")
        return result

    def _either(self, value: Value) -> str:
        """Neither side is marked unlikely, and neither holds registers through the other."""
        condition, general, shortcut = value.operands
        test = self._in_any_way(self.expression(condition))
        result = self._let(value, literal(0, value.dtype))
        for opening, side in ((f"if ({test}) {{", general), ("} else {", shortcut)):
            self.add(opening)
            outside = dict(self._names)
            self._depth += 1
            self._assign(result, self.expression(side))
            self._depth -= 1
            self._names = outside
        self.add("}")
        return result

    def _outlined(self, value: Value) -> str | None:
        """A call that computes it, if that is long: each copy would be slow to compile."""
        needed = [x for x in walk([value], self._names) if x.operation != "constant"]
        leaves = [x for x in needed if id(x) in self._names]
        # A branch with branches of its own is some function's main path, as pow's is.
        is_plain = all(
            x.operation not in ("rarely", "loop") or id(x) in self._names for x in needed
        )
        if self.helpers is None or len(needed) < _LONG_BRANCH or not is_plain:
            return None
        inner = Statements(1, ((x, f"x{k}") for k, x in enumerate(leaves)))
        inner.add(f"return {inner.expression(value).replace('[u]', '[0]')};")
        parameters = ", ".join(f"{vector_type(x.dtype)} x{k}" for k, x in enumerate(leaves))
        name = f"rare_{digest(parameters, *inner.lines)[:12]}"
        text = function_text(
            f"OUTLINE {vector_type(value.dtype)} {name}({parameters})", inner.lines
        )
        self.helpers[name] = f"#ifndef {name}\n#define {name} {name}\n{text}\n#endif\n\n"
        return f"{name}({', '.join(map(self.expression, leaves))})"

    def _loop(self, value: Value) -> str:
        """A loop has no name, but its state has, and is left as the loop ends it."""
        if value.operation == "after_loop":
            return self._names[id(value.operands[0].detail.state[value.detail])]
        state, reads, goes_on, following = value.detail
        given = list(map(self.expression, value.operands))
        for carried, start in zip(state, given, strict=False):
            self._names[id(carried)] = self._let(carried, start)
        self.add("for (;;) {")
        outside = dict(self._names)
        self._names.update(zip(map(id, reads), given[len(state) :], strict=True))
        self._depth += 1
        self.add(f"if (!{self._in_any_way(self.expression(goes_on))}) break;")
        for carried, after in zip(state, list(map(self.expression, following)), strict=True):
            self._assign(self._names[id(carried)], after)
        self._depth -= 1
        self._names = outside
        self.add("}")
        return ""

    def _assign(self, name: str, expression: str) -> None:
        self.add(f"EACH({self.ways}, {name} = {expression});")

    def _in_any_way(self, test: str) -> str:
        return f"any({' | '.join(test.replace('[u]', f'[{way}]') for way in range(self.ways))})"


def _longest_chain_first(roots: Iterable[Value]) -> list[Value]:
    """An order in which independent chains take turns, so that their latencies overlap."""
    values = list(walk(roots, rare=False))
    heights: dict[int, int] = {}
    for value in reversed(values):
        above = heights.setdefault(id(value), 0) + 1
        for operand in value.operands:
            heights[id(operand)] = max(heights.get(id(operand), 0), above)
    return sorted(values, key=lambda value: -heights[id(value)])


def inline_function(
    name: str,
    inputs: Sequence[tuple[Value, str]],
    outputs: Sequence[tuple[Value, str]],
    ways: int,
    interleaves: bool = False,
    outlines: bool = False,
) -> str:
    """`void name(const vector input[ways], ..., vector output[ways], ...)`, for 1, 2 or 4 ways."""
    if other := dialect.get():
        return other.function(name, inputs, outputs)
    statements = Statements(ways, ((value, f"{label}[u]") for value, label in inputs))
    statements.helpers = {}
    for value in _longest_chain_first(z for z, _ in outputs) if interleaves else ():
        statements.expression(value)
    for value, label in outputs:
        statements.add(f"EACH({ways}, {label}[u] = {statements.expression(value)});")
    parameters = [
        f"{'const ' * is_input}{vector_type(value.dtype)} {label}[{ways}]"
        for is_input, group in ((True, inputs), (False, outputs))
        for value, label in group
    ]
    # A loop, or a very long body, gains nothing from inlining, which is slow to compile.
    has_loop = any(x.operation == "loop" for x in walk(z for z, _ in outputs))
    is_long = sum(not line.startswith(" ") for line in statements.lines) > _LONG_BODY
    kind = "OUTLINE" if outlines or has_loop or is_long else "INLINE"
    head = f"{kind} void {name}({', '.join(parameters)})"
    return "".join(statements.helpers.values()) + function_text(head, statements.lines)


def function_text(head: str, lines: Iterable[str]) -> str:
    return "\n".join([f"{head} {{", *(f"    {line}" for line in lines), "}"])
