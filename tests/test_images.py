"""Resizes, crops and boxes: what the drawn cases are too small or too tame to show."""

import colorsys
from itertools import permutations, product

import numpy as np
import pytest
from support import assert_same

import ndforge as nf

both_backends = pytest.mark.parametrize("backend", ["c", "reference"])


def photo(*shape):
    return np.random.default_rng(0).integers(0, 256, shape, np.uint8)


def by_matrices(image, size, **options):
    """A resize in float64, from the reference's weights along each axis."""
    down, across = (
        nf.image_resize(np.eye(old)[:, None], (new, 1), backend="reference", **options)[:, 0]
        for old, new in zip(image.shape[-3:-1], size, strict=True)
    )
    return np.einsum("iy,jx,...yxc->...ijc", down, across, image, optimize=True)


@both_backends
def test_nearest_picks_the_right_pixel(backend):
    row = np.float32([0, 10, 20]).reshape(1, 3, 1)
    z = nf.resize_nearest_neighbor(row, (1, 6), align_corners=True, backend=backend)
    assert z.ravel().tolist() == [0, 0, 10, 10, 20, 20]
    # 41 * float32(2 / 82) is just under 1.
    z = nf.resize_nearest_neighbor(row[:, :2], (1, 82), backend=backend)
    assert z.ravel().tolist() == [0] * 41 + [10] * 41


@pytest.mark.parametrize(
    ("shape", "size", "options"),
    [
        ((2, 19, 23, 301), (41, 30), {"method": "bicubic"}),  # several tiles each way
        ((23, 40, 301), (9, 37), {"antialias": True}),
        ((45, 40, 3), (2, 1), {"method": "bicubic", "antialias": True}),  # pairwise sums
        ((40, 9, 5), (7, 20), {}),  # rows that nothing reads
        ((2, 40, 9, 37), (17, 20), {}),  # in one pass
        ((270, 9, 11, 3), (45, 101), {}),  # streamed, in rows that are not aligned
        ((270, 9, 11, 3), (45, 101), {"method": "nearest"}),
    ],
)
def test_large_resizes(shape, size, options):
    image = photo(*shape)
    z = nf.image_resize(image.astype(np.float32), size, **options)
    assert abs(z - by_matrices(image, size, **options)).max() < 2e-4
    assert_same(nf.image_resize(image, size, **options).astype(np.float32), z)


@pytest.mark.parametrize("method", ["bilinear", "bicubic", "lanczos3"])
def test_antialiasing_agrees_with_pillow(method):
    pillow = pytest.importorskip("PIL.Image")
    image, code = photo(301, 403).astype(np.float32), pillow.Resampling[method.upper().strip("3")]
    theirs = pillow.fromarray(image).resize((97, 64), code)
    ours = nf.image_resize(image[..., None], (64, 97), method, antialias=True)
    np.testing.assert_allclose(ours[..., 0], theirs, atol=2e-4)


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
@pytest.mark.parametrize(
    "order", [(0, 3, 1, 2), (0, 3, 2, 1), (3, 2, 1, 0), (1, 2, 0, 3), (1, 0, 2, 3)]
)
def test_nearest_shrinks_an_image_in_any_memory_order(order, dtype):
    image = photo(2, 45, 70, 3).astype(dtype)
    reordered = image.transpose(order).copy().transpose(np.argsort(order))
    expected = nf.resize_nearest_neighbor(image, (50, 31))
    assert_same(nf.resize_nearest_neighbor(reordered, (50, 31)), expected)


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_filters_shrink_an_image_in_any_memory_order(order):
    image = photo(2, 95, 170, 3).astype(np.float32)
    reordered = image.transpose(order).copy().transpose(np.argsort(order))
    for size, method, antialias in product([(110, 7), (5, 180)], ["bilinear", "bicubic"], [0, 1]):
        how = {"method": method, "antialias": bool(antialias)}
        expected = nf.image_resize(image.astype(np.float64), size, **how)
        z = nf.image_resize(reordered, size, **how)
        np.testing.assert_allclose(z, expected, rtol=0, atol=1e-6 * abs(image).max())


def test_a_long_mean_does_not_drift():
    z = nf.resize_area(np.full((1, 300_000, 1), 0.1, np.float32), 1)
    assert abs(z.item() - 0.1) < 1e-7


def test_turning_a_column_into_a_row_takes_no_square_of_memory():
    column = np.ones((200_000, 1, 1), np.float32)
    for antialias in (False, True):
        z = nf.image_resize(column, (1, 200_000), antialias=antialias)
        np.testing.assert_allclose(z, 1, 1e-5)


@both_backends
def test_nan_reaches_only_the_pixels_it_is_part_of(backend):
    image = np.float32([1, 2, np.nan, 4]).reshape(1, 1, 4, 1)
    assert_same(nf.image_resize(image, (1, 4), backend=backend), image)
    assert_same(nf.crop_and_resize(image, [[0, 0, 1, 1]], [0], (1, 4), backend=backend), image)


def test_execute_keeps_an_aspect_ratio_by_the_height():
    image, size = photo(1, 30, 40, 3), np.int32([8, 8])
    assert nf.image_resize(image, size, preserve_aspect_ratio=True).shape == (1, 6, 8, 3)
    assert nf.execute("image_resize", [image, size], b_args=[True])[0].shape == (1, 8, 11, 3)


def test_execute_takes_the_method_in_three_places():
    image, size = photo(4, 5, 3), np.int32([7, 9])
    for inputs, i_args in (([], [7, 9, 1]), ([size], [1]), ([size, np.int32(1)], [])):
        (z,) = nf.execute("resize_images", [image, *inputs], i_args=i_args)
        assert_same(z, nf.resize_nearest_neighbor(image, size))


@both_backends
def test_an_integer_dtype_rounds_and_clips(backend):
    edge = np.uint8([0, 0, 255, 255]).reshape(1, 1, 4, 1)
    z = nf.image_resize(edge, (1, 7), "bicubic", backend=backend)
    assert z.min() < -1 < 256 < z.max()
    levels = nf.image_resize(edge, (1, 7), "bicubic", dtype=np.uint8, backend=backend)
    assert levels.dtype == np.uint8
    assert abs(levels - z.clip(0, 255)).max() <= 0.5
    row = np.float32([-3, 0.6, 300]).reshape(1, 3, 1)
    z = nf.image_resize(row, (1, 3), "nearest", dtype=np.uint8, backend=backend)
    assert_same(z.ravel(), np.uint8([0, 1, 255]))


@both_backends
def test_execute_crops_in_the_image_s_dtype(backend):
    image, box = np.full((1, 4, 4, 1), 201, np.uint8), np.float32([[0.1, 0.2, 0.9, 0.7]])
    (z,) = nf.execute(
        "crop_and_resize", [image, box, np.int32([0]), np.int32([7, 9])], backend=backend
    )
    assert_same(z, np.full((1, 7, 9, 1), 201, np.uint8))


def test_execute_copies_an_image_that_keeps_its_size():
    image = photo(1, 3, 4, 1)
    assert_same(nf.execute("image_resize", [image, np.int32([3, 4])], i_args=[1, 2, 3])[0], image)


@both_backends
@pytest.mark.parametrize(
    ("taps", "stride", "first"), [(3, 2, [0, 1, 2]), (5, 1, [0, 1, 2, 3, 4]), (2, 1, [1, 2])]
)
def test_execute_pads_patches_as_libnd4j_does(taps, stride, first, backend):
    row, i_args = (
        np.arange(1, 7, dtype=np.float32).reshape(1, 1, 6, 1),
        [1, taps, 1, stride, 1, 1, 1],
    )
    (z,) = nf.execute("extract_image_patches", [row], i_args=i_args, backend=backend)
    assert z.shape == (1, 1, 6 // stride, taps)
    assert z[0, 0, 0].tolist() == first


def test_execute_refuses_what_libnd4j_does():
    image, size = photo(1, 3, 4, 1), np.int32([2, 2])
    with pytest.raises(ValueError, match="expected nearest, or bicubic without antialias"):
        nf.execute("image_resize", [image, size], i_args=[0, 0])
    with pytest.raises(ValueError, match="expected one of them"):
        nf.execute("resize_bilinear", [image, size], i_args=[5, 5])
    with pytest.raises(ValueError, match="got no max_output"):
        nf.execute("non_max_suppression", [np.ones((1, 4)), np.ones(1)])


def test_the_bounds_allow_rounded_places_but_not_other_ones():
    row = np.random.default_rng(0).standard_normal(100, np.float32)
    places = (np.arange(37, dtype=np.float32) + 0.5) * np.float32(100 / 37) - 0.5

    def judge(at, **habits):
        z = np.interp(at, np.arange(100), row).astype(np.float32)[None, :, None]
        nf.testing.assert_matches(z, "image_resize", row[None, :, None], (1, 37), **habits)

    judge(places, places="rounded")
    with pytest.raises(AssertionError):
        judge(places)
    with pytest.raises(AssertionError):
        judge(places + 1 / 1024, places="rounded")


def test_a_whole_box_never_leaves_the_image():
    for side in range(2, 60):
        image = np.ones((1, side, side + 7, 3), np.float32)
        assert nf.crop_and_resize(image, [[0, 0, 1, 1]], [0], (side + 3, 13)).min() > 0.99


@both_backends
def test_boxes_that_are_not_finite(backend):
    image = np.ones((1, 3, 3, 1), np.float32)
    boxes = np.float32([[np.nan, 0, 1, 1], [-np.inf, -np.inf, np.inf, 1], [0, 0, 1, 1e30]])
    crops = nf.crop_and_resize(image, boxes[:2], [0, 0], 2, "bilinear", 7, backend=backend)
    assert (crops == 7).all()
    drawn = nf.draw_bounding_boxes(image, boxes[None, :2], [[5]], backend=backend)
    assert drawn[0, ..., 0].tolist() == [[1, 1, 5]] * 3
    kept = nf.non_max_suppression(boxes[[0, 0, 2]], np.float32([1, 2, np.nan]), backend=backend)
    assert kept.tolist() == [1, 0]


@both_backends
def test_an_empty_list_is_no_boxes(backend):
    image, nothing = np.ones((1, 3, 3, 1), np.float32), nf.legacy_empty(np.float32)
    assert nf.crop_and_resize(image, [], [], 2, backend=backend).shape == (0, 2, 2, 1)
    assert_same(nf.draw_bounding_boxes(image[0], [], backend=backend), image[0])
    assert_same(nf.non_max_suppression([], [], backend=backend), np.int64([]))
    (z,) = nf.execute("non_max_suppression_v3", [nothing, nothing, np.float32(3)], backend=backend)
    assert_same(z, np.int32([]))


@both_backends
def test_default_colours_suit_the_dtype(backend):
    boxes = np.float32([[0, 0, 0, 0], [1, 1, 1, 1]])
    for dtype, full in ((np.uint8, 255), (np.float32, 1)):
        z = nf.draw_bounding_boxes(np.zeros((2, 2, 3), dtype), boxes, backend=backend)
        assert [z[0, 0].tolist(), z[1, 1].tolist()] == [[full, full, 0], [0, 0, full]]


@both_backends
def test_suppression_at_its_thresholds(backend):
    boxes, scores = np.float32([[0, 0, 1, 10], [0, 0, 1, 7], [5, 5, 6, 6]]), np.float32([3, 3, 1])
    assert nf.non_max_suppression(boxes, scores, 3, 0.7, 1, backend=backend).tolist() == [0, 1]
    for name, kept in (("non_max_suppression", [0, 1, 2]), ("non_max_suppression_v3", [0])):
        (z,) = nf.execute(name, [boxes, scores], t_args=[0.7, 1], i_args=[3], backend=backend)
        assert_same(z, np.int32(kept))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("nans", [3, 2000])
def test_a_few_survivors_are_the_first_of_all(nans, dtype):
    """The best scores crowd on one spot, so the search must go on past them."""
    random = np.random.default_rng(0)
    scores = random.integers(0, 12, 9000).astype(dtype)
    corners = random.random((9000, 2)) * np.where(scores > 9, 0.1, 4)[:, None]
    boxes = np.hstack([corners, corners + 1]).astype(dtype)
    scores[:nans] = np.nan
    for lowest in (-np.inf, 8, 11):
        survivors = nf.non_max_suppression(boxes, scores, None, 0.3, lowest)
        for most in (1, 5, 50):
            assert_same(nf.non_max_suppression(boxes, scores, most, 0.3, lowest), survivors[:most])


def test_colour_spaces_agree_with_colorsys():
    image = photo(333, 3)
    hsv = np.array([colorsys.rgb_to_hsv(*rgb) for rgb in image.tolist()])
    np.testing.assert_allclose(nf.rgb_to_hsv(image), hsv, atol=1e-6)
    np.testing.assert_allclose(nf.hsv_to_rgb(hsv.astype(np.float32)), image, atol=2e-4)


IMAGE, BOX = np.zeros((1, 4, 4, 3), np.float32), np.float32([[0, 0, 1, 1]])


@both_backends
@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("image_resize", (IMAGE[0, 0], 2), r"expected \[..., height, width, channels\]"),
        ("image_resize", (IMAGE, (0, 2)), r"size is \(0, 2\)"),
        ("image_resize", (IMAGE[:, :0], 2), "expected a height and width of 1 or more"),
        ("image_resize", (IMAGE, 2, "cubic"), "did you mean 'bicubic'"),
        ("resize_bilinear", (IMAGE, 2, True, True), "expected at most one"),
        ("crop_and_resize", (IMAGE, BOX, [1], 2), r"box_indices\[0\] is 1; expected -1 to 0"),
        ("draw_bounding_boxes", (IMAGE, BOX), r"expected \(1, count, 4\)"),
        ("non_max_suppression", (BOX, BOX[0]), r"scores has shape \(4,\); expected \(1,\)"),
        ("non_max_suppression", (BOX, BOX[:, 0], 1, 50), "iou_threshold is 50; expected 0 to 1"),
    ],
)
def test_bad_input(name, arguments, message, backend):
    with pytest.raises((ValueError, IndexError), match=f"{name}: .*{message}"):
        getattr(nf, name)(*arguments, backend=backend)


@pytest.mark.independent
def test_the_settings_that_the_docs_give_for_other_libraries():
    torch, tf = pytest.importorskip("torch"), pytest.importorskip("tensorflow")
    image, size = photo(2, 37, 20, 3).astype(np.float32), (16, 45)
    planes = torch.tensor(image).permute(0, 3, 1, 2)
    in_torch = torch.nn.functional.interpolate(planes, size, mode="bicubic").permute(0, 2, 3, 1)
    for theirs, options in (
        (in_torch, {"cubic_coefficient": -0.75, "exclude_outside": False}),
        (tf.image.resize(image, size, "bicubic"), {"quantize": True}),
    ):
        assert abs(nf.image_resize(image, size, "bicubic", **options) - theirs.numpy()).max() < 2e-3


@pytest.mark.independent
def test_check_accepts_pytorch_s_bilinear():
    torch = pytest.importorskip("torch")

    def bilinear(image, size):
        planes = image.permute(0, 3, 1, 2)
        return torch.nn.functional.interpolate(planes, size, mode="bilinear").permute(0, 2, 3, 1)

    narrowing = {"rank": 4, "empty": False, "finite": True, "cases": 24, "large": False}
    nf.testing.check("image_resize", bilinear, dtypes=["float32"], framework="torch", **narrowing)
