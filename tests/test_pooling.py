"""Pooling and lrn: independent checks, the known pitfalls, and bad input."""

import itertools
import math

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from support import assert_same, every_backend, normal

import ndforge as nf


def in_layout(function, layout, *arrays, **arguments):
    """Calls a pooling op on NCHW arrays, with the axes named or just stored in another order."""
    if layout == "NCHW":
        return function(*arrays, **arguments)
    moved = [np.ascontiguousarray(x.transpose(0, 2, 3, 1)) for x in arrays]
    if layout == "NHWC":
        return function(*moved, **arguments, data_format="NHWC").transpose(0, 3, 1, 2)
    return function(*[x.transpose(0, 3, 1, 2) for x in moved], **arguments)


# Several bands, planes that do not fill a vector, and windows too long for one run.
GEOMETRIES = [
    ((3, 19, 91, 47), {"kernel_size": 3, "stride": 2, "padding": 1}),
    ((2, 21, 13, 101), {"kernel_size": 3, "stride": 1, "padding": 1}),
    ((1, 2, 21, 103), {"kernel_size": 3, "stride": 2}),
    ((1, 3, 150, 131), {"kernel_size": (2, 5), "stride": (3, 1), "padding": (0, 2)}),
    ((1, 1, 301, 70), {"kernel_size": 2}),
    ((2, 70, 40, 33), {"kernel_size": (7, 9), "stride": 1, "padding": 3}),
    ((5, 37, 7, 7), {"kernel_size": 7}),
    ((1, 2, 1, 40_000), {"kernel_size": (1, 3), "stride": (1, 2), "padding": (0, 1)}),
]


@pytest.mark.independent
@pytest.mark.parametrize("layout", ["NCHW", "NHWC", "channels_last"])
@pytest.mark.parametrize(("shape", "geometry"), GEOMETRIES)
@pytest.mark.parametrize(
    ("kind", "options"),
    [("max", {}), ("max", {"dilation": 2}), ("avg", {}), ("avg", {"count_include_pad": False})],
)
def test_pooling_matches_pytorch(kind, options, shape, geometry, layout):
    torch = pytest.importorskip("torch")
    arguments = geometry | options
    if "dilation" in options:
        shape = (*shape[:2], shape[2] + 6, shape[3] + 6)
    x = np.round(4 * normal(*shape))  # with ties
    tensor = torch.tensor(x, requires_grad=True)
    expected = getattr(torch.nn.functional, f"{kind}_pool2d")(tensor, **arguments)
    grad = normal(*expected.shape, seed=1)
    expected.backward(torch.tensor(grad))

    z = in_layout(getattr(nf, f"{kind}pool2d"), layout, x, **arguments)
    grad_x = in_layout(getattr(nf, f"{kind}pool2d_bp"), layout, x, grad, **arguments)
    np.testing.assert_allclose(z, expected.detach(), rtol=1e-6)
    np.testing.assert_allclose(grad_x, tensor.grad, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("layout", ["NCHW", "NHWC"])
@pytest.mark.parametrize(
    "dtype",
    ["uint8", *(pytest.param(d, marks=pytest.mark.long) for d in ("int16", "int64", "float16"))],
)
def test_maxpool_of_every_width_matches_numpy(dtype, layout):
    x = np.random.default_rng(0).integers(0, 200, (2, 67, 45, 38)).astype(dtype)
    expected = sliding_window_view(x, (3, 2), axis=(2, 3))[:, :, ::2, ::2].max(axis=(4, 5))
    assert_same(in_layout(nf.maxpool2d, layout, x, kernel_size=(3, 2), stride=2), expected)


# Sizes, kernel, stride, padding and dilation: for vectors along rows, and for bands as planes.
FEW_PLANES = [
    ((9, 301), (3, 3), (2, 2), (1, 1), (1, 1)),
    ((7, 200), (2, 4), (1, 2), (0, 0), (2, 3)),
    ((12, 150), (3, 2), (3, 1), (4, 0), (1, 1)),
    ((1, 5003), (1, 5), (1, 3), (0, 2), (1, 2)),
    ((3, 2001), (2, 3), (1, 2), (1, 1), (1, 1)),
    ((1201, 2), (4, 2), (3, 1), (5, 1), (2, 1)),
    ((2, 411, 3), (2, 3, 2), (1, 4, 2), (0, 1, 1), (1, 1, 1)),
    ((5, 4, 70), (2, 2, 3), (2, 1, 2), (1, 1, 0), (1, 1, 1)),
]


@pytest.mark.parametrize(
    ("kind", "dtype"),
    [
        ("max", "float32"),
        ("max", "uint8"),
        ("avg", "float64"),
        *[
            pytest.param(*each, marks=pytest.mark.long)
            for each in (("avg", "float16"), ("max", "int16"), ("pnorm", "float32"))
        ],
    ],
)
def test_few_planes_give_the_bits_of_many(kind, dtype):
    for (sizes, *geometry), few in itertools.product(FEW_PLANES, (1, 3)):
        name = f"{kind}pool{'2d' if len(sizes) == 2 else '3dnew'}"
        if not hasattr(nf, name):
            continue
        axes = "DHW"[-len(sizes) :]
        given = dict(zip(("kernel_size", "stride", "padding", "dilation"), geometry, strict=True))
        inputs = [abs(9 * normal(2, *sizes, 67)).astype(dtype)]
        for op in (name, f"{name}_bp")[: 1 + ("float" in dtype)]:
            many = getattr(nf, op)(*inputs, **given, data_format=f"N{axes}C")
            last = [x[..., :few].copy() for x in inputs]
            assert_same(getattr(nf, op)(*last, **given, data_format=f"N{axes}C"), many[..., :few])
            first = getattr(nf, op)(*[np.moveaxis(x, -1, 1).copy() for x in last], **given)
            assert_same(np.moveaxis(first, 1, -1), many[..., :few])
            inputs.append(many)


@pytest.mark.parametrize("name", ["maxpool3dnew", "avgpool3dnew"])
@pytest.mark.parametrize("planes", [1, 9])
def test_the_long_axis_may_be_any(name, planes):
    x = np.random.default_rng(0).random((1, planes, 3, 5, 401))
    geometry = {"kernel_size": (2, 2, 5), "stride": (1, 2, 3), "padding": (1, 0, 2)}
    z = getattr(nf, name)(x, **geometry)
    expected = z, getattr(nf, f"{name}_bp")(x, z, **geometry)
    for order in ([2, 0, 1], [0, 2, 1]):
        axes = [0, 1, *[2 + k for k in order]]
        given = {key: [sizes[k] for k in order] for key, sizes in geometry.items()}
        moved = [each.transpose(axes).copy() for each in (x, z)]
        found = getattr(nf, name)(moved[0], **given), getattr(nf, f"{name}_bp")(*moved, **given)
        for ours, wanted in zip(found, expected, strict=True):
            np.testing.assert_allclose(ours, wanted.transpose(axes), rtol=1e-14)


@pytest.mark.parametrize(("layout", "stride"), [("NHWC", 1), ("NCHW", 2)])
def test_images_too_large_to_cache(layout, stride):
    x = normal(3, 37, 201, 203).astype(np.float32)
    taps = [x[..., i : 199 + i : stride, j : 201 + j : stride] for i, j in np.ndindex(3, 3)]
    assert_same(in_layout(nf.maxpool2d, layout, x, kernel_size=3, stride=stride), np.max(taps, 0))


@pytest.mark.parametrize("dtype", ["float32", "uint8"])
@pytest.mark.parametrize("size", [(1, 3), (3, 7)])
def test_many_tiny_planes(size, dtype):
    x = abs(9 * normal(3, 9001, *size)).astype(dtype)
    assert_same(nf.maxpool2d(x, (1, 2), 1), np.maximum(x[..., :-1], x[..., 1:]))


@every_backend
class TestPoolingEdges:
    def test_window_of_minus_infinity(self, backend):
        x = np.full((1, 1, 2, 2), -np.inf)
        assert nf.maxpool2d(x, 2, backend=backend).item() == -np.inf
        for size, padding in ((2, 0), (4, 1)):
            grad_x = nf.maxpool2d_bp(x, [[[[5.0]]]], size, padding=padding, backend=backend)
            assert grad_x.ravel().tolist() == [5, 0, 0, 0]

    @pytest.mark.parametrize("first", range(8))
    def test_first_nan_wins(self, backend, first):
        x = np.arange(9.0).reshape(1, 1, 3, 3)
        x.flat[[first, 8]] = np.nan
        assert math.isnan(nf.maxpool2d(x, 3, backend=backend).item())
        assert_same(nf.maxpool2d_bp(x, [[[[1.0]]]], 3, backend=backend).ravel(), np.eye(9)[first])

    def test_infinite_grad_reaches_only_the_winner(self, backend):
        grad_x = nf.maxpool2d_bp([[[[1.0, 2.0]]]], [[[[np.inf]]]], (1, 2), backend=backend)
        assert grad_x.ravel().tolist() == [0, np.inf]

    def test_window_with_no_cells(self, backend):
        x, geometry = np.int8([[[[-5]]]]), {"kernel_size": 1, "padding": (0, 1), "backend": backend}
        assert nf.maxpool2d(x, **geometry).ravel().tolist() == [-128, -5, -128]
        assert nf.avgpool2d(x, **geometry).ravel().tolist() == [0, -5, 0]
        means = nf.avgpool2d(x, **geometry, count_include_pad=False)
        assert_same(means.ravel(), np.array([np.nan, -5, np.nan]))

    def test_same_padding_is_never_negative(self, backend):
        x = np.arange(4.0).reshape(1, 1, 1, 4)
        assert nf.maxpool2d(x, 1, 4, "same", backend=backend).item() == 0

    @pytest.mark.parametrize(("mode", "expected"), [(0, [3, 9]), (1, [3, 4.5]), (2, [6, 9])])
    def test_divisor_modes(self, backend, mode, expected):
        i_args = [1, 2, 1, 2, 0, 0, 1, 1, 1, mode]
        (z,) = nf.execute("avgpool2d", [[[[[2.0, 4.0, 9.0]]]]], i_args=i_args, backend=backend)
        assert z.ravel().tolist() == expected

    def test_out_may_be_the_input(self, backend):
        x = normal(1, 9, 6, 6, dtype=float)
        expected = nf.maxpool2d(x, 3, 1, "same")
        assert_same(nf.maxpool2d(x, 3, 1, "same", out=x, backend=backend), expected)


def test_mean_of_a_large_window_does_not_drift():
    x = np.full((1, 2, 500, 500), 0.1, np.float32)
    np.testing.assert_allclose(nf.avgpool2d(x, 500), np.float32(0.1), rtol=1e-6)


def test_huge_stride_padding_and_dilation_cost_nothing():
    x, huge = normal(1, 2, 3, 3, dtype=float), 2**31 - 1
    geometry = {"kernel_size": 3, "stride": huge, "padding": huge, "dilation": huge}
    assert_same(nf.maxpool2d(x, **geometry), x[:, :, :1, :1])
    assert nf.maxpool2d_bp(x, np.ones((1, 2, 1, 1)), **geometry).sum() == 2


@pytest.mark.independent
@pytest.mark.parametrize("beta", [0.5, 0.75, 1.3])
@pytest.mark.parametrize(
    ("shape", "axis", "radius"),
    [
        ((3, 21, 19, 67), 3, 2),
        ((3, 67, 21, 19), 1, 5),
        ((2, 5000, 3), 1, 40),
        ((9000, 3, 1), 1, 9),
    ],
)
def test_lrn_matches_pytorch(shape, axis, radius, beta):
    torch = pytest.importorskip("torch")
    x, grad = normal(*shape, dtype=float), normal(*shape, dtype=float, seed=1)[::-1]
    size = 2 * radius + 1
    tensor = torch.tensor(x, requires_grad=True)
    lrn = torch.nn.LocalResponseNorm(size, 0.3 * size, beta, 2.0)
    expected = lrn(tensor.movedim(axis, 1)).movedim(1, axis)
    expected.backward(torch.tensor(grad.copy()))
    arguments = radius, 2.0, 0.3, beta, axis
    np.testing.assert_allclose(nf.lrn(x, *arguments), expected.detach(), rtol=1e-13)
    np.testing.assert_allclose(nf.lrn_bp(x, grad, *arguments), tensor.grad, atol=1e-13)


@pytest.mark.parametrize("dtype", ["float64", pytest.param("float32", marks=pytest.mark.long)])
@pytest.mark.parametrize(
    ("shape", "radius"),
    [
        ((2, 9001, 1), 3),
        ((2, 4601, 3), 21),
        ((1, 700, 70), 2),
        ((3, 301, 1), 128),
        ((9, 12, 2), 11),
    ],
)
def test_lrn_of_long_axes_and_wide_radii(shape, radius, dtype):
    def nearby(terms):
        padded = np.pad(terms, [(0, 0), (radius, radius), (0, 0)])
        return sliding_window_view(padded, 2 * radius + 1, axis=1).sum(-1)

    x, grad = normal(2, *shape).astype(dtype)
    d = 2 + 0.25 * nearby(x.astype(float) ** 2)
    direct, tolerance = grad * d**-0.75, 16 * np.finfo(dtype).eps
    arguments = radius, 2.0, 0.25, 0.75, 1
    np.testing.assert_allclose(nf.lrn(x, *arguments), x * d**-0.75, rtol=tolerance)
    expected = direct - 0.375 * x * nearby(direct * x / d)
    np.testing.assert_allclose(nf.lrn_bp(x, grad, *arguments), expected, atol=tolerance)


@every_backend
class TestLrnEdges:
    def test_gradient_uses_each_neighbours_grad(self, backend):
        x, arguments = [1.0, 2.0, 3.0], {"depth_radius": 1, "beta": 1, "backend": backend}
        np.testing.assert_allclose(nf.lrn(x, **arguments), [1 / 6, 2 / 15, 3 / 14])
        np.testing.assert_allclose(nf.lrn_bp(x, [1, 0, 0], **arguments), [1 / 9, -1 / 9, 0])

    def test_small_values_after_a_large_one(self, backend):
        z = nf.lrn(np.float32([1e10, 0, 0, 3, 4]), 1, bias=0, backend=backend)
        np.testing.assert_allclose(z[3:], [0.6, 0.8], rtol=1e-6)

    def test_nan_stays_among_its_own_channels(self, backend):
        x = np.ones((20, 4), np.float32)
        x[7, 3] = x[9, 0] = np.nan
        spoilt = np.argwhere(np.isnan(nf.lrn(x, 1, backend=backend)))
        assert spoilt.tolist() == [[7, 2], [7, 3], [9, 0], [9, 1]]

    @pytest.mark.parametrize("beta", [0.5, 0.75, 0.6])
    def test_zero_and_infinite_denominators(self, backend, beta):
        assert nf.lrn([2.0], 0, 0.0, 0.0, beta, backend=backend) == np.inf
        assert nf.lrn([2.0, np.inf], 1, beta=beta, backend=backend)[0] == 0


IMAGE = np.ones((1, 2, 4, 4))


@every_backend
@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("maxpool2d", (IMAGE[0], 2), r"x has shape \(2, 4, 4\); expected 4 axes, NCHW"),
        ("maxpool2d", (IMAGE, 0), "kernel_size is 0; expected one integer or 2, from 1"),
        ("maxpool2d", (IMAGE, (2, 2, 2)), r"kernel_size is \(2, 2, 2\)"),
        ("maxpool2d", (IMAGE, ()), r"kernel_size is \(\)"),
        ("maxpool2d", (IMAGE, 2**20, 1, "same"), "expected at most 2147483647 cells"),
        ("maxpool2d", (IMAGE, (2, 5)), r"spans 5 cells of axis 3 \(W of NCHW\); .* the 4"),
        ("maxpool2d", (IMAGE, 2, (1, 0)), r"stride is \(1, 0\)"),
        ("maxpool2d", (IMAGE, 2, 1, -1), "padding is -1"),
        (
            "maxpool2d",
            (IMAGE, 2, 1, "full"),
            "padding: expected 'same', 'valid', 'causal' or integers",
        ),
        ("avgpool2d", (IMAGE, 2, 1, 0, 0), "dilation is 0"),
        ("avgpool2d", (IMAGE, 2, 1, 0, 1, "NCHW", True, 0), "divisor_override is 0"),
        ("avgpool2d_bp", (IMAGE, IMAGE, 2), r"grad has shape .*; expected \(1, 2, 2, 2\)"),
        ("lrn", (IMAGE, -1), "depth_radius is -1; expected 0 or more"),
        ("lrn", (1.0,), "axis -1 is out of range"),
        ("lrn_bp", (IMAGE, IMAGE[0]), r"grad has shape \(2, 4, 4\)"),
    ],
)
def test_bad_arguments(name, arguments, message, backend):
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        getattr(nf, name)(*arguments, backend=backend)
