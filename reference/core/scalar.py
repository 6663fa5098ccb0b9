"""The functions that loops compute with, beside `+ - * /`, `abs` and the comparisons.

They work on plain wide numbers, and hand over to any `Tracked` number, so that one loop can give
a value, an error bound or a history. Combine conditions with `&` and `|`, and choose with `where`.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from ndforge.reference.core.tensor import Number


def method(name: str, reflected: bool = False) -> Callable[..., Number]:
    if reflected:
        return lambda self, other: self.apply(name, (other, self))
    return lambda self, *others: self.apply(name, (self, *others))


class Tracked:  # not an ABC, which would slow down every `isinstance`
    """A number that carries more than its value. All its arithmetic goes through `apply`."""

    __slots__ = ()

    value: Number

    @abstractmethod
    def apply(self, name: str, operands: tuple[Number, ...]) -> Number:
        """Evaluate the function of `wide.FUNCTIONS` called `name`, giving a number like self."""

    def plain(self) -> Number:
        return self.value

    def is_sure(self) -> bool:
        return bool(self.plain())

    def interpolated(self, size: int, nearby: Iterable[Number]) -> Number:
        return self

    def __bool__(self) -> bool:
        raise TypeError("loops choose between computed values with `where`, not `if`")

    __add__, __radd__ = method("add"), method("add", reflected=True)
    __sub__, __rsub__ = method("subtract"), method("subtract", reflected=True)
    __mul__, __rmul__ = method("multiply"), method("multiply", reflected=True)
    __truediv__, __rtruediv__ = method("divide"), method("divide", reflected=True)
    __neg__, __abs__ = method("negative"), method("absolute")
    __lt__, __gt__ = method("less"), method("less", reflected=True)
    __le__, __ge__ = method("less_equal"), method("less_equal", reflected=True)
    __eq__: Any = method("equal")
    __ne__: Any = method("not_equal")
    __and__ = __rand__ = method("and")
    __or__ = __ror__ = method("or")


@cache
def _wide_functions() -> dict[str, Callable[..., Number]]:
    # Loaded late: the C backend reads op records, and must not pay for the wide numbers.
    from ndforge.reference.core.wide import FUNCTIONS

    return FUNCTIONS


def _apply(name: str, *operands: Number) -> Number:
    for operand in operands:
        if isinstance(operand, Tracked):
            return operand.apply(name, operands)
    return _wide_functions()[name](*operands)


def exp(x: Number) -> Number:
    return _apply("exp", x)


def expm1(x: Number) -> Number:
    """exp(x) - 1, as one function, so that its error is relative to a small result."""
    return _apply("expm1", x)


def log(x: Number) -> Number:
    return _apply("log", x)


def log1p(x: Number) -> Number:
    """log(1 + x), as one function, so that its error is relative to a small result."""
    return _apply("log1p", x)


def sqrt(x: Number) -> Number:
    return _apply("sqrt", x)


def tanh(x: Number) -> Number:
    return _apply("tanh", x)


def sin(x: Number) -> Number:
    return _apply("sin", x)


def cos(x: Number) -> Number:
    return _apply("cos", x)


def tan(x: Number) -> Number:
    return _apply("tan", x)


def asin(x: Number) -> Number:
    return _apply("asin", x)


def acos(x: Number) -> Number:
    return _apply("acos", x)


def atan(x: Number) -> Number:
    return _apply("atan", x)


def sinh(x: Number) -> Number:
    return _apply("sinh", x)


def cosh(x: Number) -> Number:
    return _apply("cosh", x)


def asinh(x: Number) -> Number:
    return _apply("asinh", x)


def acosh(x: Number) -> Number:
    return _apply("acosh", x)


def atanh(x: Number) -> Number:
    return _apply("atanh", x)


def erf(x: Number) -> Number:
    return _apply("erf", x)


def erfc(x: Number) -> Number:
    return _apply("erfc", x)


def atan2(y: Number, x: Number) -> Number:
    return _apply("atan2", y, x)


def lgamma(x: Number) -> Number:
    return _apply("lgamma", x)


def digamma(x: Number) -> Number:
    return _apply("digamma", x)


def polygamma(n: Number, x: Number) -> Number:
    return _apply("polygamma", n, x)


def zeta(x: Number, q: Number) -> Number:
    return _apply("zeta", x, q)


def igamma(a: Number, x: Number) -> Number:
    return _apply("igamma", a, x)


def igammac(a: Number, x: Number) -> Number:
    return _apply("igammac", a, x)


def betainc(a: Number, b: Number, x: Number) -> Number:
    return _apply("betainc", a, b, x)


def pi() -> Number:
    return _apply("acos", -1)


def floor(x: Number) -> Number:
    return _apply("floor", x)


def trunc(x: Number) -> Number:
    """The whole part, rounding toward zero."""
    return _apply("trunc", x)


def rint(x: Number) -> Number:
    """The nearest whole number, and of two, the even one."""
    return _apply("rint", x)


def round_to(x: Number, bits: int) -> Number:
    """The nearest number of so many significant bits, for a rounding that is part of a meaning."""
    return _apply("round_to", x, bits)


def fmod(x: Number, y: Number) -> Number:
    """x - trunc(x / y) * y, which a float holds exactly, however large the quotient is."""
    return _apply("fmod", x, y)


def power(x: Number, y: Number) -> Number:
    return _apply("power", x, y)


HIGHEST_ORDER = 65536
"""Of a norm, so that every power fits a wide number."""


def maximum(x: Number, y: Number) -> Number:
    """The larger of two numbers, or NaN if either is."""
    return _apply("maximum", x, y)


def minimum(x: Number, y: Number) -> Number:
    """The smaller of two numbers, or NaN if either is."""
    return _apply("minimum", x, y)


def is_nan(x: Number) -> Number:
    return _apply("is_nan", x)


def where(condition: Number, if_true: Number, if_false: Number) -> Number:
    return _apply("where", condition, if_true, if_false)


def sign(x: Number) -> Number:
    """Zero and NaN are their own signs."""
    return where(x > 0, 1, where(x < 0, -1, x))


def quotient(x: Number, y: Number) -> Number:
    """x / y, also where both may be integers: a count of zero gives NaN or infinity, no error."""
    return _apply("divide", x, y)


def total(terms: Iterable[Number]) -> Number:
    """A sum, in no particular order. Of no terms, 0."""
    return _apply("total", *terms)


def running_totals(terms: Iterable[Number]) -> Iterator[Number]:
    """The `total` of the first term, of the first two, and so on, in linear time."""
    so_far = 0
    for term in terms:
        so_far = _apply("extend_total", so_far, term)
        yield so_far


def plain(x: Number) -> Number:
    """An input element as an ordinary number, for `if` and for sets. Inputs are never in doubt."""
    return x.plain() if isinstance(x, Tracked) else x


def surely(condition: Number) -> bool:
    """Whether a condition holds however a kernel rounds, so that a loop may stop at it."""
    return condition.is_sure() if isinstance(condition, Tracked) else bool(condition)


def interpolated(value: Number, size: int, nearby: Iterable[Number]) -> Number:
    """The value itself, marked as found at a place among `nearby` ones, on an axis of `size`.

    Only its error bound cares: a kernel that rounds the place gets slightly other weights.
    """
    return value.interpolated(size, nearby) if isinstance(value, Tracked) else value


def random_like(other: Number, value: Number) -> Number:
    """A value that was drawn at random, as the same kind of number as an input element."""
    return other.apply("random", (value,)) if isinstance(other, Tracked) else value


def product(factors: Iterable[Number]) -> Number:
    """A product, in no particular order. Of no factors, 1."""
    return _apply("product", *factors)


def largest(values: Iterable[Number]) -> Number:
    """The largest value, or NaN if any is. Of no values, minus infinity."""
    return _apply("maximum", *values)


def smallest(values: Iterable[Number]) -> Number:
    """The smallest value, or NaN if any is. Of no values, infinity."""
    return _apply("minimum", *values)
