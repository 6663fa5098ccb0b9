"""The recurrence family with cells other than the LSTM's, planned in lstm_layer's place."""

import numpy as np
import pytest
from support import planned_by

import ndforge as nf
from ndforge.codegen.families.recurrence import Visits, recur
from ndforge.codegen.maths.exponentials import sigmoid, tanh
from ndforge.codegen.plan.recipe import recipe


def gated(products, state, inputs, scalars):
    """A GRU, or with no products an SRU."""
    (h,), (reset, update, candidate) = state, inputs
    from_reset, from_update, from_candidate = products or (0, 0, 0)
    z = sigmoid(update + from_update)
    h = z * h + (1 - z) * tanh(candidate + sigmoid(reset + from_reset) * from_candidate)
    return [h], [h]


@pytest.mark.parametrize(("gates", "batch"), [(3, 1), (3, 14), (0, 5)])
def test_other_cells(gates, batch, monkeypatch):
    steps, units = 7, 83

    @recipe
    def layer(plan, x, recurrent_weights, h):
        inputs = [x.restride(h.shape, x.strides, k * units * 8) for k in range(3)]
        shape, row = (min(gates, 1), units, gates, units), recurrent_weights.strides[0]
        weights = recurrent_weights.restride(shape, (0, row, units * 8, 8))
        lengths = plan.constant(np.full(batch, steps))
        visits = Visits(steps, lengths, keeps_end=False, is_reversed=False)
        recur(plan, gated, (), visits, weights, [plan.constant(np.ones(()))], [None], inputs, [h])

    planned_by(monkeypatch, layer)
    random = np.random.default_rng(0)
    x, w = random.normal(size=(steps, batch, 3 * units)), random.normal(0, 0.1, (units, 4 * units))
    actual = nf.lstm_layer(x, np.zeros((3 * units, 4 * units)), w)[0]

    h = np.ones((batch, units))
    for t in range(steps):
        reset, update, candidate = np.split(x[t], 3, axis=1)
        products = np.split(h @ w * bool(gates), 4, axis=1)
        r, z = 1 / (1 + np.exp(-reset - products[0])), 1 / (1 + np.exp(-update - products[1]))
        h = z * h + (1 - z) * np.tanh(candidate + r * products[2])
        np.testing.assert_allclose(actual[t], h, atol=1e-13)
