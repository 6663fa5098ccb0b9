"""Writes traced values as CUDA statements on single numbers, over the functions of device.h."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ndforge.codegen.source.emit import Statements, c_type, function_text, literal
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Level, Value
from ndforge.reference.core.dtypes import BOOL, DType

Named = Sequence[tuple[Value, str]]

# Any other primitive is a function of its own name.
_EXPRESSIONS = {
    "and": "{0} & {1}",
    "or": "{0} | {1}",
    "xor": "{0} ^ {1}",
    "not": "~{0}",
    "shift_right": "{0} >> {1}",
    "shift_left_by": "shift_left({0}, {detail})",
    "shift_right_by": "{0} >> {detail}",
    "less": "{0} < {1}",
    "less_equal": "{0} <= {1}",
    "equal": "{0} == {1}",
    "not_equal": "{0} != {1}",
    "convert": "{type}({0})",
    "resize": "{type}({0})",
    "view": "view<{type}>({0})",
    "select": "{0} ? {1} : {2}",
    "fma": "fused({0}, {1}, {2})",
    "sqrt": "root({0})",
    "as_stored": "rounded<{detail}>({0})",
}
_ON_BOOLS = {"not": "!{0}", "convert": "{type}(-int({0}))"}


def value_type(dtype: DType) -> str:
    return c_type(dtype.working)


def stored_type(dtype: DType) -> str:
    """What device.h's `Storage` knows the dtype as."""
    return "flag" if dtype is BOOL else c_type(dtype)


def single(vector: str) -> str:
    """One number, from the C that `literal` wrote for a vector of them."""
    number = vector.removeprefix("splat_")
    return number.replace('__builtin_nan("")', "NOT_A_NUMBER").replace(
        "__builtin_inf()", "INFINITE"
    )


class _Scalars(Statements):
    def _compute(self, value: Value) -> str:
        operation = value.operation
        if operation == "constant":
            return single(literal(value.detail, value.dtype))
        if operation in ("spread", "keep"):
            return self.expression(value.operands[0])
        if operation == "rarely":
            return self._branch(value)
        operands = list(map(self.expression, value.operands))
        pattern = _EXPRESSIONS.get(operation, f"{operation}({', '.join(operands)})")
        if value.operands[0].dtype is BOOL:
            pattern = _ON_BOOLS.get(operation, pattern)
        text = pattern.format(*operands, type=c_type(value.dtype), detail=value.detail)
        return self._let(value, text, "const ")

    def _let(self, value: Value, expression: str, qualifier: str = "") -> str:
        self._count += 1
        self.add(f"{qualifier}{c_type(value.dtype)} v{self._count} = {expression};")
        return f"v{self._count}"

    def _assign(self, name: str, expression: str) -> None:
        self.add(f"{name} = {expression};")

    def _in_any_way(self, test: str) -> str:
        return test

    def _branch(self, value: Value) -> str:
        condition, rare, usual = value.operands
        test = self.expression(condition)
        result = self._let(value, self.expression(usual))
        self.add(f"if (__builtin_expect({test}, 0)) {{")
        outside = dict(self._names)
        self._depth += 1
        self._assign(result, self.expression(rare))
        self._depth -= 1
        self._names = outside
        self.add("}")
        return result


def device_function(name: str, inputs: Named, outputs: Named) -> str:
    """`void name(input, ..., &output, ...)`"""
    statements = _Scalars(1, inputs)
    for value, label in outputs:
        statements.add(f"{label} = {statements.expression(value)};")
    parameters = [f"const {value_type(x.dtype)} {label}" for x, label in inputs]
    parameters += [f"{value_type(z.dtype)} &{label}" for z, label in outputs]
    return function_text(f"DEVICE void {name}({', '.join(parameters)})", statements.lines)


def conversion(name: str, source: DType, target: DType) -> str:
    """A function from one dtype's values to another's, each rounded as storing would round it."""

    def as_stored(x: Value, dtype: DType) -> Value:
        is_exact = dtype is dtype.working
        return x if is_exact else Value("as_stored", x.dtype, x, detail=stored_type(dtype))

    x = Value("input", source.working, level=Level.ELEMENT)
    statements = _Scalars(1, [(x, "x")])
    result = statements.expression(as_stored(cast(as_stored(x, source), target), target))
    head = f"DEVICE {value_type(target)} {name}(const {value_type(source)} x)"
    return function_text(head, [*statements.lines, f"return {result};"])


class State(NamedTuple):
    """A struct with the fields s0, s1..., a static `empty()`, and a `join` of two."""

    name: str
    source: str


def state(
    name: str,
    dtypes: Sequence[DType],
    identities: Sequence[float],
    join: Callable[[list[Value], list[Value]], Sequence[Value]],
) -> State:
    a, b = ([Value("input", dtype, level=Level.ELEMENT) for dtype in dtypes] for _ in "ab")
    known = [(x, f"a.s{k}") for k, x in enumerate(a)] + [(x, f"b.s{k}") for k, x in enumerate(b)]
    statements = _Scalars(1, known)
    joined = ", ".join(map(statements.expression, join(a, b)))
    fields = [f"{c_type(dtype)} s{k};" for k, dtype in enumerate(dtypes)]
    empty = ", ".join(map(single, map(literal, identities, dtypes)))
    struct = function_text(
        f"struct {name}", [*fields, f"DEVICE {name} empty() {{ return {{{empty}}}; }}"]
    )
    head = f"DEVICE {name} join({name} a, {name} b)"
    function = function_text(head, [*statements.lines, f"return {{{joined}}};"])
    return State(name, f"{struct};\n\n{function}")
