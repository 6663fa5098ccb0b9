"""A fused function as an op, for `nf.explain` and `nf.testing`: its loops are those of its ops.

Between ops a number is stored in its dtype, as it would be unfused, and keeps what it carries.
"""

import inspect
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gmpy2 import is_finite, mpfr

from ndforge.codegen.fusion.graph import Constant, Input
from ndforge.codegen.fusion.operation import Operation
from ndforge.fusion.arguments import as_arguments
from ndforge.fusion.stepwise import evaluate, run_unfused
from ndforge.fusion.trace import Inputs, Trace, trace
from ndforge.reference.core import wide
from ndforge.reference.core.bounded import Bounded
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, FLOAT32, FLOAT64, FLOATS, INTEGERS, DType
from ndforge.reference.core.history import Remembered
from ndforge.reference.core.op import REQUIRED, Call, Op, Parameter
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Kind
from ndforge.reference.core.precision import Precision
from ndforge.reference.core.scalar import Tracked
from ndforge.reference.core.tensor import Number, Tensor

_SAMPLE = "(sample)"
"""An added input, whose number shows the loops which kind they are run on."""


class Definition(Op):
    """What the function takes. A call's own loops are known once it has been traced."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self._function = name, function
        self.dtypes = (*FLOATS, *INTEGERS, BOOL)
        self.outputs, self.keeps_tuple = ("z",), False
        self._signature = inspect.signature(function)
        self.parameters = {
            p.name: Parameter(p.name, _kind(p), True, p.default, p.kind is p.KEYWORD_ONLY)
            for p in self._signature.parameters.values()
            if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        }
        self.names = tuple(self.parameters)
        self.positional = tuple(p.name for p in self.parameters.values() if not p.is_keyword_only)
        self.tensors = tuple(p.name for p in self.parameters.values() if p.kind.role == "tensor")
        self.draw, self.identities = self._draw, None

    def _draw(self, draw: Draw) -> Arguments:
        """Arrays of one shape for the parameters with no default, unless annotated as numbers."""
        shape = draw.shape(min_rank=1)
        makers: dict[str, Callable[[], Any]] = {
            "array": lambda: draw.array(shape),
            "axis": lambda: draw.axis(len(shape)),
            "float": lambda: draw.random.uniform(0, 2),
            "int": lambda: draw.integer(1, 4),
            "bool": draw.chance,
        }
        required = (p for p in self.parameters.values() if p.default is REQUIRED)
        return {p.name: makers[p.kind.hint]() for p in required}

    def resolve(self, given: Arguments) -> Call:
        bound = self._signature.bind_partial()
        bound.arguments.update(as_arguments((), given)[1])
        unknown = {name: given[name] for name in given.keys() - self.parameters.keys()}
        traced = trace(self.name, self._function, bound.args, bound.kwargs | unknown)
        self.keeps_tuple = traced.packing is not None
        call = traced.call()
        call.op = _Loops(traced, call.op.data)
        call.arguments[_SAMPLE] = Operand(np.zeros(()))
        call.outcome = call.outcome._replace(dtypes={**call.outcome.dtypes, _SAMPLE: None})
        return call


def _kind(parameter: inspect.Parameter) -> Kind:
    annotated = getattr(parameter.annotation, "__name__", parameter.annotation)
    hint = annotated if annotated in ("float", "int", "bool") else "array"
    hint = "axis" if parameter.name == "axis" else hint
    is_array = hint == "array" and (
        parameter.default is REQUIRED
        or not isinstance(parameter.default, int | float | str | tuple)
    )
    return Kind(lambda value: value, hint, "tensor" if is_array else "static")


class _Loops(Inputs):
    def __init__(self, traced: Trace, data: Sequence[str]) -> None:
        super().__init__(traced, [*data, _SAMPLE])
        self._trace, self.has_variadic_output, self.full_range = traced, False, False
        count = len(traced.specs)
        self.outputs = ("z",) if traced.packing is None else tuple(f"z{k}" for k in range(count))
        if self.check:
            self.check = lambda: run_unfused(traced, "reference") and None  # type: ignore[assignment]
        self.loops, self.identities = self._loops, None

    def _loops(self, *outputs: Tensor, **inputs: Tensor) -> None:
        sample, blank = inputs.pop(_SAMPLE)[()], type(outputs[0])
        tensors, traced = list(inputs.values()), self._trace
        operands = traced.given + traced.hidden

        def leaf(node: Input | Constant) -> Array:
            if isinstance(node, Input) and (node.slot < len(traced.given) or not node.is_number):
                return tensors[node.slot].flat.reshape(node.shape)
            value = node.value if isinstance(node, Constant) else np.asarray(operands[node.slot])
            number = float(value) if node.dtype.is_float or node.dtype is BOOL else int(value)
            return np.array(_wide(number, node.dtype), object)

        def apply(operation: Operation, data: list[Array]) -> list[Array]:
            return _run_op(operation, data, sample, blank)

        for z, cells in zip(outputs, evaluate(traced.graph, leaf, apply), strict=True):
            for k, number in enumerate(cells.flat):
                z.flat[k] = number


def _run_op(operation: Operation, data: list[Array], sample: Number, blank: Any) -> list[Array]:
    call, op = operation.call, operation.call.op
    precision = None
    if isinstance(sample, Bounded):
        working = FLOAT32 if call.outcome.dtype.working is FLOAT32 else FLOAT64
        precision = Precision(working, op.full_range, sample.precision.habits)

    def run(prepare: Callable[[Number, DType], Number]) -> list[Tensor]:
        tensors = [
            Tensor(view.shape, view.dtype, (prepare(x, view.dtype) for x in cells.flat))
            for view, cells in zip(operation.inputs, data, strict=True)
        ]
        named = operation.arguments(tensors)
        named |= {name: named[name][()] for name in op.scalars if name in named}
        outputs = [spec and blank(*spec) for spec in call.outcome.outputs]
        op.loops(*([outputs] if op.has_variadic_output else outputs), **call.arguments | named)
        return list(filter(None, outputs))

    def prepared(number: Number, dtype: DType) -> Number:
        return _stored(number, dtype, precision)

    try:
        outputs, store = run(prepared), prepared
    except TypeError:
        if precision is None:
            raise
        # The loops need plain integers, and some are in doubt: nothing can be said.
        outputs = run(lambda x, dtype: _wide(x.value if isinstance(x, Bounded) else x, dtype))

        def store(number: Number, dtype: DType) -> Number:
            return Bounded(precision, _wide(number, dtype), math.inf, math.inf)

    stored = (Tensor(z.shape, z.dtype, (store(x, z.dtype) for x in z.flat)) for z in outputs)
    return [z.flat.reshape(z.shape) for z in stored]


def _wide(value: Number, dtype: DType) -> Number:
    stored = wide.convert(value, dtype)
    return mpfr(stored) if dtype.is_float else stored


def _stored(number: Number, dtype: DType, precision: Precision | None) -> Number:
    """What `dtype` holds for it. With a precision, floats and all in doubt are `Bounded`."""
    before = number.value if isinstance(number, Tracked) else number
    value = _wide(before, dtype)
    is_kept = isinstance(value, int) == isinstance(before, int) and not value != before == before
    if isinstance(number, Remembered):
        if is_kept:
            return number
        if dtype.is_float and not isinstance(before, int) and not number.origin:  # only rounded
            return Remembered(number.recorder, value, number.function, number.operands)
        return Remembered(number.recorder, value, dtype.name, (number,))
    if precision is None:
        return value
    if not isinstance(number, Bounded) or not number.error:
        # A 16-bit float may or may not be rounded.
        slack = 0 if is_kept or not dtype.is_float or dtype.size > 2 else abs(value - before)
        number = Bounded(precision, value, slack if is_finite(mpfr(slack)) else math.inf)
        return number if dtype.is_float else value
    error = _stored_error(number, value, dtype)
    return Bounded(precision, value, error, math.inf) if error or dtype.is_float else value


def _stored_error(number: Bounded, value: Number, dtype: DType) -> Number:
    if number.error == math.inf:
        return 1 if dtype is BOOL else math.inf
    if dtype is BOOL:
        return int(isinstance(number.value, bool) or abs(number.value) <= number.error)
    if not is_finite(mpfr(number.value)):
        return 0
    low, high = (wide.convert(mpfr(number.value) + side * number.error, dtype) for side in (-1, 1))
    if not dtype.is_float:
        ends = number.value - number.error, number.value + number.error
        may_wrap = isinstance(number.value, int) and not (
            dtype.lowest <= ends[0] <= ends[1] <= dtype.highest
        )
        return math.inf if may_wrap else mpfr(max(value - low, high - value))
    if not (math.isfinite(low) and math.isfinite(high)):
        return 0 if low == high and dtype.size > 2 else math.inf
    return max(number.error + abs(number.value - value), value - low, high - value)
