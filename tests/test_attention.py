"""What the generic tests cannot see of attention: masks, long sequences, memory and `execute`."""

import tracemalloc

import numpy as np
import pytest
import scipy.special
from cuda_support import any_gpu  # noqa: F401
from support import assert_same, threads

import ndforge as nf
from ndforge.codegen.native.runtime import spare_bytes

every_backend = pytest.mark.parametrize("backend", ["reference", "c"])


def normal(*shapes):
    random = np.random.default_rng(0)
    return [random.standard_normal(shape, np.float32) for shape in shapes]


def in_float64(q, k, v, grad, bias=0.0):
    """z, the weights, and the three gradients."""
    q, k, v, grad = (x.astype(float) for x in (q, k, v, grad))
    scale = q.shape[-1] ** -0.5
    p = scipy.special.softmax(q @ k.mT * scale + bias, -1)
    dp = grad @ v.mT
    ds = p * (dp - (p * dp).sum(-1, keepdims=True)) * scale
    return p @ v, p, ds @ k, ds.mT @ q, p.mT @ grad


def all_results(q, k, v, grad, mask=None, **arguments):
    forward = nf.dot_product_attention(q, k, v, mask, return_weights=True, **arguments)
    return forward + nf.dot_product_attention_bp(q, k, v, grad, mask, **arguments)


def assert_near(actual, expected, tolerance=2e-6):
    for ours, exact in zip(actual, expected, strict=True):
        np.testing.assert_allclose(ours, exact, 0, tolerance * abs(exact).max())


@every_backend
@pytest.mark.parametrize("mask", [[True, False, True, False], [1, 0, 2, 0], [0, -np.inf] * 2])
def test_padding_is_skipped_whatever_it_holds(backend, mask):
    q, k, v, grad = normal((3, 5), (4, 5), (4, 2), (3, 2))
    k[1::2], v[1], v[3] = np.nan, np.inf, np.nan
    z, p, dq, dk, dv = all_results(q, k, v, grad, mask, backend=backend)
    assert_near([z, p[:, ::2], dq, dk[::2], dv[::2]], in_float64(q, k[::2], v[::2], grad))
    assert not np.any([p[:, 1::2].any(), dk[1::2].any(), dv[1::2].any()])


@every_backend
def test_a_query_that_sees_no_key_gives_zeros(backend):
    q, k, v, grad = normal((2, 3), (4, 3), (4, 3), (2, 3))
    z, p, dq, dk, dv = all_results(q, k, v, grad, [[True], [False]], backend=backend)
    assert_near([z[:1], p[:1], dq[:1], dk, dv], in_float64(q[:1], k, v, grad[:1]))
    assert not np.any([z[1].any(), p[1].any(), dq[1].any()])


@pytest.mark.parametrize(("queries", "keys"), [(1, 700), (2, 33), (530, 530), (4200, 9)])
@pytest.mark.parametrize("kind", ["none", "padding", "causal", "window"])
def test_long_sequences(queries, keys, kind):
    q, k, v, grad = normal((2, queries, 40), (2, keys, 40), (2, keys, 77), (2, queries, 77))
    is_kept, lead = np.arange(keys) % 7 != 3, max(keys - queries, 0)
    causal = np.tri(queries, keys, lead, bool)
    mask = {
        "none": None,
        "padding": is_kept & (np.arange(keys) < [[[keys]], [[keys // 2]]]),
        "causal": causal,
        "window": is_kept & causal & ~np.tri(queries, keys, lead - queries // 2 - 3, bool)
        | (np.arange(keys) == 0),
    }[kind]
    bias = 0.0 if mask is None else np.where(mask, 0, -np.inf)
    expected = in_float64(q, k, v, grad, bias)
    assert_near(all_results(q, k, v, grad, mask), expected)
    turned = [x if x is None else x.mT.copy() for x in (q, k, v, grad, mask)]
    assert_near([x.mT for x in all_results(*turned, time_last=True)], expected)


@pytest.mark.parametrize("spoilt", range(4))
def test_a_nan_goes_as_far_under_a_causal_mask_as_under_its_floats(spoilt):
    arrays, mask = normal(*[(70, 9)] * 4), np.tri(70, dtype=bool)
    arrays[spoilt][40, 8] = np.nan
    by_floats = all_results(*arrays, np.where(mask, 0, -np.inf))
    for actual, expected in zip(all_results(*arrays, mask), by_floats, strict=True):
        assert_same(np.isnan(actual), np.isnan(expected))


def test_threads_that_share_a_causal_head_change_no_bit():
    results = set()
    for count in 1, 2, 7:
        with threads(count):
            z = nf.dot_product_attention(*normal(*[(700, 20)] * 3), np.tri(700, dtype=bool))
        results.add(z.tobytes())
    assert len(results) == 1


@pytest.mark.long
@pytest.mark.usefixtures("any_gpu")
def test_a_gpu_takes_the_queries_in_blocks(monkeypatch):
    monkeypatch.setattr("ndforge.codegen.families.attention_by_blocks._SCORES_AT_ONCE", 100)
    arrays, mask = normal((2, 11, 5), (2, 13, 5), (2, 13, 3), (2, 11, 3)), np.tri(11, 13, 0, bool)
    expected = in_float64(*arrays, np.where(mask, 0, -np.inf))
    arrays[1][:, 11:] = arrays[2][:, 11:] = np.nan
    assert_near(all_results(*arrays, mask, backend="cuda"), expected)


@pytest.mark.parametrize("queries", [1, 9])
def test_sums_over_many_keys_do_not_drift(queries):
    keys = np.zeros((100_000, 16), np.float32)
    z = nf.dot_product_attention(keys[:queries], keys, keys + np.float32(0.1))
    np.testing.assert_allclose(z, 0.1, 1e-6)


def test_sums_over_many_queries_do_not_drift():
    queries = np.zeros((300_000, 1), np.float32)
    key, grad = queries[:1], queries + np.float32(0.1)
    np.testing.assert_allclose(nf.dot_product_attention_bp(queries, key, key, grad)[2], 3e4, 1e-6)


def test_values_whose_rows_lie_pages_apart_give_the_same_bits():
    q, k, v = normal((20, 8), (300, 8), (300, 1030))
    narrow = nf.dot_product_attention(q, k, v[:, -500:].copy())
    assert_same(nf.dot_product_attention(q, k, v)[:, -500:], narrow)


def test_scores_may_be_far_apart():
    keys = np.float32([[1e4], [1e4 - 100], [-1e30]])
    values = np.float32([[0], [1e38], [3e38]])
    z, p = nf.dot_product_attention(keys[:1] / 1e4, keys, values, return_weights=True)
    assert_same(p, np.float32([[1, np.exp(-100), 0]]))
    np.testing.assert_allclose(z, p @ values, 1e-6)


@pytest.mark.parametrize("suffix", ["", "_bp"])
@pytest.mark.parametrize("prefix", ["", "multi_head_"])
def test_the_scores_are_never_all_held(prefix, suffix):
    op = getattr(nf, f"{prefix}dot_product_attention{suffix}")
    tokens, w = normal((5000, 4), (1, 4, 4))

    def call(x):
        op(x, x, x, *[w, w, w, w[0]] * bool(prefix), *[x] * bool(suffix), x[:, 0] < 2)

    with threads(2):
        call(tokens[:9])
        nf.release_memory()
        tracemalloc.start()
        call(tokens)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak + spare_bytes() < len(tokens) ** 2 * tokens.itemsize / 5


@every_backend
def test_leading_axes_broadcast(backend):
    q, k, v, grad = normal((2, 3, 5, 4), (2, 1, 6, 4), (6, 2), (2, 3, 5, 2))
    z, p, dq, dk, dv = in_float64(q, k, v, grad)
    expected = z, p, dq, dk.sum(1, keepdims=True), dv.sum((0, 1))
    actual = all_results(q, k, v, grad, backend=backend)
    assert [x.shape for x in actual] == [x.shape for x in expected]
    assert_near(actual, expected)


@every_backend
def test_a_lone_result_is_an_array(backend):
    (x,), attend = normal((1, 3, 3)), nf.dot_product_attention
    z = attend(x, x, x, return_weights=True, backend=backend)[0]
    assert_same(attend(x, x, x, backend=backend), z)
    assert_near(nf.execute("dot_product_attention", [x.mT] * 3, backend=backend), [z.mT])
    for out in np.empty_like(x), x:
        assert attend(x, x, x, out=out, backend=backend) is out
        assert_same(out, z)
    assert type(nf.layer_norm_bp(x, x, backend="reference")) is tuple


def test_heads_may_lie_innermost():
    inputs = np.random.default_rng(0).standard_normal((4, 5, 19, 7), np.float32)
    woven = list(map(np.asfortranarray, inputs))
    for function, count in (nf.dot_product_attention, 3), (nf.dot_product_attention_bp, 4):
        np.testing.assert_array_equal(function(*woven[:count]), function(*inputs[:count]))


def test_the_result_lies_in_memory_as_the_queries_do():
    heads = normal((2, 9, 3, 4))[0].transpose(0, 2, 1, 3)
    z = nf.dot_product_attention(heads, heads, heads)
    assert z.transpose(0, 2, 1, 3).flags.c_contiguous


@every_backend
@pytest.mark.parametrize("lead", [(2,), (2, 3)])
def test_execute_has_time_last_and_a_mask_for_each_batch_entry(backend, lead):
    q, k, v, grad = normal((*lead, 5, 4), (*lead, 3, 4), (*lead, 3, 6), (*lead, 5, 6))
    mask = np.float32([[1, 1, 0], [0, 1, 1]])
    inputs = [q.mT, k.mT, v.mT]
    results = nf.execute("dot_product_attention", [*inputs, mask], i_args=[1, 1], backend=backend)
    results += nf.execute(
        "dot_product_attention_bp", [*inputs, grad.mT, mask], i_args=[1], backend=backend
    )
    bias = (mask - 1).reshape(2, *[1] * len(lead), 3) * 1e9
    assert_near([x.mT for x in results], in_float64(q, k, v, grad, bias))


def test_execute_reads_the_mask_on_every_call():
    q, v = np.zeros((1, 1, 1)), np.float64([[[1, 2, 3]]])
    for seen in 0, 1, 2, 0:
        (z,) = nf.execute("dot_product_attention", [q, v, v, np.eye(1, 3, seen)], i_args=[1, 0])
        assert z.item() == seen + 1


def test_execute_of_several_heads():
    q, k, grad, w, wo = normal((2, 5, 4), (2, 3, 4), (2, 5, 7), (3, 2, 4), (6, 7))
    mask, name = np.int32([[1, 1, 0], [0, 1, 1]]), "multi_head_dot_product_attention"
    inputs, named = [q.mT, k.mT, k.mT, w, w, w, wo], (q, k, k, w, w, w, wo)
    forward = nf.execute(name, [*inputs, mask], i_args=[0, 1])
    backward = nf.execute(f"{name}_bp", [*inputs, grad.mT, mask], i_args=[0])
    modes = {"mask": mask[:, None, None], "scaled": False}
    expected = nf.multi_head_dot_product_attention(*named, return_weights=True, **modes)
    expected += nf.multi_head_dot_product_attention_bp(*named, grad, **modes)
    assert_near([x.mT for x in forward + backward[:3]] + backward[3:], expected)


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ([(4,), (3, 4), (3, 4)], r"queries has shape \(4,\); expected \[..., time, features\]"),
        ([(2, 5, 4), (3, 3, 4), (3, 4)], "queries, keys and .* leading axes that broadcast"),
        ([(5, 4), (3, 2), (3, 4)], "keys has 2 features; expected those of queries, 4"),
        ([(5, 4), (3, 4), (2, 4)], "values has 2 time steps; expected those of keys, 3"),
        ([(5, 4), (3, 4), (3, 4), (5,)], r"mask has shape \(5,\); expected one that broadcasts"),
    ],
)
def test_shapes_that_do_not_fit(shapes, message):
    with pytest.raises(ValueError, match=f"^dot_product_attention: {message}"):
        nf.dot_product_attention(*normal(*shapes))


def test_execute_broadcasts_nothing():
    with pytest.raises(ValueError, match="with the same leading axes"):
        nf.execute("dot_product_attention", normal((2, 4, 3), *[(1, 4, 3)] * 2), i_args=[1, 0])
    with pytest.raises(ValueError, match=r"mask has shape \(3,\); expected \[batch, time\]"):
        nf.execute("dot_product_attention", normal(*[(2, 4, 3)] * 3, (3,)), i_args=[1, 0])


@pytest.mark.independent
def test_several_heads_are_pytorchs_layer():
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)
    layer = torch.nn.MultiheadAttention(12, 3, bias=False, batch_first=True).requires_grad_(False)
    q, k, v = normal((2, 5, 12), (2, 7, 12), (2, 7, 12))
    is_padding = np.arange(7) >= [[7], [4]]
    expected = layer(*map(torch.tensor, (q, k, v, is_padding)), average_attn_weights=False)
    projections = *layer.in_proj_weight.reshape(3, 3, 4, 12), layer.out_proj.weight.T
    actual = nf.multi_head_dot_product_attention(
        q, k, v, *projections, ~is_padding[:, None, None], return_weights=True
    )
    assert_near(actual, [x.numpy() for x in expected])
