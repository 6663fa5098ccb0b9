"""The plain recurrent networks."""

from ndforge.codegen.families.recurrence import Stage, Values, as_sequences
from ndforge.codegen.maths.exponentials import tanh
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes.rnn._layer import Layer, cut, to_gates
from ndforge.reference.rnn._arguments import format_of


def elman(products: Values, state: Values, inputs: Values, _: Values) -> tuple[Values, Values]:
    from_x, h_bias = inputs
    h = tanh(from_x + (products[0] + h_bias))
    return [h], [h]


def _run(plan: Planner, *ways: tuple[str, View, View]) -> None:
    """Each direction is what it adds to the names of its arguments, its h and its h_last."""
    layer, given = Layer(plan, format_of(plan.arguments)), plan.arguments
    for way, h, h_last in ways:
        units, weights = h_last.shape[1], to_gates(given[f"recurrent_weights{way}"], 1)
        x_bias, h_bias = layer.or_zeros(given[f"bias{way}"], 2 * units).parts(2)
        with as_sequences(plan, layer.time_major(h)) as (z,):
            layer.project(given[f"input_weights{way}"], x_bias, z)
            stage = Stage(elman, units, weights, [given[f"h0{way}"]], [z, h_bias], [z], [h_last])
            layer.run([stage], is_reversed=way == "_bw")


@recipe
def static_rnn(plan: Planner, h: View, h_last: View) -> None:
    _run(plan, ("", h, h_last))


@recipe
def dynamic_rnn(plan: Planner, h: View, h_last: View) -> None:
    _run(plan, ("", h, h_last))


@recipe
def static_bidirectional_rnn(plan: Planner, h: View, h_last_fw: View, h_last_bw: View) -> None:
    dynamic_bidirectional_rnn(plan, *cut(h, 2, h_last_fw.shape[1]), h_last_fw, h_last_bw)


@recipe
def dynamic_bidirectional_rnn(
    plan: Planner, h_fw: View, h_bw: View, h_last_fw: View, h_last_bw: View
) -> None:
    _run(plan, ("_fw", h_fw, h_last_fw), ("_bw", h_bw, h_last_bw))
