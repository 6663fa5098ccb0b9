"""The fused rows that reduce, as Numba's users write them: loops, which allocate only results."""

from typing import Any

import numpy as np

from ndforge.reference.core.operand import Array

prange: Any = range
real: Any = np.float32


def row_distances(a: Array, b: Array) -> Array:
    z = np.empty(len(a), a.dtype)
    for i in prange(len(a)):
        total = real(0)
        for j in range(a.shape[1]):
            total += (a[i, j] - b[i, j]) ** 2
        z[i] = np.sqrt(total)
    return z


def z_score(x: Array) -> Array:
    z, n = np.empty_like(x), real(x.shape[1])
    for i in prange(len(x)):
        total = squares = real(0)
        for j in range(x.shape[1]):
            total += x[i, j]
        mean = total / n
        for j in range(x.shape[1]):
            squares += (x[i, j] - mean) ** 2
        scale = real(1) / np.sqrt(squares / n)
        for j in range(x.shape[1]):
            z[i, j] = (x[i, j] - mean) * scale
    return z


def log_sum_exp(x: Array) -> Array:
    z = np.empty((len(x), 1), x.dtype)
    for i in prange(len(x)):
        peak, total = x[i, 0], real(0)
        for j in range(x.shape[1]):
            peak = max(peak, x[i, j])
        for j in range(x.shape[1]):
            total += np.exp(x[i, j] - peak)
        z[i, 0] = peak + np.log(total)
    return z


def rms_norm(x: Array, gain: Array) -> Array:
    z = np.empty_like(x)
    for i in prange(len(x)):
        squares = real(0)
        for j in range(x.shape[1]):
            squares += x[i, j] * x[i, j]
        scale = real(1) / np.sqrt(squares / real(x.shape[1]) + real(1e-6))
        for j in range(x.shape[1]):
            z[i, j] = x[i, j] * scale * gain[j]
    return z


def cosine_similarity(a: Array, b: Array) -> Array:
    z = np.empty(len(a), a.dtype)
    for i in prange(len(a)):
        ab = aa = bb = real(0)
        for j in range(a.shape[1]):
            ab += a[i, j] * b[i, j]
            aa += a[i, j] * a[i, j]
            bb += b[i, j] * b[i, j]
        z[i] = ab / np.sqrt(aa * bb)
    return z


def cross_entropy(p: Array, y: Array) -> Any:
    total = 0.0  # in float32, one running sum of so many terms would lose its digits
    for i in prange(len(p)):
        total += y[i] * np.log(p[i]) + (real(1) - y[i]) * np.log(real(1) - p[i])
    return np.array(real(-total / len(p)))
