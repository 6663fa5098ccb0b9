"""The simple recurrent unit, whose state passes through no matrix, and its gradients."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.linalg._matrices import transposed
from ndforge.reference.rnn._scheme import Sequences
from ndforge.reference.rnn._sru import Layer
from ndforge.reference.rnn._sru_arguments import (
    BOTH_WAYS,
    BOTH_WAYS_GRADIENT,
    CELL,
    GRADIENT,
    LAYER,
    ONE_WAY,
    any_cell,
    any_layer,
    any_layer_and_grads,
    cell_outputs,
    gradients,
    outputs,
)


@op(cell_outputs, any_cell, FLOATS, CELL)
def sru_cell(
    h: Tensor, c: Tensor, /, x: Tensor, c0: Tensor, weights: Tensor, bias: Tensor | None = None
) -> None:
    """One step of a simple recurrent unit: (h, c), from x and the last c, all [B, N].

        u, zf, zr = x @ weights
        f = sigmoid(zf + bias[:N]), r = sigmoid(zr + bias[N:])
        c = f c0 + (1 - f) u
        h = r tanh(c) + (1 - r) x

    weights is [N, 3N] and bias [2N].

    NumPy: none
    PyTorch: none

    >>> h, c = nf.sru_cell([[1.0]], [[0.0]], [[2.0, 0.0, 0.0]])
    >>> h.round(4), c
    (array([[0.8808]]), array([[1.]]))
    """
    Layer(Sequences(x, "BI"), weights, bias, c0, mask=None).forward(h, c)


@op(outputs(ONE_WAY), any_layer(ONE_WAY), FLOATS, LAYER)
def sru(
    h: Tensor,
    c: Tensor,
    /,
    x: Tensor,
    weights: Tensor,
    bias: Tensor | None = None,
    *,
    c0: Tensor | None = None,
    mask: Tensor | None = None,
) -> None:
    """`sru_cell` over time: (h, c) at every step, with time as the last axis.

    x, h and c are [B, N, T]. weights is [3N, N], the transpose of the cell's, and bias [2N] or
    [1, 2N]. c0 is [B, N], or else 0. `mask` [B, N] multiplies x at every step, as dropout would.

    NumPy: none
    PyTorch: none

    >>> h, c = nf.sru(np.ones((1, 1, 3)), [[2.0], [0.0], [0.0]])
    >>> c
    array([[[1.  , 1.5 , 1.75]]])
    """
    Layer(Sequences(x, "BIT"), transposed(weights), bias, c0, mask).forward(h, c)


@op(gradients(ONE_WAY), any_layer_and_grads(ONE_WAY), FLOATS, GRADIENT)
def sru_bp(
    grad_x: Tensor,
    grad_weights: Tensor,
    grad_bias: Tensor | None,
    grad_c0: Tensor | None,
    /,
    x: Tensor,
    weights: Tensor,
    bias: Tensor | None = None,
    *,
    grad_h: Tensor | None = None,
    grad_c: Tensor | None = None,
    grad_c_last: Tensor | None = None,
    c0: Tensor | None = None,
    mask: Tensor | None = None,
    c: Tensor | None = None,
    per_entry: bool = False,
) -> None:
    """The gradients of x, weights, and those of bias and c0 that are given.

    Give at least one of the gradients of h, of c, and of the last c alone, which is [B, N].
    Giving sru's `c` saves computing it again. With `per_entry`, as in `execute`, grad_weights is
    not summed over the first axis of x, and is [B, 3N, N]. In `execute`, grad_bias is [1, 2N].

    >>> x, weights = np.ones((1, 1, 2)), [[2.0], [0.0], [0.0]]
    >>> grad_x, grad_weights = nf.sru_bp(x, weights, grad_c_last=[[1.0]])
    >>> grad_x
    array([[[0.5, 1. ]]])
    """
    layer = Layer(Sequences(x, "BIT"), transposed(weights), bias, c0, mask)
    dx, dw, dbias, dc0 = layer.backward(c, grad_h, grad_c, grad_c_last, per_entry)
    dx.write(grad_x)
    for *entry, j, i in indices(grad_weights.shape):
        grad_weights[*entry, j, i] = total(dw[*entry, i, j])
    dbias.write(grad_bias and grad_bias.reshaped((grad_bias.size,)))
    dc0.write(grad_c0)


@op(outputs(BOTH_WAYS), any_layer(BOTH_WAYS), FLOATS, LAYER)
def sru_bi(
    h: Tensor,
    c: Tensor,
    /,
    x: Tensor,
    weights: Tensor,
    bias: Tensor | None = None,
    *,
    c0: Tensor | None = None,
    mask: Tensor | None = None,
) -> None:
    """A simple recurrent unit in which the second half of the N units run backward: (h, c).

    x, h and c are [T, B, N], for an even N. The step is that of `sru_cell`, but the columns of
    weights [N, 3N] are u, zf and zr of unit 0, then those of unit 1, and so on. bias is [2N] or
    [1, 2N]. c0 is [B, N], or else 0. `mask` [B, N] multiplies both x and tanh(c).

    NumPy: none
    PyTorch: none

    >>> h, c = nf.sru_bi(np.ones((2, 1, 2)), [[1.0, 0.0, 0.0] * 2] * 2)
    >>> c.tolist()
    [[[1.0, 1.5]], [[1.5, 1.0]]]
    """
    Layer(Sequences(x, "TBI"), weights, bias, c0, mask, is_bidirectional=True).forward(h, c)


@op(gradients(BOTH_WAYS), any_layer_and_grads(BOTH_WAYS), FLOATS, BOTH_WAYS_GRADIENT)
def sru_bi_bp(
    grad_x: Tensor,
    grad_weights: Tensor,
    grad_bias: Tensor | None,
    grad_c0: Tensor | None,
    /,
    x: Tensor,
    weights: Tensor,
    bias: Tensor | None = None,
    *,
    grad_h: Tensor | None = None,
    grad_c: Tensor | None = None,
    grad_c_last: Tensor | None = None,
    c0: Tensor | None = None,
    mask: Tensor | None = None,
    c: Tensor | None = None,
    per_entry: bool = False,
) -> None:
    """The gradients of x, weights, and those of bias and c0 that are given.

    The arguments are as for `sru_bp`. A backward unit's last c is that of step 0. With
    `per_entry`, as in `execute`, grad_weights is [T, N, 3N].

    libnd4j's grad_x leaves out the path through the weights, and for a batch of several its
    grad_bias mixes up f and r. These are the derivatives of `sru_bi`.

    >>> x, weights = np.ones((2, 1, 2)), [[1.0, 0.0, 0.0] * 2] * 2
    >>> grad_x, grad_weights = nf.sru_bi_bp(x, weights, grad_c_last=[[1.0, 0.0]])
    >>> grad_x.tolist()
    [[[0.25, 0.25]], [[0.5, 0.5]]]
    """
    layer = Layer(Sequences(x, "TBI"), weights, bias, c0, mask, is_bidirectional=True)
    dx, dw, dbias, dc0 = layer.backward(c, grad_h, grad_c, grad_c_last, per_entry)
    dx.write(grad_x)
    dw.write(grad_weights)
    dbias.write(grad_bias and grad_bias.reshaped((grad_bias.size,)))
    dc0.write(grad_c0)
