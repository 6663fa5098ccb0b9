"""The stencil family in each of its forms, the other ops on windows, and their bad input."""

import numpy as np
import pytest
from support import assert_same, every_backend, whole

import ndforge as nf


def by_shifting(x, w, stride, padding, dilation):
    """For NCHW and [rows, columns, channels]: z, a grad, and the gradients of x and w."""
    padded = np.pad(x, [(0, 0), (0, 0), *[(n, n) for n in padding]])
    spans = [n - (k - 1) * dilation for n, k in zip(padded.shape[2:], w.shape, strict=False)]
    under = {
        (i, j): np.s_[
            ...,
            i * dilation : i * dilation + spans[0] : stride,
            j * dilation : j * dilation + spans[1] : stride,
        ]
        for i, j in np.ndindex(w.shape[:2])
    }
    z = sum(padded[cells] * w[tap][:, None, None] for tap, cells in under.items())
    grad, grad_x, grad_w = whole(*z.shape, seed=1), np.zeros_like(padded), np.zeros_like(w)
    for tap, cells in under.items():
        grad_x[cells] += grad * w[tap][:, None, None]
        grad_w[tap] = np.sum(grad * padded[cells], (0, 2, 3))
    return z, grad, grad_x[..., padding[0] :, padding[1] :][..., : x.shape[2], : x.shape[3]], grad_w


@pytest.mark.parametrize("layout", ["NCHW", "NHWC"])
@pytest.mark.parametrize(
    ("shape", "taps", "stride", "padding", "dilation"),
    [
        ((2, 37, 70, 75), (3, 3), 1, (1, 1), 1),  # long rows, and several bands
        ((2, 53, 13, 11), (3, 3), 1, (1, 1), 1),  # walks, with more than a vector left over
        ((1, 3, 21, 40), (3, 2), 1, (0, 1), 1),
        ((1, 40, 17, 18), (2, 3), 2, (1, 2), 2),
        ((2, 3, 91, 67), (5, 4), 1, (7, 5), 2),  # few channels, and windows with no cells
        ((3, 21, 59, 43), (5, 5), 2, (2, 2), 1),
        ((3, 600, 7, 9), (7, 7), 1, (3, 3), 1),  # several slabs, and two runs of taps
        ((1, 19, 44, 50), (35, 34), 1, (1, 2), 1),  # runs of runs
        ((2, 17, 1, 9000), (1, 40), 3, (0, 9), 2),
        ((1, 2, 1, 3000), (1, 40), 1, (0, 20), 1),
        ((9, 512, 29, 31), (3, 3), 1, (1, 1), 1),  # too large to cache
    ],
)
def test_depthwise_matches_shifted_sums(shape, taps, stride, padding, dilation, layout):
    x, w, bias = whole(*shape), whole(*taps, shape[1]), whole(shape[1])
    z, grad, grad_x, grad_w = by_shifting(x, w, stride, padding, dilation)
    order = ["NCHW".index(letter) for letter in layout]
    x, z, grad, grad_x = (
        np.ascontiguousarray(each.transpose(order))
        for each in (x, z + bias[:, None, None], grad, grad_x)
    )
    arguments = bias, stride, padding, dilation, layout, "HWIO"
    np.testing.assert_array_equal(nf.depthwise_conv2d(x, w[..., None], *arguments), z)
    gradients = nf.depthwise_conv2d_bp(x, w[..., None], grad, *arguments)
    np.testing.assert_array_equal(gradients[0], grad_x)
    np.testing.assert_array_equal(gradients[1][..., 0], grad_w)


@pytest.mark.parametrize(
    ("op", "rank", "i_args"),
    [
        ("upsampling2d_bp", 4, []),
        ("pnormpool2d_bp", 4, [1, 1, 1, 1, 0, 0, 1, 1, 1, 2]),
        ("maxpool3dnew_bp", 5, [1] * 14),
        ("avgpool3dnew_bp", 5, [1] * 14),
    ],
)
def test_execute_gives_the_dtype_of_grad(op, rank, i_args):
    x, grad = np.ones((1,) * rank), np.ones((1,) * rank, np.float32)
    assert_same(nf.execute(op, [x, grad], i_args=i_args, backend="reference")[0], grad)


def test_long_sums_do_not_drift():
    x, tenth = np.ones((1, 1, 400, 400), np.float32), np.float32(0.1)
    np.testing.assert_allclose(nf.depthwise_conv2d(x, x * tenth), 160_000 * tenth, rtol=2e-6)
    _, grad_w = nf.depthwise_conv2d_bp(x, x[..., :1, :1], x * tenth)
    np.testing.assert_allclose(grad_w, 160_000 * tenth, rtol=2e-6)


@every_backend
class TestEdges:
    def test_infinite_weight_on_padding_spoils_nothing(self, backend):
        x, w = np.float32([[[[1, 2]]]]), np.float32([[[[np.inf, 1, 1]]]])
        z = nf.depthwise_conv2d(x, w, padding="same", backend=backend)
        assert z.ravel().tolist() == [3, np.inf]

    def test_weights_of_pytorch_and_of_libnd4j(self, backend):
        x, w = whole(1, 3, 4, 4), whole(2, 3, 2, 2)
        theirs = w.transpose(1, 0, 2, 3).reshape(6, 1, 2, 2)
        assert_same(*(nf.depthwise_conv2d(x, each, backend=backend) for each in (w, theirs)))

    def test_dilation_takes_rates_and_strides_as_arrays(self, backend):
        x, w = whole(1, 7, 8, 2), whole(2, 2, 2)
        inputs = [x, w, [1, 2, 1, 1], [1, 1, 3, 1]]
        (z,) = nf.execute("dilation2d", inputs, i_args=[1], backend=backend)
        assert_same(z, nf.dilation2d(x, w, (1, 3), "same", (2, 1)))

    def test_argmax_is_the_first_of_ties_or_of_nans(self, backend):
        x = np.float32([[[[7, 7, 1, np.nan, np.nan, 9]], [[-np.inf] * 6]]])
        _, indices = nf.max_pool_with_argmax(x, (1, 3), padding=(0, 3), backend=backend)
        assert indices.ravel().tolist() == [-1, 0, 3, -1, -1, 6, 9, -1]

    def test_argmax_in_a_window_of_many_taps(self, backend):
        x = np.float32([[[[1, 2, 3], [4, 9, 6]]]])
        _, indices = nf.max_pool_with_argmax(x, 2001, 4, "same", backend=backend)
        assert indices.item() == 4

    def test_argmax_of_no_cells(self, backend):
        z, _ = nf.max_pool_with_argmax(np.int8([[[[-5]]]]), 1, padding=(0, 1), backend=backend)
        assert z.ravel().tolist() == [-128, -5, -128]

    @pytest.mark.parametrize("layout", ["NCHW", "NHWC"])
    def test_argmax_indexes_each_image(self, backend, layout):
        x = whole(2, 6, 7, 5)
        z, indices = nf.max_pool_with_argmax(x, 2, 1, "same", 2, layout, backend=backend)
        taken = np.take_along_axis(x.reshape(2, -1), indices.reshape(2, -1), axis=1)
        assert_same(taken.reshape(z.shape), z)

    @pytest.mark.long
    @pytest.mark.parametrize("scale", [2.0**100, 2.0**-100])
    def test_norm_stays_in_range(self, backend, scale):
        x = np.float32([[[[3, -4]]]]) * np.float32(scale)
        assert nf.pnormpool2d(x, (1, 2), backend=backend).item() == 5 * scale
        grad_x = nf.pnormpool2d_bp(x, np.float32([[[[5]]]]), (1, 2), backend=backend)
        np.testing.assert_allclose(grad_x.ravel(), [3, -4], rtol=1e-6)

    @pytest.mark.parametrize("dtype", ["float32", "int32"])
    def test_im2col_pads_with_its_t_arg(self, backend, dtype):
        given = {"t_args": [9.0], "i_args": [1, 2, 1, 1, 0, 0, 1, 1, 1], "backend": backend}
        (cols,) = nf.execute("im2col", [np.array([[[[1, 2]]]], dtype)], **given)
        assert cols.ravel().tolist() == [1, 2, 2, 9]

    @pytest.mark.parametrize(
        ("before", "columns", "sums"),
        [
            (0, [1, 2, 2, 0, 0, 0], [1, 4]),
            (1, [0, 1, 1, 2, 2, 0], [2, 4]),
            (2, [0, 0, 0, 1, 1, 2], [2, 2]),
        ],
    )
    def test_same_mode_keeps_the_padding_of_columns(self, backend, before, columns, sums):
        x, window = np.float32([[[[1, 2]]]]), [1, 3, 1, 1, 0, before, 1, 1, 1]
        (cols,) = nf.execute("im2col", [x], i_args=window, backend=backend)
        assert cols.ravel().tolist() == columns
        (grad_x,) = nf.execute("im2col_bp", [x, cols], i_args=window, backend=backend)
        (z,) = nf.execute(
            "col2im", [cols], i_args=[1, 1, 0, before, 1, 2, 1, 1, 1], backend=backend
        )
        assert grad_x.ravel().tolist() == z.ravel().tolist() == sums

    def test_causal_pooling_sees_no_later_cell(self, backend):
        z = nf.maxpool2d(np.float32([[[[1, 5, 2, 0, 7]]]]), (1, 3), 1, "causal", backend=backend)
        assert z.ravel().tolist() == [1, 5, 5, 5, 7]


@pytest.mark.parametrize("stride", [1, 2, 3])
def test_col2im_is_the_transpose_of_im2col(stride):
    x, geometry = whole(2, 3, 45, 61), {"stride": stride, "padding": (2, 3)}
    cols = nf.im2col(x, (6, 7), **geometry)
    other = whole(*cols.shape)
    assert np.sum(cols * other) == np.sum(x * nf.col2im(other, x.shape[2:], **geometry))


IMAGE = np.ones((1, 2, 4, 4))


@every_backend
@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("depthwise_conv2d", (IMAGE, np.ones((3, 1, 2, 2))), "1 channels on axis I .* image's 2"),
        ("depthwise_conv2d", (IMAGE, IMAGE, [1.0]), r"bias has shape \(1,\); expected \(2,\)"),
        ("depthwise_conv2d_bp", (IMAGE, IMAGE, IMAGE), r"expected \(1, 2, 1, 1\)"),
        ("dilation2d", (IMAGE, IMAGE), r"w has shape .*; expected \(rows, columns, 4\)"),
        ("pnormpool2d", (IMAGE, 2, 2, 0, 1, "NCHW", 0), "p: expected a number from 1"),
        ("max_pool_with_argmax", (IMAGE, 2, 2, 0, 1, "NCHW", "uint8"), "holds -1 to 31"),
        ("maxpool3dnew", (IMAGE, 2), "expected 5 axes, NCDHW"),
        ("avgpool3dnew_bp", (IMAGE[None], IMAGE[None], 2), r"expected \(1, 1, 1, 2, 2\)"),
        ("upsampling2d", (IMAGE, 0), "factor is 0; expected one integer or 2"),
        ("upsampling2d_bp", (IMAGE, IMAGE, 2), r"expected \(1, 2, 8, 8\)"),
        ("col2im", (IMAGE, 4), "expected 6 axes"),
        ("col2im", (IMAGE[None, None], 4), r"expected \(1, 1, 1, 2, 4, 3\)"),
    ],
)
def test_bad_arguments(name, arguments, message, backend):
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        getattr(nf, name)(*arguments, backend=backend)
