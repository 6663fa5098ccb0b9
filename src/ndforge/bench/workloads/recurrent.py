"""Recurrent layers. Sizes are steps x batch x units, and the inputs where those are not as many."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from ndforge.bench.graph import Weights, ox
from ndforge.bench.inputs import Inputs, Random
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Form, Forms, Workload, extra
from ndforge.reference.core.operand import Array


def _layer(gates: int = 4, dtype: str = "float32", has_grad: bool = False) -> Inputs:
    def inputs(r: Random, steps: int, batch: int, n: int, features: int = 0) -> list[Array]:
        shapes = (features or n, gates * n), (n, gates * n), (gates * n,)
        weights = [r.uniform(*shape, low=-(n**-0.5), high=n**-0.5, dtype=dtype) for shape in shapes]
        x, grad = (r.normal(steps, batch, size, dtype=dtype) for size in (features or n, n))
        return [x, *weights, *[grad] * has_grad]

    return inputs


def _by_torch(name: str, x: Any, wx: Any, wr: Any, b: Any, *projection: Any) -> Any:
    start = x.new_zeros(1, x.shape[1], wr.shape[1])
    if name == "lstm":
        start = start, x.new_zeros(1, x.shape[1], len(wr) // 4)
    weights = wx, wr, b, torch.zeros_like(b), *projection
    return getattr(torch, name)(x, start, weights, True, 1, 0.0, x.requires_grad, False, False)[0]


def _torch_gradient(name: str, *tensors: Any) -> Any:
    leaves = [tensor.detach().requires_grad_() for tensor in tensors[:4]]
    return torch.autograd.grad(_by_torch(name, *leaves), leaves, tensors[4])


def _transposed(x: Array, wx: Array, wr: Array, *rest: Array) -> list[Array]:
    return [x, wx.T.copy(), wr.T.copy(), *rest]


def _lstm_by_jax(x: Any, wx: Any, wr: Any, b: Any, *projection: Any) -> Any:
    def step(state: Any, projected: Any) -> Any:
        i, f, g, o = jnp.split(projected + state[0] @ wr, 4, axis=1)
        c = jax.nn.sigmoid(f) * state[1] + jax.nn.sigmoid(i) * jnp.tanh(g)
        h = reduce(jnp.matmul, projection, jax.nn.sigmoid(o) * jnp.tanh(c))
        return (h, c), h

    start = tuple([jnp.zeros((x.shape[1], size), x.dtype) for size in (len(wr), len(b) // 4)])
    return jax.lax.scan(step, start, x @ wx + b)[1]


def _scanned(cell: Callable[..., Any]) -> Callable[..., Any]:
    """A layer in JAX, from a cell of x's sums, h's sums and h."""

    def layer(x: Any, wx: Any, wr: Any, b: Any) -> Any:
        start = jnp.zeros((x.shape[1], len(wr)), x.dtype)
        return jax.lax.scan(lambda h, sums: (cell(sums, h @ wr, h),) * 2, start, x @ wx + b)[1]

    return layer


@_scanned
def _gru_by_jax(from_x: Any, from_h: Any, h: Any) -> Any:
    (xr, xu, xc), (hr, hu, hc) = jnp.split(from_x, 3, axis=1), jnp.split(from_h, 3, axis=1)
    u = jax.nn.sigmoid(xu + hu)
    return u * h + (1 - u) * jnp.tanh(xc + jax.nn.sigmoid(xr + hr) * hc)


def _by_onnx(operator: str, order: list[int], **attributes: Any) -> Form:
    """`order` is where ONNX's gates are among ours."""

    def reordered(w: Array) -> Array:
        return np.concatenate([np.split(w.T, len(order))[k] for k in order])[None]

    def before(x: Array, wx: Array, wr: Array, b: Array) -> list[Any]:
        biases = np.concatenate([reordered(b), 0 * b[None]], axis=1)
        return [x, Weights(reordered(wx)), Weights(reordered(wr)), Weights(biases), len(wr)]

    def layer(x: Any, wx: Any, wr: Any, b: Any, n: int) -> Any:
        return getattr(ox, operator)(x, wx, wr, b, hidden_size=n, **attributes)

    return Form(layer, before, lambda h: [h[:, 0]])


def _for_tensorflow(x: Array, wx: Array, wr: Array, b: Array) -> list[Array]:
    return [
        x,
        np.concatenate([wx, wr]),
        b,
        np.zeros((x.shape[1], len(wr)), x.dtype),
        0 * b[: len(wr)],
    ]


def _by_tensorflow(x: Any, w: Any, b: Any, start: Any, unused: Any) -> Any:
    peepholes = dict.fromkeys(("wci", "wcf", "wco"), unused)
    return tf.raw_ops.BlockLSTMV2(
        seq_len_max=len(x), x=x, cs_prev=start, h_prev=start, w=w, b=b, **peepholes
    ).h


def _projected(r: Random, steps: int, batch: int, n: int, kept: int) -> list[Array]:
    x, wx, wr, b = _layer()(r, steps, batch, n, kept)
    return [x, wx, wr[:kept], b, r.uniform(n, kept, low=-(n**-0.5), high=n**-0.5)]


def _sru_inputs(r: Random, steps: int, batch: int, n: int) -> list[Array]:
    return [r.normal(batch, n, steps), r.uniform(3 * n, n, low=-(n**-0.5), high=n**-0.5)]


def _sru_by_jax(x: Any, w: Any) -> Any:
    u, f, r = jnp.split(x.transpose(2, 0, 1) @ w.T, 3, axis=2)
    f, r = jax.nn.sigmoid(f), jax.nn.sigmoid(r).transpose(1, 2, 0)
    c = jax.lax.scan(lambda c, at: (at[0] * c + at[1],) * 2, 0 * u[0], (f, (1 - f) * u))[1]
    c = c.transpose(1, 2, 0)
    return r * jnp.tanh(c) + (1 - r) * x, c


def _gradient(ours: Callable[..., Any], name: str, by_jax: Callable[..., Any]) -> Forms:
    return {
        "ndforge": ours,
        "torch": Form(partial(_torch_gradient, name), _transposed, _transposed),
        "jax": lambda *given: jax.vjp(by_jax, *given[:4])[1](given[4]),
    }


LSTM: Forms = {
    "ndforge": lambda *given: nf.lstm_layer(*given, return_last_h=False, return_last_c=False),
    "torch": Form(partial(_by_torch, "lstm"), _transposed),
    "jax": _lstm_by_jax,
    "onnxruntime": _by_onnx("LSTM", [0, 3, 1, 2]),
    "tensorflow": Form(_by_tensorflow, _for_tensorflow),
}
IN_FLOAT64: Forms = LSTM | {"onnxruntime": None, "tensorflow": None}
PROJECTED: Forms = {
    "ndforge": lambda *given: nf.lstm(*given[:4], projection_weights=given[4])[0],
    "torch": Form(
        partial(_by_torch, "lstm"), lambda *given: [*_transposed(*given[:4]), given[4].T.copy()]
    ),
    "jax": _lstm_by_jax,
}
GRU: Forms = {
    "ndforge": lambda *given: nf.gru(*given),
    "torch": Form(partial(_by_torch, "gru"), _transposed),
    "jax": _gru_by_jax,
    "onnxruntime": _by_onnx("GRU", [1, 0, 2], linear_before_reset=1),
}
PLAIN: Forms = {
    "ndforge": Form(
        lambda *given: nf.static_rnn(*given)[0],
        lambda *given: [*given[:3], np.r_[given[3], 0 * given[3]]],
    ),
    "torch": Form(partial(_by_torch, "rnn_tanh"), _transposed),
    "jax": _scanned(lambda from_x, from_h, _: jnp.tanh(from_x + from_h)),
    "onnxruntime": _by_onnx("RNN", [0]),
}
SRU: Forms = {"ndforge": lambda x, w: nf.sru(x, w), "jax": _sru_by_jax}
LSTM_BP = _gradient(
    lambda *given: nf.lstm_layer_bp(*given[:4], grad_h=given[4]), "lstm", _lstm_by_jax
)
GRU_BP = _gradient(lambda *given: nf.gru_bp(*given[:4], grad=given[4]), "gru", _gru_by_jax)

_SIZES = "{0}x{1}x{2} from {3}"
WORKLOADS = [
    Workload("matrix", "lstmLayer {0}x{1}x{2}", (100, 1, 128), _layer(), LSTM),
    Workload("matrix", "lstmLayer {0}x{1}x{2}", (100, 32, 256), _layer(), LSTM),
    extra("matrix", "lstmLayer {0}x{1}x{2}", (100, 16, 32), _layer(), LSTM),
    extra(
        "matrix", "lstmLayer float64 {0}x{1}x{2}", (50, 16, 128), _layer(4, "float64"), IN_FLOAT64
    ),
    extra("matrix", "lstmLayer_bp {0}x{1}x{2}", (100, 1, 128), _layer(has_grad=True), LSTM_BP),
    extra("matrix", "lstmLayer_bp {0}x{1}x{2}", (50, 32, 128), _layer(has_grad=True), LSTM_BP),
    extra("recurrent", f"lstmLayer_bp {_SIZES}", (8, 32, 64, 8), _layer(has_grad=True), LSTM_BP),
    extra("recurrent", f"gru_bp {_SIZES}", (30, 32, 160, 80), _layer(3, has_grad=True), GRU_BP),
]
for batch in (1, 32):
    WORKLOADS += [
        extra("recurrent", f"lstmLayer {_SIZES}", (8, batch, 64, 8), _layer(), LSTM),  # the digits
        extra("recurrent", f"lstmLayer {_SIZES}", (35, batch, 200, 300), _layer(), LSTM),
        extra("recurrent", "lstm {0}x{1}x{2} to {3}", (30, batch, 320, 96), _projected, PROJECTED),
        extra("recurrent", f"gru {_SIZES}", (60, batch, 160, 80), _layer(3), GRU),
        extra("recurrent", f"static_rnn {_SIZES}", (60, batch, 224, 40), _layer(1), PLAIN),
        extra("recurrent", "sru {0}x{1}x{2}", (60, batch, 192), _sru_inputs, SRU),
    ]
