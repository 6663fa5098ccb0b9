"""Dense, transposed and separable convolutions: large cases, memory, padding and bad input."""

import tracemalloc

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from support import assert_same, threads, whole

import ndforge as nf
from ndforge.codegen.cuda.planner import plan_for_device
from ndforge.codegen.native.runtime import spare_bytes
from ndforge.codegen.plan.recipe import recipe_of
from ndforge.registry import find

on_both = pytest.mark.parametrize("backend", ["reference", "c"])


def by_numpy(x, w, grad, stride, padding, dilation):
    """conv2d and its gradients, by way of every window of the padded image."""
    padded = np.pad(x, [(0, 0), (0, 0), (padding,) * 2, (padding,) * 2])
    grad_padded, extent = np.zeros_like(padded), [(n - 1) * dilation + 1 for n in w.shape[2:]]
    windows, grad_windows = (
        sliding_window_view(each, extent, (2, 3), writeable=True)[
            :, :, ::stride, ::stride, ::dilation, ::dilation
        ]
        for each in (padded, grad_padded)
    )
    for i, j in np.ndindex(w.shape[2:]):
        grad_windows[..., i, j] += np.einsum("nohw,oc->nchw", grad, w[..., i, j], optimize=True)
    grad_x = grad_padded[:, :, padding:, padding:][:, :, : x.shape[2], : x.shape[3]]
    z = np.einsum("nchwij,ocij->nohw", windows, w, optimize=True)
    return z, grad_x, np.einsum("nchwij,nohw->ocij", windows, grad, optimize=True)


def channels_last(x):
    return np.moveaxis(np.moveaxis(x, 1, -1).copy(), -1, 1)


@pytest.mark.parametrize("laid_out", [np.asarray, channels_last])
@pytest.mark.parametrize(
    ("image", "kernel", "window"),
    [
        pytest.param((1, 200, 5, 5), (150, 3, 3), (1, 1, 1), id="slabs and lone corners"),
        pytest.param((2, 7, 9, 11), (67, 3, 3), (1, 1, 1), id="a tile of three vectors"),
        pytest.param((3, 5, 70, 61), (19, 3, 4), (1, 2, 2), id="boxes of pixels"),
        pytest.param((2, 40, 32, 32), (35, 3, 3), (2, 1, 1), id="planes that share cache sets"),
        pytest.param((1, 2, 9, 1500), (3, 2, 700), (3, 5, 2), id="a kernel longer than a slab"),
        pytest.param((1, 1300, 3, 3), (17, 3, 3), (1, 1, 1), id="two levels of slabs"),
        pytest.param((2, 70, 20, 23), (300, 1, 1), (1, 0, 1), id="pointwise"),
        pytest.param((2, 304, 9, 9), (3, 3, 3), (1, 1, 1), id="few filters"),
        pytest.param((16, 1, 13, 14), (16, 5, 5), (2, 2, 1), id="few channels"),
        pytest.param((32, 2, 16, 16), (4, 8, 8), (8, 0, 1), id="patches"),
        pytest.param((2, 9, 20, 23), (8, 2, 2), (4, 6, 2), id="windows and cells with no terms"),
        pytest.param((2, 1, 19, 203), (1, 3, 3), (1, 1, 1), id="one channel"),
        pytest.param((2, 3, 11, 77), (4, 3, 5), (2, 2, 1), id="every second pixel"),
        pytest.param((1, 2, 9, 99), (5, 2, 3), (1, 1, 2), id="two passes over the pixels"),
        pytest.param((1, 1, 2, 900), (2, 2, 801), (1, 0, 1), id="pixels with several slabs"),
        pytest.param((1, 3, 2, 3001), (1, 2, 3000), (2, 0, 1), id="a kernel as long as the image"),
        pytest.param((1, 75, 7, 9), (3, 7, 7), (1, 2, 1), id="channels that end within a vector"),
    ],
)
def test_large_cases_are_exact(image, kernel, window, laid_out):
    x, w = laid_out(whole(*image)), laid_out(whole(kernel[0], image[1], *kernel[1:]))
    bias = whole(kernel[0])
    z = nf.conv2d(x, w, bias, *window)
    grad = laid_out(whole(*z.shape, seed=1))
    expected, *gradients = by_numpy(x, w, grad, *window)
    assert_same(z, expected + bias[:, None, None])
    for actual, wanted in zip(nf.conv2d_bp(x, w, grad, None, *window), gradients, strict=True):
        assert_same(actual, wanted)


@pytest.mark.parametrize(
    "dtype", ["float32", *(pytest.param(d, marks=pytest.mark.long) for d in ("float64", "float16"))]
)
@pytest.mark.parametrize("stride", [1, 2])
@pytest.mark.parametrize(("channels", "filters"), [(2, 3), (19, 4)])
def test_few_filters_on_any_threads(channels, filters, stride, dtype):
    """Boxes of other sizes lay the vectors otherwise."""
    random, results = np.random.default_rng(0), set()
    x, w, grad = (
        random.standard_normal(shape).astype(dtype)
        for shape in [(1, channels, 8, 1002), (filters, channels, 3, 3), (1, filters, 8, 1002)]
    )
    grad = grad[..., ::stride, ::stride]
    for count in (1, 2, 7):
        with threads(count):
            actual = nf.conv2d(x, w, None, stride, 1), *nf.conv2d_bp(x, w, grad, None, stride, 1)
        results.add(b"".join(z.tobytes() for z in actual))
    assert len(results) == 1
    expected = by_numpy(*[each.astype(float) for each in (x, w, grad)], stride, 1, 1)
    for ours, wanted in zip(actual, expected, strict=True):
        np.testing.assert_allclose(ours, wanted, atol=4 * np.finfo(dtype).eps * abs(wanted).max())


def test_few_targets_with_long_rows_of_weights():
    x, w = whole(1, 300, 5, 4), whole(270, 300, 3, 3)
    by_rows = np.moveaxis(np.moveaxis(w, 0, -1).copy(), -1, 0)
    expected, *_ = by_numpy(x, w, whole(1, 270, 5, 4), 1, 1, 1)
    assert_same(nf.conv2d(x, by_rows, None, 1, 1), expected)


def test_an_infinite_weight_stays_out_of_a_partial_vector():
    x, w = np.ones((1, 19, 1), np.float32), np.ones((1, 19, 3), np.float32)
    w[..., [0, 2]] = np.inf
    assert nf.conv1d(x, w, padding=1).item() == 19


def test_long_sums_of_one_sign_stay_accurate():
    x = np.full((1, 1, 1000, 1000), 0.1, np.float32)
    _, grad_w = nf.conv2d_bp(x, np.ones((1, 1, 1, 1), np.float32), np.ones_like(x))
    assert grad_w.item() == pytest.approx(1e6 * float(x.flat[0]), rel=1e-6)


@on_both
def test_padding_and_the_gaps_of_a_stride_are_never_multiplied(backend):
    x, w = np.float32([[[[1, 2]]]]), np.float32([[[[np.inf, 1]]]])
    assert_same(
        nf.conv1d(x[0], w[0], padding="causal", backend=backend), np.float32([[[1, np.inf]]])
    )
    spread = nf.deconv2d(x, w, stride=3, backend=backend)
    assert_same(spread.ravel(), np.float32([np.inf, 1, 0, np.inf, 2]))


@on_both
def test_steps_beyond_the_image(backend):
    x, w, far = whole(1, 2, 3, 3), whole(4, 2, 1, 1), 2**31 - 1
    expected = nf.conv2d(x[..., :1, :1], w)
    assert_same(nf.conv2d(x, w, None, far, 0, far, backend=backend), expected)
    grad_x, _ = nf.conv2d_bp(x, w, expected, None, far, 0, far, backend=backend)
    assert_same(grad_x[..., :1, :1], nf.deconv2d(expected, w))
    assert not grad_x[..., 1:, :].any()


@pytest.mark.parametrize("name", ["conv2d", "conv2d_bp", "deconv2d"])
@pytest.mark.parametrize("size", [63, 64])
def test_no_buffer_holds_the_windows(name, size):
    """They would take 81 times the room of x."""
    x, w = whole(4, 16, size, size), whole(16, 16, 9, 9)
    arguments = {"x": x, "w": w, "padding": 4} | ({"grad": x} if "bp" in name else {})
    with threads(2):
        getattr(nf, name)(**arguments)
        nf.release_memory()
        tracemalloc.start()
        getattr(nf, name)(**arguments)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak + spare_bytes() < 8 * x.nbytes

    on_device = plan_for_device(recipe_of(name), find(name).resolve(arguments), None)
    sizes = [n if isinstance(n, int) else len(n) for n in on_device.buffers.values()]
    assert sum(sizes) < 8 * x.nbytes


class TestExecute:
    WINDOW = (2, 2, 2, 2, 0, 0, 1, 1, 0)

    def test_the_gradient_of_the_input_alone(self):
        x, w, grad = whole(1, 2, 5, 5), whole(2, 2, 2, 3), whole(1, 3, 2, 2)
        alone = nf.execute("conv2d_input_bp", [np.int32(x.shape), w, grad], i_args=self.WINDOW)
        assert_same(alone[0], nf.execute("conv2d_bp", [x, w, grad], i_args=self.WINDOW)[0])

    def test_a_lone_third_input_of_sconv2d_may_be_the_bias(self):
        inputs = [whole(1, 2, 4, 4), whole(2, 2, 2, 3), whole(6)]
        results = [
            nf.execute(op, inputs, i_args=self.WINDOW, backend="reference")
            for op in ("sconv2d", "depthwise_conv2d")
        ]
        assert_same(*results)

    def test_causal_mode(self):
        x, w, causal = whole(1, 2, 4, 4), whole(2, 2, 2, 2), (2, 2, 1, 1, 0, 0, 1, 1, 2)
        formats = {"weights_format": "HWOI", "backend": "reference"}
        (z,) = nf.execute("deconv2d", [x, w], i_args=causal, backend="reference")
        assert_same(z, nf.deconv2d(x, w, padding="same", **formats))
        with pytest.raises(ValueError, match="padding_mode is 2; expected 0 or 1"):
            nf.execute("conv3dnew", [x[None], w[None]], i_args=[1] * 12 + [2])

    @on_both
    @pytest.mark.parametrize(
        "op", ["conv2d", pytest.param("depthwise_conv2d", marks=pytest.mark.long)]
    )
    def test_a_scalar_is_the_bias_of_one_channel(self, op, backend):
        inputs = [
            np.ones((1, 1, 2, 2), np.float32),
            np.ones((2, 2, 1, 1), np.float32),
            np.float32(3),
        ]
        assert nf.execute(op, inputs, i_args=self.WINDOW, backend=backend)[0].item() == 7
        inputs.append(np.full((1, 1, 1, 1), 5, np.float32))
        gradients = nf.execute(f"{op}_bp", inputs, i_args=self.WINDOW, backend=backend)
        assert_same(gradients[2], np.array(5, np.float32))

    def test_the_stated_kernel_must_be_that_of_w(self):
        with pytest.raises(ValueError, match=r"conv2d: w has shape .* of i_args, \(2, 2\)"):
            nf.execute("conv2d", [whole(1, 2, 5, 5), whole(3, 3, 2, 3)], i_args=self.WINDOW)


X, W = np.ones((1, 3, 5, 5)), np.ones((4, 3, 2, 2))


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("conv2d", (X[0], W), r"x has shape \(3, 5, 5\); expected 4 axes, NCHW"),
        (
            "conv2d",
            (X, W.T),
            "2 channels on axis I of weights_format 'OIHW'; expected the image's 3",
        ),
        ("conv2d", (X, W, [1, 2]), r"bias has shape \(2,\); expected \(4,\)"),
        ("conv2d", (X, W, None, 0), "stride is 0"),
        ("conv2d", (X, W, None, 1, "full"), "expected 'same', 'valid', 'causal' or integers"),
        ("conv2d", (X, W, None, 1, 0, 5), "spans 6 cells of axis 2"),
        ("conv2d", (X, W[..., :0]), r"the kernel has size \(2, 0\)"),
        ("conv2d_bp", (X, W, X), r"grad has shape \(1, 3, 5, 5\); expected \(1, 4, 4, 4\)"),
        ("conv2d_input_bp", ((5, 5), W, X), r"x_shape is \(5, 5\); expected the 4 sizes of NCHW"),
        ("pointwise_conv2d", (X, W), "expected a 1x1 kernel"),
        ("deconv2d", (X, W[:3], None, 1, 3), r"gives an image of size \(0, 0\)"),
        ("sconv2d", (X, W, W[..., :1, :1]), "w_point has shape .* expected the image's 12"),
    ],
)
def test_bad_input(name, arguments, message):
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        getattr(nf, name)(*arguments)


def test_a_huge_kernel_of_no_channels_gives_the_bias():
    x, w, bias = np.ones((3, 1, 0), "f4"), np.ones((2**31 - 1, 0, 2), "f4"), np.float32([5, 7])
    z = nf.conv1d(x, w, bias, padding="causal", data_format="NWC", weights_format="WIO")
    assert z.tolist() == [[[5, 7]]] * 3
