"""A long short-term memory layer over a batch of sequences, and its gradient."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Indices, Scalar
from ndforge.reference.core.scalar import maximum, minimum, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.rnn._activations import Activation, Chosen
from ndforge.reference.rnn._lstm_arguments import (
    GRADIENT,
    LAYER,
    DataFormat,
    Direction,
    any_layer,
    any_layer_and_grads,
    arranged,
    is_bidirectional,
    layer_gradients,
    layer_outputs,
    lengths_and_clip,
    sizes_of,
)


def _or_zero(tensor: Tensor | None, index: Index) -> Number:
    return 0 if tensor is None else tensor[index]


class Unit(NamedTuple):
    """One unit at one step."""

    z: tuple[Number, ...]
    """What the input gate, forget gate, candidate and output gate are the activations of."""
    c_before: Number
    is_clipped: Number
    c: Number
    h: Number


@dataclass
class Cell:
    """The arithmetic of one unit. `peep` is its input, forget and output peepholes, or empty."""

    gate: Chosen
    candidate: Chosen
    out: Chosen
    clip: Number

    def forward(self, sums: list[Number], c_before: Number, peep: list[Number]) -> Unit:
        zi, zf, zg, zo = sums
        if peep:
            zi, zf = zi + peep[0] * c_before, zf + peep[1] * c_before
        c = self.gate(zf) * c_before + self.gate(zi) * self.candidate(zg)
        is_clipped = False
        if self.clip is not None:
            is_clipped = (self.clip > 0) & (abs(c) > self.clip)
            c = where(self.clip > 0, minimum(maximum(c, -self.clip), self.clip), c)
        if peep:
            zo = zo + peep[2] * c
        return Unit((zi, zf, zg, zo), c_before, is_clipped, c, self.gate(zo) * self.out(c))

    def backward(
        self, unit: Unit, dh: Number, dc: Number, peep: list[Number]
    ) -> tuple[list[Number], Number]:
        """The gradients of the four sums and of the earlier c, from those of h and c."""
        zi, zf, zg, zo = unit.z
        dzo = dh * self.out(unit.c) * self.gate.slope(zo)
        dc = dc + dh * self.gate(zo) * self.out.slope(unit.c)
        if peep:
            dc = dc + dzo * peep[2]
        dc = where(unit.is_clipped, 0, dc)
        dzi = dc * self.candidate(zg) * self.gate.slope(zi)
        dzf = dc * unit.c_before * self.gate.slope(zf)
        dzg = dc * self.gate(zi) * self.candidate.slope(zg)
        dc = dc * self.gate(zf)
        if peep:
            dc = dc + dzi * peep[0] + dzf * peep[1]
        return [dzi, dzf, dzg, dzo], dc


class Step(NamedTuple):
    t: int
    h_before: list[Number]
    units: list[Unit]


@dataclass
class Layer:
    """A *pass* is named by what it adds to the front of an index: (), or (0,) and (1,)."""

    x: Tensor
    input_weights: Tensor
    recurrent_weights: Tensor
    bias: Tensor | None
    seq_len: Tensor | None
    h0: Tensor | None
    c0: Tensor | None
    peepholes: Tensor | None
    cell: Cell
    data_format: str
    direction: str

    def __post_init__(self) -> None:
        self.steps, self.batch, self.inputs = sizes_of(self.x.shape, self.data_format)
        self.units = self.recurrent_weights.shape[-2]

    def sequences(self) -> Iterator[tuple[Index, int]]:
        """Every pass over every batch entry."""
        for d in indices((2,) * is_bidirectional(self.direction)):
            for b in range(self.batch):
                yield d, b

    def times(self, d: Index, b: int) -> range:
        length = self.steps if self.seq_len is None else self.seq_len[b]
        if self.direction == "backward":
            return range(self.steps - length, self.steps)[::-1]
        return range(length)[::-1] if d == (1,) else range(length)

    def x_index(self, t: int, b: int, i: int) -> Index:
        return arranged(self.data_format, t, b, i)

    def h_index(self, d: Index, t: int, b: int, n: int) -> Index:
        if self.direction == "stack":
            return (t, *d, b, n)
        return self.x_index(t, b, n + (d[0] * self.units if self.direction == "concat" else 0))

    def columns(self, n: int, count: int = 4) -> list[int]:
        """Where unit n's gates are, on the last axis of the weights."""
        return [gate * self.units + n for gate in range(count)]

    def peep(self, d: Index, n: int) -> list[Number]:
        return [self.peepholes[*d, j] for j in self.columns(n, 3)] if self.peepholes else []

    def run(self, d: Index, b: int) -> Iterator[Step]:
        units = range(self.units)
        h = [_or_zero(self.h0, (*d, b, n)) for n in units]
        c = [_or_zero(self.c0, (*d, b, n)) for n in units]
        for t in self.times(d, b):
            x = [self.x[self.x_index(t, b, i)] for i in range(self.inputs)]
            sums = [
                total(x[i] * self.input_weights[*d, i, j] for i in range(self.inputs))
                + _or_zero(self.bias, (*d, j))
                + total(h[n] * self.recurrent_weights[*d, n, j] for n in units)
                for j in range(4 * self.units)
            ]
            after = [self.cell.forward(sums[n :: self.units], c[n], self.peep(d, n)) for n in units]
            yield Step(t, h, after)
            h, c = [unit.h for unit in after], [unit.c for unit in after]


class Terms(defaultdict[Index, list[Number]]):
    """What each element of an output is the sum of. An element with no terms is 0."""

    def __init__(self) -> None:
        super().__init__(list)

    def write(self, output: Tensor | None) -> None:
        if output is not None:
            for i in indices(output.shape):
                output[i] = total(self[i])


@op(layer_outputs, any_layer, FLOATS, LAYER, check=lengths_and_clip)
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
    tensors = x, input_weights, recurrent_weights, bias, seq_len, h0, c0, peepholes
    layer = Layer(*tensors, cell, data_format, direction)
    hs, last_hs, last_cs = Terms(), Terms(), Terms()
    for d, b in layer.sequences():
        for step in layer.run(d, b):
            for n, unit in enumerate(step.units):
                hs[layer.h_index(d, step.t, b, n)].append(unit.h)
                last_hs[*d, b, n], last_cs[*d, b, n] = [unit.h], [unit.c]
    hs.write(h)
    last_hs.write(h_last)
    last_cs.write(c_last)


@op(layer_gradients, any_layer_and_grads, FLOATS, GRADIENT, check=lengths_and_clip)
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
    tensors = x, input_weights, recurrent_weights, bias, seq_len, h0, c0, peepholes
    layer = Layer(*tensors, cell, data_format, direction)
    dx, dwx, dwr, dbias, dh0, dc0, dpeep = (Terms() for _ in range(7))
    units = range(layer.units)
    for d, b in layer.sequences():
        dh = [_or_zero(grad_h_last, (*d, b, n)) for n in units]
        dc = [_or_zero(grad_c_last, (*d, b, n)) for n in units]
        for t, h_before, after in reversed(list(layer.run(d, b))):
            dz: dict[int, Number] = {}
            for n, unit in enumerate(after):
                incoming = dh[n] + _or_zero(grad_h, layer.h_index(d, t, b, n))
                gates, dc[n] = cell.backward(unit, incoming, dc[n], layer.peep(d, n))
                dz.update(zip(layer.columns(n), gates, strict=True))
                dzi, dzf, _, dzo = gates
                seen = dzi * unit.c_before, dzf * unit.c_before, dzo * unit.c
                for j, term in zip(layer.columns(n, 3), seen, strict=True):
                    dpeep[*d, j].append(term)
            for j in dz:
                dbias[*d, j].append(dz[j])
                for i in range(layer.inputs):
                    dx[layer.x_index(t, b, i)].append(dz[j] * input_weights[*d, i, j])
                    dwx[*d, i, j].append(dz[j] * x[layer.x_index(t, b, i)])
                for n in units:
                    dwr[*d, n, j].append(dz[j] * h_before[n])
            dh = [total(dz[j] * recurrent_weights[*d, n, j] for j in dz) for n in units]
            for n in units:
                dh0[*d, b, n], dc0[*d, b, n] = [dh[n]], [dc[n]]
    dx.write(grad_x)
    dwx.write(grad_input_weights)
    dwr.write(grad_recurrent_weights)
    dbias.write(grad_bias)
    Terms().write(placeholder)
    dh0.write(grad_h0)
    dc0.write(grad_c0)
    dpeep.write(grad_peepholes)
