"""One step of lstm_layer, and its gradient."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.rnn._activations import Activation
from ndforge.reference.rnn._arguments import lengths_and_clips
from ndforge.reference.rnn._lstm import Cell, Lstm, State
from ndforge.reference.rnn._lstm_arguments import (
    any_cell,
    any_cell_and_grads,
    cell_gradients,
    cell_outputs,
)
from ndforge.reference.rnn._lstm_conventions import CELL, CELL_GRADIENT
from ndforge.reference.rnn._scheme import Dense, Step, Vector


@op(cell_outputs, any_cell, FLOATS, CELL, check=lengths_and_clips)
def lstm_layer_cell(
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
    cell_clip: Scalar | None = None,
    gate_activation: Activation = "sigmoid",
    cell_activation: Activation = "tanh",
    out_activation: Activation = "tanh",
) -> None:
    """One step of `lstm_layer`: the next (h, c), from x and the last ones.

    x is [B, I], and h0, c0, h and c are [B, N]. The axis B may be left out of them all.

    NumPy: none
    PyTorch: `torch.lstm_cell(x, (h0, c0), input_weights.T, recurrent_weights.T, bias, 0 * bias)`
        if `bias is not None and x.ndim == 2`

    >>> wx, wr = np.ones((1, 4)), np.ones((1, 4))
    >>> h, c = nf.lstm_layer_cell([1.0], [0.0], [0.0], wx, wr)
    >>> h.round(4), c.round(4)
    (array([0.3696]), array([0.5568]))
    """
    cell = Cell(gate_activation, cell_activation, out_activation, cell_clip)
    from_x, from_h = Dense.of(input_weights, bias), Dense.of(recurrent_weights)
    lstm = Lstm(cell, from_x, from_h, Vector(peepholes.flat if peepholes else ()))
    for b in indices(x.shape[:-1]):
        x_b, h_b, c_b = (Vector.of(given, given.shape[-1], *b) for given in (x, h0, c0))
        after = lstm(x_b, State(h_b, c_b))
        after.h.write(h, *b)
        after.c.write(c, *b)


@op(cell_gradients, any_cell_and_grads, FLOATS, CELL_GRADIENT, check=lengths_and_clips)
def lstm_layer_cell_bp(
    grad_x: Tensor,
    grad_input_weights: Tensor,
    grad_recurrent_weights: Tensor,
    grad_bias: Tensor | None,
    grad_h0: Tensor,
    grad_c0: Tensor,
    grad_peepholes: Tensor | None,
    /,
    x: Tensor,
    h0: Tensor,
    c0: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    grad_h: Tensor | None = None,
    grad_c: Tensor | None = None,
    peepholes: Tensor | None = None,
    cell_clip: Scalar | None = None,
    gate_activation: Activation = "sigmoid",
    cell_activation: Activation = "tanh",
    out_activation: Activation = "tanh",
) -> None:
    """The gradients of x, both weights, any bias, h0, c0 and any peepholes, in that order.

    Give the gradient of h, of c, or of both. libnd4j takes only that of h.

    >>> wx, wr = np.ones((1, 4)), np.ones((1, 4))
    >>> *_, grad_h0, grad_c0 = nf.lstm_layer_cell_bp([1.0], [0.0], [0.0], wx, wr, grad_c=[1.0])
    >>> grad_c0.round(4)  # the forget gate
    array([0.7311])
    """
    cell = Cell(gate_activation, cell_activation, out_activation, cell_clip)
    from_x, from_h = Dense.of(input_weights, bias), Dense.of(recurrent_weights)
    lstm = Lstm(cell, from_x, from_h, Vector(peepholes.flat if peepholes else ()))
    for b in indices(x.shape[:-1]):
        x_b, h_b, c_b = (Vector.of(given, given.shape[-1], *b) for given in (x, h0, c0))
        dh, dc = (Vector.of(grad, h0.shape[-1], *b) for grad in (grad_h, grad_c))
        step = Step(0, x_b, before := State(h_b, c_b), lstm(x_b, before))
        for grad, z in zip(lstm.backward(step, dh, dc), (grad_x, grad_h0, grad_c0), strict=True):
            grad.write(z, *b)
    from_x.write_gradients(grad_input_weights, grad_bias)
    from_h.write_gradients(grad_recurrent_weights)
    lstm.grad_peepholes.write(grad_peepholes)
