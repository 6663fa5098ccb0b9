"""A long short-term memory layer over a batch of sequences, and its gradient."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Indices, Scalar
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.rnn._activations import Activation
from ndforge.reference.rnn._arguments import lengths_and_clips
from ndforge.reference.rnn._lstm import Cell, Lstm, State
from ndforge.reference.rnn._lstm_arguments import (
    DataFormat,
    Direction,
    any_layer,
    any_layer_and_grads,
    is_bidirectional,
    layer_gradients,
    layer_outputs,
)
from ndforge.reference.rnn._lstm_conventions import GRADIENT, LAYER
from ndforge.reference.rnn._scheme import Dense, Sequences, Step, Terms, Vector


@dataclass
class Layer:
    """A *pass* is named by what it adds to the front of an index: (), or (0,) and (1,)."""

    sequences: Sequences
    cell: Cell
    from_x: Dense
    from_h: Dense
    h0: Tensor | None
    c0: Tensor | None
    peepholes: Tensor | None
    direction: str

    def __post_init__(self) -> None:
        self.units, self.grad_peepholes = len(self.from_h.rows), Terms()

    def runs(self) -> Iterator[tuple[Index, int, Lstm, list[Step]]]:
        """The steps of every pass over every batch entry."""
        keeps_end = self.direction == "backward"
        for d in indices((2,) * is_bidirectional(self.direction)):
            from_x, from_h = replace(self.from_x, front=d), replace(self.from_h, front=d)
            peepholes = Vector.of(self.peepholes, 3 * self.units if self.peepholes else 0, *d)
            lstm = Lstm(self.cell, from_x, from_h, peepholes, self.grad_peepholes)
            for b in range(self.sequences.batch):
                h, c = (Vector.of(given, self.units, *d, b) for given in (self.h0, self.c0))
                is_reversed = keeps_end or d == (1,)
                yield d, b, lstm, self.sequences.run(b, lstm, State(h, c), is_reversed, keeps_end)

    def h_indices(self, d: Index, t: int, b: int) -> list[Index]:
        if self.direction == "stack":
            return [(t, *d, b, n) for n in range(self.units)]
        first = d[0] * self.units if self.direction == "concat" else 0
        return [self.sequences.index(t, b, first + n) for n in range(self.units)]


@op(layer_outputs, any_layer, FLOATS, LAYER, check=lengths_and_clips)
def lstm_layer(
    h: Tensor | None,
    h_last: Tensor | None,
    c_last: Tensor | None,
    /,
    x: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    seq_len: Indices | None = None,
    h0: Tensor | None = None,
    c0: Tensor | None = None,
    peepholes: Tensor | None = None,
    cell_clip: Scalar | None = None,
    data_format: DataFormat = "TBI",
    direction: Direction = "forward",
    gate_activation: Activation = "sigmoid",
    cell_activation: Activation = "tanh",
    out_activation: Activation = "tanh",
    return_sequence: bool = True,
    return_last_h: bool = True,
    return_last_c: bool = True,
) -> None:
    """An LSTM of N units over T steps of B sequences: (h, h_last, c_last), or those asked for.

    At each step, with the gates in PyTorch's order:

        zi, zf, zg, zo = x[t] @ input_weights + bias + h @ recurrent_weights
        c = gate(zf + pf c) c + gate(zi + pi c) cell(zg), clipped to +-cell_clip unless that is 0
        h = gate(zo + po c) out(c)

    x is [T, B, I] and h is [T, B, N], both with their axes in the order of `data_format`.
    input_weights is [I, 4N], recurrent_weights [N, 4N], bias [4N], and peepholes [3N] for pi, pf
    and po. h0, c0, h_last and c_last are [B, N]. What is absent is 0.

    The directions "sum", "concat" and "stack" run both ways, and put an axis of 2 in front of the
    weights and states. They add the two h, join them as 2N units, or stack them as [T, 2, B, N].

    `seq_len` [B] keeps the first steps of each sequence, or the last for direction "backward".
    Elsewhere x is ignored and h is 0. A sequence of no steps has 0 for h_last and c_last.

    An activation is "tanh", "relu", "sigmoid", "hard_sigmoid", "softsign", "softplus",
    ("affine", alpha, beta), ("scaled_tanh", alpha, beta), ("leaky_relu", alpha),
    ("thresholded_relu", alpha) or ("elu", alpha).

    NumPy: none
    PyTorch: none. `torch.nn.LSTM` computes the same with the default activations. Its weights are
        transposed, it adds two biases, and it has no peepholes or clipping.

    >>> x, wx, wr = np.ones((3, 1, 1)), np.ones((1, 4)), np.ones((1, 4))
    >>> h, h_last, c_last = nf.lstm_layer(x, wx, wr, seq_len=[2])
    >>> h.ravel().round(4), c_last.round(4)
    (array([0.3696, 0.6505, 0.    ]), array([[1.1444]]))
    """
    cell = Cell(gate_activation, cell_activation, out_activation, cell_clip)
    sequences = Sequences(x, data_format, seq_len)
    from_x, from_h = Dense.of(input_weights, bias), Dense.of(recurrent_weights)
    layer = Layer(sequences, cell, from_x, from_h, h0, c0, peepholes, direction)
    hs, last_hs, last_cs = Terms(), Terms(), Terms()
    for d, b, _, steps in layer.runs():
        for step in steps:
            for index, number in zip(layer.h_indices(d, step.t, b), step.after.h, strict=True):
                hs[index].append(number)
        if steps:
            last_hs.add(steps[-1].after.h, *d, b)
            last_cs.add(steps[-1].after.c, *d, b)
    hs.write(h)
    last_hs.write(h_last)
    last_cs.write(c_last)


@op(layer_gradients, any_layer_and_grads, FLOATS, GRADIENT, check=lengths_and_clips)
def lstm_layer_bp(
    grad_x: Tensor,
    grad_input_weights: Tensor,
    grad_recurrent_weights: Tensor,
    grad_bias: Tensor | None,
    placeholder: Tensor | None,
    grad_h0: Tensor | None,
    grad_c0: Tensor | None,
    grad_peepholes: Tensor | None,
    /,
    x: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    grad_h: Tensor | None = None,
    grad_h_last: Tensor | None = None,
    grad_c_last: Tensor | None = None,
    seq_len: Indices | None = None,
    h0: Tensor | None = None,
    c0: Tensor | None = None,
    peepholes: Tensor | None = None,
    cell_clip: Scalar | None = None,
    data_format: DataFormat = "TBI",
    direction: Direction = "forward",
    gate_activation: Activation = "sigmoid",
    cell_activation: Activation = "tanh",
    out_activation: Activation = "tanh",
    seq_len_placeholder: bool = False,
) -> None:
    """The gradients of x, both weights, and those of bias, h0, c0 and peepholes that are given.

    Give the gradient of at least one of lstm_layer's outputs. Nothing flows back through a clipped
    c or a step outside `seq_len`. `seq_len_placeholder` puts zeros for seq_len ahead of grad_h0, as
    libnd4j does.

    >>> x, wx, wr = np.ones((2, 1, 1)), np.ones((1, 4)), np.ones((1, 4))
    >>> grad_x, grad_wx, grad_wr = nf.lstm_layer_bp(x, wx, wr, grad_h_last=[[1.0]])
    >>> grad_x.ravel().round(4)
    array([0.1813, 0.2421])
    """
    cell = Cell(gate_activation, cell_activation, out_activation, cell_clip)
    sequences = Sequences(x, data_format, seq_len)
    from_x, from_h = Dense.of(input_weights, bias), Dense.of(recurrent_weights)
    layer = Layer(sequences, cell, from_x, from_h, h0, c0, peepholes, direction)
    dxs, dh0, dc0 = Terms(), Terms(), Terms()
    for d, b, lstm, steps in layer.runs():
        dh, dc = (Vector.of(grad, layer.units, *d, b) for grad in (grad_h_last, grad_c_last))
        for step in reversed(steps):
            if grad_h:
                dh += Vector(grad_h[index] for index in layer.h_indices(d, step.t, b))
            dx, dh, dc = lstm.backward(step, dh, dc)
            for i, number in enumerate(dx):
                dxs[sequences.index(step.t, b, i)].append(number)
        if steps:
            dh0.add(dh, *d, b)
            dc0.add(dc, *d, b)
    dxs.write(grad_x)
    from_x.write_gradients(grad_input_weights, grad_bias)
    from_h.write_gradients(grad_recurrent_weights)
    Terms().write(placeholder)
    dh0.write(grad_h0)
    dc0.write(grad_c0)
    layer.grad_peepholes.write(grad_peepholes)
