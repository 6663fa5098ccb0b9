"""Recipes for reference/elementwise/scalar_comparisons."""

from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import Recipe, recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes import broadcast


def of_two_numbers(comparison: Recipe) -> Recipe:
    def compare(plan: Planner, x: View, y: View, flag: View) -> None:
        plan.map(comparison.function, [x.restride((), ()), y.restride((), ())], [flag])

    return recipe(compare)


eq_scalar = of_two_numbers(broadcast.equals)
neq_scalar = of_two_numbers(broadcast.not_equals)
gt_scalar = of_two_numbers(broadcast.greater)
gte_scalar = of_two_numbers(broadcast.greater_equal)
lt_scalar = of_two_numbers(broadcast.less)
lte_scalar = of_two_numbers(broadcast.less_equal)
