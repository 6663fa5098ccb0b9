"""Attention and its gradient. There are 12 heads, and sizes are batch x tokens x head size."""

from typing import Any

import numpy as np

from ndforge.bench.graph import Weights, ox
from ndforge.bench.inputs import Inputs, Random
from ndforge.bench.lazy import F, jax, jnp, nf, special, tf, torch
from ndforge.bench.workload import Form, Forms, K, extra
from ndforge.reference.core.operand import Array

HEADS = 12


def _plain(r: Random, batch: int, tokens: int, size: int) -> list[Array]:
    return [r.normal(batch, HEADS, tokens, size) for _ in range(3)]


def _padded(r: Random, batch: int, tokens: int, size: int) -> list[Array]:
    """As a tokeniser pads: the first entry is full, and the others at least half so."""
    lengths = tokens - r.integers(batch, 1, 1, 1, high=tokens // 2 + 1)
    lengths[0] = tokens
    return [*_plain(r, batch, tokens, size), np.arange(tokens) < lengths]


def _causal(r: Random, *sizes: int) -> list[Array]:
    return [*_plain(r, *sizes), np.tri(sizes[1], dtype=bool)]


def _one_query(r: Random, batch: int, tokens: int, size: int) -> list[Array]:
    return [r.normal(batch, HEADS, 1, size), *_plain(r, batch, tokens, size)[1:]]


def _with_grad(forward: Inputs) -> Inputs:
    return lambda r, *sizes: [_plain(r, *sizes)[0], *forward(r, *sizes)]


def _with_biases(*inputs: Array) -> list[Array]:
    """A mask as numbers to add, which spares a peer converting it on each call."""
    return [np.where(x, np.float32(0), -np.inf) if x.dtype == bool else x for x in inputs]


def _spelt_out(softmax: Any) -> Any:
    def attend(q: Any, k: Any, v: Any, bias: Any = None) -> Any:
        scores = q * q.shape[-1] ** -0.5 @ k.mT
        return softmax(scores if bias is None else scores + bias, -1) @ v

    return attend


_by_jax = _spelt_out(lambda x, axis: jax.nn.softmax(x, axis))
_by_torch = _spelt_out(lambda x, axis: torch.softmax(x, axis))


def _fused_by_torch(*tensors: Any) -> Any:
    return F.scaled_dot_product_attention(*tensors)


def _by_tensorflow(q: Any, k: Any, v: Any, bias: Any = None) -> Any:
    scores = tf.matmul(q * q.shape[-1] ** -0.5, k, transpose_b=True)
    return tf.nn.softmax(scores if bias is None else scores + bias) @ v


def _by_onnx(scale: float, q: Any, k: Any, v: Any, bias: Any = None) -> Any:
    scores = ox.MatMul(q, ox.Transpose(k, perm=[0, 1, 3, 2])) * scale
    return ox.MatMul(ox.Softmax(scores if bias is None else scores + bias), v)


def _fused_by_onnx(q: Any, k: Any, v: Any, bias: Any = None) -> Any:
    inputs = (q, k, v) if bias is None else (q, k, v, None, None, bias)
    return ox.MultiHeadAttention(*inputs, num_heads=HEADS, domain="com.microsoft")


def _for_fused_onnx(*inputs: Array) -> list[Any]:
    """It takes the heads of a query side by side, and a bias for every query."""
    q, k, v, *bias = _with_biases(*inputs)
    batch, _, tokens, _ = q.shape
    bias = [x + np.zeros((1, 1, tokens, 1), x.dtype) for x in bias]
    return [q.swapaxes(1, 2).reshape(batch, tokens, -1), k, v, *bias]


def _split_heads(z: Array) -> list[Array]:
    return [z.reshape(*z.shape[:2], HEADS, -1).swapaxes(1, 2)]


def _for_onnx(*inputs: Array) -> list[Any]:
    return [inputs[0].shape[-1] ** -0.5, *_with_biases(*inputs)]


def _torch_gradient(attend: Any) -> Form:
    def gradient(grad: Any, *tensors: Any) -> Any:
        leaves = [tensor.detach().requires_grad_() for tensor in tensors[:3]]
        return torch.autograd.grad(attend(*leaves, *tensors[3:]), leaves, grad)

    return Form(gradient, _with_biases)


def _jax_gradient(grad: Any, q: Any, k: Any, v: Any, *bias: Any) -> Any:
    return jax.vjp(lambda *leaves: _by_jax(*leaves, *bias), q, k, v)[1](grad)


ATTENTION: Forms = {
    "ndforge": lambda *given: nf.dot_product_attention(*given),
    "numpy": Form(_spelt_out(lambda x, axis: special.softmax(x, axis)), _with_biases),
    "torch": [Form(_fused_by_torch, _with_biases), Form(_by_torch, _with_biases)],
    "jax": Form(_by_jax, _with_biases),
    "onnxruntime": [Form(_by_onnx, _for_onnx), Form(_fused_by_onnx, _for_fused_onnx, _split_heads)],
    "tensorflow": Form(_by_tensorflow, _with_biases),
}
CAUSAL: Forms = ATTENTION | {
    "torch": lambda q, k, v, _: F.scaled_dot_product_attention(q, k, v, is_causal=True)
}
GRADIENT: Forms = {
    "ndforge": lambda grad, q, k, v, *mask: nf.dot_product_attention_bp(q, k, v, grad, *mask),
    "torch": [_torch_gradient(_fused_by_torch), _torch_gradient(_by_torch)],
    "jax": Form(_jax_gradient, _with_biases),
}


def _layer(r: Random, batch: int, tokens: int, size: int) -> list[Array]:
    n = HEADS * size
    w = r.uniform(4, HEADS, size, n, low=-(n**-0.5), high=n**-0.5)
    return [r.normal(batch, tokens, n), w[0], w[1], w[2], w[3].reshape(n, n)]


def _for_torch_layer(x: Array, wq: Array, wk: Array, wv: Array, wo: Array) -> list[Any]:
    return [x, np.concatenate([wq, wk, wv]).reshape(-1, len(wo)), wo.T.copy()]


def _torch_layer(x: Any, w: Any, wo: Any) -> Any:
    q, k, v = F.linear(x, w).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
    return F.linear(_fused_by_torch(q, k, v).transpose(1, 2).flatten(2), wo)


def _jax_layer(x: Any, wq: Any, wk: Any, wv: Any, wo: Any) -> Any:
    z = _by_jax(*(jnp.einsum("btf,hsf->bhts", x, w) for w in (wq, wk, wv)))
    return z.transpose(0, 2, 1, 3).reshape(x.shape) @ wo


def _for_onnx_layer(x: Array, *w: Array) -> list[Any]:
    return [x, *[Weights(a.reshape(w[3].shape).T) for a in w[:3]], Weights(w[3])]


def _onnx_layer(x: Any, *w: Weights) -> Any:
    return ox.MatMul(_fused_by_onnx(*[ox.MatMul(x, each) for each in w[:3]]), w[3])


LAYER: Forms = {
    "ndforge": lambda x, *weights: nf.multi_head_dot_product_attention(x, x, x, *weights),
    "torch": Form(_torch_layer, _for_torch_layer),
    "jax": _jax_layer,
    "onnxruntime": Form(_onnx_layer, _for_onnx_layer),
}
_SIZES = "{0}x12x{1}x{2}"
_PLAIN, _PADDED = f"attention {_SIZES}", f"attention {_SIZES}, padding mask"

WORKLOADS = [
    extra("attention", _PADDED, (1, 12, 32), _padded, ATTENTION),
    extra("attention", _PADDED, (1, 256, 32), _padded, ATTENTION),
    extra("attention", _PADDED, (32, 12, 32), _padded, ATTENTION),
    extra("attention", _PADDED, (32, 64, 32), _padded, ATTENTION),
    extra("attention", _PADDED, (32, 256, 32), _padded, ATTENTION),
    extra("attention", _PLAIN, (1, 197, 64), _plain, ATTENTION),
    extra("attention", _PLAIN, (1, K, 64), _plain, ATTENTION),
    extra("attention", f"{_PLAIN}, causal", (1, 512, 64), _causal, CAUSAL),
    extra("attention", f"{_PLAIN}, one query", (1, 512, 64), _one_query, ATTENTION),
    extra(
        "attention",
        f"attention_bp {_SIZES}, padding mask",
        (32, 64, 32),
        _with_grad(_padded),
        GRADIENT,
    ),
    extra("attention", f"attention_bp {_SIZES}", (1, 512, 64), _with_grad(_plain), GRADIENT),
    extra("attention", f"multi_head_attention {_SIZES}", (1, 128, 32), _layer, LAYER),
]
