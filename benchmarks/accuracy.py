"""The worst error of each vector function, in ULP, and the input that causes it.

    python -m benchmarks.accuracy [FUNCTION ...] [--stride N] [--samples N]

float32 functions of one argument get all 2^32 inputs. Their judge is the float64 kernel, which is
itself held to mpmath here. Those of several and everything in float64 get seeded samples.
"""

import argparse
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import mpmath
import numpy as np
from gmpy2 import mpfr

import ndforge as nf
from benchmarks.subjects import SUBJECTS
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Recipe
from ndforge.codegen.trace import values
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, is_finite, is_nan, larger, where
from ndforge.functions import Handler, function_of
from ndforge.reference.core.allowances import ALLOWANCES, Allowance
from ndforge.reference.core.bounded import FUNCTION_ULPS
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64
from ndforge.reference.core.operand import Array
from ndforge.registry import find, python_name

CHUNK = 1 << 15  # inputs, results and errors fit in the L2 cache together
JUDGE_ULPS = 2.0**-20
"""The most, in float32 ULP, that the judge may be from mpmath."""
JUDGE_ULPS_BESIDE_A_ROOT = 1


class Worst(NamedTuple):
    ulps: float
    at: tuple[float, ...]
    inputs: int


# Running traced functions


@cache
def _kernel(like: str, function: Callable[..., Value], *static: Any) -> Any:
    """`function(*static, *arrays)` as a map, with the inputs and result of the op `like`."""
    op = find(like)

    def lay_out(plan: Planner) -> None:
        plan.map(function, [*static, *map(plan.arguments.get, op.data)], plan.outputs)

    class Mapper(Handler):
        def plan(self, *given: Any) -> tuple[Any, ...]:
            return Recipe(function, lay_out, False).plan(op.resolve_in_order(given), None)

    return function_of(Mapper(op))


def evaluate(name: str, *inputs: Array) -> Array:
    """Through the op of that name, if there is one."""
    is_op = python_name(name) == name
    result: Array = (getattr(nf, name) if is_op else _kernel("exp", SUBJECTS[name].traced))(*inputs)
    return result


# Errors


def _ulps_from(exact: Value, z: Value) -> Value:
    """How far a float32 is from a float64. An infinity or NaN is right, or infinitely wrong."""
    binade = (exact.bits() & 0x7FF << 52).view(FLOAT64)
    per_ulp = ((2046 + 23 << 52) + -larger(2.0**-126, binade).bits()).view(FLOAT64)
    ulps = cast(abs(cast(z, FLOAT64) - exact) * per_ulp, FLOAT32)
    rounded = cast(exact, FLOAT32)
    is_same = (z == rounded) | (is_nan(z) & is_nan(rounded))
    special = where(is_same, 0, values.constant(math.inf, FLOAT32))
    return where(is_finite(z) & is_finite(rounded), ulps, special)


def _judge(function: Callable[[Value], Value], x: Value, z: Value) -> Value:
    return _ulps_from(function(cast(x, FLOAT64)), z)


def _judged(name: str, x: Array, z: Array) -> Array:
    errors: Array = _kernel("subtract", _judge, SUBJECTS[name].traced)(x, z)
    return errors


def float32_errors(name: str, *inputs: Array) -> Array:
    z = evaluate(name, *inputs)
    if len(inputs) == 1:
        return _judged(name, inputs[0], z)
    exact = evaluate(name, *(x.astype(float) for x in inputs))
    errors: Array = _kernel("subtract", _ulps_from_widened)(exact, z.astype(float))
    return errors


def errors_in_a_run(name: str, x: Array) -> Array:
    """For consecutive floats of one binade.

    Where the result is a constant, or x itself, the function is monotonic and the error is worst at
    an end. Most runs are such.
    """
    z = evaluate(name, x).view(np.uint32)
    is_flat = z[0] == z[-1] and z.min() == z.max()
    if not (is_flat or np.array_equal(z, x.view(np.uint32))):
        return _judged(name, x, z.view(np.float32))
    ends = slice(None, None, x.size - 1)
    errors = np.zeros_like(x)
    errors[ends] = _judged(name, x[ends], z[ends].view(np.float32))
    return errors


def _ulps_from_widened(exact: Value, z: Value) -> Value:
    return _ulps_from(exact, cast(z, FLOAT32))


def allowance(name: str, dtype: Any) -> Allowance:
    """What ndforge's own kernel keeps to. Special functions work in float64 on a float32."""
    usual = Allowance(FUNCTION_ULPS)
    return ALLOWANCES.get(name, usual) if dtype == np.float64 else usual


def errors_by_mpmath(name: str, *inputs: Array) -> Array:
    results, limits = evaluate(name, *inputs), np.finfo(inputs[0].dtype)
    errors = []
    with mpmath.workprec(90), np.errstate(over="ignore"):
        for z, *arguments in zip(results.tolist(), *(x.tolist() for x in inputs), strict=True):
            exact = SUBJECTS[name].exact(*map(mpmath.mpf, arguments))
            rounded = float(results.dtype.type(exact)) if exact.imag == 0 else math.nan
            if math.isfinite(z) and math.isfinite(rounded):
                cancelled = allowance(name, results.dtype).cancelled(*map(mpfr, arguments))
                binade = max(
                    mpmath.mag(max(abs(exact), mpmath.mpf(str(cancelled)))) - 1, limits.minexp
                )
                errors.append(float(mpmath.ldexp(abs(z - exact), limits.nmant - binade)))
            else:
                errors.append(0 if str(z) == str(rounded) else math.inf)
    return np.array(errors)


# Inputs


def every_float32(stride: int = 1) -> Iterator[tuple[Array]]:
    offsets = (np.arange(CHUNK) * stride).astype(np.uint32)
    for start in range(0, 1 << 32, CHUNK * stride):
        yield ((offsets + np.uint32(start)).view(np.float32),)


def samples(name: str, dtype: Any, count: int) -> Iterator[tuple[Array, ...]]:
    generator = np.random.default_rng(0)
    for start in range(0, count, CHUNK):
        size = min(CHUNK, count - start)
        yield SUBJECTS[name].inputs(generator, np.dtype(dtype), size)


# Measuring


def worst(name: str, errors_of: Callable[..., Array], chunks: Iterable[tuple[Array, ...]]) -> Worst:
    ulps, at, count = -1.0, tuple[float, ...](), 0
    for inputs in chunks:
        errors = errors_of(name, *inputs)
        count, k = count + errors.size, errors.argmax()
        if errors[k] > ulps:
            ulps, at = float(errors[k]), tuple(float(x[k]) for x in inputs)
    return Worst(ulps, at, count)


def worst_in_float32(name: str, stride: int = 1) -> Worst:
    """The judge must agree with mpmath on the worst input and on a sample."""
    sample = next(samples(name, np.float32, 1000))
    is_sampled = len(sample) > 1
    chunks = samples(name, np.float32, (1 << 26) // stride) if is_sampled else every_float32(stride)
    found = worst(name, float32_errors if is_sampled or stride > 1 else errors_in_a_run, chunks)
    inputs = [np.append(x, np.float32(at)) for x, at in zip(sample, found.at, strict=True)]
    judged, exact = float32_errors(name, *inputs), errors_by_mpmath(name, *inputs)
    doubt = JUDGE_ULPS_BESIDE_A_ROOT if name in ALLOWANCES else JUDGE_ULPS
    np.testing.assert_allclose(judged, exact, rtol=0, atol=doubt, err_msg=name)
    return found


def worst_in_float64(name: str, count: int) -> Worst:
    return worst(name, errors_by_mpmath, samples(name, np.float64, count))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("functions", nargs="*", metavar="FUNCTION", help=", ".join(SUBJECTS))
    parser.add_argument("--stride", type=int, default=1, help="take every Nth float32")
    parser.add_argument("--samples", type=int, default=50_000, help="float64 inputs")
    options = parser.parse_args()
    if unknown := set(options.functions) - set(SUBJECTS):
        parser.error(f"no function {unknown.pop()!r}; expected one of {', '.join(SUBJECTS)}")
    if min(options.stride, options.samples) < 1:
        parser.error("--stride and --samples must be at least 1")

    print("| Function | dtype | Inputs | Worst error, ULP | At |\n|---|---|--:|--:|---|")
    has_failed = False
    for name in options.functions or SUBJECTS:
        for dtype, found in (
            (np.float32, worst_in_float32(name, options.stride)),
            (np.float64, worst_in_float64(name, options.samples)),
        ):
            at = ", ".join(str(dtype(x)) for x in found.at)
            row = [f"`{name}`", dtype.__name__, f"{found.inputs:,}", f"{found.ulps:.3f}", at]
            print(f"| {' | '.join(row)} |", flush=True)
            has_failed |= found.ulps > allowance(name, dtype).ulps
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
