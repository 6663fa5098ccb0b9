"""Local response normalisation, in both layouts."""

from typing import Any

from ndforge.bench.graph import ox
from ndforge.bench.inputs import (
    normal,
)
from ndforge.bench.lazy import F, jax, jnp, nf, tf
from ndforge.bench.workload import Forms, Workload, extra
from ndforge.bench.workloads._layouts import (
    BATCH_SHAPES,
    Function,
    as_nchw,
    in_nchw,
    in_nhwc,
    jax_gradient,
    title_of,
)

RADIUS, BIAS, ALPHA = 2, 2.0, 1e-4  # AlexNet's, whose beta is 0.75


def _jax_lrn(axis: int, beta: float) -> list[Function]:
    window = [2 * RADIUS + 1 if a == axis else 1 for a in range(4)]
    padding = [(n // 2, n // 2) for n in window]

    def by_window(x: Any) -> Any:
        return jax.lax.reduce_window(x * x, 0.0, jax.lax.add, window, [1] * 4, padding)

    def by_slices(x: Any) -> Any:
        squares, n = jnp.pad(x * x, padding), x.shape[axis]
        return sum(jax.lax.slice_in_dim(squares, k, k + n, axis=axis) for k in range(window[axis]))

    def using(energy: Function) -> Function:
        return lambda x: x * (BIAS + ALPHA * energy(x)) ** -beta

    return [using(by_window), using(by_slices)]


def lrn(layout: str, beta: float = 0.75) -> Forms:
    axis, size = layout.index("C"), 2 * RADIUS + 1
    alpha = ALPHA * size  # for those that divide it by the size
    return {
        "ndforge": lambda x: nf.lrn(x, RADIUS, BIAS, ALPHA, beta, axis),
        "torch": as_nchw(lambda x: F.local_response_norm(x, size, alpha, beta, BIAS), layout),
        "jax": [*_jax_lrn(axis, beta)],
        "onnxruntime": in_nchw(
            lambda x: ox.LRN(x, size=size, alpha=alpha, beta=beta, bias=BIAS), layout
        ),
        "tensorflow": in_nhwc(lambda x: tf.nn.lrn(x, RADIUS, BIAS, ALPHA, beta), layout),
    }


def lrn_gradient(layout: str) -> Forms:
    axis = layout.index("C")

    def in_tensorflow(x: Any, grad: Any) -> Any:
        given = {"depth_radius": RADIUS, "bias": BIAS, "alpha": ALPHA, "beta": 0.75}
        z = tf.nn.lrn(x, **given)
        return tf.raw_ops.LRNGrad(input_grads=grad, input_image=x, output_image=z, **given)

    return {
        "ndforge": lambda x, grad: nf.lrn_bp(x, grad, RADIUS, BIAS, ALPHA, 0.75, axis),
        "jax": [*map(jax_gradient, _jax_lrn(axis, 0.75))],
        "tensorflow": in_nhwc(in_tensorflow, layout),
    }


def _rows(layout: str) -> list[Workload]:
    sizes, shape = BATCH_SHAPES[layout], title_of(layout)
    return [
        Workload("nn", f"lrn {shape}", sizes, normal(), lrn(layout)),
        Workload("nn", f"lrn_bp {shape}", sizes, normal(2), lrn_gradient(layout)),
        extra("nn", f"lrn beta 0.6 {shape}", sizes, normal(), lrn(layout, 0.6)),
    ]


WORKLOADS = [*_rows("NHWC"), *_rows("NCHW")]
