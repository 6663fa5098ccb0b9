"""TensorFlow's block LSTM, which has one matrix of weights and gives out every gate."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Indices, Scalar, read_int, read_number
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.rnn._arguments import (
    Shapes,
    lengths_and_clips,
    matrix_sizes,
    named,
    numbered,
    outcome,
    sequence_sizes,
)
from ndforge.reference.rnn._draws import draw_cell_or_layer, draw_clip, draw_lengths, draw_sizes
from ndforge.reference.rnn._lstm import Cell, Lstm, State
from ndforge.reference.rnn._lstm_arguments import DataFormat
from ndforge.reference.rnn._scheme import Dense, Sequences, Vector, arranged

_GATE_ORDER = (0, 2, 1, 3)
"""Where i, f, g and o are among the four parts of the weights."""
PEEPHOLES = ("input_peephole", "forget_peephole", "output_peephole")
_INPUTS = ("x", "c0", "h0", "weights", *PEEPHOLES, "bias")


def _shapes(steps: int, batch: int, inputs: int, units: int, data_format: str) -> Shapes:
    return {
        "x": arranged(data_format, steps, batch, inputs),
        "c0": (batch, units),
        "h0": (batch, units),
        "weights": (inputs + units, 4 * units),
        "bias": (4 * units,),
        "seq_len": (batch,),
        "h": arranged(data_format, steps, batch, units),
    } | dict.fromkeys(PEEPHOLES, (units,))


def _outcome(
    given: dict[str, Operand | None], x: Operand, weights: Operand, data_format: str
) -> Outcome:
    if len({given[name] is None for name in PEEPHOLES}) > 1:
        raise ValueError(f"got only some of {', '.join(PEEPHOLES)}; expected all or none")
    steps, batch, inputs = sequence_sizes(x, data_format)
    units = matrix_sizes("weights", weights, "inputs + units, 4 * units")[1] // 4
    return outcome(_shapes(steps, batch, inputs, units, data_format), given, "h" * 7)


def _every_gate(
    x: Operand,
    c0: Operand | None,
    h0: Operand | None,
    weights: Operand,
    input_peephole: Operand | None,
    forget_peephole: Operand | None,
    output_peephole: Operand | None,
    bias: Operand | None,
    seq_len: Operand | None,
    data_format: str,
) -> Outcome:
    tensors = x, c0, h0, weights, input_peephole, forget_peephole, output_peephole, bias
    return _outcome(named(_INPUTS, *tensors) | {"seq_len": seq_len}, x, weights, data_format)


def _every_gate_once(
    x: Operand,
    c0: Operand,
    h0: Operand,
    weights: Operand,
    input_peephole: Operand | None,
    forget_peephole: Operand | None,
    output_peephole: Operand | None,
    bias: Operand | None,
) -> Outcome:
    tensors = x, c0, h0, weights, input_peephole, forget_peephole, output_peephole, bias
    return _outcome(named(_INPUTS, *tensors), x, weights, "BI")


def _any_cell(draw: Draw, data_format: str = "BI") -> Arguments:
    shapes = _shapes(*draw_sizes(draw, 4, data_format), data_format)
    required = " ".join(["x", "weights", *draw.choice((), PEEPHOLES)])
    arguments = draw_cell_or_layer(draw, shapes, required) | draw_clip(draw)
    return arguments | {"forget_bias": draw.choice(0, 1, -0.375)}


def _any_block(draw: Draw) -> Arguments:
    data_format = draw.choice(*get_args(DataFormat))
    arguments = _any_cell(draw, data_format) | {"data_format": data_format}
    sizes = dict(zip(data_format, arguments["x"].shape, strict=True))
    return arguments | draw_lengths(draw, sizes["T"], sizes["B"])


def _adapt_cell(arguments: Arguments) -> None:
    has_peepholes = read_int(arguments.pop("has_peepholes"))
    for name in PEEPHOLES:
        given = arguments.pop(name)
        if has_peepholes:
            arguments[name] = given[0] if given.shape[:-1] == (1,) else given
    arguments["cell_clip"] = max(read_number(arguments["cell_clip"]), 0)


def _adapt_block(arguments: Arguments) -> None:
    _adapt_cell(arguments)
    del arguments["max_time"]
    formats = "TBI", "BIT", "BTI"
    arguments["data_format"] = numbered("data_format", arguments["data_format"], formats)


_CELL = Libnd4j(
    "lstmBlockCell",
    inputs=" ".join(_INPUTS),
    t_args="forget_bias cell_clip",
    i_args="has_peepholes",
    adapt=_adapt_cell,
    dtypes_of="x " * 7,
)
_BLOCK = _CELL._replace(
    name="lstmBlock",
    inputs=f"max_time {_CELL.inputs}",
    i_args="has_peepholes data_format",
    adapt=_adapt_block,
)


def block_lstm(
    outputs: Sequence[Tensor],
    sequences: Sequences,
    h0: Tensor | None,
    c0: Tensor | None,
    dense: Dense,
    peepholes: Sequence[Tensor | None],
    cell: Cell,
) -> None:
    units = len(dense.columns) // 4
    columns = [part * units + n for part in _GATE_ORDER for n in range(units)]
    from_x, from_h = replace(dense, columns=columns).split_rows(sequences.inputs)
    lstm = Lstm(cell, from_x, from_h, Vector(p for each in peepholes if each for p in each.flat))
    for z in outputs:
        z.flat[:] = 0
    for b in range(sequences.batch):
        for step in sequences.run(b, lstm, State(Vector.of(h0, units, b), Vector.of(c0, units, b))):
            for n, unit in enumerate(step.after.units):
                numbers = unit.i, unit.c, unit.f, unit.o, unit.g, unit.squashed_c, unit.h
                for z, number in zip(outputs, numbers, strict=True):
                    z[sequences.index(step.t, b, n)] = number


@op(_every_gate, _any_block, FLOATS, _BLOCK, check=lengths_and_clips)
def lstm_block(
    i: Tensor,
    c: Tensor,
    f: Tensor,
    o: Tensor,
    g: Tensor,
    tanh_c: Tensor,
    h: Tensor,
    /,
    x: Tensor,
    weights: Tensor,
    bias: Tensor | None = None,
    *,
    h0: Tensor | None = None,
    c0: Tensor | None = None,
    input_peephole: Tensor | None = None,
    forget_peephole: Tensor | None = None,
    output_peephole: Tensor | None = None,
    forget_bias: Scalar = 0.0,
    cell_clip: Scalar | None = None,
    seq_len: Indices | None = None,
    data_format: DataFormat = "TBI",
) -> None:
    """`lstm_block_cell` over time: (i, c, f, o, g, tanh_c, h) at every step.

    x is [T, B, I] and the results are [T, B, N], with their axes in the order of `data_format`.
    h0 and c0 are [B, N], or else 0. `seq_len` [B] keeps the first steps of each sequence, and after
    them the results are 0.

    libnd4j takes a max_time and does not read it, and nor does `execute`.

    NumPy: none
    PyTorch: none
    TensorFlow: `tf.raw_ops.BlockLSTM(seq_len_max=len(x), x=tf.cast(x, "float32"),
        h_prev=tf.cast(h0, "float32"), cs_prev=tf.cast(c0, "float32"),
        w=tf.cast(weights, "float32"), b=tf.cast(bias, "float32"),
        wci=tf.cast(input_peephole, "float32"), wcf=tf.cast(forget_peephole, "float32"),
        wco=tf.cast(output_peephole, "float32"), forget_bias=forget_bias,
        cell_clip=cell_clip or -1, use_peephole=True)`
        if `all(a is not None and a.size for a in (x, h0, c0, bias, input_peephole))`

    >>> *gates, h = nf.lstm_block(np.ones((2, 1, 1)), np.ones((2, 4)))
    >>> h.ravel().round(4)
    array([0.3696, 0.6505])
    """
    peepholes = input_peephole, forget_peephole, output_peephole
    sequences, dense = Sequences(x, data_format, seq_len), Dense.of(weights, bias)
    cell = Cell(clip=cell_clip, forget_bias=forget_bias)
    block_lstm((i, c, f, o, g, tanh_c, h), sequences, h0, c0, dense, peepholes, cell)


@op(_every_gate_once, _any_cell, FLOATS, _CELL, check=lengths_and_clips)
def lstm_block_cell(
    i: Tensor,
    c: Tensor,
    f: Tensor,
    o: Tensor,
    g: Tensor,
    tanh_c: Tensor,
    h: Tensor,
    /,
    x: Tensor,
    h0: Tensor,
    c0: Tensor,
    weights: Tensor,
    bias: Tensor | None = None,
    *,
    input_peephole: Tensor | None = None,
    forget_peephole: Tensor | None = None,
    output_peephole: Tensor | None = None,
    forget_bias: Scalar = 0.0,
    cell_clip: Scalar | None = None,
) -> None:
    """One LSTM step that gives out all that it computes: (i, c, f, o, g, tanh_c, h), each [B, N].

        zi, zg, zf, zo = [x, h0] @ weights + bias
        i = sigmoid(zi + input_peephole c0), f = sigmoid(zf + forget_bias + forget_peephole c0)
        g = tanh(zg), c = f c0 + i g, clipped to +-cell_clip unless that is 0
        o = sigmoid(zo + output_peephole c), h = o tanh(c)

    x is [B, I], weights [I + N, 4N] and bias [4N]. The candidate g comes second in them, where
    `lstm_layer` has it third. The peepholes are each [N]; give all or none.

    In `execute`, c0 comes before h0, and a negative cell_clip is none.

    NumPy: none
    PyTorch: none. TensorFlow's `LSTMBlockCell` computes the same.

    >>> i, c, f, o, g, tanh_c, h = nf.lstm_block_cell([[1.0]], [[0.0]], [[0.0]], np.ones((2, 4)))
    >>> i.round(4), g.round(4), c.round(4)
    (array([[0.7311]]), array([[0.7616]]), array([[0.5568]]))
    """
    peepholes = input_peephole, forget_peephole, output_peephole
    sequences, dense = Sequences(x, "BI"), Dense.of(weights, bias)
    cell = Cell(clip=cell_clip, forget_bias=forget_bias)
    block_lstm((i, c, f, o, g, tanh_c, h), sequences, h0, c0, dense, peepholes, cell)
