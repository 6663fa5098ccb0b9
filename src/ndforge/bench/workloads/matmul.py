"""The matrix products of networks: dense layers, thin products and stacks of small matrices."""

from typing import Any

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Inputs
from ndforge.bench.lazy import nf, tf, torch
from ndforge.bench.workload import Forms, K, Workload, extra


def _layer(title: str, sizes: tuple[int, ...], is_transposed: bool) -> Workload:
    """Transposed weights are [outputs, inputs], as PyTorch stores them."""

    def inputs(r: Any, rows: int, depth: int, units: int) -> list[Any]:
        weights = r.normal(units, depth) if is_transposed else r.normal(depth, units)
        return [r.normal(rows, depth), weights, r.normal(units)]

    def by_operators(x: Any, w: Any, b: Any) -> Any:
        return x @ (w.T if is_transposed else w) + b

    def in_place(x: Any, w: Any, b: Any) -> Any:
        z = x @ (w.T if is_transposed else w)
        z += b
        return z

    forms: Forms = {
        "ndforge": lambda x, w, b: nf.xw_plus_b(x, w, b, transpose_w=is_transposed),
        "numpy": in_place,
        "torch": lambda x, w, b: torch.addmm(b, x, w.T if is_transposed else w),
        "jax": by_operators,
        "onnxruntime": lambda x, w, b: ox.Gemm(x, w, b, transB=+is_transposed),
        "tensorflow": lambda x, w, b: tf.nn.bias_add(tf.matmul(x, w, False, is_transposed), b),
    }
    name = "xw_plus_b {0}x{1}x{2}" + ", w transposed" * is_transposed + title
    return extra("products", name, sizes, inputs, forms)


def _stacks(dtype: str = "float32") -> Inputs:
    def inputs(r: Any, *sizes: int) -> list[Any]:
        *batch, rows, depth, columns = sizes
        shapes = (rows, depth), (depth, columns)
        return [r.normal(*batch, *shape, dtype=dtype) for shape in shapes]

    return inputs


MATMUL: Forms = {
    "ndforge": lambda x, y: nf.matmul(x, y),
    "numpy": lambda x, y: x @ y,
    "torch": lambda x, y: x @ y,
    "jax": lambda x, y: x @ y,
    "onnxruntime": lambda x, y: ox.MatMul(x, y),
    "tensorflow": lambda x, y: tf.matmul(x, y),
}
_STACKED = "matmul {0} of {1}x{2}x{3}"

WORKLOADS = [
    _layer(" (MiniLM)", (12, 384, 384), is_transposed=True),
    _layer(" (MiniLM)", (12, 384, 1536), is_transposed=False),
    _layer(" (MiniLM)", (128, 1536, 384), is_transposed=True),
    _layer(" (MiniLM)", (384, 384, 1536), is_transposed=False),
    _layer(" (MiniLM)", (4 * K, 384, 384), is_transposed=True),
    _layer(" (ResNet)", (1, 512, 1000), is_transposed=True),
    _layer(" (ResNet)", (32, 512, 1000), is_transposed=True),
    _layer("", (1, 768, 3072), is_transposed=False),
    _layer("", (200, 784, 300), is_transposed=False),
    extra("products", "matmul {0}x{1}x{2}", (4 * K, 512, 3), _stacks(), MATMUL),
    extra("products", "matmul float64 {0}x{1}x{2}", (300, 700, 200), _stacks("float64"), MATMUL),
    extra("products", _STACKED, (4 * K, 4, 4, 4), _stacks(), MATMUL),
    extra("products", _STACKED, (512, 20, 20, 20), _stacks(), MATMUL),
    extra("products", _STACKED, (96, 64, 32, 64), _stacks(), MATMUL),
]
