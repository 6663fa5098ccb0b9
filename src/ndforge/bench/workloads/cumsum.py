"""Running sums."""

from ndforge.bench.graph import ox
from ndforge.bench.inputs import (
    integers,
    normal,
)
from ndforge.bench.lazy import jax, jnp, nf, tf, torch
from ndforge.bench.workload import Forms, K, M, Workload, extra


def cumsum_over(axis: int) -> Forms:
    return {
        "ndforge": lambda x: nf.cumsum(x, axis),
        "numpy": lambda x: x.cumsum(axis),
        "torch": lambda x: torch.cumsum(x, axis),
        "jax": lambda x: jnp.cumsum(x, axis),
        "onnxruntime": lambda x: ox.CumSum(x, axis),
        "tensorflow": lambda x: tf.cumsum(x, axis),
    }


INTEGER_CUMSUM: Forms = cumsum_over(0) | {"jax": None, "onnxruntime": None, "tensorflow": None}
"""Those three would sum in 32 bits."""

CUMSUM_BP: Forms = {
    "ndforge": lambda grad: nf.cumsum_bp(grad, grad, 1),
    "numpy": lambda grad: grad[:, ::-1].cumsum(1)[:, ::-1],
    "torch": lambda grad: grad.flip(1).cumsum(1).flip(1),
    "jax": lambda grad: jax.lax.cumsum(grad, 1, reverse=True),
    "onnxruntime": lambda grad: ox.CumSum(grad, 1, reverse=1),
    "tensorflow": lambda grad: tf.cumsum(grad, 1, reverse=True),
}

WORKLOADS = [
    Workload("catalogue", "cumsum {0}x{1} axis 1", (K, K), normal(), cumsum_over(1)),
    extra("catalogue", "cumsum {0}x{1} axis 0", (K, K), normal(), cumsum_over(0)),
    extra("catalogue", "cumsum float64 {0}", (M,), integers(1, "float64"), cumsum_over(0)),
    extra("catalogue", "cumsum int32 {0}", (M,), integers(), INTEGER_CUMSUM),
    extra("catalogue", "cumsum_bp {0}x{1} axis 1", (K, K), normal(), CUMSUM_BP),
]
