"""Recipes for signs, whole powers and rounding."""

import builtins
from collections.abc import Callable

from ndforge.codegen.maths import floats
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Function, Recipe, elementwise
from ndforge.codegen.trace.values import Value, larger, smaller
from ndforge.reference.core.dtypes import UINT16

_SIGN_BIT = 0x8000


def on_16_bit_floats(of_bits: Function) -> Callable[[Recipe], Recipe]:
    """For an op that changes only the sign, which needs no conversion to float32 and back."""

    def decorate(general: Recipe) -> Recipe:
        def lay_out(plan: Planner) -> None:
            x, (z,) = plan.arguments["x"], plan.outputs
            is_half = plan.takes_shortcuts and x.dtype is not x.dtype.working
            by_bits = is_half and x.stored is x.dtype is z.stored
            plan.map(general.function, [x], [z], when=not by_bits)
            if is_half:
                x, z = (view._replace(stored=UINT16, dtype=UINT16) for view in (x, z))
                plan.map(of_bits, [x], [z], when=by_bits)
            plan.works_in_place = True

        return general._replace(lay_out=lay_out)

    return decorate


def sign_cleared(bits: Value) -> Value:
    return bits & (_SIGN_BIT - 1)


def sign_flipped(bits: Value) -> Value:
    return bits ^ _SIGN_BIT


@on_16_bit_floats(sign_cleared)
@elementwise
def abs(x: Value) -> Value:
    return builtins.abs(x)


@on_16_bit_floats(sign_flipped)
@elementwise
def neg(x: Value) -> Value:
    return -x


@elementwise
def sign(x: Value) -> Value:
    if x.dtype.is_float:
        return floats.sign(x)
    return smaller(larger(x, -1) if x.dtype.kind == "i" else x, 1)


@elementwise
def square(x: Value) -> Value:
    return x * x


@elementwise
def cube(x: Value) -> Value:
    return x * x * x


@elementwise
def cube_bp(x: Value, grad: Value) -> Value:
    return grad * x * x * 3


@elementwise
def reciprocal(x: Value) -> Value:
    return 1 / x


@elementwise
def one_minus(x: Value) -> Value:
    return 1 - x


@elementwise
def floor(x: Value) -> Value:
    return floats.floor(x) if x.dtype.is_float else x


@elementwise
def ceil(x: Value) -> Value:
    return floats.ceil(x) if x.dtype.is_float else x


@elementwise
def rint(x: Value) -> Value:
    return floats.round_even(x) if x.dtype.is_float else x


@elementwise
def round(x: Value) -> Value:
    return floats.round_away(x) if x.dtype.is_float else x
