"""The vector functions that accuracy.py measures: their exact values, and inputs that try them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import gmpy2
import mpmath
import numpy as np

from benchmarks import special_inputs
from ndforge.codegen.maths import (
    areas,
    exponentials,
    gamma,
    gaussian,
    hurwitz,
    incomplete,
    logarithms,
    powers,
    trigonometry,
)
from ndforge.codegen.recipes import functions
from ndforge.codegen.trace import values
from ndforge.codegen.trace.values import Value
from ndforge.reference.core import wide
from ndforge.reference.core.operand import Array


def _arguments(generator: np.random.Generator, dtype: Any, size: int) -> tuple[Array]:
    """Any bits, the whole range of exp, and ever closer to 0, 1 and -1."""
    anything = np.frombuffer(generator.bytes(size * dtype.itemsize), dtype)
    reach = generator.choice([0.75 * np.finfo(dtype).maxexp, 20, 3, 1, 0.5, 1e-3, 1e-9], size)
    near = generator.uniform(-1, 1, size) * reach + generator.choice([0, 0, 0, 1, 1, -1], size)
    is_any = (generator.random(size) < 0.1) & np.isfinite(anything)
    return (np.where(is_any, anything, near.astype(dtype)),)


def _powers(generator: np.random.Generator, dtype: Any, size: int) -> tuple[Array, Array]:
    """Bases near 1 and far from it, with exponents that take the result to the range's ends."""
    top = np.finfo(dtype).maxexp
    x = 2.0 ** (generator.uniform(-1, 1, size) * generator.choice([0.01, 0.6, top - 1], size))
    x = np.where(x.astype(dtype) == 1, 2, x.astype(dtype))
    return x, (generator.uniform(-1.2, 1.01, size) * top / np.log2(x.astype(float))).astype(dtype)


def _angles(generator: np.random.Generator, dtype: Any, size: int) -> tuple[Array]:
    """Half of them are the floats nearest to multiples of pi / 2, both few and many."""
    quarters = np.round(2.0 ** generator.uniform(0, 45, size)) * (np.pi / 2)
    (others,) = _arguments(generator, dtype, size)
    return (np.where(generator.random(size) < 0.5, quarters.astype(dtype), others),)


def _points(generator: np.random.Generator, dtype: Any, size: int) -> tuple[Array, Array]:
    return _arguments(generator, dtype, size) + _arguments(generator, dtype, size)


class Subject(NamedTuple):
    traced: Callable[..., Value]
    exact: Callable[..., Any]
    inputs: Callable[[np.random.Generator, Any, int], tuple[Array, ...]] = _arguments


def _inverse_three_quarters(x: Value) -> Value:
    return powers.inverse_three_quarters(abs(x))


def _nonpositive_exp(x: Value) -> Value:
    return exponentials.exp_nonpositive(-abs(x))


def _erfc(x: Any) -> Any:
    return mpmath.erfc(min(max(x, -50), 50))  # beyond lies nothing that a float64 can tell apart


def _sigmoid(x: Any) -> Any:
    return 1 / (1 + mpmath.exp(-x))


def _tanh_gelu(x: Any) -> Any:
    return x * _sigmoid(mpmath.sqrt(8 / mpmath.pi) * (x + x**3 * 44715 / 10**6))


def _by_reference(name: str) -> Callable[..., Any]:
    """mpmath takes too long, or gives up, on large parameters and at poles."""

    def exact(*arguments: Any) -> Any:
        with wide.arithmetic():
            z = wide.FUNCTIONS[name](*(gmpy2.mpfr(float(x)) for x in arguments))
        return mpmath.mpf(tuple(map(int, z.as_mantissa_exp())) if gmpy2.is_regular(z) else float(z))

    return exact


def _special(traced: Callable[..., Value], inputs: Callable[..., tuple[Array, ...]]) -> Subject:
    return Subject(traced, _by_reference(traced.__name__), inputs)


SUBJECTS = {
    "exp": Subject(exponentials.exp, mpmath.exp),
    "exp_nonpositive": Subject(_nonpositive_exp, lambda x: mpmath.exp(-abs(x))),
    "expm1": Subject(exponentials.expm1, mpmath.expm1),
    "log": Subject(logarithms.log, mpmath.log),
    "log1p": Subject(logarithms.log1p, mpmath.log1p),
    "sqrt": Subject(values.sqrt, mpmath.sqrt),
    "tanh": Subject(exponentials.tanh, mpmath.tanh),
    "sigmoid": Subject(exponentials.sigmoid, _sigmoid),
    "half_sech": Subject(exponentials.half_sech, lambda x: mpmath.sech(x) / 2),
    "pow": Subject(powers.power, mpmath.power, _powers),
    "inverse_three_quarters": Subject(
        _inverse_three_quarters, lambda x: abs(x) ** -0.75 if x else mpmath.inf
    ),
    "rsqrt": Subject(functions.rsqrt.function, lambda x: 1 / mpmath.sqrt(x)),
    "sin": Subject(trigonometry.sin, mpmath.sin, _angles),
    "cos": Subject(trigonometry.cos, mpmath.cos, _angles),
    "tan": Subject(trigonometry.tan, mpmath.tan, _angles),
    "asin": Subject(trigonometry.asin, mpmath.asin),
    "acos": Subject(trigonometry.acos, mpmath.acos),
    "atan": Subject(trigonometry.atan, mpmath.atan),
    "tf_atan2": Subject(trigonometry.atan2, mpmath.atan2, _points),
    "sinh": Subject(exponentials.sinh, mpmath.sinh),
    "cosh": Subject(exponentials.cosh, mpmath.cosh),
    "asinh": Subject(areas.asinh, mpmath.asinh),
    "acosh": Subject(areas.acosh, mpmath.acosh),
    "atanh": Subject(areas.atanh, mpmath.atanh),
    "erf": Subject(gaussian.erf, mpmath.erf),
    "erfc": Subject(gaussian.erfc, _erfc),
    "gelu": Subject(gaussian.gelu, lambda x: x * _erfc(-x / mpmath.sqrt(2)) / 2),
    "precise_gelu": Subject(gaussian.tanh_gelu, _tanh_gelu),
    "sigmoid_gelu": Subject(gaussian.sigmoid_gelu, lambda x: x * _sigmoid(x * 1702 / 1000)),
    "lgamma": _special(gamma.lgamma, special_inputs.gamma_arguments),
    "digamma": _special(gamma.digamma, special_inputs.gamma_arguments),
    "polygamma": _special(hurwitz.polygamma, special_inputs.orders_and_points),
    "zeta": _special(hurwitz.zeta, special_inputs.powers_and_starts),
    "igamma": _special(incomplete.igamma, special_inputs.gamma_points),
    "igammac": _special(incomplete.igammac, special_inputs.gamma_points),
    "betainc": _special(incomplete.betainc, special_inputs.beta_points),
}
