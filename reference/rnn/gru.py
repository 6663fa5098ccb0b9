"""The gated recurrent unit, over time and for one step, and their gradients."""

from dataclasses import dataclass
from typing import NamedTuple

from ndforge.reference.activation.pointwise import sigmoid_of
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import tanh
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.rnn import _gru_arguments as arguments
from ndforge.reference.rnn._scheme import Dense, Sequences, Step, Vector


class State(NamedTuple):
    h: Vector
    r: Vector = Vector()
    u: Vector = Vector()
    c: Vector = Vector()
    recalled: Vector = Vector()
    """What the earlier h gives the candidate c."""


@dataclass
class Gru:
    x_to_gates: Dense
    x_to_c: Dense
    h_to_gates: Dense
    h_to_c: Dense
    reset_before: bool

    @staticmethod
    def of_layer(from_x: Dense, from_h: Dense, reset_before: bool) -> "Gru":
        gates = 2 * len(from_h.rows)
        return Gru(*from_x.split_columns(gates), *from_h.split_columns(gates), reset_before)

    @staticmethod
    def of_cell(to_gates: Dense, to_c: Dense) -> "Gru":
        inputs = len(to_c.rows) - len(to_c.columns)
        (x_to_gates, h_to_gates), (x_to_c, h_to_c) = (
            w.split_rows(inputs) for w in (to_gates, to_c)
        )
        return Gru(x_to_gates, x_to_c, h_to_gates, h_to_c, reset_before=True)

    def __call__(self, x: Vector, before: State) -> State:
        h = before.h
        r, u = (self.x_to_gates(x) + self.h_to_gates(h)).map(sigmoid_of).split(2)
        recalled = self.h_to_c(r * h if self.reset_before else h)
        c = (self.x_to_c(x) + (recalled if self.reset_before else r * recalled)).map(tanh)
        return State(u * h + (1 - u) * c, r, u, c, recalled)

    def backward(self, step: Step, grad: State) -> tuple[Vector, Vector]:
        """The gradients of x and of the earlier h, from those of h, r, u and c."""
        h, (_, r, u, c, recalled) = step.before.h, step.after
        dzc = (grad.h * (1 - u) + grad.c) * (1 - c * c)
        if self.reset_before:
            d_reset_h = self.h_to_c.backward(r * h, dzc)
            dr, dh = d_reset_h * h, d_reset_h * r
        else:
            dr, dh = dzc * recalled, self.h_to_c.backward(h, dzc * r)
        dz = [*(dr + grad.r) * (r * (1 - r)), *(grad.h * (h - c) + grad.u) * (u * (1 - u))]
        dx = self.x_to_gates.backward(step.x, dz) + self.x_to_c.backward(step.x, dzc)
        return dx, grad.h * u + dh + self.h_to_gates.backward(h, dz)


@op(arguments.layer_output, arguments.any_layer, FLOATS, arguments.LAYER)
def gru(
    h: Tensor,
    /,
    x: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    h0: Tensor | None = None,
    recurrent_bias: Tensor | None = None,
    reset_before: bool = False,
) -> None:
    """A GRU of N units over T steps of B sequences: h at every step.

    At each step, with the gates in PyTorch's order:

        xr, xu, xc = x[t] @ input_weights + bias
        hr, hu, hc = h @ recurrent_weights + recurrent_bias
        r = sigmoid(xr + hr), u = sigmoid(xu + hu), c = tanh(xc + r hc)
        h = u h + (1 - u) c

    x is [T, B, I], input_weights [I, 3N], recurrent_weights [N, 3N], both biases [3N], h0 [B, N]
    and h [T, B, N]. What is absent is 0. With `reset_before`, r multiplies h on its way into hc,
    and not hc itself, as in `gru_cell`.

    NumPy: none
    PyTorch: `torch.gru(x, h0[None], [input_weights.T, recurrent_weights.T, bias, recurrent_bias],
        True, 1, 0, False, False, False)[0]`
        if `all(a is not None and a.size for a in (h0, bias, recurrent_bias))`

    >>> nf.gru(np.ones((2, 1, 1)), np.ones((1, 3)), np.ones((1, 3))).ravel().round(4)
    array([0.2048, 0.3468])
    """
    from_x, from_h = Dense.of(input_weights, bias), Dense.of(recurrent_weights, recurrent_bias)
    cell, sequences = Gru.of_layer(from_x, from_h, reset_before), Sequences(x, "TBI")
    for b in range(sequences.batch):
        for step in sequences.run(b, cell, State(Vector.of(h0, h.shape[2], b))):
            step.after.h.write(h, step.t, b)


@op(arguments.layer_gradients, arguments.any_layer_and_grad, FLOATS, arguments.LAYER_GRADIENT)
def gru_bp(
    grad_x: Tensor,
    grad_input_weights: Tensor,
    grad_recurrent_weights: Tensor,
    grad_bias: Tensor | None,
    grad_h0: Tensor | None,
    grad_recurrent_bias: Tensor | None,
    /,
    x: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    grad: Tensor,
    h0: Tensor | None = None,
    recurrent_bias: Tensor | None = None,
    reset_before: bool = False,
) -> None:
    """The gradients of x, both weights, and those of bias, h0 and recurrent_bias that are given.

    libnd4j's gradient of r is for a GRU that resets before the product, which its gru does not.
    These are the derivatives of `gru`.

    >>> x, w = np.ones((2, 1, 1)), np.ones((1, 3))
    >>> grad_x, grad_wx, grad_wr = nf.gru_bp(x, w, w, grad=[[[0.0]], [[1.0]]])
    >>> grad_x.ravel().round(4)
    array([-0.0265, -0.031 ])
    """
    from_x, from_h = Dense.of(input_weights, bias), Dense.of(recurrent_weights, recurrent_bias)
    cell, sequences = Gru.of_layer(from_x, from_h, reset_before), Sequences(x, "TBI")
    units = grad.shape[2]
    for b in range(sequences.batch):
        dh = zeros = Vector([0] * units)
        for step in reversed(sequences.run(b, cell, State(Vector.of(h0, units, b)))):
            dh += Vector.of(grad, units, step.t, b)
            dx, dh = cell.backward(step, State(dh, zeros, zeros, zeros))
            dx.write(grad_x, step.t, b)
        dh.write(grad_h0, b)
    from_x.write_gradients(grad_input_weights, grad_bias)
    from_h.write_gradients(grad_recurrent_weights, grad_recurrent_bias)


@op(arguments.cell_outputs, arguments.any_cell, FLOATS, arguments.CELL)
def gru_cell(
    r: Tensor,
    u: Tensor,
    c: Tensor,
    h: Tensor,
    /,
    x: Tensor,
    h0: Tensor,
    gate_weights: Tensor,
    candidate_weights: Tensor,
    gate_bias: Tensor | None = None,
    candidate_bias: Tensor | None = None,
) -> None:
    """One step of a GRU that resets before the product: (r, u, c, h), each [B, N].

        r, u = sigmoid([x, h0] @ gate_weights + gate_bias)
        c = tanh([x, r h0] @ candidate_weights + candidate_bias)
        h = u h0 + (1 - u) c

    x is [B, I], gate_weights [I + N, 2N], candidate_weights [I + N, N], gate_bias [2N] and
    candidate_bias [N].

    NumPy: none
    PyTorch: none. Its GRU resets after the product.
    TensorFlow: `tf.raw_ops.GRUBlockCell(x=tf.cast(x, "float32"), h_prev=tf.cast(h0, "float32"),
        w_ru=tf.cast(gate_weights, "float32"), w_c=tf.cast(candidate_weights, "float32"),
        b_ru=tf.cast(gate_bias, "float32"), b_c=tf.cast(candidate_bias, "float32"))`
        if `gate_bias is not None and candidate_bias is not None and x.size and h0.size`

    >>> r, u, c, h = nf.gru_cell([[1.0]], [[0.0]], np.ones((2, 2)), np.ones((2, 1)))
    >>> u.round(4), c.round(4), h.round(4)
    (array([[0.7311]]), array([[0.7616]]), array([[0.2048]]))
    """
    to_gates, to_c = Dense.of(gate_weights, gate_bias), Dense.of(candidate_weights, candidate_bias)
    cell, sequences = Gru.of_cell(to_gates, to_c), Sequences(x, "BI")
    for b in range(sequences.batch):
        (step,) = sequences.run(b, cell, State(Vector.of(h0, h0.shape[1], b)))
        for vector, z in zip(step.after, (h, r, u, c), strict=False):
            vector.write(z, b)


@op(arguments.cell_gradients, arguments.any_cell_and_grads, FLOATS, arguments.CELL_GRADIENT)
def gru_cell_bp(
    grad_x: Tensor,
    grad_h0: Tensor,
    grad_gate_weights: Tensor,
    grad_candidate_weights: Tensor,
    grad_gate_bias: Tensor | None,
    grad_candidate_bias: Tensor | None,
    /,
    x: Tensor,
    h0: Tensor,
    gate_weights: Tensor,
    candidate_weights: Tensor,
    gate_bias: Tensor | None = None,
    candidate_bias: Tensor | None = None,
    *,
    grad_r: Tensor | None = None,
    grad_u: Tensor | None = None,
    grad_c: Tensor | None = None,
    grad_h: Tensor | None = None,
) -> None:
    """The gradients of x, h0, both weights and any biases, from those of any of r, u, c and h.

    libnd4j does not carry grad_h back through u and c, nor grad_c through r, so its result is not
    the derivative. This one is.

    >>> w_gates, w_c = np.ones((2, 2)), np.ones((2, 1))
    >>> grad_x, grad_h0, *_ = nf.gru_cell_bp([[1.0]], [[0.0]], w_gates, w_c, grad_h=[[1.0]])
    >>> grad_x.round(4), grad_h0.round(4)
    (array([[-0.0368]]), array([[0.6639]]))
    """
    to_gates, to_c = Dense.of(gate_weights, gate_bias), Dense.of(candidate_weights, candidate_bias)
    cell, sequences = Gru.of_cell(to_gates, to_c), Sequences(x, "BI")
    units = h0.shape[1]
    for b in range(sequences.batch):
        (step,) = sequences.run(b, cell, State(Vector.of(h0, units, b)))
        grads = [Vector.of(grad, units, b) for grad in (grad_h, grad_r, grad_u, grad_c)]
        dx, dh = cell.backward(step, State(*grads))
        dx.write(grad_x, b)
        dh.write(grad_h0, b)
    to_gates.write_gradients(grad_gate_weights, grad_gate_bias)
    to_c.write_gradients(grad_candidate_weights, grad_candidate_bias)
