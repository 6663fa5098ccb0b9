"""Runs an op's loops on NumPy arrays, for values or for error bounds."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from gmpy2 import mpfr

from ndforge.reference.core import wide
from ndforge.reference.core.bounded import Bounded
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType
from ndforge.reference.core.errors import Refusal, prefixed
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.precision import Habits, Precision
from ndforge.reference.core.tensor import Number, Tensor


class Expected(NamedTuple):
    """One output: its exact value rounded once, and the range that a sound kernel stays within.

    Where `low` is -inf and `high` is inf, nothing can be said, and even NaN is allowed.
    """

    value: Array
    low: Array
    high: Array


def run(call: Call, lift: Callable[[Number], Number]) -> list[Tensor]:
    """Run the loops with every float input wrapped by `lift`, inside `wide.arithmetic()`."""
    return run_with(call, lambda _, x: map(lift, x.flat) if x.dtype.is_float else x.flat, Tensor)


def run_with(
    call: Call,
    lift: Callable[[str, Tensor], Iterable[Number]],
    blank: Callable[[Shape, DType], Tensor],
) -> list[Tensor]:
    """As `run`, but `lift` gives each named input all its elements, and `blank` makes outputs."""
    call.check_values()

    def tensor(name: str, operand: Operand, dtype: DType) -> Tensor:
        elements = _elements(operand, dtype)
        wide_input = Tensor(
            operand.shape, dtype, map(mpfr, elements) if dtype.is_float else elements
        )
        return Tensor(operand.shape, dtype, lift(name, wide_input))

    arguments = dict(call.arguments)
    for name in call.op.data:
        given = arguments[name]
        if isinstance(given, list):
            arguments[name] = [
                tensor(f"{name}[{k}]", operand, call.dtype_of(name, operand))
                for k, operand in enumerate(given)
            ]
        elif given is not None:
            loaded = tensor(name, given, call.dtype_of(name))
            arguments[name] = loaded[()] if name in call.op.scalars else loaded
    for name, given in call.arguments.items():
        if type(given) is float and not call.op.data:  # all that the result is computed from
            arguments[name] = tensor(name, Operand(np.asarray(given)), FLOAT64)[()]
    outputs = [
        spec and blank(tuple(max(size, 0) for size in spec[0]), spec[1])
        for spec in call.outcome.outputs
    ]
    try:
        if not call.is_empty:
            call.op.loops(*([outputs] if call.op.has_variadic_output else outputs), **arguments)
    except Refusal as error:
        raise prefixed(call.op.name, error) from None
    return [output for output in outputs if output]


def _elements(operand: Operand, dtype: DType) -> list[Any]:
    if operand.is_literal:
        # As in NumPy, a Python integer on its way to a float dtype is a float64 first.
        return [wide.convert(float(operand.data) if dtype.is_float else operand.data, dtype)]
    data = operand.data.astype(operand.dtype.numpy, copy=False)
    with np.errstate(invalid="ignore"):  # signalling NaNs
        elements: list[Any] = (
            data.astype(float if operand.dtype.is_float else data.dtype).ravel().tolist()
        )
    return elements if operand.dtype is dtype else [wide.convert(x, dtype) for x in elements]


def _array(elements: list[Any], shape: Shape, dtype: DType) -> Array:
    exact = np.array(elements, dtype=float if dtype.is_float else dtype.numpy)
    return np.array(exact.reshape(shape), dtype=dtype.numpy)


def values(call: Call) -> list[Array]:
    """The reference backend: wide arithmetic, rounded once to the output's dtype."""
    with wide.arithmetic():
        results = [
            _array([wide.convert(element, z.dtype) for element in z.flat], z.shape, z.dtype)
            for z in run(call, lift=lambda number: number)
        ]
    return [z.copy("F") for z in results] if call.outcome.is_fortran else results


def _unbounded(shape: Shape, dtype: DType) -> Expected:
    limits = (-np.inf, np.inf) if dtype.is_float else (dtype.lowest, dtype.highest)
    return Expected(*(np.full(shape, number, dtype.numpy) for number in (0, *limits)))


def unbounded(call: Call) -> list[Expected]:
    """Only the shapes and dtypes of the results."""
    return [_unbounded(*spec) for spec in call.outcome.outputs if spec]


def expected(call: Call, habits: Habits | None = None) -> list[Expected]:
    """The reference's results, with the tolerance of every element.

    For an op that is judged by identities, this gives only the shapes and dtypes.
    """
    if call.op.identities:
        call.check_values()
        return unbounded(call)
    working = FLOAT32 if call.outcome.dtype.working is FLOAT32 else FLOAT64
    precision = Precision(working, call.op.full_range, habits or Habits())

    def lift(name: str, x: Tensor) -> Iterable[Number]:
        if not x.dtype.is_float:
            return x.flat
        if name in call.op.scalars and (given := call.arguments[name]).is_literal:
            # A kernel may keep a Python scalar, such as an exponent, in all its precision.
            lost = abs(x[()] - given.data)
            if 0 < lost < precision.ulp(x[()]):
                return [Bounded(precision, x[()], lost, steps=1)]
        return (Bounded(precision, number) for number in x.flat)

    results = []
    with wide.arithmetic():
        for z in run_with(call, lift, Tensor):
            numbers = [x if isinstance(x, Bounded) else Bounded(precision, x) for x in z.flat]
            limits = [number.limits(z.dtype) for number in numbers]
            columns = (
                [wide.convert(number.value, z.dtype) for number in numbers],
                [low for low, _ in limits],
                [high for _, high in limits],
            )
            results.append(Expected(*(_array(column, z.shape, z.dtype) for column in columns)))
    return results
