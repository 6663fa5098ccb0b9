"""Recipes for boxes on images: crops, outlines and suppression."""

import numpy as np

from ndforge.codegen.families.places import locate, sizes_of
from ndforge.codegen.families.rectangles import paint_outlines, suppress
from ndforge.codegen.families.resample import before_rounding, sample_boxes
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, is_nan, where
from ndforge.reference.core.dtypes import INT64
from ndforge.reference.image.outlines import default_colours


@recipe
def crop_and_resize(
    plan: Planner,
    image: View,
    boxes: View,
    box_indices: View,
    method: str,
    extrapolation_value: View,
    z: View,
) -> None:
    images = locate(plan, [box_indices], sizes_of(plan, image.shape[0]))
    with before_rounding(plan, z) as made:
        sample_boxes(plan, image, boxes, images, extrapolation_value, made, method == "nearest")


def edge_of(fraction: Value, last_pixel: Value, if_nan: Value) -> Value:
    edge = fraction * last_pixel
    return where(is_nan(edge), if_nan, cast(edge, INT64))


@recipe
def draw_bounding_boxes(
    plan: Planner, image: View, boxes: View, colors: View | None, z: View
) -> None:
    if not boxes.size:
        plan.copy(image, z)
        return
    height, width, channels = image.shape[-3:]
    last_pixels = plan.constant(np.array([height - 1, width - 1] * 2, boxes.dtype.numpy))
    edges, outside = plan.scratch(boxes.shape, INT64), sizes_of(plan, height, width, -1, -1)
    plan.map(edge_of, [boxes, last_pixels, outside], [edges])
    if colors and colors.size:
        palette = plan.scratch((colors.shape[0], channels), z.dtype)
        plan.copy(colors.restride(palette.shape, colors.strides), palette)
    else:
        palette = plan.constant(np.array(default_colours(channels, z.dtype), z.dtype.numpy))
    canvas = plan.writable(z)
    plan.copy(image, canvas)
    paint_outlines(plan, edges, palette, canvas)
    plan.works_in_place = True


@recipe
def non_max_suppression(
    plan: Planner,
    boxes: View,
    scores: View,
    max_output: int,
    iou_threshold: View,
    score_threshold: View,
    indices: View,
) -> None:
    suppress(plan, boxes, scores, max_output, iou_threshold, score_threshold, indices, True)


non_max_suppression_v3 = non_max_suppression


@recipe
def non_max_suppression_overlaps(
    plan: Planner,
    overlaps: View,
    scores: View,
    max_output: int,
    overlap_threshold: View,
    score_threshold: View,
    indices: View,
) -> None:
    suppress(plan, overlaps, scores, max_output, overlap_threshold, score_threshold, indices, False)
