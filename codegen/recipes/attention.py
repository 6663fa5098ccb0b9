"""Recipes for reference/attention."""

from types import ModuleType

from ndforge.codegen.families import attention, attention_by_blocks
from ndforge.codegen.families.attention import Attention
from ndforge.codegen.families.product import contract
from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import keeps_order, recipe, sum_into
from ndforge.codegen.plan.views import View
from ndforge.reference.core.rules import broadcast_shapes


def _family(plan: Planner) -> ModuleType:
    return attention if plan.takes_shortcuts else attention_by_blocks


def _by_time(plan: Planner, x: View) -> View:
    """As [..., time, features]."""
    return x.expand(max(x.ndim, 2)).swapped(-2, -1) if plan.arguments["time_last"] else x


def _sequences(plan: Planner) -> list[View]:
    return [_by_time(plan, plan.arguments[name]) for name in ("queries", "keys", "values")]


def _attention(plan: Planner, sequences: list[View]) -> Attention:
    lead = broadcast_shapes(*[x.shape[:-2] for x in sequences])
    queries, keys, values = [x.broadcast_to(lead + x.shape[-2:]) for x in sequences]
    mask, scaled = plan.arguments["mask"], plan.arguments["scaled"]
    return Attention(queries, keys, values, mask and _by_time(plan, mask), scaled)


def _differentiate(plan: Planner, given: Attention, grad: View, gradients: list[View]) -> None:
    """A sequence that was broadcast gets the sum of its copies' gradients, rounded once."""
    working = grad.dtype.working
    is_broadcast = any(x.shape != dx.shape for x, dx in zip(given[:3], gradients, strict=True))
    shares = gradients
    if is_broadcast:
        queries, keys, values, grad = [x.seen_as(working) for x in (*given[:3], grad)]
        given = given._replace(queries=queries, keys=keys, values=values)
        shares = [plan.scratch(x.shape, working) for x in given[:3]]
    _family(plan).differentiate(plan, given, grad, shares)
    for share, gradient in zip(shares, gradients, strict=True):
        sum_into(plan, copy, [share.seen_as(working)], gradient, share.shape, when=is_broadcast)


@keeps_order
@recipe
def dot_product_attention(plan: Planner, z: View, weights: View | None) -> None:
    given = _attention(plan, _sequences(plan))
    _family(plan).attend(plan, given, _by_time(plan, z), weights and _by_time(plan, weights))


@keeps_order
@recipe
def dot_product_attention_bp(plan: Planner, grad: View) -> None:
    gradients = [_by_time(plan, x) for x in plan.outputs]
    _differentiate(plan, _attention(plan, _sequences(plan)), _by_time(plan, grad), gradients)


def _projections(plan: Planner) -> list[View]:
    """Of the queries, keys, values and output, each as [heads, size, features]."""
    names = "query_weights", "key_weights", "value_weights", "output_weights"
    *inputs, output = [plan.arguments[name] for name in names]
    return [*inputs, _by_head(plan, output)]


def _by_head(plan: Planner, x: View) -> View:
    """From the shape of output_weights."""
    (heads, size, _), (row, step) = plan.arguments["value_weights"].shape, x.strides
    return x.restride((heads, size, x.shape[1]), (size * row, row, step))


def _blank(plan: Planner, x: View, weights: View) -> View:
    """Room for the heads of x, as [..., heads, time, size]. They lie side by side in memory."""
    return plan.scratch(x.shape[:-1] + weights.shape[:2], x.dtype.working).swapped(-3, -2)


def _split(plan: Planner, x: View, weights: View) -> View:
    heads = _blank(plan, x, weights)
    contract(plan, x, weights.transpose((2, 0, 1)), heads.swapped(-3, -2))
    return heads


def _join(plan: Planner, x: View, heads: View, weights: View) -> None:
    contract(plan, heads.swapped(-3, -2), weights, x)


def _weights_gradient(plan: Planner, gradient: View, x: View, heads: View) -> None:
    last = heads.ndim - 1
    contract(plan, heads.transpose((last - 2, last, *range(last - 2), last - 1)), x, gradient)


@recipe
def multi_head_dot_product_attention(plan: Planner, z: View, weights: View | None) -> None:
    *projections, output = _projections(plan)
    split = [_split(plan, x, w) for x, w in zip(_sequences(plan), projections, strict=True)]
    heads = _blank(plan, z := _by_time(plan, z), output)
    _family(plan).attend(plan, _attention(plan, split), heads, weights and _by_time(plan, weights))
    _join(plan, z, heads, output)


@recipe
def multi_head_dot_product_attention_bp(plan: Planner, grad: View) -> None:
    *projections, output = _projections(plan)
    inputs, grad = list(zip(_sequences(plan), projections, strict=True)), _by_time(plan, grad)
    given = _attention(plan, [_split(plan, x, w) for x, w in inputs])
    _family(plan).attend(plan, given, heads := _blank(plan, grad, output))
    _weights_gradient(plan, _by_head(plan, plan.outputs[6]), grad, heads)

    gradients = [_blank(plan, x, w) for x, w in inputs]
    _differentiate(plan, given, _split(plan, grad, output), gradients)
    for k, (x, weights) in enumerate(inputs):
        _join(plan, _by_time(plan, plan.outputs[k]), gradients[k], weights)
        _weights_gradient(plan, plan.outputs[3 + k], x, gradients[k])
