"""The folds that scatter and segment ops combine rows with."""

from ndforge.codegen.families.folds import Fold, summing, times
from ndforge.codegen.maths.division import truncated_quotient
from ndforge.codegen.trace.slices import highest, lowest
from ndforge.codegen.trace.values import Value, maximum, minimum
from ndforge.reference.core.dtypes import FLOAT64, DType


def over(so_far: Value, x: Value) -> Value:
    return so_far / x if x.dtype.is_float else truncated_quotient(so_far, x)


def taken_from(so_far: Value, x: Value) -> Value:
    return x - so_far


def under(so_far: Value, x: Value) -> Value:
    return over(x, so_far)


def negated(x: Value) -> Value:
    return -x


_IN_TURN = {"divide": over, "reverse_subtract": taken_from, "reverse_divide": under}


def fold_to(combine: str, dtype: DType) -> Fold:
    """To subtract is to add `negated` terms."""
    if combine in ("add", "subtract"):
        return summing(dtype)
    if combine == "max":
        return Fold(maximum, lowest(dtype), dtype.working)
    if combine == "min":
        return Fold(minimum, highest(dtype), dtype.working)
    if "divide" in combine and dtype.is_integer:  # Quotients wrap at each step, not just the last.
        return Fold(_IN_TURN[combine], None, dtype)
    wide = FLOAT64 if dtype.is_float else summing(dtype).dtype
    return Fold(times, 1, wide) if combine == "multiply" else Fold(_IN_TURN[combine], None, wide)
