"""Random shapes and layouts, large enough to be staged, shared among threads and streamed.

The values are small whole numbers or powers of two, so sums and products are exact in any order.
"""

import math
import os
from random import Random

import numpy as np
import pytest
from support import SEED, as_tuple, threads

import ndforge as nf

CALLS = 2 * int(os.environ.get("NDFORGE_TEST_CALLS", 60))
POOL = np.random.default_rng(0).integers(-9, 10, 100_003).astype(np.int8)
UNTOUCHED = 0x5A


def draw_shape(rng):
    """Mostly short axes, and one that makes up the size."""
    sizes = (1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 64, 65, 130, 1025)
    size = rng.choices((3_000, 40_000, 300_000, 3_000_000), (8, 8, 4, 1))[0] * rng.uniform(0.5, 1.5)
    while math.prod(shape := rng.choices(sizes, k=rng.randrange(5))) > size:
        pass
    shape.append(int(size / math.prod(shape)) * (rng.random() > 0.02))
    return tuple(rng.sample(shape, len(shape)))


def draw_layout(rng, shape, dtype):
    """A view with its axes in any order, gaps, reversals, and any alignment and byte order."""
    dtype, rank = np.dtype(dtype), len(shape)
    dtype = dtype.newbyteorder() if rng.random() < 0.1 else dtype
    order = rng.choice([range(rank), range(rank)[::-1], rng.sample(range(rank), rank)])
    strides, extent, start = [0] * rank, dtype.itemsize, 0
    is_dense = rng.random() < 0.5
    for axis in reversed(order):
        step = 1 if is_dense else rng.choices((1, -1, 2, -2, 3), (14, 3, 2, 1, 1))[0]
        strides[axis] = extent * step
        start += extent * max(shape[axis] - 1, 0) * max(-step, 0)
        gap = 0 if is_dense else rng.choices((0, extent, 1), (20, 4, 1))[0]
        extent = extent * max(shape[axis], 1) * abs(step) + gap
    shift = rng.choices((0, dtype.itemsize * rng.randrange(9), 1), (5, 4, 1))[0]
    memory = np.full(shift + extent, UNTOUCHED, np.uint8)
    return np.ndarray(shape, dtype, memory, shift + start, strides)


def draw_array(rng, shape, dtype, pool=POOL):
    """Some repeat along axes, by strides of 0."""
    stored = [1 if rng.random() < 0.3 else n for n in shape] if rng.random() < 0.15 else shape
    x = draw_layout(rng, stored, dtype)
    x[...] = np.resize(np.roll(pool, rng.randrange(999)), x.shape)
    return x if stored is shape else np.broadcast_to(x, shape)


def draw_axes(rng, rank):
    return tuple(rng.sample(range(rank), rng.choice((1, rng.randint(1, rank)))))


def add(rng, shape, dtype):
    x = draw_array(rng, shape, dtype)
    share = rng.choice((0, 0.5))
    spread = [1 if rng.random() < share else n for n in shape]
    y = draw_array(rng, spread, rng.choice((dtype, dtype, "int8")))
    return (x, y), np.add(x, y)


def identity(rng, shape, dtype):
    x = draw_array(rng, shape, dtype)
    return (x,), x.copy()


def reduce_sum(rng, shape, _):
    x, axes = draw_array(rng, shape, "float32"), draw_axes(rng, len(shape))
    return (x, axes, keeps := rng.random() < 0.3), x.sum(axes, float, keepdims=keeps)


def reduce_prod(rng, shape, _):
    """Of powers of two, which overflow or vanish along the way, or for good."""
    powers = POOL * rng.choice((0, 1, 9)) // 3 - rng.choice((0, 0, 1, 20))
    pool = np.ldexp(np.where(np.roll(POOL, 1) < 0, -1.0, 1.0), powers)
    for odd in rng.sample((0.0, -0.0, np.inf, np.nan, 2.0**-140, 2.0**127), rng.randrange(3)):
        pool[rng.randrange(99) :: rng.choice((101, 50_021))] = odd
    x, axes = draw_array(rng, shape, "float32", pool), draw_axes(rng, len(shape))
    significands, exponents = np.frexp(x)
    exponent = np.clip((exponents - 1).sum(axes), -999, 999)
    return (x, axes), np.ldexp((2 * significands).prod(axes), exponent)


def moments(rng, shape, _):
    x, axes = draw_array(rng, shape, "float32"), draw_axes(rng, len(shape))
    return (x, axes), (x.mean(axes, float), x.var(axes, float))


def softmax(rng, shape, _):
    x, axis = draw_array(rng, shape, "float32"), rng.randrange(len(shape))
    e = np.exp(x, dtype=float)
    return (x, axis), e / e.sum(axis, keepdims=True)


def concat(rng, shape, dtype):
    axis, is_alike = rng.randrange(len(shape)), rng.random() < 0.6
    cuts = sorted(rng.choices(range(shape[axis] + 1), k=rng.randint(1, 4)))
    seed, parts = rng.random(), []
    for n in np.diff([0, *cuts, shape[axis]]).tolist():
        part = (*shape[:axis], n, *shape[axis + 1 :])
        parts.append(
            draw_array(Random(seed) if is_alike else rng, part, dtype, rng.choice((POOL, -POOL)))
        )
    return (parts, axis), np.concatenate(parts, axis)


def pad(rng, shape, dtype):
    x, mode = draw_array(rng, shape, dtype), rng.choice(("constant", "reflect", "symmetric"))
    widths = [[min(rng.choice((0, 0, 1, 2, 40)), n // 2) for _ in "ab"] for n in shape]
    if mode == "constant":
        return (x, widths, mode, 7), np.pad(x, widths, constant_values=7)
    widths = np.minimum(widths, np.maximum(shape, 1)[:, None] - 1).tolist()
    return (x, widths, mode), np.pad(x, widths, mode)


def roll(rng, shape, dtype):
    x, axes = draw_array(rng, shape, dtype), draw_axes(rng, len(shape))
    arguments = (x, [rng.randint(-99, 99) for _ in axes], axes) if rng.random() < 0.8 else (x, 77)
    return arguments, np.roll(*arguments)


KINDS = (add, identity, reduce_sum, reduce_prod, moments, softmax, concat, pad, roll)


def check(kind, results, expected):
    for z, right in zip(as_tuple(results), expected, strict=True):
        assert z.shape == right.shape
        if kind in (moments, softmax):
            least = 1e-5 if kind is moments else 0
            assert np.allclose(z, right, rtol=1e-5, atol=least, equal_nan=True)
        else:
            assert np.array_equal(z, right, equal_nan=kind is reduce_prod)
        if kind is reduce_prod:
            assert ((np.signbit(z) == np.signbit(right)) | np.isnan(right)).all()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("number", range(CALLS))
def test_against_numpy(number):
    rng, kind = Random(f"{SEED}{number}"), KINDS[number % len(KINDS)]
    dtype = rng.choice(("int8", "int16", "float32", "float64"))
    arguments, expected = kind(rng, draw_shape(rng), dtype)
    op, expected = getattr(nf, kind.__name__), as_tuple(expected)
    with threads(1):
        alone = as_tuple(op(*arguments))
    check(kind, alone, expected)
    with threads(rng.choice((2, 3, 7))):
        assert [z.tobytes() for z in as_tuple(op(*arguments))] == [z.tobytes() for z in alone]

        out = [draw_layout(rng, z.shape, rng.choice((z.dtype, z.dtype, "f8"))) for z in alone]
        op(*arguments, out=out[0] if len(out) == 1 else tuple(out))
        check(kind, tuple(out), expected)
        for z in out:
            z[...] = np.full(z.itemsize, UNTOUCHED, np.uint8).view(z.dtype)[0]
            assert (z.base == UNTOUCHED).all()

        x = arguments[0]
        if kind in (add, identity, softmax, roll) and x.flags.writeable:
            out = rng.choice((x, np.flip(x, rng.randrange(x.ndim))))
            check(kind, op(*arguments, out=out), expected)
