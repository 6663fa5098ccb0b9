"""The recurrent ops at sizes with many tiles, as libnd4j calls them, and with bad input."""

import numpy as np
import pytest
from scipy.special import expit
from support import as_tuple, assert_same, threads

import ndforge as nf
from ndforge.backends import BACKENDS

# Conventions and checks are written once for all backends, and each op has kernels to compile.
every_backend = pytest.mark.parametrize(
    "backend",
    [pytest.param(name, marks=[pytest.mark.long] * (name != "reference")) for name in BACKENDS],
)
# Threads share the units of a few sequences, and take whole ones of many.
every_sharing = pytest.mark.parametrize("batch", [1, 3, 101])


def normal(*shapes):
    random = np.random.default_rng(0)
    return [np.float32(random.standard_normal(shape) / shape[-1] ** 0.5) for shape in shapes]


def on_any_threads(function, *inputs, **arguments):
    results = []
    for count in (1, 2, 7):
        with threads(count):
            results.append(as_tuple(function(*inputs, **arguments)))
    assert len({b"".join(z.tobytes() for z in result) for result in results}) == 1
    return results[0]


def assert_close(actual, expected):
    for ours, theirs in zip(actual, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-5 * np.abs(theirs).max())


@every_sharing
def test_projection_of_many_units(batch):
    n, p = 530, 70
    x, h, c, wx, wr, wp = normal(
        (4, batch, 9), (batch, p), (batch, n), (9, 4 * n), (p, 4 * n), (n, p)
    )
    actual = on_any_threads(
        nf.lstm, x, wx, wr, h0=h, c0=c, projection_weights=wp, projection_clip=0.05
    )
    for t in range(4):
        i, f, g, o = np.split(x[t] @ wx + h @ wr, 4, axis=1)
        c = expit(f) * c + expit(i) * np.tanh(g)
        h = (expit(o) * np.tanh(c) @ wp).clip(-0.05, 0.05)
        assert_close([z[t] for z in actual], (h, c))


@pytest.mark.parametrize("batch", [1, 5])
def test_a_few_steps_that_leave_the_weights_unpacked_start_as_many_do(batch):
    n, p = 530, 270
    x, wx, wr, wp = normal((9, batch, 9), (9, 4 * n), (p, 4 * n), (n, p))
    projection = {"projection_weights": wp, "projection_clip": 0.05}
    few = on_any_threads(nf.lstm, x[:3], wx, wr, **projection)
    for start, whole in zip(few, nf.lstm(x, wx, wr, **projection), strict=True):
        assert_same(start, whole[:3])


@pytest.mark.long
def test_gradient_of_a_few_steps_with_weights_in_either_order():
    """Each order is read in place in one direction, and packed in the other."""
    n = 530
    x, wx, wr, grad = normal((3, 2, 9), (9, 3 * n), (n, 3 * n), (3, 2, n))
    results = [on_any_threads(nf.gru_bp, x, wx, w, grad=grad) for w in (wr, np.asfortranarray(wr))]
    assert_close(*results)


@pytest.mark.long
@every_sharing
def test_gru_that_resets_before_is_its_cell_over_time(batch):
    n = 200
    x, h, wx, wr, grad = normal((3, batch, 9), (batch, n), (9, 3 * n), (n, 3 * n), (3, batch, n))
    (hs,) = on_any_threads(nf.gru, x, wx, wr, h0=h, reset_before=True)
    grads = on_any_threads(nf.gru_bp, x, wx, wr, h0=h, grad=grad, reset_before=True)

    weights, dh, dw = np.split(np.concatenate([wx, wr]), [2 * n], axis=1), 0, 0
    for t, before in reversed(list(enumerate([h, *hs[:-1]]))):
        assert_close([hs[t]], nf.gru_cell(x[t], before, *weights)[3:])
        dx, dh, *parts = nf.gru_cell_bp(x[t], before, *weights, grad_h=grad[t] + dh)
        assert_close([grads[0][t]], [dx])
        dw = dw + np.concatenate(parts, axis=1)
    assert_close(grads[1:], (dw[:9], dw[9:], dh))


@pytest.mark.independent
@pytest.mark.filterwarnings("ignore:LSTM with projections")
def test_agrees_with_torch_modules():
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)
    x, gru, lstm = torch.randn(20, 5, 9), torch.nn.GRU(9, 150), torch.nn.LSTM(9, 70, proj_size=33)

    wx, wr, bias, recurrent_bias = (p.detach().numpy() for p in gru.parameters())
    h = gru(x)[0]
    grads = torch.autograd.grad(h, list(gru.parameters()), h)
    given, h = (x, wx.T, wr.T, bias), h.detach().numpy()
    assert_close([nf.gru(*given, recurrent_bias=recurrent_bias)], [h])
    ours = nf.gru_bp(*given, recurrent_bias=recurrent_bias, grad=h)
    assert_close(ours[1:], [grad.numpy().T for grad in grads])

    wx, wr, *biases, wp = (p.detach().numpy() for p in lstm.parameters())
    ours = nf.lstm(x, wx.T, wr.T, sum(biases), projection_weights=wp.T)
    h, (_, c_last) = lstm(x)
    assert_close((ours[0], ours[1][-1]), (h.detach().numpy(), c_last[0].detach().numpy()))


@every_backend
def test_sru_in_both_directions_is_two_of_one(backend):
    x, w, bias, c0 = normal((3, 2, 4), (4, 12), (8,), (2, 4))
    by_gate = w.reshape(4, 4, 3).transpose(2, 1, 0).reshape(12, 4)
    both = nf.sru_bi(x, w, bias, c0=c0, backend=backend)
    for units, way in ((slice(2), 1), (slice(2, 4), -1)):
        one = nf.sru(x[::way].transpose(1, 2, 0), by_gate, bias, c0=c0, backend=backend)
        assert_close([z[..., units] for z in both], [z.T[::way, units].swapaxes(1, 2) for z in one])


def test_infinite_state_is_not_seen_by_absent_peepholes():
    x, wx, wr, wp = normal((1, 1, 2), (2, 12), (2, 12), (3, 2))
    given = {"c0": np.float32([[np.inf, 0, 1]]), "projection_weights": wp}
    h, _ = nf.lstm(x, wx, wr, **given)
    assert np.isfinite(h).all()
    assert_close([h], nf.lstm(x, wx, wr, **given, backend="reference")[:1])


def test_one_output_of_lstm_layer_is_still_a_tuple():
    x, wx, wr = normal((1, 2, 3), (3, 8), (2, 8))
    (h,) = nf.lstm_layer(x, wx, wr, return_last_h=False, return_last_c=False, backend="reference")
    assert h.shape == (1, 2, 2)


X, H, STEP = (3, 2, 4), (2, 4), (2, 4)
ELMAN, GRU = [(4, 4), (4, 4), (8,)], [X, H, (4, 12), (4, 12), (12,)]
GRU_CELL, SRU = [STEP, H, (8, 8), (8, 4), (8,), (4,)], [X, (4, 12), (8,), H]
PROJECTED, BLOCK = (
    [H, H, (4, 16), (4, 16), (12,), (4, 4), (16,)],
    [H, H, (8, 16), *[(4,)] * 3, (16,)],
)
LAYER_CELL = [STEP, (4, 16), (4, 16), H, H]
FLAGS = {"t_args": [0, 0, 0], "i_args": [1, 0, 0], "b_args": [False, False]}


@pytest.mark.parametrize(("name", "shapes", "narrow", "followers"), [
    ("static_rnn", [X, *ELMAN], 0, [0, 1]),
    ("dynamic_bidirectional_rnn", [X, *ELMAN * 2], 0, [0, 1, 2, 3]),
    ("gru", GRU, 1, [0]),
    ("gru_bp", [*GRU, X], 5, [0, 1, 2, 3, 4]),
    ("gruCell", GRU_CELL, 0, [0, 1, 2, 3]),
    ("gruCell_bp", [*GRU_CELL, H, H, H, H], 3, [3]),
    ("lstm", [X, *PROJECTED], 0, [0, 1]),
    ("lstmBlock", [(), X, *BLOCK], 1, [0, 1, 2, 3, 4, 5, 6]),
    ("lstmLayerCell", LAYER_CELL, 4, [1]),
    ("lstmLayerCellBp", [*LAYER_CELL, H], 3, [3]),
    ("sru_bi", SRU, 0, [0, 1]),
    ("sru_bi_bp", [*SRU, X, H, X], 0, [0, 1, 2, 3]),
])  # fmt: skip
def test_execute_gives_the_dtype_of_the_input_that_libnd4j_follows(name, shapes, narrow, followers):
    inputs = [np.ones(shape, "f" if k == narrow else "d") for k, shape in enumerate(shapes)]
    results = nf.execute(name, inputs, **FLAGS, backend="reference")
    assert [k for k, z in enumerate(results) if z.dtype == np.float32] == followers


@pytest.mark.parametrize(("name", "shapes", "message"), [
    ("lstm", [X, *PROJECTED[:5], (4, 3), (16,)], r"projection_weights .* expected \(4, 4\)"),
    ("sru_bi", [X, (4, 12), (1, 8), H], "bias has shape .* expected one axis"),
])  # fmt: skip
def test_execute_refuses_what_libnd4j_does(name, shapes, message):
    with pytest.raises(ValueError, match=f"{name}: {message}"):
        nf.execute(name, normal(*shapes), **FLAGS)


@every_backend
class TestAsLibnd4jCallsThem:
    @pytest.mark.parametrize(("i_args", "lengths"), [([], [2, 1, 2]), ([2], [3, 1])])
    def test_length_past_the_end_keeps_every_step(self, i_args, lengths, backend):
        inputs, given = normal(X, *ELMAN), np.float32([9, 1.5, 3][: len(lengths)])
        actual = nf.execute("dynamic_rnn", [*inputs, given], i_args=i_args, backend=backend)
        named = {"seq_len": lengths, "time_major": bool(i_args), "backend": backend}
        assert_close(actual, nf.dynamic_rnn(*inputs, **named))

    def test_projection_clip_is_unread_without_a_projection(self, backend):
        x, h0, c0, wx, wr, _, _, bias = inputs = normal(X, *PROJECTED)
        actual = nf.execute("lstm", inputs, t_args=[-1, -1, 0], i_args=[0, 0], backend=backend)
        assert_close(actual, nf.lstm(x, wx, wr, bias, h0=h0, c0=c0, backend=backend))

    def test_gru_gradient(self, backend):
        x, h0, wx, wr, bias, grad = inputs = normal(
            (2, 3, 4), (3, 5), (4, 15), (5, 15), (15,), (2, 3, 5)
        )
        dx, *weights, dh0 = nf.gru_bp(x, wx, wr, bias, h0=h0, grad=grad, backend=backend)
        assert_close(nf.execute("gru_bp", inputs, backend=backend), (dx, dh0, *weights))

    @pytest.mark.parametrize(("name", "shapes"), [
        ("sru", [(3, 4, 2), (12, 4), (8,), (3, 4)]),
        ("sru_bi", [(2, 3, 4), (4, 12), (8,), (3, 4)]),
    ])  # fmt: skip
    def test_sru_gradient(self, name, shapes, backend):
        x, w, bias, c0, mask, grad_c_last = normal(*shapes, (3, 4), (3, 4))
        h, c = nf.execute(name, [x, w, bias, c0, mask], backend=backend)
        grads = nf.execute(f"{name}_bp", [x, w, bias, c0, c, grad_c_last, h, mask], backend=backend)
        assert grads[1].shape == (len(x), *w.shape)
        assert grads[2].shape == ((1, 8) if name == "sru" else (8,))
        grads[1:3] = grads[1].sum(0), grads[2].ravel()

        grad_c = np.zeros_like(c)
        if name == "sru":
            grad_c[..., -1] = grad_c_last
        else:
            grad_c[-1, :, :2], grad_c[0, :, 2:] = np.split(grad_c_last, 2, axis=1)
        given = {"c0": c0, "mask": mask, "grad_h": h, "grad_c": grad_c, "backend": backend}
        assert_close(grads, getattr(nf, f"{name}_bp")(x, w, bias, **given))

    @pytest.mark.parametrize(("number", "order"), [(0, "TBI"), (1, "BIT"), (2, "BTI")])
    def test_block(self, number, order, backend):
        x, c0, h0, w, *rest = normal((3, 2, 4), (2, 5), (2, 5), (9, 20), *[(1, 5)] * 3, (20,))
        call = {"t_args": [0.5, -1], "i_args": [1, number], "backend": backend}
        results = nf.execute(
            "lstmBlock", [1, np.einsum(f"TBI->{order}", x), c0, h0, w, *rest], **call
        )
        for t in range(3):
            step = nf.execute("lstmBlockCell", [x[t], c0, h0, w, *rest], **call)
            assert_close([np.einsum(f"{order}->TBI", z)[t] for z in results], step)
            c0, h0 = step[1], step[6]

    def test_layer_cell(self, backend):
        x, wx, wr, h0, c0, peepholes = inputs = normal((4,), (4, 20), (5, 20), (5,), (5,), (15,))
        call = {"t_args": [0.1, 1.5, -0.75], "i_args": [7, 6, 9], "b_args": [False, True]}
        h, c = nf.execute("lstmLayerCell", inputs, **call, backend=backend)
        grads = nf.execute("lstmLayerCellBp", [*inputs, h], **call, backend=backend)

        layer = x[None, None], wx, wr
        given = {"h0": h0[None], "c0": c0[None], "peepholes": peepholes, "cell_clip": 0.1}
        given |= {"gate_activation": "hard_sigmoid", "out_activation": "softsign"}
        given |= {"cell_activation": ("scaled_tanh", 1.5, -0.75), "backend": "reference"}
        expected = nf.lstm_layer(*layer, **given)[1:]
        expected += nf.lstm_layer_bp(*layer, **given, grad_h_last=h[None])
        assert_close([h, c, *grads], [z.squeeze() for z in expected])
        assert [z.shape for z in grads] == [z.shape for z in inputs]


@every_backend
def test_padding_is_ignored_even_if_nan(backend):
    x, wx, wr, h0 = normal((3, 4, 2), (2, 5), (5, 5), (3, 5))
    layers, given = (wx, wr, None) * 2, {"h0_bw": h0, "seq_len": [4, 2, 0], "backend": backend}
    clean = nf.dynamic_bidirectional_rnn(x, *layers, **given)
    x[1, 2:] = x[2] = np.nan
    for ours, expected in zip(
        nf.dynamic_bidirectional_rnn(x, *layers, **given), clean, strict=True
    ):
        assert_same(ours, expected)
    assert_same(clean[3][2], h0[2])


RNN, LSTM = [(4, 2, 3), (3, 5), (5, 5)], [(4, 2, 3), (3, 20), (5, 20)]


@every_backend
@pytest.mark.parametrize(
    ("name", "shapes", "arguments", "message"),
    [
        ("static_rnn", RNN, {"seq_len": [1, 5]}, r"seq_len\[1\] is 5; expected .* 0 to 4"),
        ("dynamic_rnn", RNN, {"seq_len": [1, 1, 3, 1]}, r"seq_len\[2\] is 3; expected .* 0 to 2"),
        ("static_rnn", [*RNN, (5,)], {}, r"bias has shape \(5,\); expected \(10,\)"),
        ("gru", [(4, 2, 3), (3, 15), (15,)], {}, r"recurrent_weights .* \(units, 3 \* units\)"),
        ("gru_cell", [(1, 2, 3), (2, 5), (8, 10), (8, 5)], {}, "x has .* expected two axes, BI"),
        ("gru_cell_bp", [(2, 3), (2, 5), (8, 10), (8, 5)], {}, "grad_r, .* are all absent"),
        ("lstm", LSTM, {"projection_clip": -1}, "projection_clip is -1; expected a positive"),
        ("lstm", LSTM, {"projection_weights": np.ones((5, 4))}, r"recurrent_w.* \(4, 20\)"),
        ("lstm_block", [LSTM[0], (8, 20)], {"input_peephole": np.ones(5)}, "got only some of"),
        ("sru_bi", [(4, 2, 3), (3, 9)], {}, "x has .* expected an even last axis"),
    ],
)
def test_bad_input(name, shapes, arguments, message, backend):
    with pytest.raises(ValueError, match=f"{name}: {message}"):
        getattr(nf, name)(*normal(*shapes), **arguments, backend=backend)
