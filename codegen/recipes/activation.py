"""Recipes for reference/activation."""

from ndforge.codegen.maths import exponentials
from ndforge.codegen.plan.recipe import elementwise, over_slices
from ndforge.codegen.trace.slices import keep, largest, total
from ndforge.codegen.trace.values import Value, maximum


@elementwise
def relu(x: Value, cutoff: Value) -> Value:
    return maximum(cutoff, x)


@elementwise
def sigmoid(x: Value) -> Value:
    return exponentials.sigmoid(x)


@elementwise
def tanh(x: Value) -> Value:
    return exponentials.tanh(x)


@over_slices
def softmax(x: Value) -> Value:
    e = keep(exponentials.exp_nonpositive(x - largest(x, keeps_nan=False)))
    return e * (1 / total(e))
