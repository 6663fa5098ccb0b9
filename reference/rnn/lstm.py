"""The LSTM with a projection of its output, over time and for one step."""

from collections.abc import Callable
from functools import partial

from ndforge.reference.core.adapters import form_of
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar, read_int, read_number
from ndforge.reference.core.rules import Outcome, require_shape
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.rnn._arguments import (
    Shapes,
    lengths_and_clips,
    matrix_sizes,
    named,
    outcome,
    sequence_sizes,
)
from ndforge.reference.rnn._draws import draw_cell_or_layer, draw_clip, draw_sizes
from ndforge.reference.rnn._lstm import Cell, Lstm, State, clipped
from ndforge.reference.rnn._scheme import Dense, Sequences, Vector, arranged

_INPUTS = "x h0 c0 input_weights recurrent_weights peepholes projection_weights bias"


def _shapes(steps: int, batch: int, inputs: int, units: int, kept: int, data_format: str) -> Shapes:
    return {
        "x": arranged(data_format, steps, batch, inputs),
        "h0": (batch, kept),
        "c0": (batch, units),
        "input_weights": (inputs, 4 * units),
        "recurrent_weights": (kept, 4 * units),
        "peepholes": (3 * units,),
        "projection_weights": (units, kept),
        "bias": (4 * units,),
        "h": arranged(data_format, steps, batch, kept),
        "c": arranged(data_format, steps, batch, units),
    }


def _h_and_c(data_format: str) -> Callable[..., Outcome]:
    def rule(
        x: Operand,
        h0: Operand | None,
        c0: Operand | None,
        input_weights: Operand,
        recurrent_weights: Operand,
        peepholes: Operand | None,
        projection_weights: Operand | None,
        bias: Operand | None,
    ) -> Outcome:
        steps, batch, inputs = sequence_sizes(x, data_format)
        units = kept = matrix_sizes("input_weights", input_weights, "inputs, 4 * units")[1] // 4
        if projection_weights:
            _, kept = matrix_sizes("projection_weights", projection_weights, "units, outputs")
        tensors = x, h0, c0, input_weights, recurrent_weights, peepholes, projection_weights, bias
        shapes = _shapes(steps, batch, inputs, units, kept, data_format)
        return outcome(shapes, named(_INPUTS.split(), *tensors), "hc")

    return rule


def _any_lstm(draw: Draw, data_format: str) -> Arguments:
    steps, batch, inputs, units = draw_sizes(draw, 4, data_format)
    extras = draw.choice("", "peepholes", "projection_weights", "peepholes projection_weights")
    kept = draw.size(units + 1, empty=True) if "projection" in extras else units
    shapes = _shapes(steps, batch, inputs, units, kept, data_format)
    arguments = draw_cell_or_layer(draw, shapes, f"x input_weights recurrent_weights {extras}")
    arguments |= draw_clip(draw) | draw_clip(draw, "projection_clip")
    return arguments | {"forget_bias": draw.choice(0, 1, -0.375)}


def _without_unused(arguments: Arguments) -> None:
    """libnd4j checks the shapes even of the inputs that its flags switch off."""
    batch, units = matrix_sizes("c0", form_of(arguments["c0"]), "batch, units")
    _, kept = matrix_sizes("h0", form_of(arguments["h0"]), "batch, outputs")
    for name in ("peepholes", "projection_weights"):
        if not read_int(arguments.pop(f"has_{name}")):
            expected = _shapes(0, batch, 0, units, kept, "BI")[name]
            require_shape(name, form_of(arguments.pop(name)), expected)
    if "projection_weights" not in arguments:
        del arguments["projection_clip"]
    arguments["cell_clip"] = max(read_number(arguments["cell_clip"]), 0)


_LSTM = Libnd4j(
    inputs=_INPUTS,
    t_args="cell_clip projection_clip forget_bias",
    i_args="has_peepholes has_projection_weights",
    adapt=_without_unused,
    dtypes_of="x x",
)


def projected_lstm(
    h: Tensor,
    c: Tensor,
    sequences: Sequences,
    h0: Tensor | None,
    c0: Tensor | None,
    unprojected: Lstm,
    projection_weights: Tensor | None,
    projection_clip: Number,
) -> None:
    def cell(x: Vector, before: State) -> State:
        after = unprojected(x, before)
        if projection_weights is None:
            return after
        projected = Dense.of(projection_weights)(after.h)
        return State(projected.map(partial(clipped, clip=projection_clip)), after.c)

    for b in range(sequences.batch):
        start = State(Vector.of(h0, h.shape[-1], b), Vector.of(c0, c.shape[-1], b))
        for step in sequences.run(b, cell, start):
            sequences.write(step.after.h, h, step.t, b)
            sequences.write(step.after.c, c, step.t, b)


@op(_h_and_c("TBI"), partial(_any_lstm, data_format="TBI"), FLOATS, _LSTM, check=lengths_and_clips)
def lstm(
    h: Tensor,
    c: Tensor,
    /,
    x: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    h0: Tensor | None = None,
    c0: Tensor | None = None,
    peepholes: Tensor | None = None,
    projection_weights: Tensor | None = None,
    forget_bias: Scalar = 0.0,
    cell_clip: Scalar | None = None,
    projection_clip: Scalar | None = None,
) -> None:
    """An LSTM of N units whose output may be projected to P numbers: (h, c) at each of T steps.

        zi, zf, zg, zo = x[t] @ input_weights + bias + h @ recurrent_weights
        c = sigmoid(zf + forget_bias + pf c) c + sigmoid(zi + pi c) tanh(zg), clipped to +-cell_clip
        h = (sigmoid(zo + po c) tanh(c)) @ projection_weights, clipped to +-projection_clip

    x is [T, B, I], h0 [B, P], c0 [B, N], input_weights [I, 4N], recurrent_weights [P, 4N], bias
    [4N], peepholes [3N] for pi, pf and po, and projection_weights [N, P]. Without those, P is N and
    h is not clipped. What else is absent is 0. A clip of 0 is none, as is a negative cell_clip in
    `execute`.

    `lstm_layer` has no projection, but has directions, lengths and a gradient.

    NumPy: none
    PyTorch: none. `torch.nn.LSTM` with `proj_size` computes the same, from transposed weights.

    >>> x, wx, wr, wp = np.ones((2, 1, 1)), np.ones((1, 8)), np.ones((1, 8)), np.ones((2, 1))
    >>> h, c = nf.lstm(x, wx, wr, projection_weights=wp, projection_clip=1)
    >>> h.ravel().round(4), c.shape
    (array([0.7392, 1.    ]), (2, 1, 2))
    """
    cell, peeps = Cell(clip=cell_clip, forget_bias=forget_bias), peepholes.flat if peepholes else ()
    units = Lstm(cell, Dense.of(input_weights, bias), Dense.of(recurrent_weights), Vector(peeps))
    projected_lstm(h, c, Sequences(x, "TBI"), h0, c0, units, projection_weights, projection_clip)


@op(
    _h_and_c("BI"),
    partial(_any_lstm, data_format="BI"),
    FLOATS,
    _LSTM._replace(name="lstmCell"),
    check=lengths_and_clips,
)
def lstm_cell(
    h: Tensor,
    c: Tensor,
    /,
    x: Tensor,
    h0: Tensor,
    c0: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    peepholes: Tensor | None = None,
    projection_weights: Tensor | None = None,
    forget_bias: Scalar = 0.0,
    cell_clip: Scalar | None = None,
    projection_clip: Scalar | None = None,
) -> None:
    """One step of `lstm`: the next (h, c), from x [B, I] and the last ones.

    NumPy: none
    PyTorch: `torch.lstm_cell(x, (h0, c0), input_weights.T, recurrent_weights.T, bias, 0 * bias)`
        if `bias is not None`

    >>> h, c = nf.lstm_cell([[1.0]], [[0.0]], [[0.0]], np.ones((1, 4)), np.ones((1, 4)))
    >>> h.round(4), c.round(4)
    (array([[0.3696]]), array([[0.5568]]))
    """
    cell, peeps = Cell(clip=cell_clip, forget_bias=forget_bias), peepholes.flat if peepholes else ()
    units = Lstm(cell, Dense.of(input_weights, bias), Dense.of(recurrent_weights), Vector(peeps))
    projected_lstm(h, c, Sequences(x, "BI"), h0, c0, units, projection_weights, projection_clip)
