"""The SRU ops' arguments: how they are checked, drawn and read from libnd4j."""

from collections.abc import Callable

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.rnn._arguments import (
    Shapes,
    gradients_of,
    named,
    outcome,
    require_any,
    sequence_sizes,
)
from ndforge.reference.rnn._draws import draw_sizes, draw_tensors
from ndforge.reference.rnn._scheme import arranged

_INPUTS = ("x", "weights", "bias", "c0")
_GRADS = ("grad_h", "grad_c", "grad_c_last")

# libnd4j gives each op a format of its own, so the format also says which op it is.
ONE_STEP, ONE_WAY, BOTH_WAYS = "BI", "BIT", "TBI"


def _shapes(steps: int, batch: int, units: int, data_format: str, is_bias_a_row: bool) -> Shapes:
    shapes = dict.fromkeys("xhc", arranged(data_format, steps, batch, units))
    shapes |= dict.fromkeys(("c0", "c_last", "mask"), (batch, units))
    shapes["weights"] = (3 * units, units) if data_format == ONE_WAY else (units, 3 * units)
    return shapes | {"bias": (1,) * is_bias_a_row + (2 * units,)}


def _shapes_of(x: Operand, bias: Operand | None, data_format: str) -> Shapes:
    steps, batch, units = sequence_sizes(x, data_format)
    if data_format == BOTH_WAYS and units % 2:
        raise ValueError(f"x has shape {x.shape}; expected an even last axis, half for each way")
    return _shapes(steps, batch, units, data_format, bias is not None and bias.ndim == 2)


def cell_outputs(x: Operand, weights: Operand, bias: Operand | None, c0: Operand) -> Outcome:
    return outcome(_shapes_of(x, bias, ONE_STEP), named(_INPUTS, x, weights, bias, c0), "hc")


def outputs(data_format: str) -> Callable[..., Outcome]:
    def rule(
        x: Operand, weights: Operand, bias: Operand | None, c0: Operand | None, mask: Operand | None
    ) -> Outcome:
        given = named(_INPUTS, x, weights, bias, c0) | {"mask": mask}
        return outcome(_shapes_of(x, bias, data_format), given, "hc")

    return rule


def gradients(data_format: str) -> Callable[..., Outcome]:
    def rule(
        x: Operand,
        weights: Operand,
        bias: Operand | None,
        c0: Operand | None,
        mask: Operand | None,
        c: Operand | None,
        grad_h: Operand | None,
        grad_c: Operand | None,
        grad_c_last: Operand | None,
        per_entry: bool,
    ) -> Outcome:
        given, shapes = named(_INPUTS, x, weights, bias, c0), _shapes_of(x, bias, data_format)
        require_any(grads := named(_GRADS, grad_h, grad_c, grad_c_last))
        wanted = gradients_of(given)
        if per_entry:
            shapes["entries"], wanted[1] = (x.shape[0], *shapes["weights"]), "entries"
        return outcome(shapes, given | grads | {"mask": mask, "c": c}, wanted)

    return rule


def _draw_shapes(draw: Draw, data_format: str) -> Shapes:
    steps, batch, _, units = draw_sizes(draw, 3, data_format)
    units += units % 2 * (data_format == BOTH_WAYS)
    return _shapes(steps, batch, units, data_format, draw.chance(0.2))


def any_cell(draw: Draw) -> Arguments:
    return draw_tensors(draw, _draw_shapes(draw, ONE_STEP), "x c0 weights", "bias")


def any_layer(data_format: str) -> Drawing:
    return lambda draw: draw_tensors(
        draw, _draw_shapes(draw, data_format), "x weights", "bias c0 mask"
    )


def any_layer_and_grads(data_format: str) -> Drawing:
    def drawn(draw: Draw) -> Arguments:
        required = f"x weights {draw.choice(*_GRADS)} {draw.choice('', 'c')}"
        optional = " ".join(["bias c0 mask", *_GRADS])
        arguments = draw_tensors(draw, _draw_shapes(draw, data_format), required, optional)
        return arguments | {"per_entry": draw.chance(0.3)}

    return drawn


def _require_flat_bias(arguments: Arguments) -> None:
    if arguments["bias"].ndim != 1:
        raise ValueError(f"bias has shape {arguments['bias'].shape}; expected one axis")


def _adapt_gradient(arguments: Arguments) -> None:
    """grad_bias is a row, and it takes its shape from bias."""
    arguments["per_entry"] = True
    if arguments["bias"].ndim == 1:
        arguments["bias"] = arguments["bias"][None]


def _adapt_gradient_of_both_ways(arguments: Arguments) -> None:
    arguments["per_entry"] = True
    _require_flat_bias(arguments)


CELL = Libnd4j("sruCell", adapt=_require_flat_bias, dtypes_of="x x")
LAYER = CELL._replace(name="", inputs="x weights bias c0 mask?")
GRADIENT = Libnd4j(
    inputs="x weights bias c0 c grad_c_last grad_h mask?",
    adapt=_adapt_gradient,
    dtypes_of="x x x x",
)
BOTH_WAYS_GRADIENT = GRADIENT._replace(adapt=_adapt_gradient_of_both_ways)
