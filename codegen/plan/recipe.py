"""Recipes: a function named after an op, under the decorator of its loop family."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from ndforge.codegen.native.kernels import LOADED, Linker
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import total
from ndforge.codegen.trace.values import Value
from ndforge.generated.index import RECIPES
from ndforge.reference.core.op import Call, parameter_names
from ndforge.reference.core.operand import Array, Shape

Function = Callable[..., Any]


class Recipe(NamedTuple):
    function: Function
    lay_out: Callable[[Planner], None]
    follows_inputs: bool
    """Whether an output shaped like the inputs takes their memory order. Otherwise, C order."""
    is_traced: bool = False
    """Whether it leaves all to its function, which sees no shape."""

    def __call__(self, *arguments: Any) -> Any:
        """Recipes call recipes."""
        return self.function(*arguments)

    def plan(
        self,
        call: Call,
        out: Sequence[Array] | None,
        linker: Linker = LOADED,
        hands_back: bool = False,
    ) -> tuple[Any, ...]:
        planner = Planner(call, out, self.follows_inputs, linker)
        self.fill(planner, hands_back)
        return planner.describe()

    def fill(self, plan: Planner, hands_back: bool = False) -> None:
        """Gives a planner the call's work, of which its shapes may leave little or none.

        With `hands_back`, a call that is all zeros is refused, for Python to check and to answer.
        """
        if plan.call.is_empty and not plan.call.op.check:
            return
        if hands_back and plan.call.is_zero:
            plan.refuse_unless_zero(plan.constant(np.array(True)))
        else:
            self.lay_out(plan)


@cache
def recipe_of(name: str) -> Recipe:
    recipe: Recipe = getattr(import_module(f"ndforge.codegen.recipes.{RECIPES[name]}"), name)
    return recipe


def elementwise(function: Function) -> Recipe:
    """A map. The function names the op's arguments that it needs, and returns the outputs."""
    names = parameter_names(function)

    def lay_out(plan: Planner) -> None:
        plan.map(function, list(map(plan.arguments.__getitem__, names)), plan.outputs)
        plan.works_in_place = True

    return Recipe(function, lay_out, follows_inputs=True, is_traced=True)


def over_slices(function: Function) -> Recipe:
    """A staged reduction over the op's `axis` of its first argument; otherwise as `elementwise`."""
    names = parameter_names(function)

    def lay_out(plan: Planner) -> None:
        arguments, axis = list(map(plan.arguments.__getitem__, names)), plan.arguments["axis"]
        axes = (axis,) if type(axis) is int else axis
        plan.reduce(function, arguments, plan.outputs, arguments[0].shape, axes)

    return Recipe(function, lay_out, follows_inputs=True, is_traced=True)


def copies_over_no_axis(reduction: Recipe) -> Recipe:
    """For a reduction whose result, for a slice of one element, is that element."""

    def lay_out(plan: Planner) -> None:
        if plan.takes_shortcuts and plan.arguments["axis"] == ():
            plan.copy(plan.arguments["x"], plan.outputs[0])
        else:
            reduction.lay_out(plan)

    return reduction._replace(lay_out=lay_out)


def share(function: Function, output: int, *arguments: Any) -> Value:
    chosen: Value = function(*arguments)[output]
    return chosen


def total_of(function: Function, *arguments: Any) -> Value:
    return total(function(*arguments))


def sum_into(
    plan: Planner,
    function: Function,
    arguments: Sequence[Any],
    output: View,
    shape: Shape,
    when: bool = True,
    summed: Function = total_of,
) -> None:
    """A map over `shape`, summed over the axes that `output` lacks.

    `summed` may stand in for `total_of`, to mark some arguments as `PerSlice`.
    """
    output = output.expand(len(shape))
    axes = [axis for axis, size in enumerate(shape) if output.shape[axis] != size]
    plan.map(function, arguments, [output], when=when and not axes)
    plan.reduce(summed, [function, *arguments], [output], shape, axes, when=when and bool(axes))


def broadcast_gradient(function: Function) -> Recipe:
    """A map over the shape of `grad`, with each output summed over the axes that it lacks."""
    names = parameter_names(function)

    def lay_out(plan: Planner) -> None:
        arguments, shape = [plan.arguments[name] for name in names], plan.arguments["grad"].shape
        for k, output in enumerate(plan.outputs):
            sum_into(plan, share, [function, k, *arguments], output, shape)

    return Recipe(function, lay_out, follows_inputs=True)


def recipe(function: Function) -> Recipe:
    """Any other op. The function takes the planner, then names arguments and outputs."""
    names = parameter_names(function)[1:]

    def lay_out(plan: Planner) -> None:
        op = plan.call.op
        outputs = [plan.outputs] if op.has_variadic_output else plan.outputs
        known = plan.arguments | dict(zip(op.outputs, outputs, strict=True))
        function(plan, *[known[name] for name in names])

    return Recipe(function, lay_out, follows_inputs=False)


def checked_by(check: Function) -> Callable[[Recipe], Recipe]:
    """Plans a check of the data, written as for `recipe`, ahead of another recipe."""
    plan_check = recipe(check).lay_out

    def decorate(checked: Recipe) -> Recipe:
        def lay_out(plan: Planner) -> None:
            plan_check(plan)
            checked.lay_out(plan)

        return checked._replace(lay_out=lay_out)

    return decorate


def keeps_order(ordered: Recipe) -> Recipe:
    """Gives a `recipe`'s outputs the memory order of its inputs, as an `elementwise` one has."""
    return ordered._replace(follows_inputs=True)
