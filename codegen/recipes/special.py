"""Recipes for the gamma function's relatives."""

import math

from ndforge.codegen.maths import gamma, hurwitz, incomplete
from ndforge.codegen.maths.floats import round_even
from ndforge.codegen.plan.recipe import elementwise
from ndforge.codegen.trace.values import Value, where


@elementwise
def lgamma(x: Value) -> Value:
    return gamma.lgamma(x)


@elementwise
def digamma(x: Value, infinite_poles: bool) -> Value:
    z = gamma.digamma(x)
    return where((x <= 0) & (round_even(x) == x), math.inf, z) if infinite_poles else z


@elementwise
def polygamma(n: Value, x: Value) -> Value:
    return hurwitz.polygamma(n, x)


@elementwise
def zeta(x: Value, q: Value) -> Value:
    return hurwitz.zeta(x, q)


@elementwise
def igamma(a: Value, x: Value) -> Value:
    return incomplete.igamma(a, x)


@elementwise
def igammac(a: Value, x: Value) -> Value:
    return incomplete.igammac(a, x)


@elementwise
def betainc(a: Value, b: Value, x: Value) -> Value:
    return incomplete.betainc(a, b, x)
