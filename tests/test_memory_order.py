"""Ops that only move elements keep their inputs' memory order, and take any order of `out`."""

from itertools import permutations

import numpy as np
import pytest
from support import assert_same

import ndforge as nf

SHAPE = (4, 6, 8, 12)
MARGINS = [(1, 0), (2, 2), (0, 0), (1, 3)]
ALL = (0,) * 4, SHAPE

KEEP_THE_RANK = {
    "concat": lambda x, **out: nf.concat([x, x[:, :2], x[:, :0], x[:, :1]], 1, **out),
    "split_v": lambda x, **out: nf.split_v(x, [2, 6], 2, **out),
    "concat_bp": lambda x, **out: nf.concat_bp([x[:2], x[2:]], x, 0, **out),
    "roll": lambda x, **out: nf.roll(x, (1, -3), (0, 3), **out),
    "pad": lambda x, **out: nf.pad(x, MARGINS, "reflect", **out),
    "slice": lambda x, **out: nf.slice(x, (1, 0, 2, 3), (2, 6, 3, 4), **out),
    "slice_bp": lambda x, **out: nf.slice_bp(np.ones((5, 7, 9, 13)), x, (1,) * 4, SHAPE, **out),
    "strided_slice": lambda x, **out: nf.strided_slice(x, *ALL, (1, 2, 1, 3), **out),
    "strided_slice_bp": lambda x, **out: nf.strided_slice_bp(
        x, x[:, :3], *ALL, (1, 2, 1, 1), **out
    ),
    "tile": lambda x, **out: nf.tile(x, (2, 1, 3, 1), **out),
    "repeat": lambda x, **out: nf.repeat(x, [1, 0, 3, 2], 0, output_size=6, **out),
    "space_to_depth": lambda x, **out: nf.space_to_depth(x, 2, **out),
    "depth_to_space": lambda x, **out: nf.depth_to_space(x, 2, **out),
    "space_to_batch": lambda x, **out: nf.space_to_batch(x, 2, **out),
    "batch_to_space": lambda x, **out: nf.batch_to_space(x, 2, **out),
    "upsampling2d": lambda x, **out: nf.upsampling2d(x, 2, **out),
    "dropout": lambda x, **out: nf.dropout(x, 0.3, seed=5, **out),
    "bitcast": lambda x, **out: nf.bitcast(x, "int32", **out),
    "triu": lambda x, **out: nf.triu(x, 1, **out),
    "matrix_band_part": lambda x, **out: nf.matrix_band_part(x, 1, 3, **out),
}


def laid_out(x, order):
    return np.ascontiguousarray(x.transpose(order)).transpose(np.argsort(order))


def listed(results):
    return results if isinstance(results, list | tuple) else [results]


X = np.arange(np.prod(SHAPE), dtype=np.float32).reshape(SHAPE)


@pytest.mark.parametrize("name", KEEP_THE_RANK)
def test_results_keep_the_order_of_their_inputs(name):
    call = KEEP_THE_RANK[name]
    expected = call(X)
    for order in permutations(range(4)):
        results = call(laid_out(X, order))
        for z, right in zip(listed(results), listed(expected), strict=True):
            assert_same(z, right)
            assert z.transpose(order).flags.c_contiguous
        out = [laid_out(np.zeros_like(z), order[::-1]) for z in listed(expected)]
        call(laid_out(X, order), out=out if len(out) > 1 else out[0])
        for z, right in zip(out, listed(expected), strict=True):
            assert_same(z, right)


@pytest.mark.parametrize("axis", range(3))
def test_a_gather_keeps_the_order_unless_it_picks_from_short_runs(axis):
    x, indices = np.arange(3 * 20 * 17, dtype=np.float32).reshape(3, 20, 17), [2, -1, 0, 0, 1]
    for order in permutations(range(3)):
        z = nf.gather(laid_out(x, order), indices, axis)
        assert_same(z, x.take(indices, axis))
        assert z.transpose(range(3) if order[-1] == axis == 0 else order).flags.c_contiguous
        for out in np.zeros_like(z), laid_out(np.zeros_like(z), order[::-1]):
            assert_same(nf.gather(laid_out(x, order), indices, axis, out=out), z)


@pytest.mark.parametrize("axis", range(5))
def test_a_new_axis_keeps_its_place_among_the_others(axis):
    x = np.asfortranarray(X)
    z = nf.stack([x, x + 1, x + 2], axis)
    assert_same(z, np.stack([X, X + 1, X + 2], axis))
    assert np.argsort(z.strides)[::-1][axis] == axis
    for k, part in enumerate(nf.unstack(z, axis)):
        assert_same(part, X + k)
        assert np.isfortran(part)
    assert np.isfortran(nf.squeeze(nf.expand_dims(x, axis)))


def test_c_order_where_inputs_disagree_or_axes_mix():
    x = np.asfortranarray(X)
    for z, expected in [
        (nf.concat([x, X], 2), np.concatenate([X, X], 2)),
        (nf.roll(x, 5), np.roll(X, 5)),
        (nf.transpose(x, (0, 1, 3, 2)), X.swapaxes(2, 3)),
        (nf.broadcast_to(X[0, 0, :, :1], (3, 8, 5)), np.broadcast_to(X[0, 0, :, :1], (3, 8, 5))),
    ]:
        assert_same(z, expected)
        assert z.flags.c_contiguous


@pytest.mark.parametrize("shape", [(5, 3, 7), (301, 2, 499)])
def test_sequences_in_any_order(shape):
    x = np.arange(np.prod(shape), dtype=np.float32).reshape(shape)
    lengths, expected = np.arange(len(x)) * 13 % (shape[2] + 1), x.copy()
    for sequence, length in zip(expected, lengths, strict=True):
        sequence[:, :length] = sequence[:, :length][:, ::-1]
    for order in permutations(range(3)):
        given, out = laid_out(x, order), laid_out(np.zeros_like(x), order)
        assert_same(nf.reverse_sequence(given, lengths, 2, 0), expected)
        assert_same(nf.reverse_sequence(given, lengths, 2, 0, out=out), expected)
        with pytest.raises(ValueError, match="lengths"):
            nf.reverse_sequence(given + 1, lengths + 1000, 2, 0, out=out)
        assert_same(out, expected)


def test_large_bands_by_columns():
    x = np.asfortranarray(np.arange(1, 71 * 93 + 1, dtype=np.float32).reshape(71, 93))
    for k in (-80, -3, 0, 5, 100):
        assert_same(nf.triu(x, k), np.triu(x, k))
    assert_same(nf.matrix_band_part(x, 2, 7), np.tril(np.triu(x, -2), 7))
