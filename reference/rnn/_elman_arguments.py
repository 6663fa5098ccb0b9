"""The plain recurrent networks' arguments: how they are checked, drawn and read from libnd4j."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome
from ndforge.reference.rnn._arguments import (
    Shapes,
    format_of,
    matrix_sizes,
    outcome,
    sequence_sizes,
)
from ndforge.reference.rnn._draws import draw_lengths, draw_sizes, draw_tensors
from ndforge.reference.rnn._scheme import arranged

_TENSORS = ("input_weights", "recurrent_weights", "bias", "h0")
_WAYS = ("_fw", "_bw")


def _shapes(sizes: Sequence[int], units: dict[str, int], time_major: bool) -> Shapes:
    """`units` is by what each direction adds to its names."""
    (steps, batch, inputs), data_format = sizes, "TBI" if time_major else "BTI"
    shapes = {"x": arranged(data_format, steps, batch, inputs), "seq_len": (batch,)}
    for way, n in units.items():
        shapes[f"input_weights{way}"], shapes[f"recurrent_weights{way}"] = (inputs, n), (n, n)
        shapes[f"bias{way}"], shapes[f"h0{way}"] = (2 * n,), (batch, n)
        shapes[f"h{way}"] = arranged(data_format, steps, batch, n)
    return shapes | {"h": arranged(data_format, steps, batch, sum(units.values()))}


def _outcome(
    x: Operand,
    seq_len: Operand | None,
    time_major: bool,
    outputs: str,
    ways: Mapping[str, Sequence[Any]],
) -> Outcome:
    sizes, units = sequence_sizes(x, "TBI" if time_major else "BTI"), {}
    given = {"x": x, "seq_len": seq_len}
    for way, tensors in ways.items():
        units[way], _ = matrix_sizes(f"recurrent_weights{way}", tensors[1], "units, units")
        given.update(zip([name + way for name in _TENSORS], tensors, strict=True))
    return outcome(_shapes(sizes, units, time_major), given, outputs.split())


def dynamic_outputs(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Operand | None,
    h0: Operand | None,
    seq_len: Operand | None,
    time_major: bool,
) -> Outcome:
    ways = {"": (input_weights, recurrent_weights, bias, h0)}
    return _outcome(x, seq_len, time_major, "h h0", ways)


def static_outputs(
    x: Operand,
    input_weights: Operand,
    recurrent_weights: Operand,
    bias: Operand | None,
    h0: Operand | None,
    seq_len: Operand | None,
) -> Outcome:
    return dynamic_outputs(x, input_weights, recurrent_weights, bias, h0, seq_len, True)


def paired_outputs(
    x: Operand,
    input_weights_fw: Operand,
    recurrent_weights_fw: Operand,
    bias_fw: Operand | None,
    h0_fw: Operand | None,
    input_weights_bw: Operand,
    recurrent_weights_bw: Operand,
    bias_bw: Operand | None,
    h0_bw: Operand | None,
    seq_len: Operand | None,
    time_major: bool,
) -> Outcome:
    forward = input_weights_fw, recurrent_weights_fw, bias_fw, h0_fw
    backward = input_weights_bw, recurrent_weights_bw, bias_bw, h0_bw
    ways = {"_fw": forward, "_bw": backward}
    return _outcome(x, seq_len, time_major, "h_fw h_bw h0_fw h0_bw", ways)


def joined_outputs(
    x: Operand,
    input_weights_fw: Operand,
    recurrent_weights_fw: Operand,
    bias_fw: Operand | None,
    h0_fw: Operand | None,
    input_weights_bw: Operand,
    recurrent_weights_bw: Operand,
    bias_bw: Operand | None,
    h0_bw: Operand | None,
    seq_len: Operand | None,
) -> Outcome:
    forward = input_weights_fw, recurrent_weights_fw, bias_fw, h0_fw
    backward = input_weights_bw, recurrent_weights_bw, bias_bw, h0_bw
    return _outcome(x, seq_len, True, "h h0_fw h0_bw", {"_fw": forward, "_bw": backward})


def _any_network(draw: Draw, ways: Sequence[str], time_major: bool) -> Arguments:
    steps, batch, inputs, first = draw_sizes(draw, 2, "TBI")
    second = draw.choice(first, first, draw.size(first))
    shapes = _shapes(
        (steps, batch, inputs), dict(zip(ways, (first, second), strict=False)), time_major
    )
    arguments = draw_tensors(draw, shapes, "x") | draw_lengths(draw, steps, batch)
    for way in ways:
        weights = f"input_weights{way} recurrent_weights{way}"
        arguments |= {f"bias{way}": None} | draw_tensors(
            draw, shapes, weights, f"bias{way} h0{way}"
        )
    return arguments


def any_static(draw: Draw) -> Arguments:
    return _any_network(draw, [""], time_major=True)


def any_dynamic(draw: Draw) -> Arguments:
    return _any_network(draw, [""], time_major := draw.chance()) | {"time_major": time_major}


def any_joined(draw: Draw) -> Arguments:
    return _any_network(draw, _WAYS, time_major=True)


def any_paired(draw: Draw) -> Arguments:
    return _any_network(draw, _WAYS, time_major := draw.chance()) | {"time_major": time_major}


def _read_time_major(arguments: Arguments) -> None:
    if "time_major" in arguments:
        arguments["time_major"] = read_int(arguments["time_major"]) != 0


def _adapt_one_way(arguments: Arguments) -> None:
    """A lone fifth input is h0 only if it is a matrix. A length past the end keeps every step."""
    _read_time_major(arguments)
    if "h0" in arguments and "seq_len" not in arguments and arguments["h0"].ndim != 2:
        arguments["seq_len"] = arguments.pop("h0")
    if "seq_len" in arguments and arguments["x"].ndim == 3:
        steps = arguments["x"].shape[format_of(arguments).index("T")]
        arguments["seq_len"] = np.minimum(converted(arguments["seq_len"], INT64), steps)


def _adapt_dynamic(arguments: Arguments) -> None:
    arguments.setdefault("time_major", 0)
    _adapt_one_way(arguments)


def _adapt_both_ways(arguments: Arguments) -> None:
    """A lone eighth input is seq_len."""
    _read_time_major(arguments)
    if "h0_fw" in arguments and "h0_bw" not in arguments:
        arguments["seq_len"] = arguments.pop("h0_fw")


STATIC = Libnd4j(
    inputs="x input_weights recurrent_weights bias h0? seq_len?",
    adapt=_adapt_one_way,
    dtypes_of="x x",
)
DYNAMIC = STATIC._replace(i_args="time_major?", adapt=_adapt_dynamic)
JOINED = Libnd4j(
    inputs="x input_weights_fw recurrent_weights_fw bias_fw"
    " input_weights_bw recurrent_weights_bw bias_bw h0_fw? h0_bw? seq_len?",
    adapt=_adapt_both_ways,
    dtypes_of="x x x",
)
PAIRED = JOINED._replace(i_args="time_major?", dtypes_of="x x x x")
