"""Attention as products and reductions over blocks of queries, which suits a GPU."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ndforge.codegen.families.attention import Attention
from ndforge.codegen.families.folds import plus
from ndforge.codegen.families.product import product, span
from ndforge.codegen.maths.exponentials import exp_of_difference
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.slices import keep, largest, total
from ndforge.codegen.trace.values import Value, constant, fma, where
from ndforge.reference.core.dtypes import BOOL

_SCORES_AT_ONCE = 1 << 24


def any_query_sees(mask: Value) -> Value:
    return largest(mask != -math.inf if mask.dtype.is_float else mask)


def unless_padding(x: Value, is_seen: Value) -> Value:
    return where(is_seen, x, 0)


def weigh(products: Value, mask: Value, is_seen: Value, scale: Value) -> Value:
    bias = mask if mask.dtype.is_float else where(mask, constant(0, scale.dtype), -math.inf)
    score = where(is_seen, fma(products, scale, bias), -math.inf)
    peak = largest(score, keeps_nan=False)
    e = keep(exp_of_difference(score - where(peak == -math.inf, 0, peak)))
    denominator = total(e)
    return unless_padding(e * where(denominator == 0, 0, 1 / denominator), is_seen)


def score_slopes(weights: Value, slopes: Value, is_seen: Value, scale: Value) -> Value:
    expected = total(unless_padding(weights * slopes, is_seen))
    return unless_padding(weights * (slopes - expected) * scale, is_seen)


class _Blocks:
    def __init__(self, plan: Planner, given: Attention) -> None:
        self.plan, self.queries, self.shape = plan, given.queries, given.weights_shape
        self.time, self.working = len(self.shape) - 2, given.queries.dtype.working
        divisor = math.sqrt(given.keys.shape[-1] or 1) if given.scaled else 1
        self.scale = plan.constant(np.array(1 / divisor, self.working.numpy))

        mask = (given.mask or plan.constant(np.array(True))).expand(len(self.shape))
        self.is_seen = plan.scratch((*mask.shape[:-2], 1, mask.shape[-1]), BOOL)
        plan.reduce(any_query_sees, [mask], [self.is_seen], mask.shape, [self.time])
        self.mask = mask.broadcast_to(self.shape)
        self.keys, self.values = self.like(given.keys), self.like(given.values)
        self.clear_padding(given.keys, self.keys)
        self.clear_padding(given.values, self.values)

        *lead, queries, keys = self.shape
        self.length = max(min(queries, _SCORES_AT_ONCE // (math.prod(lead) * keys or 1)), 1)
        self._products, self._weights = self.room(), self.room()

    def like(self, x: View) -> View:
        return self.plan.scratch(x.shape, self.working)

    def room(self) -> View:
        return self.like(span(self.mask, self.time, 0, self.length))

    def clear_padding(self, x: View, z: View) -> None:
        self.plan.map(unless_padding, [x, self.is_seen.swapped(-2, -1)], [z])

    def multiply(self, a: View, b: View, z: View) -> View:
        """Into as many of z's rows as a has."""
        product(self.plan, a, b, z := span(z, self.time, 0, a.shape[-2]), batch=self.time)
        return z

    def compare(self, by_query: View, by_key: View) -> View:
        return self.multiply(by_query, by_key.swapped(-2, -1), self._products)

    def along_keys(self, function: Callable[..., Value], x: View, y: View, z: View) -> View:
        z = span(z, self.time, 0, x.shape[-2])
        self.plan.reduce(function, [x, y, self.is_seen, self.scale], [z], x.shape, [self.time + 1])
        return z

    def each(self, *by_query: View) -> Iterator[list[View]]:
        """For each block, its weights, its queries, and its rows of `by_query`."""
        for start in range(0, self.shape[-2] or 1, self.length):
            cut = self.time, start, min(self.length, self.shape[-2] - start)
            mask, queries, *rows = [span(x, *cut) for x in (self.mask, self.queries, *by_query)]
            products = self.compare(queries, self.keys)
            yield [self.along_keys(weigh, products, mask, self._weights), queries, *rows]


def attend(plan: Planner, given: Attention, z: View, weights: View | None = None) -> None:
    blocks = _Blocks(plan, given)
    for p, _, rows, *kept in blocks.each(*filter(None, (z, weights))):
        blocks.multiply(p, blocks.values, rows)
        for target in kept:
            plan.copy(p, target)


def differentiate(plan: Planner, given: Attention, grad: View, gradients: list[View]) -> None:
    blocks = _Blocks(plan, given)
    slopes = blocks.room()
    sums, terms = ([blocks.like(x) for x in gradients[1:]] for _ in range(2))
    for count, (p, queries, dz, dq) in enumerate(blocks.each(grad, gradients[0])):
        ds = blocks.along_keys(score_slopes, p, blocks.compare(dz, blocks.values), slopes)
        blocks.multiply(ds, blocks.keys, dq)
        for factors, rows, so_far, term in zip((ds, p), (queries, dz), sums, terms, strict=True):
            blocks.multiply(factors.swapped(-2, -1), rows, term if count else so_far)
            plan.map(plus, [so_far, term], [so_far], when=count > 0)
    for so_far, gradient in zip(sums, gradients[1:], strict=True):
        blocks.clear_padding(so_far, gradient)
