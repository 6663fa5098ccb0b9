"""Resizes, crops, colour spaces and boxes, on images with channels last."""

from typing import Any

import numpy as np

from ndforge.bench.graph import ox
from ndforge.bench.inputs import Inputs, Random
from ndforge.bench.lazy import F, jax, jnp, nf, tf, torch
from ndforge.bench.workload import Form, Forms, Workload, extra
from ndforge.bench.workloads._layouts import Function, as_nchw
from ndforge.reference.image.colour_spaces import RGB_TO_YUV

FIRST, LAST = (0, 3, 1, 2), (0, 2, 3, 1)
YUV = np.array(RGB_TO_YUV, np.float32).T.copy()
PLACES = 20  # slack for peers, which find places in float32, or to 1/1024 of a pixel


def _onnx_resize(**attributes: Any) -> list[Form | Function]:
    def as_given(x: Any, size: Any, shape: Any) -> Any:
        sizes = [shape[0], *size, shape[3]]
        return ox.Resize(ox.Cast(x, to=np.dtype("float32")), None, None, sizes, **attributes)

    def transposed(x: Any, size: Any, shape: Any) -> Any:
        planes = ox.Cast(ox.Transpose(x, perm=FIRST), to=np.dtype("float32"))
        sizes = [shape[0], shape[3], *size]
        return ox.Transpose(ox.Resize(planes, None, None, sizes, **attributes), perm=LAST)

    ways = [transposed] if attributes["mode"] == "cubic" else [transposed, as_given]
    return [Form(way, lambda x, size: [x, size, x.shape]) for way in ways]


def smooth(method: str, antialias: bool = False) -> Forms:
    mode = {"bilinear": "linear", "bicubic": "cubic"}[method]
    return {
        "ndforge": lambda x, size: nf.image_resize(x, size, method, antialias=antialias),
        # Its cubic is Keys's own only with antialias, which does nothing else when enlarging.
        "torch": as_nchw(
            lambda x, size: F.interpolate(
                x.float(), size, mode=method, antialias=antialias or method == "bicubic"
            ),
            "NHWC",
        ),
        "jax": lambda x, size: jax.image.resize(x, (len(x), *size, x.shape[3]), mode, antialias),
        "onnxruntime": _onnx_resize(
            mode=mode,
            antialias=int(antialias),
            cubic_coeff_a=-0.5,
            exclude_outside=int(antialias or mode == "cubic"),
        ),
        "tensorflow": lambda x, size: tf.image.resize(x, size, method, antialias=antialias),
    }


NEAREST: Forms = {
    "ndforge": lambda x, size: nf.resize_nearest_neighbor(x, size),
    "numpy": lambda x, size: x.repeat(2, 2).repeat(2, 1),
    "torch": as_nchw(lambda x, size: F.interpolate(x, size), "NHWC"),
    "jax": lambda x, size: x.repeat(2, 2).repeat(2, 1),
    "onnxruntime": _onnx_resize(mode="nearest"),
    "tensorflow": lambda x, size: tf.image.resize(x, size, "nearest"),
}

CROPS: Forms = {
    "ndforge": lambda *given: nf.crop_and_resize(*given),
    "tensorflow": lambda *given: tf.image.crop_and_resize(*given),
}

HSV: Forms = {
    "ndforge": lambda x: nf.rgb_to_hsv(x),
    "tensorflow": lambda x: tf.image.rgb_to_hsv(x),
}

TO_YUV: Forms = {
    "ndforge": lambda x, matrix: nf.rgb_to_yuv(x),
    "numpy": lambda x, matrix: (x.reshape(-1, 3) @ matrix).reshape(x.shape),
    "torch": lambda x, matrix: x @ matrix,
    "jax": lambda x, matrix: x @ matrix,
    "onnxruntime": ox.MatMul,
    "tensorflow": lambda x, matrix: tf.image.rgb_to_yuv(x),
}


def _contrast(x: Any) -> Any:
    mean = x.mean((1, 2), keepdims=True)
    return (x - mean) * 1.5 + mean


def _onnx_contrast(x: Any) -> Any:
    return x * 1.5 - ox.ReduceMean(x, [1, 2]) * 0.5


CONTRAST: Forms = {
    "ndforge": lambda x: nf.adjust_contrast_v2(x, 1.5),
    "numpy": _contrast,
    "torch": lambda x: torch.lerp(x.mean((1, 2), keepdim=True), x, 1.5),
    "jax": _contrast,
    "onnxruntime": _onnx_contrast,
    "tensorflow": lambda x: tf.image.adjust_contrast(x, 1.5),
}


def _shifted_copies(xp: Any, x: Any) -> Any:
    padded, (height, width) = xp.pad(x, ((0, 0), (1, 1), (1, 1), (0, 0))), x.shape[1:3]
    shifts = [padded[:, i : i + height, j : j + width] for i in range(3) for j in range(3)]
    return xp.concatenate(shifts, -1)


def _unfolded(x: Any) -> Any:
    windows = F.pad(x, (0, 0, 1, 1, 1, 1)).unfold(1, 3, 1).unfold(2, 3, 1)
    return windows.permute(0, 1, 2, 4, 5, 3).flatten(3)


PATCHES: Forms = {
    "ndforge": lambda x: nf.extract_image_patches(x, 3, padding="same"),
    "numpy": lambda x: _shifted_copies(np, x),
    "torch": _unfolded,
    "jax": lambda x: _shifted_copies(jnp, x),
    "tensorflow": lambda x: tf.image.extract_patches(x, [1, 3, 3, 1], [1] * 4, [1] * 4, "SAME"),
}

SUPPRESSION: Forms = {
    "ndforge": lambda boxes, scores: nf.non_max_suppression(boxes, scores, 300),
    "onnxruntime": Form(
        lambda boxes, scores: ox.NonMaxSuppression(boxes, scores, [300], 0.5),
        before=lambda boxes, scores: [boxes[None], scores[None, None]],
        after=lambda kept: [kept[:, 2]],
    ),
    "tensorflow": lambda boxes, scores: tf.image.non_max_suppression(boxes, scores, 300),
}


def _pixels(r: Random, *shape: int) -> Any:
    return r.uniform(*shape, low=0, high=1)


def photos(dtype: str = "float32") -> Inputs:
    def inputs(r: Random, n: int, height: int, width: int, *size: int) -> list[Any]:
        return [r.integers(n, height, width, 3, high=256, dtype=dtype), size]

    return inputs


def doubled(r: Random, n: int, height: int, width: int, channels: int) -> list[Any]:
    return [_pixels(r, n, height, width, channels), (2 * height, 2 * width)]


def _boxes(r: Random, count: int) -> Any:
    corners = r.uniform(count, 2, low=0.01, high=0.5)
    return np.hstack([corners, corners + r.uniform(count, 2, low=0.1, high=0.49)])


def crops(r: Random, count: int, side: int, n: int, height: int, width: int, c: int = 3) -> Any:
    return [
        _pixels(r, n, height, width, c),
        _boxes(r, count),
        r.integers(count, high=n),
        [side] * 2,
    ]


def detections(r: Random, count: int) -> list[Any]:
    return [_boxes(r, count), r.generator.permutation(count).astype(np.float32)]


def colours(r: Random, *shape: int) -> list[Any]:
    return [_pixels(r, *shape, 3)]


def _row(title: str, sizes: tuple[int, ...], inputs: Inputs, forms: Forms) -> Workload:
    return extra("image", title, sizes, inputs, forms, slack=PLACES)


_PHOTOS, _MAPS = "{0}x{1}x{2}x3 to {3}x{4}", "{0}x{1}x{2}x{3} doubled"
_BYTES, _FLOATS = photos("uint8"), photos()

WORKLOADS = [
    _row(
        f"resize cubic antialias uint8 {_PHOTOS}",
        (1, 720, 1280, 256, 455),
        _BYTES,
        smooth("bicubic", True),
    ),
    _row(
        f"resize linear antialias uint8 {_PHOTOS}",
        (32, 250, 333, 160, 160),
        _BYTES,
        smooth("bilinear", True),
    ),
    _row(f"resize linear {_PHOTOS}", (1, 1080, 1920, 416, 416), _FLOATS, smooth("bilinear")),
    _row(f"resize linear {_PHOTOS}", (32, 96, 96, 224, 224), _FLOATS, smooth("bilinear")),
    _row(f"resize cubic {_PHOTOS}", (1, 360, 480, 720, 960), _FLOATS, smooth("bicubic")),
    _row(f"resize linear {_MAPS}", (1, 64, 64, 128), doubled, smooth("bilinear")),
    _row(f"resize nearest {_MAPS}", (32, 20, 20, 64), doubled, NEAREST),
    _row(
        "crop_and_resize {0} of {1} from {2}x{3}x{4}x{5}", (100, 14, 1, 38, 50, 256), crops, CROPS
    ),
    _row("crop_and_resize {0} of {1} from {2}x{3}x{4}x3", (32, 112, 32, 240, 320), crops, CROPS),
    _row("rgb_to_hsv {0}x{1}x{2}x3", (32, 224, 224), colours, HSV),
    _row(
        "rgb_to_yuv {0}x{1}x{2}x3", (1, 720, 1280), lambda *given: [*colours(*given), YUV], TO_YUV
    ),
    _row("adjust_contrast_v2 {0}x{1}x{2}x3", (32, 224, 224), colours, CONTRAST),
    _row("extract_image_patches 3x3 of {0}x{1}x{2}x3", (1, 224, 224), colours, PATCHES),
    _row("non_max_suppression 300 of {0}", (4000,), detections, SUPPRESSION),
]
