"""adjust_hue and adjust_saturation, against the standard library and matplotlib."""

import colorsys

import numpy as np
import pytest
from support import assert_same

import ndforge as nf

both_backends = pytest.mark.parametrize("backend", ["c", "reference"])


def random_image(*shape, dtype=np.float64):
    return np.random.default_rng(0).random(shape).astype(dtype)


@both_backends
@pytest.mark.parametrize("amount", [-1, -0.7, -1 / 6, 0, 0.05, 0.5, 1])
def test_agrees_with_colorsys(backend, amount):
    image = np.concatenate([random_image(40, 3), random_image(40, 3).round()])
    pixels = [colorsys.rgb_to_hsv(*rgb) for rgb in image]
    turned = [colorsys.hsv_to_rgb((h + amount) % 1, s, v) for h, s, v in pixels]
    saturated = [colorsys.hsv_to_rgb(h, np.clip(s * 3 * amount, 0, 1), v) for h, s, v in pixels]
    np.testing.assert_allclose(nf.adjust_hue(image, amount, backend=backend), turned, atol=1e-14)
    np.testing.assert_allclose(
        nf.adjust_saturation(image, 3 * amount, backend=backend), saturated, atol=1e-14
    )


@pytest.mark.parametrize("axis", [0, 1, 2])
def test_a_large_image_agrees_with_matplotlib(axis):
    colors = pytest.importorskip("matplotlib.colors")
    image = random_image(301, 403, 3, dtype=np.float32)
    hsv = colors.rgb_to_hsv(image.astype(float))
    moved = np.moveaxis(image, 2, axis).copy()
    for result, expected in (
        (nf.adjust_hue(moved, 0.3, axis), np.dstack([(hsv[..., 0] + 0.3) % 1, hsv[..., 1:]])),
        (nf.adjust_saturation(moved, 1.5, axis), np.minimum(hsv * [1, 1.5, 1], 1)),
    ):
        np.testing.assert_allclose(
            np.moveaxis(result, axis, 2), colors.hsv_to_rgb(expected), atol=2e-6
        )


def test_results_stay_between_zero_and_the_pixels_value():
    image = random_image(20_000, 3, dtype=np.float32)
    for result in (nf.adjust_hue(image, 0.37), nf.adjust_saturation(image, 1e6)):
        assert_same(result.max(1), image.max(1))
        assert result.min() >= 0
    assert not nf.adjust_saturation(image, 1e6).min(1).any()


@both_backends
@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_integer_images_round_to_the_nearest_level(backend, dtype):
    image = np.array([[255, 0, 0], [10, 3, 9]], dtype)
    assert_same(nf.adjust_hue(image, 0, backend=backend), image)
    expected = np.array([[255, 191, 191], [10, 8, 10]], dtype)
    assert_same(nf.adjust_saturation(image, 0.25, backend=backend), expected)


@both_backends
@pytest.mark.parametrize("name", ["adjust_hue", "adjust_saturation"])
def test_nan_takes_its_own_pixel_and_no_other(backend, name):
    image = np.vstack([np.where(np.eye(3), np.nan, 0.5), np.zeros(3), np.full(3, 0.25)])
    result = getattr(nf, name)(image, 0.3, backend=backend)
    assert np.isnan(result[:3]).all()
    assert_same(result[3:], image[3:])


@pytest.mark.parametrize(("shape", "axis"), [((70_001, 3), 1), ((3, 70_001), 0), ((5, 3, 7), 1)])
def test_out_may_be_the_image_or_its_channels_reversed(shape, axis):
    image = random_image(*shape, dtype=np.float32)
    expected = nf.adjust_hue(image, 0.3, axis)
    same, flipped = image.copy(), image.copy()
    assert_same(nf.adjust_hue(same, 0.3, axis, out=same), expected)
    assert_same(nf.adjust_hue(flipped, 0.3, axis, out=np.flip(flipped, axis)), expected)


@both_backends
@pytest.mark.parametrize("delta", [90, -1.5, np.nan])
def test_a_delta_beyond_a_turn_is_refused_even_after_a_good_call(backend, delta):
    image, out = random_image(2, 3), np.zeros((2, 3))
    nf.adjust_hue(image, type(delta)(0), out=out.copy(), backend=backend)
    with pytest.raises(ValueError, match=f"adjust_hue: delta is {delta}; expected -1 to 1"):
        nf.adjust_hue(image, delta, out=out, backend=backend)
    assert not out.any()


@pytest.mark.parametrize(
    ("image", "axis", "error", "message"),
    [
        (np.zeros((2, 2, 4)), -1, ValueError, "4 channels on axis -1; expected 3"),
        (np.zeros((2, 3)), 2, ValueError, "channel_axis 2 is out of range"),
        (np.zeros(3, bool), 0, TypeError, "image is bool"),
    ],
)
def test_bad_images(image, axis, error, message):
    with pytest.raises(error, match=message):
        nf.adjust_saturation(image, 1, axis)


def test_execute_prefers_the_input_to_the_t_arg():
    (result,) = nf.execute("adjust_hue", [[[[1.0, 0, 0]]], 0.5], t_args=[0.1])
    assert_same(result, np.array([[[0, 1.0, 1]]]))
