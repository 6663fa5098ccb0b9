"""Numbers with a running error bound: how far a sound kernel may stray from the exact value.

Every step adds what its operands' errors can do to it, plus its own rounding in the working dtype.
An infinite error means that nothing can be said, as after an overflow or a division by almost 0.
"""

import math
from collections.abc import Iterable
from itertools import product
from typing import Any

import gmpy2
from gmpy2 import mpfr

from ndforge.reference.core.allowances import ALLOWANCES
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.precision import Precision, power_of_two
from ndforge.reference.core.scalar import Tracked, plain
from ndforge.reference.core.tensor import Number
from ndforge.reference.core.wide import FUNCTIONS, convert

FUNCTION_ULPS = 3.5
"""The accuracy promised for every function that is not correctly rounded."""

SLACK = 2
"""A formula of several steps may be rearranged, say to multiply by a reciprocal."""

PLACE_ULPS = 8
"""The few roundings that find a place on an axis, times the summed slopes of a filter's weights."""

# As wide numbers, since mixing in a Python float costs a conversion each time.
_BASIC_ULPS, _OTHER_ULPS, _UNBOUNDED = mpfr(0.5 * SLACK), mpfr(FUNCTION_ULPS), mpfr(math.inf)

_CORRECTLY_ROUNDED = frozenset({"add", "subtract", "multiply", "divide", "sqrt", "round_to"})
_EXACT = frozenset({"negative", "absolute", "floor", "trunc", "rint", "fmod", "random"})
_CONDITIONS = frozenset({"less", "less_equal", "equal", "not_equal", "and", "or", "is_nan"})


class Bounded(Tracked):
    """An exact `value` and an absolute `error`. A condition in doubt has an error of 1."""

    __slots__ = ("error", "precision", "steps", "value")

    def __init__(self, precision: Precision, value: Number, error: Number = 0, steps: float = 0):
        self.precision, self.value, self.error = precision, value, error
        self.steps = steps
        """The longest chain of roundings behind it; infinite if any was not a correct rounding."""

    def is_sure(self) -> bool:
        return bool(self.value and not self.error)

    def interpolated(self, size: int, nearby: Iterable[Number]) -> "Bounded":
        if not self.precision.habits.rounds_places or self.value != self.value:
            return self
        most = FUNCTIONS["maximum"](*[abs(x.value) + x.error for x in map(self._operand, nearby)])
        # A difference of two pixels may overflow, and so may a filter that overshoots.
        if not gmpy2.is_finite(most) or self.precision.overflows(2 * most):
            return Bounded(self.precision, self.value, math.inf, math.inf)
        # Two more, as a filter's own arithmetic is on distances of about that much.
        drift = PLACE_ULPS * self.precision.ulp(mpfr(size + 2)) * most
        return Bounded(self.precision, self.value, self.error + drift, math.inf)

    def limits(self, dtype: DType) -> tuple[Any, Any]:
        """The lowest and highest value that may be stored as `dtype`."""
        value, error = self.value, self.error
        if error == math.inf:
            return (-math.inf, math.inf) if dtype.is_float else (dtype.lowest, dtype.highest)
        if not dtype.is_float:
            low, high = (
                (max(value - 1, 0), 1) if dtype.kind == "b" else (value - error, value + error)
            )
            return (
                (convert(low, dtype), convert(high, dtype))
                if error
                else (convert(value, dtype),) * 2
            )
        if self.steps == 1 and dtype.working is self.precision.dtype:
            error = 0  # one correctly rounded step leaves no choice
        elif self.steps > 1 and error:
            # The result itself may be subnormal, even where the steps before it were rescaled.
            last_subnormal = power_of_two(dtype.working.min_exponent - dtype.working.precision + 1)
            error = max(error, FUNCTION_ULPS * last_subnormal)
        if not gmpy2.is_finite(mpfr(value)):
            error = 0
        low, high = convert(value - error, dtype), convert(value + error, dtype)
        if self.precision.habits.flushes_subnormals:
            smallest = 2.0**dtype.working.min_exponent
            return 0.0 if 0 < low <= smallest else low, 0.0 if -smallest <= high < 0 else high
        return low, high

    def apply(self, name: str, operands: tuple[Number, ...]) -> "Bounded":
        if name == "extend_total":
            return RunningTotal(operands[0], self._operand(operands[1]))
        inputs = [self._operand(operand) for operand in operands]
        value = FUNCTIONS[name](*[operand.value for operand in inputs])
        if name in _CONDITIONS:
            return Bounded(self.precision, value, int(_is_in_doubt(name, inputs, value)))
        if name == "where":
            return _choose(inputs[0], inputs[1], inputs[2])
        steps, errors = max([x.steps for x in inputs]), [x.error for x in inputs]
        if _UNBOUNDED in errors:
            error = math.inf
        elif name in ("maximum", "minimum"):
            error = _extreme_error(name, inputs, value)
        elif name == "total":
            error = self._total_error(inputs, len(inputs))
            # Any order of summing gives an exact sum, so it is as good as correctly rounded.
            steps = steps + 2 if steps or error == math.inf or not self._sums_exactly(inputs) else 1
        elif name == "product":
            error, steps = self._product_error(inputs, value), steps + 2
        else:
            error = _inherited_error(name, inputs, value) if any(errors) else 0
            if name not in _EXACT and gmpy2.is_finite(value):
                is_basic = name in _CORRECTLY_ROUNDED
                ulps, size = _BASIC_ULPS if is_basic else _OTHER_ULPS, abs(value) + error
                if name in ALLOWANCES:
                    ulps, cancelled = ALLOWANCES[name]
                    size = max(size, cancelled(*[x.value for x in inputs]))
                error += ulps * self.precision.ulp(mpfr(size))
                steps = steps + 1 if is_basic else math.inf
        return Bounded(self.precision, value, error, steps)

    def _operand(self, given: Number) -> "Bounded":
        """A constant is rounded to the working dtype; a value that overflowed is of no use."""
        if not isinstance(given, Bounded):
            if type(given) is int and abs(given) <= 1 << self.precision.dtype.precision:
                return Bounded(self.precision, given)
            rounded = convert(given, self.precision.dtype)
            if rounded == given or given != given:
                return Bounded(self.precision, given)
            return Bounded(self.precision, given, abs(mpfr(given) - rounded), steps=1)
        if given.error and self.precision.overflows(mpfr(abs(given.value) + given.error)):
            return Bounded(self.precision, given.value, math.inf, math.inf)
        return given

    def _total_error(self, terms: list["Bounded"], count: int) -> Number:
        finite = [mpfr(term.value) for term in terms if gmpy2.is_finite(mpfr(term.value))]
        inherited = gmpy2.fsum([term.error for term in terms])
        magnitude = gmpy2.fsum([abs(term) for term in finite]) + inherited
        # Terms of one sign overflow in any order; of both, a partial sum may while the whole fits.
        signs = {term.value > 0 for term in terms if term.value != 0}
        if len(signs) > 1 and self.precision.overflows(magnitude):
            return math.inf
        working, _, habits = self.precision
        accumulator = habits.accumulator or working
        if accumulator.size < working.size and Precision(accumulator, False).overflows(magnitude):
            return math.inf
        if len(finite) < len(terms):
            return 0
        error = inherited + habits.sum_roundings(count) * magnitude / (1 << accumulator.precision)
        if accumulator.size < working.size:  # each term is rounded on its way in
            error += gmpy2.fsum([Precision(accumulator, False).ulp(abs(x)) for x in finite])
        elif accumulator.size > working.size:  # the sum is rounded on its way out
            error += self.precision.ulp(abs(gmpy2.fsum(finite)) + error)
        if habits.flushes_subnormals and magnitude:
            error += count * power_of_two(working.min_exponent)
        return error

    def _sums_exactly(self, terms: list["Bounded"]) -> bool:
        """Whether every partial sum, in any order, is a float."""
        magnitude = gmpy2.fsum([abs(term.value) for term in terms])
        accumulator = self.precision.habits.accumulator or self.precision.dtype
        if not gmpy2.is_regular(magnitude) or accumulator.size < self.precision.dtype.size:
            return False
        quantum = mpfr(2) ** (gmpy2.get_exp(magnitude) - self.precision.dtype.precision)
        return all(gmpy2.is_integer(term.value / quantum) for term in terms)

    def _product_error(self, factors: list["Bounded"], value: Number) -> Number:
        sizes = [mpfr(abs(factor.value)) for factor in factors]
        regular = [size for size in sizes if gmpy2.is_regular(size)]
        growth = math.prod(max(size, 1) for size in regular)
        shrinkage = math.prod(min(size, 1) for size in regular)
        if self.precision.overflows(mpfr(growth)) or self.precision.overflows(4 / mpfr(shrinkage)):
            return math.inf
        if not gmpy2.is_finite(mpfr(value)):
            return math.inf if any(f.error >= abs(f.value) > 0 for f in factors) else 0
        most = math.prod(size + factor.error for size, factor in zip(sizes, factors, strict=True))
        rounding = SLACK * (len(factors) - 1) * most / (1 << self.precision.dtype.precision)
        return most - abs(value) + rounding


class RunningTotal(Bounded):
    """A total that can take one more term. Its bound needs only the sum of each sign's terms."""

    __slots__ = ("by_sign", "count")

    def __init__(self, before: "RunningTotal | int", term: Bounded) -> None:
        self.count: int = 1
        self.by_sign: dict[bool, Bounded] = {}
        if isinstance(before, RunningTotal):
            self.count, self.by_sign = before.count + 1, dict(before.by_sign)
        alike = self.by_sign.get(term.value > 0, Bounded(term.precision, 0))
        self.by_sign[term.value > 0] = Bounded(
            term.precision, alike.value + term.value, alike.error + term.error
        )
        parts = list(self.by_sign.values())
        is_lost = any(part.error == math.inf for part in parts)
        error = math.inf if is_lost else term._total_error(parts, self.count)
        super().__init__(term.precision, plain(before) + term.value, error, math.inf)


def _corners(operands: list[Bounded]) -> Any:
    return product(
        *(
            (mpfr(x.value) - x.error, mpfr(x.value) + x.error) if x.error else (x.value,)
            for x in operands
        )
    )


def _may_break(name: str, operands: list[Bounded]) -> bool:
    """Whether the operands' errors reach a pole or a jump that the corners would not show."""
    x = operands[0]
    if name == "tan":
        return bool(x.error >= abs(gmpy2.cos(x.value)))
    if name in ("lgamma", "digamma", "polygamma", "zeta"):
        x = operands[-1]
        return bool(x.error >= abs(x.value - min(gmpy2.rint(x.value), 0)))
    return name == "atan2" and all(each.error >= abs(each.value) for each in operands)


def _inherited_error(name: str, operands: list[Bounded], value: Number) -> Number:
    """How far the operands' errors can move a function that is monotonic in each of them."""
    if name in ("add", "subtract", "multiply") and gmpy2.is_finite(value):  # the farthest corner
        x, y = operands
        if name == "multiply":
            return abs(x.value) * y.error + (abs(y.value) + y.error) * x.error
        return x.error + y.error
    if name in ("sin", "cos") and gmpy2.is_finite(value):  # by Taylor's theorem
        reach = operands[0].error
        return min(2, reach * gmpy2.sqrt(1 - value * value) + reach * reach / 2)
    if name == "fmod" or _may_break(name, operands):  # fmod is a sawtooth
        return math.inf
    pole = {"divide": operands[-1], "power": operands[0]}.get(name)
    if pole is not None and pole.error and pole.error >= abs(pole.value):
        return math.inf
    error = 0
    for corner in _corners(operands):
        # What a kernel takes the root of is a sum of squares, or as good as one.
        moved = FUNCTIONS[name](
            *((max(corner[0], 0),) if name == "sqrt" and value >= 0 else corner)
        )
        if moved == value or (moved != moved and value != value):
            continue
        if not gmpy2.is_finite(mpfr(moved - value)):
            return math.inf
        error = max(error, abs(moved - value))
    return error


def _extreme_error(name: str, operands: list[Bounded], value: Number) -> Number:
    if not any(operand.error for operand in operands) or not gmpy2.is_finite(mpfr(value)):
        return 0
    low = FUNCTIONS[name](*[x.value - x.error for x in operands])
    high = FUNCTIONS[name](*[x.value + x.error for x in operands])
    return max(value - low, high - value)


def _is_in_doubt(name: str, operands: list[Bounded], value: bool) -> bool:
    if name in ("and", "or"):
        decider = name == "or"
        is_decided = any(bool(x.value) == decider and not x.error for x in operands)
        return not is_decided and any(x.error for x in operands)
    reach = sum(operand.error for operand in operands)
    if reach == math.inf or name == "is_nan":
        return bool(reach == math.inf)
    return bool(reach and abs(operands[0].value - operands[1].value) <= reach)


def _choose(condition: Bounded, if_true: Bounded, if_false: Bounded) -> Bounded:
    """Where the condition is in doubt, the bound covers both sides."""
    taken, other = (if_true, if_false) if condition.value else (if_false, if_true)
    if not condition.error:
        return taken
    gap = 0 if taken.value == other.value else abs(mpfr(taken.value) - other.value)
    error = math.inf if gap != gap else max(taken.error, gap + other.error)
    return Bounded(taken.precision, taken.value, error, math.inf)
