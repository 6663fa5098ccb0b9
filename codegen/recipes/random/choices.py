"""Recipes for random classes, orders and windows."""

import math

import numpy as np

from ndforge.codegen.families.draws import Words, draw, locate_shares, swap_in_turn
from ndforge.codegen.families.folds import summing
from ndforge.codegen.families.gather import gather
from ndforge.codegen.families.scan import scan
from ndforge.codegen.maths import variates
from ndforge.codegen.maths.exponentials import exp_nonpositive
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.recipe import recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.recipes import create
from ndforge.codegen.trace.slices import largest
from ndforge.codegen.trace.values import Value, is_finite
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, INT32, INT64
from ndforge.reference.core.operand import Shape
from ndforge.reference.random._generator import Stream
from ndforge.reference.random.choices import corners


def weights_and_peak(logits: Value) -> tuple[Value, Value]:
    peak = largest(logits)
    return exp_nonpositive(logits - peak), peak


def is_not_finite(x: Value) -> Value:
    return ~is_finite(x)


def share(words: Words) -> Value:
    return variates.uniform(words.take())


@recipe
def random_multinomial(plan: Planner, logits: View, axis: int, z: View) -> None:
    order, last = [*range(axis), *range(axis + 1, z.ndim), axis], [z.ndim - 1]
    logits, z, working = logits.transpose(order), z.transpose(order), logits.dtype.working
    weights, peaks = (plan.scratch(shape, working) for shape in (logits.shape, z.shape[:-1]))
    plan.reduce(weights_and_peak, [logits], [weights, peaks], logits.shape, last)
    plan.refuse_if(is_not_finite, [peaks], peaks.shape)
    totals, shares = (plan.scratch(shape, FLOAT64) for shape in (logits.shape, z.shape))
    scan(plan, summing(FLOAT32), weights, totals, last)  # which is a plain sum in float64
    draw(plan, share, Stream.MULTINOMIAL, 64, [], shares)
    locate_shares(plan, weights, totals, shares, plan.writable(z.seen_as(INT64)))


def one_of(words: Words, count: Value) -> tuple[Value, Value]:
    return variates.below(words.take(), count.bits())


@recipe
def random_shuffle(plan: Planner, x: View, axis: int, z: View) -> None:
    length = x.shape[axis] if x.size else 0
    dtype = INT32 if length < 2**31 else INT64
    counts, others = (plan.scratch((length,), dtype) for _ in range(2))
    create.range(plan, 1, 1, counts)
    draw(plan, one_of, Stream.SHUFFLE, dtype.bits, [counts], others)
    gather(plan, x, [swap_in_turn(plan, others)], z, axis, axis + 1)


@recipe
def random_crop(plan: Planner, x: View, shape: Shape, z: View) -> None:
    """Seen as all its windows, x has axes for the corner, just ahead of the window's dense rows."""
    if not z.size:
        return
    free = [axis for axis in zip(corners(x.shape, shape), x.strides, strict=True) if axis[0] > 1]
    start = max((axis for axis, size in enumerate(shape) if size < x.shape[axis]), default=0)
    own = list(zip(shape, x.strides, strict=True))
    sizes, strides = zip(*own[:start], *free, (1, 0), *own[start:], strict=True)
    count, chosen = math.prod(size for size, _ in free), plan.scratch((), INT64)
    draw(plan, one_of, Stream.CROP, 64, [plan.constant(np.array(count, np.int64))], chosen)
    gather(plan, x.restride(sizes, strides), [chosen], z, start, start + len(free) + 1)
