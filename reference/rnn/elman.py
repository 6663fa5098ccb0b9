"""The plain recurrent network, with time or batch first, in one direction or both."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.scalar import tanh
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.rnn import _elman_arguments as arguments
from ndforge.reference.rnn._arguments import lengths_and_clips
from ndforge.reference.rnn._scheme import Dense, Sequences, Vector


def elman(
    h: Tensor,
    h_last: Tensor,
    sequences: Sequences,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None,
    h0: Tensor | None,
    is_reversed: bool = False,
    first: int = 0,
) -> None:
    """One direction, whose units start at `first` in h."""
    from_x, from_h = Dense.of(input_weights), Dense.of(recurrent_weights)
    units = len(from_h.rows)
    x_bias, h_bias = Vector.of(bias, 2 * units).split(2)

    def cell(x: Vector, before: Vector) -> Vector:
        return ((from_x(x) + x_bias) + (from_h(before) + h_bias)).map(tanh)

    for b in range(sequences.batch):
        for t in range(sequences.steps):
            sequences.write([0] * units, h, t, b, first)
        last = Vector.of(h0, units, b)
        for step in sequences.run(b, cell, last, is_reversed):
            sequences.write(last := step.after, h, step.t, b, first)
        last.write(h_last, b)


@op(
    arguments.static_outputs,
    arguments.any_static,
    FLOATS,
    arguments.STATIC,
    check=lengths_and_clips,
)
def static_rnn(
    h: Tensor,
    h_last: Tensor,
    /,
    x: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    h0: Tensor | None = None,
    seq_len: Indices | None = None,
) -> None:
    """h = tanh(x[t] @ input_weights + bias[:N] + h @ recurrent_weights + bias[N:]), and the last h

    x is [T, B, I], input_weights [I, N], recurrent_weights [N, N], bias [2N], h [T, B, N], and h0
    and h_last [B, N]. What is absent is 0. `seq_len` [B] keeps the first steps of each sequence.
    After them x is ignored and h is 0. A sequence of no steps has h0 for h_last. In `execute`, a
    length of more than T keeps every step.

    NumPy: none
    PyTorch: `(lambda h, last: (h, last[0]))(*torch.rnn_tanh(x, h0[None], [input_weights.T,
        recurrent_weights.T, *bias.chunk(2)], True, 1, 0, False, False, False))`
        if `h0 is not None and bias is not None and h0.size`

    >>> h, h_last = nf.static_rnn(np.ones((3, 1, 1)), [[1.0]], [[1.0]], seq_len=[2])
    >>> h.ravel().round(4), h_last.round(4)
    (array([0.7616, 0.9427, 0.    ]), array([[0.9427]]))
    """
    elman(h, h_last, Sequences(x, "TBI", seq_len), input_weights, recurrent_weights, bias, h0)


@op(
    arguments.dynamic_outputs,
    arguments.any_dynamic,
    FLOATS,
    arguments.DYNAMIC,
    check=lengths_and_clips,
)
def dynamic_rnn(
    h: Tensor,
    h_last: Tensor,
    /,
    x: Tensor,
    input_weights: Tensor,
    recurrent_weights: Tensor,
    bias: Tensor | None = None,
    *,
    h0: Tensor | None = None,
    seq_len: Indices | None = None,
    time_major: bool = False,
) -> None:
    """`static_rnn`, with x [B, T, I] and h [B, T, N] unless `time_major`

    NumPy: none
    PyTorch: `(lambda h, last: (h, last[0]))(*torch.rnn_tanh(x, h0[None], [input_weights.T,
        recurrent_weights.T, *bias.chunk(2)], True, 1, 0, False, False, not time_major))`
        if `h0 is not None and bias is not None and h0.size`

    >>> h, h_last = nf.dynamic_rnn(np.ones((1, 2, 1)), [[1.0]], [[1.0]])
    >>> h.round(4).tolist()
    [[[0.7616], [0.9427]]]
    """
    sequences = Sequences(x, "TBI" if time_major else "BTI", seq_len)
    elman(h, h_last, sequences, input_weights, recurrent_weights, bias, h0)


@op(
    arguments.joined_outputs,
    arguments.any_joined,
    FLOATS,
    arguments.JOINED,
    check=lengths_and_clips,
)
def static_bidirectional_rnn(
    h: Tensor,
    h_last_fw: Tensor,
    h_last_bw: Tensor,
    /,
    x: Tensor,
    input_weights_fw: Tensor,
    recurrent_weights_fw: Tensor,
    bias_fw: Tensor | None,
    input_weights_bw: Tensor,
    recurrent_weights_bw: Tensor,
    bias_bw: Tensor | None,
    *,
    h0_fw: Tensor | None = None,
    h0_bw: Tensor | None = None,
    seq_len: Indices | None = None,
) -> None:
    """A `static_rnn` each way, with their h side by side: (h, h_last_fw, h_last_bw)

    The two may have different numbers of units. The backward one starts at the last step that
    `seq_len` keeps, and ends at step 0.

    NumPy: none
    PyTorch: `(lambda h, last: (h, *last))(*torch.rnn_tanh(x, torch.stack([h0_fw, h0_bw]),
        [input_weights_fw.T, recurrent_weights_fw.T, *bias_fw.chunk(2), input_weights_bw.T,
        recurrent_weights_bw.T, *bias_bw.chunk(2)], True, 1, 0, False, True, False))`
        if `all(a is not None and a.size for a in (h0_fw, h0_bw, bias_fw, bias_bw))`

    >>> layer = [[1.0]], [[1.0]], None
    >>> h, *last = nf.static_bidirectional_rnn(np.ones((2, 1, 1)), *layer, *layer)
    >>> h.round(4).tolist()
    [[[0.7616, 0.9427]], [[0.9427, 0.7616]]]
    """
    sequences, first = Sequences(x, "TBI", seq_len), h_last_fw.shape[1]
    forward = input_weights_fw, recurrent_weights_fw, bias_fw, h0_fw
    backward = input_weights_bw, recurrent_weights_bw, bias_bw, h0_bw
    elman(h, h_last_fw, sequences, *forward)
    elman(h, h_last_bw, sequences, *backward, is_reversed=True, first=first)


@op(
    arguments.paired_outputs,
    arguments.any_paired,
    FLOATS,
    arguments.PAIRED,
    check=lengths_and_clips,
)
def dynamic_bidirectional_rnn(
    h_fw: Tensor,
    h_bw: Tensor,
    h_last_fw: Tensor,
    h_last_bw: Tensor,
    /,
    x: Tensor,
    input_weights_fw: Tensor,
    recurrent_weights_fw: Tensor,
    bias_fw: Tensor | None,
    input_weights_bw: Tensor,
    recurrent_weights_bw: Tensor,
    bias_bw: Tensor | None,
    *,
    h0_fw: Tensor | None = None,
    h0_bw: Tensor | None = None,
    seq_len: Indices | None = None,
    time_major: bool = False,
) -> None:
    """A `dynamic_rnn` each way: (h_fw, h_bw, h_last_fw, h_last_bw)

    The directions are those of `static_bidirectional_rnn`. h_bw is in the order of x.

    NumPy: none
    PyTorch: `(lambda h, last: (*h.chunk(2, 2), *last))(*torch.rnn_tanh(x,
        torch.stack([h0_fw, h0_bw]), [input_weights_fw.T, recurrent_weights_fw.T,
        *bias_fw.chunk(2), input_weights_bw.T, recurrent_weights_bw.T, *bias_bw.chunk(2)],
        True, 1, 0, False, True, not time_major))`
        if `all(a is not None and a.size for a in (h0_fw, h0_bw, bias_fw, bias_bw))`

    >>> layer = [[1.0]], [[1.0]], None
    >>> h_fw, h_bw, *last = nf.dynamic_bidirectional_rnn(np.ones((1, 2, 1)), *layer, *layer)
    >>> h_bw.ravel().round(4)
    array([0.9427, 0.7616])
    """
    sequences = Sequences(x, "TBI" if time_major else "BTI", seq_len)
    forward = input_weights_fw, recurrent_weights_fw, bias_fw, h0_fw
    backward = input_weights_bw, recurrent_weights_bw, bias_bw, h0_bw
    elman(h_fw, h_last_fw, sequences, *forward)
    elman(h_bw, h_last_bw, sequences, *backward, is_reversed=True)
