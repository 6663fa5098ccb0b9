"""Attention by several heads, each on its own projections of the inputs, and its gradient."""

from ndforge.reference.attention._arguments import (
    PROJECTED,
    PROJECTED_GRADIENT,
    arranged,
    projected,
    projected_gradients,
)
from ndforge.reference.attention._draws import sequences_and_weights, with_grad_of_z
from ndforge.reference.attention.dot_product import (
    Series,
    dot_product_attention,
    dot_product_attention_bp,
)
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor


class Projection:
    """Weights [heads, size, features], from [..., time, features] to [..., heads, time, size]."""

    def __init__(self, weights: Tensor, time_last: bool) -> None:
        self.weights, self.time_last = weights, time_last
        self.heads, self.size, self.features = weights.shape

    def blank(self, x: Tensor) -> Tensor:
        """Room for the heads of x."""
        *lead, times, _ = arranged(x.shape, self.time_last)
        return Tensor(arranged((*lead, self.heads, times, self.size), self.time_last), x.dtype)

    def _entries(self, x: Tensor, heads: Tensor) -> list[tuple[Series, list[Series]]]:
        return [
            (
                Series(x, entry, self.time_last),
                [Series(heads, (*entry, h), self.time_last) for h in range(self.heads)],
            )
            for entry in indices(x.shape[:-2])
        ]

    def split(self, x: Tensor) -> Tensor:
        heads = self.blank(x)
        for whole, parts in self._entries(x, heads):
            for t, h, s in indices((len(whole.times), self.heads, self.size)):
                parts[h][t, s] = total(whole[t, f] * self.weights[h, s, f] for f in whole.features)
        return heads

    def join(self, x: Tensor, heads: Tensor) -> None:
        """The transpose of `split`, and so its gradient too."""
        units = list(indices((self.heads, self.size)))
        for whole, parts in self._entries(x, heads):
            for t, f in indices((len(whole.times), self.features)):
                whole[t, f] = total(parts[h][t, s] * self.weights[h, s, f] for h, s in units)

    def gradient(self, grad_weights: Tensor, x: Tensor, heads: Tensor) -> None:
        """Of x and its heads, one is an input and the other is the gradient of the result."""
        entries = self._entries(x, heads)
        for position, (h, s, f) in enumerate(indices(self.weights.shape)):
            grad_weights.flat[position] = total(
                parts[h][t, s] * whole[t, f] for whole, parts in entries for t in whole.times
            )


def projections(
    query: Tensor, key: Tensor, value: Tensor, output: Tensor, time_last: bool
) -> list[Projection]:
    by_head = output.reshaped((*value.shape[:2], output.shape[1]))
    return [Projection(weights, time_last) for weights in (query, key, value, by_head)]


@op(projected, sequences_and_weights, FLOATS, PROJECTED)
def multi_head_dot_product_attention(
    z: Tensor,
    weights: Tensor | None,
    /,
    queries: Tensor,
    keys: Tensor,
    values: Tensor,
    query_weights: Tensor,
    key_weights: Tensor,
    value_weights: Tensor,
    output_weights: Tensor,
    mask: Tensor | None = None,
    *,
    scaled: bool = True,
    return_weights: bool = False,
    time_last: bool = False,
) -> None:
    """z = [head 0, head 1, ...] @ output_weights, where each head attends to its own projections

    Head h is `dot_product_attention` of queries @ query_weights[h].T, and likewise for keys and
    values. Those three are [..., time, features], their weights [heads, size, features], and
    output_weights is [heads * size, outputs]. The values may have a size of their own.

    It returns z, which is [..., Q, outputs], or with `return_weights` (z, weights). `mask`
    broadcasts to those weights, which are [..., heads, Q, K]. `time_last` swaps the last two axes
    of all but the four projections, as `execute` does.

    `torch.nn.MultiheadAttention` without biases computes the same. Its in_proj_weight is the first
    three projections, each as a matrix, and its out_proj.weight is output_weights.T.

    NumPy: `np.concatenate(np.moveaxis(scipy.special.softmax(
        queries[..., None, :, :] @ query_weights.mT @ (key_weights @ keys[..., None, :, :].mT)
        / key_weights.shape[1] ** 0.5, -1) @ (values[..., None, :, :] @ value_weights.mT), -3, 0),
        -1) @ output_weights` if `keys.size and key_weights.size`
    PyTorch: `F.scaled_dot_product_attention(queries.unsqueeze(-3) @ query_weights.mT,
        keys.unsqueeze(-3) @ key_weights.mT, values.unsqueeze(-3) @ value_weights.mT, mask,
        scale=None if scaled else 1).transpose(-3, -2).flatten(-2) @ output_weights`
        if `keys.size and key_weights.size and value_weights.size`

    >>> x, w = np.eye(2), np.eye(2).reshape(2, 1, 2)  # each head has one of the two features
    >>> nf.multi_head_dot_product_attention(x, x, x, w, w, w, np.eye(2)).round(3)
    array([[0.731, 0.5  ],
           [0.5  , 0.731]])
    """
    query, key, value, output = projections(
        query_weights, key_weights, value_weights, output_weights, time_last
    )
    q, k, v, heads = query.split(queries), key.split(keys), value.split(values), output.blank(z)
    dot_product_attention.loops(heads, weights, q, k, v, mask, scaled=scaled, time_last=time_last)
    output.join(z, heads)


@op(projected_gradients, with_grad_of_z(sequences_and_weights), FLOATS, PROJECTED_GRADIENT)
def multi_head_dot_product_attention_bp(
    grad_queries: Tensor,
    grad_keys: Tensor,
    grad_values: Tensor,
    grad_query_weights: Tensor,
    grad_key_weights: Tensor,
    grad_value_weights: Tensor,
    grad_output_weights: Tensor,
    /,
    queries: Tensor,
    keys: Tensor,
    values: Tensor,
    query_weights: Tensor,
    key_weights: Tensor,
    value_weights: Tensor,
    output_weights: Tensor,
    grad: Tensor,
    mask: Tensor | None = None,
    *,
    scaled: bool = True,
    time_last: bool = False,
) -> None:
    """The gradients of the three sequences and the four projections, from `grad`, that of z.

    For self-attention, add the first three. Padding must be finite here: the gradients of the
    projections multiply it by 0.

    >>> x, w = np.eye(2), np.eye(2).reshape(2, 1, 2)
    >>> grads = nf.multi_head_dot_product_attention_bp(x, x, x, w, w, w, np.eye(2), np.eye(2))
    >>> grads[2].round(3)
    array([[0.731, 0.269],
           [0.269, 0.731]])
    """
    query, key, value, output = projections(
        query_weights, key_weights, value_weights, output_weights, time_last
    )
    modes = {"mask": mask, "scaled": scaled, "time_last": time_last}
    q, k, v, heads = query.split(queries), key.split(keys), value.split(values), output.blank(grad)
    dot_product_attention.loops(heads, None, q, k, v, **modes)
    output.gradient(grad_output_weights, grad, heads)

    dq, dk, dv = query.blank(queries), key.blank(keys), value.blank(values)
    dot_product_attention_bp.loops(dq, dk, dv, q, k, v, output.split(grad), **modes)
    query.join(grad_queries, dq)
    key.join(grad_keys, dk)
    value.join(grad_values, dv)
    query.gradient(grad_query_weights, queries, dq)
    key.gradient(grad_key_weights, keys, dk)
    value.gradient(grad_value_weights, values, dv)
