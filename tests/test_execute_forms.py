"""Forms of libnd4j's shape, create and reduce calls that its published cases do not reach."""

import numpy as np
import pytest
from support import assert_same

import ndforge as nf

X = np.arange(6, dtype="float32").reshape(2, 3)
both_backends = pytest.mark.parametrize("backend", ["reference", "c"])


def run(op, *inputs, backend="reference", **lists):
    (result,) = nf.execute(op, inputs, backend=backend, **lists)
    return result


@both_backends
def test_create_gives_zeros_in_the_order_asked(backend):
    z = run("create", np.int32([2, 3]), i_args=[102, 9], b_args=[False], backend=backend)
    assert_same(z, np.zeros((2, 3), "int32"))
    assert np.isfortran(z)


def blocked_hash(x):
    """Every level of libnd4j's tree, whose result is the first hash below the root."""
    levels = [x]
    while len(levels) == 1 or len(levels[-1]) > 1:
        below = levels[-1].astype("float32" if x.itemsize == 2 else x.dtype)
        with np.errstate(over="ignore"):
            below = below.astype(x.dtype).astype(below.dtype)
        terms = below.view(f"i{below.itemsize}").tolist()
        count, codes = -(-len(terms) // 32), []
        for b in range(count):
            block = [1, *terms[b * count :][:32]]
            codes.append(sum(term * 31**k for k, term in enumerate(block[::-1])) % 2**64)
        levels.append(np.array(codes, "uint64").view("int64"))
    return levels[max(len(levels) - 2, 1)][0]


@both_backends
@pytest.mark.parametrize("dtype", ["float32", "int8", "float16"])
@pytest.mark.parametrize("n", [5, 33, 1024, 1025, 2100, 33000])
def test_hashcode_samples_as_libnd4j_does(n, dtype, backend):
    x = np.random.default_rng(n).uniform(-99, 99, n).astype(dtype)
    assert run("hashcode", x, backend=backend) == blocked_hash(x)


def test_hashcode_reads_in_memory_order():
    assert run("hashcode", X.T) == run("hashcode", X) != nf.hashcode(X.T, backend="reference")


@pytest.mark.parametrize("op", ["cumsum_bp", "cumprod_bp"])
def test_an_axes_input_gets_a_gradient_of_ones(op):
    inputs, lists = [X, np.int32([1]), X], {"i_args": [0, 0], "backend": "reference"}
    grad_x, ones = nf.execute(op, inputs, **lists)
    assert_same(grad_x, run(op, X, X, i_args=[0, 0, 1]))
    assert_same(ones, np.int32([1]))
    assert nf.output_shapes(op, inputs, i_args=[0, 0]) == [(2, 3), (1,)]
    out = [np.empty_like(X), np.int32([7])]
    nf.execute(op, inputs, out=out, **lists)
    assert_same(out[1], ones)


@pytest.mark.parametrize(
    ("op", "dtype", "expected"),
    [
        ("reduce_max", "float32", -np.inf),
        ("reduce_min", "float32", np.inf),
        ("reduce_max", "int8", -127),
        ("reduce_max", "uint8", 0),
        ("reduce_min", "int8", 127),
    ],
)
def test_an_empty_lane_gives_the_starting_value(op, dtype, expected):
    x = np.zeros((2, 0), dtype)
    assert_same(run(op, x, t_args=[1], i_args=[1]), np.full((2, 1), expected, dtype))
    assert_same(run(op, x), np.array(expected, dtype))
    assert run(op, x, i_args=[0]).shape == (0,)


def test_an_axis_may_be_named_twice():
    assert_same(run("reduce_sum", X, i_args=[1, -1]), X.sum(1))
    assert_same(run("reverse", X, i_args=[1, 1]), X[:, ::-1])
    assert len(nf.execute("tear", [X], i_args=[1, 1], backend="reference")) == 2


@pytest.mark.parametrize("op", ["reduce_sum_bp", "reduce_max_bp", "reduce_stdev_bp"])
def test_a_reductions_grad_may_have_any_shape(op):
    grad = np.float32([3, 5])
    assert_same(run(op, X, grad[None], i_args=[1]), run(op, X, grad, i_args=[1]))


def test_one_grad_serves_every_slice_of_a_mean():
    assert_same(run("reduce_mean_bp", X, np.float32(6), i_args=[1]), np.full_like(X, 2))


@pytest.mark.parametrize(
    ("op", "i_args"),
    [
        ("reduce_sum_bp", [1]),
        ("reduce_variance_bp", [1]),
        ("cumsum_bp", [0, 0]),
        ("concat_bp", [0]),
        ("reverse_bp", [0]),
        ("slice_bp", [0, 0, 2, 1]),
        ("strided_slice_bp", [0, 0, 0, 0, 0, 0, 2, 1]),
        ("tile_bp", [1, 1]),
        ("tile_to_shape_bp", [2, 1]),
    ],
)
def test_a_gradient_has_the_dtype_of_x(op, i_args):
    assert run(op, X[:, :1], np.ones((2, 1)), i_args=i_args).dtype == X.dtype


@both_backends
def test_zero_fraction_is_float64(backend):
    assert_same(run("zero_fraction", X, backend=backend), np.float64(1 / 6))


def test_flags_that_libnd4j_ignores():
    assert run("argmax", X, b_args=[True]).shape == ()
    assert run("reduce_logsumexp", X, b_args=[True]).shape == ()


def test_shapes_that_libnd4j_allows():
    padded = run("mirror_pad", np.float32(2), np.int32([1, 1]), i_args=[1])
    assert_same(padded, np.float32([2, 2, 2]))
    assert_same(run("split_v", X, np.int32([2]), i_args=[1]), X[:, :2])
    assert run("squeeze", X[:1], i_args=[0, 5]).shape == (3,)
    assert run("expand_dims", np.float32(2), i_args=[1]).shape == (1,)
    mask = run("sequence_mask", np.int32([1]), np.int32(-1), i_args=[9], d_args=["bool"])
    assert_same(mask, np.int32([[1]]))
    assert run("tile", X, np.int32([3, 3]), i_args=[1, 2]).shape == (2, 6)


def test_positions_may_come_in_float_arrays():
    assert_same(run("transpose", X, np.float32([1, 0])), X.T)
    assert_same(run("slice", X, np.float32([1, 0]), np.float32([1, -1])), X[1:])
    assert_same(run("range", np.int32(0), np.float32(2.5)), np.int32([0, 1]))


@pytest.mark.parametrize(
    ("op", "inputs", "i_args", "message"),
    [
        ("concat", [X, X.astype(float)], [0], "x has dtypes float32, float64"),
        ("flatten", [X, X.astype(float)], [99], "x has dtypes float32, float64"),
        ("tile", [X], [2], "a positive count for each of 2 axes"),
        ("tile", [X], [2, 0], "a positive count for each of 2 axes"),
        ("onehot", [np.int32([0])], [-1, 0], "depth is 0"),
        ("space_to_batch", [X[None, None], np.zeros((2, 2), int)], [1], "block_size is 1"),
        ("top_k", [X], [0], "k is 0"),
        ("nth_element", [X, np.int32(-1)], [], "n is -1"),
        ("reduce_dot_bp", [X, X[0], np.float32(1)], [], "y has shape"),
    ],
)
def test_calls_that_libnd4j_refuses(op, inputs, i_args, message):
    with pytest.raises((ValueError, TypeError, IndexError), match=f"{op}: .*{message}"):
        run(op, *inputs, i_args=i_args)
