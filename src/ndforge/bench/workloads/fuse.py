"""Expressions from real use, at a thousand, a million and thirty million elements."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ndforge.bench.inputs import Inputs
from ndforge.bench.lazy import special
from ndforge.bench.workload import K, M, Workload
from ndforge.bench.workloads import _numba_loops
from ndforge.bench.workloads._fusing import Function, forms_of


def tanh_gelu(x: Any) -> Any:
    return 0.5 * x * (1.0 + np.tanh(0.7978845608028654 * (x + 0.044715 * x * x * x)))


def damped_length(a: Any, b: Any, c: Any) -> Any:
    return np.sqrt(a * a + b * b) * np.exp(-c)


def row_distances(a: Any, b: Any) -> Any:
    return np.sqrt(np.sum((a - b) ** 2, axis=1))


def haversine(lat1: Any, lon1: Any, lat2: Any, lon2: Any) -> Any:
    north = np.sin((lat2 - lat1) * 0.5) ** 2
    east = np.sin((lon2 - lon1) * 0.5) ** 2
    return 12742.0 * np.arcsin(np.sqrt(north + np.cos(lat1) * np.cos(lat2) * east))


def black_scholes(spot: Any, strike: Any, years: Any) -> Any:
    deviation = 0.3 * np.sqrt(years)
    d1 = (np.log(spot / strike) + 0.065 * years) / deviation
    above = 0.5 + 0.5 * special.erf(d1 * 0.7071067811865476)
    exercised = 0.5 + 0.5 * special.erf((d1 - deviation) * 0.7071067811865476)
    discounted = strike * np.exp(-0.02 * years)
    call = spot * above - discounted * exercised
    return call, call - spot + discounted


def z_score(x: Any) -> Any:
    return (x - np.mean(x, axis=1, keepdims=True)) / np.std(x, axis=1, keepdims=True)


def log_sum_exp(x: Any) -> Any:
    peak = np.max(x, axis=1, keepdims=True)
    return peak + np.log(np.sum(np.exp(x - peak), axis=1, keepdims=True))


def adam_step(weight: Any, grad: Any, mean: Any, square: Any) -> Any:
    new_mean = 0.9 * mean + 0.1 * grad
    new_square = 0.999 * square + 0.001 * grad * grad
    return weight - 0.001 * new_mean / (np.sqrt(new_square) + 1e-8), new_mean, new_square


def rms_norm(x: Any, gain: Any) -> Any:
    return x / np.sqrt(np.mean(x * x, axis=1, keepdims=True) + 1e-6) * gain


def cosine_similarity(a: Any, b: Any) -> Any:
    return np.sum(a * b, axis=1) / np.sqrt(np.sum(a * a, axis=1) * np.sum(b * b, axis=1))


def cross_entropy(p: Any, y: Any) -> Any:
    return -np.mean(y * np.log(p) + (1.0 - y) * np.log(1.0 - p))


def swiglu(gate: Any, up: Any) -> Any:
    return gate / (1.0 + np.exp(-gate)) * up


def vegetation_index(infrared: Any, red: Any) -> Any:
    return np.where(infrared + red > 0.1, (infrared - red) / (infrared + red), 0.0)


def uniform(count: int, low: float, high: float, dtype: str = "float32") -> Inputs:
    return lambda r, *shape: [
        r.uniform(*shape, low=low, high=high, dtype=dtype) for _ in range(count)
    ]


def matrix_and_gain(r: Any, m: int, n: int) -> list[Any]:
    return [r.uniform(m, n, low=-3, high=3), r.uniform(n)]


VECTORS = (1000,), (M,), (30 * M,)
MATRICES = (8, 125), (2 * K, 512), (60 * K, 512)


def rows(
    name: str, function: Function, inputs: Inputs, shapes: Any, standard: tuple[int, ...] = ()
) -> Iterator[Workload]:
    loops = getattr(_numba_loops, function.__name__, None)
    title = f"{name} {{0}}" + "x{1}" * (shapes is MATRICES)
    for shape in dict.fromkeys([*shapes, *filter(None, [standard])]):
        forms = forms_of(function, loops, is_large=shape == shapes[-1])
        yield Workload("fuse", title, shape, inputs, forms, extra=shape != standard)


WORKLOADS = [
    *rows("tanh gelu", tanh_gelu, uniform(1, -4, 4), VECTORS, (M,)),
    *rows("damped length float64", damped_length, uniform(3, -3, 3, "float64"), VECTORS, (4 * M,)),
    *rows("row distances", row_distances, uniform(2, -3, 3), MATRICES, (4 * K, 512)),
    *rows("haversine float64", haversine, uniform(4, -1.2, 1.2, "float64"), VECTORS),
    *rows("Black-Scholes float64", black_scholes, uniform(3, 0.5, 2, "float64"), VECTORS),
    *rows("z-score", z_score, uniform(1, 0, 5), MATRICES),
    *rows("row log-sum-exp", log_sum_exp, uniform(1, -8, 8), MATRICES),
    *rows("Adam step", adam_step, uniform(4, 0.01, 1), VECTORS),
    *rows("RMS norm", rms_norm, matrix_and_gain, MATRICES),
    *rows("row cosines", cosine_similarity, uniform(2, -3, 3), MATRICES),
    *rows("binary cross entropy", cross_entropy, uniform(2, 0.01, 0.99), VECTORS),
    *rows("SwiGLU", swiglu, uniform(2, -4, 4), VECTORS),
    *rows("vegetation index", vegetation_index, uniform(2, 0, 1), VECTORS),
]
