"""Recipes for reference/elementwise."""

from ndforge.codegen.maths import exponentials, logarithms
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import elementwise, keeps_order, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace import values
from ndforge.codegen.trace.values import Value


@keeps_order
@recipe
def cast(plan: Planner, x: View, z: View) -> None:
    plan.copy(x, z)
    plan.works_in_place = True


@elementwise
def cube(x: Value) -> Value:
    return x * x * x


@elementwise
def cube_bp(x: Value, grad: Value) -> Value:
    return grad * x * x * 3


@elementwise
def sqrt(x: Value) -> Value:
    return values.sqrt(x)


@elementwise
def exp(x: Value) -> Value:
    return exponentials.exp(x)


@elementwise
def log(x: Value) -> Value:
    return logarithms.log(x)
