"""An LSTM layer and its gradient. Sizes are steps x batch x units, with as many inputs as units."""

from typing import Any

import numpy as np

from ndforge.bench.graph import Weights, ox
from ndforge.bench.inputs import Inputs, Random
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Form, Forms, Workload, extra
from ndforge.reference.core.operand import Array


def _layer(dtype: str = "float32", has_grad: bool = False) -> Inputs:
    def inputs(r: Random, steps: int, batch: int, n: int) -> list[Array]:
        shapes = (n, 4 * n), (n, 4 * n), (4 * n,)
        weights = [r.uniform(*shape, low=-(n**-0.5), high=n**-0.5, dtype=dtype) for shape in shapes]
        x, grad = (r.normal(steps, batch, n, dtype=dtype) for _ in range(2))
        return [x, *weights, *[grad] * has_grad]

    return inputs


def _by_torch(x: Any, wx: Any, wr: Any, b: Any) -> Any:
    start = x.new_zeros(1, *x.shape[1:])
    weights = wx, wr, b, torch.zeros_like(b)
    return torch.lstm(x, (start, start), weights, True, 1, 0.0, x.requires_grad, False, False)[0]


def _torch_gradient(*tensors: Any) -> Any:
    leaves = [tensor.detach().requires_grad_() for tensor in tensors[:4]]
    return torch.autograd.grad(_by_torch(*leaves), leaves, tensors[4])


def _transposed(x: Array, wx: Array, wr: Array, *rest: Array) -> list[Array]:
    return [x, wx.T.copy(), wr.T.copy(), *rest]


def _by_jax(x: Any, wx: Any, wr: Any, b: Any) -> Any:
    def step(state: Any, projected: Any) -> Any:
        i, f, g, o = jnp.split(projected + state[0] @ wr, 4, axis=1)
        c = jax.nn.sigmoid(f) * state[1] + jax.nn.sigmoid(i) * jnp.tanh(g)
        h = jax.nn.sigmoid(o) * jnp.tanh(c)
        return (h, c), h

    return jax.lax.scan(step, (jnp.zeros_like(x[0]),) * 2, x @ wx + b)[1]


def _for_onnx(x: Array, wx: Array, wr: Array, b: Array) -> list[Any]:
    def reordered(w: Array) -> Array:
        i, f, g, o = np.split(w.T, 4)
        return np.concatenate([i, o, f, g])[None]

    biases = np.concatenate([reordered(b), 0 * b[None]], axis=1)
    return [x, Weights(reordered(wx)), Weights(reordered(wr)), Weights(biases), len(wr)]


def _for_tensorflow(x: Array, wx: Array, wr: Array, b: Array) -> list[Array]:
    return [x, np.concatenate([wx, wr]), b, 0 * x[0], 0 * x[0, 0]]


def _by_tensorflow(x: Any, w: Any, b: Any, start: Any, unused: Any) -> Any:
    peepholes = dict.fromkeys(("wci", "wcf", "wco"), unused)
    return tf.raw_ops.BlockLSTMV2(
        seq_len_max=len(x), x=x, cs_prev=start, h_prev=start, w=w, b=b, **peepholes
    ).h


LSTM: Forms = {
    "ndforge": lambda *given: nf.lstm_layer(*given, return_last_h=False, return_last_c=False),
    "torch": Form(_by_torch, _transposed),
    "jax": _by_jax,
    "onnxruntime": Form(
        lambda x, wx, wr, b, n: ox.LSTM(x, wx, wr, b, hidden_size=n),
        _for_onnx,
        lambda h: [h[:, 0]],
    ),
    "tensorflow": Form(_by_tensorflow, _for_tensorflow),
}
IN_FLOAT64: Forms = LSTM | {"onnxruntime": None, "tensorflow": None}
GRADIENT: Forms = {
    "ndforge": lambda *given: nf.lstm_layer_bp(*given[:4], grad_h=given[4]),
    "torch": Form(_torch_gradient, _transposed, _transposed),
    "jax": lambda *given: jax.vjp(_by_jax, *given[:4])[1](given[4]),
}

WORKLOADS = [
    Workload("matrix", "lstmLayer {0}x{1}x{2}", (100, 1, 128), _layer(), LSTM),
    Workload("matrix", "lstmLayer {0}x{1}x{2}", (100, 32, 256), _layer(), LSTM),
    extra("matrix", "lstmLayer {0}x{1}x{2}", (100, 16, 32), _layer(), LSTM),
    extra("matrix", "lstmLayer float64 {0}x{1}x{2}", (50, 16, 128), _layer("float64"), IN_FLOAT64),
    extra("matrix", "lstmLayer_bp {0}x{1}x{2}", (100, 1, 128), _layer(has_grad=True), GRADIENT),
    extra("matrix", "lstmLayer_bp {0}x{1}x{2}", (50, 32, 128), _layer(has_grad=True), GRADIENT),
]
