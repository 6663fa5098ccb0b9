"""Scaled dot-product attention, and its gradient."""

import math

from ndforge.reference.attention._arguments import (
    PLAIN,
    PLAIN_GRADIENT,
    arranged,
    attended,
    attended_gradients,
)
from ndforge.reference.attention._draws import sequences, with_grad_of_z
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import copies, indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import exp, largest, plain, sqrt, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor


class Series:
    """One entry of the leading axes, indexed [time, feature] whichever way round it is stored."""

    def __init__(self, tensor: Tensor, entry: Index, time_last: bool) -> None:
        self.tensor, self.entry, self.time_last = tensor, entry, time_last
        self._own = source(entry, tensor.shape[:-2])
        self.times, self.features = map(range, arranged(tensor.shape, time_last)[-2:])

    def __getitem__(self, at: Index) -> Number:
        return self.tensor[arranged(self._own + at, self.time_last)]

    def __setitem__(self, at: Index, element: Number) -> None:
        self.tensor[arranged(self._own + at, self.time_last)] = element


class Head:
    """How the queries i of one entry weigh its keys j."""

    def __init__(self, q: Series, k: Series, mask: Tensor | None, scaled: bool) -> None:
        self.q, self.k, self.mask = q, k, mask
        self.divisor = sqrt(len(q.features) or 1) if scaled else 1
        self.seen = [
            j for j in k.times if any(plain(self.bias(i, j)) != -math.inf for i in q.times)
        ]
        """The keys that are not padding."""

    def bias(self, i: int, j: int) -> Number:
        if self.mask is None:
            return 0
        given = self.mask[
            source(arranged((*self.q.entry, i, j), self.q.time_last), self.mask.shape)
        ]
        return given if self.mask.dtype.is_float else 0 if given else -math.inf

    def score(self, i: int, j: int) -> Number:
        score = total(self.q[i, f] * self.k[j, f] for f in self.q.features) / self.divisor
        return score if self.mask is None else score + self.bias(i, j)

    def weights(self, i: int) -> dict[int, Number]:
        scores = {j: self.score(i, j) for j in self.seen}
        peak = largest(scores.values())
        e = {j: exp(scores[j] - peak) for j in self.seen}
        denominator = total(e.values())
        return {j: where(peak == -math.inf, 0, e[j] / denominator) for j in self.seen}


@op(attended, sequences, FLOATS, PLAIN)
def dot_product_attention(
    z: Tensor,
    weights: Tensor | None,
    /,
    queries: Tensor,
    keys: Tensor,
    values: Tensor,
    mask: Tensor | None = None,
    *,
    scaled: bool = True,
    return_weights: bool = False,
    time_last: bool = False,
) -> None:
    """z = weights @ values, with weights = softmax(queries @ keys.T / sqrt(F) + mask)

    queries is [..., Q, F], keys [..., K, F] and values [..., K, V]. Their leading axes, such as
    batch and head, broadcast. It returns z, which is [..., Q, V], or with `return_weights`
    (z, weights), and only then holds all [..., Q, K] of those. `scaled=False` omits sqrt(F).

    `mask` broadcasts to the weights. One of floats is added. In one of bools or integers, False or
    0 hides a key from a query, as -inf does. A query that sees no key has weights of 0. A key that
    no query sees is padding: it and its value are skipped, whatever they hold.

    `time_last` swaps the last two axes of every array. That is libnd4j's layout, and so
    `execute`'s, whose mask is [batch, K] and adds (mask - 1) * 1e9.

    NumPy: `scipy.special.softmax(queries @ keys.mT / keys.shape[-1] ** 0.5, -1) @ values`
        if `keys.size`
    PyTorch: `F.scaled_dot_product_attention(queries, keys, values, mask,
        scale=None if scaled else 1)` if `keys.size and values.size`. It lets through a NaN
        in padding.

    >>> keys, values = [[1.0, 0.0], [0.0, 1.0], [9.0, 9.0]], [[10.0], [20.0], [np.nan]]
    >>> nf.dot_product_attention([[1.0, 1.0], [0.0, 50.0]], keys, values, mask=[1, 1, 0])
    array([[15.],
           [20.]])
    """
    for entry in indices(z.shape[:-2]):
        q, k, v, result = (Series(x, entry, time_last) for x in (queries, keys, values, z))
        head = Head(q, k, mask, scaled)
        for i in q.times:
            p = head.weights(i)
            for f in v.features:
                result[i, f] = total(p[j] * v[j, f] for j in head.seen)
            if weights is not None:
                for j in k.times:
                    weights[arranged((*entry, i, j), time_last)] = p.get(j, 0)


@op(attended_gradients, with_grad_of_z(sequences), FLOATS, PLAIN_GRADIENT)
def dot_product_attention_bp(
    grad_queries: Tensor,
    grad_keys: Tensor,
    grad_values: Tensor,
    /,
    queries: Tensor,
    keys: Tensor,
    values: Tensor,
    grad: Tensor,
    mask: Tensor | None = None,
    *,
    scaled: bool = True,
    time_last: bool = False,
) -> None:
    """The gradients of queries, keys and values, from `grad`, that of z.

    With p for the weights, which are worked out again and never all held:

        dp = grad @ values.T
        ds = p * (dp - sum(p * dp over keys)) / sqrt(F)
        grad_queries, grad_keys, grad_values = ds @ keys, ds.T @ queries, p.T @ grad

    Each is summed over the axes that its input was broadcast along. Those of padding are 0.

    >>> nf.dot_product_attention_bp([[0.0]], [[1.0], [2.0]], [[10.0], [20.0]], [[1.0]])[0]
    array([[2.5]])
    """
    gradients = grad_queries, grad_keys, grad_values
    shares = [Tensor(grad.shape[:-2] + x.shape[-2:], x.dtype) for x in gradients]
    for entry in indices(grad.shape[:-2]):
        q, k, v, dz = (Series(x, entry, time_last) for x in (queries, keys, values, grad))
        dq, dk, dv = (Series(x, entry, time_last) for x in shares)
        head = Head(q, k, mask, scaled)
        p, ds = [head.weights(i) for i in q.times], {}
        for i in q.times:
            dp = {j: total(dz[i, f] * v[j, f] for f in v.features) for j in head.seen}
            expected = total(p[i][j] * dp[j] for j in head.seen)
            ds[i] = {j: p[i][j] * (dp[j] - expected) / head.divisor for j in head.seen}
            for f in q.features:
                dq[i, f] = total(ds[i][j] * k[j, f] for j in head.seen)
        for j in k.times:
            readers = q.times if j in head.seen else ()
            for f in k.features:
                dk[j, f] = total(ds[i][j] * q[i, f] for i in readers)
            for f in v.features:
                dv[j, f] = total(p[i][j] * dz[i, f] for i in readers)
    for gradient, share in zip(gradients, shares, strict=True):
        for at in indices(gradient.shape):
            gradient[at] = total(share[copy] for copy in copies(at, gradient.shape, share.shape))
