"""The cross product."""

from ndforge.reference.core.convention import Arguments, Libnd4j, alike_in
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, NUMBERS
from ndforge.reference.core.indexing import indices, source
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, broadcast_shapes, result_type
from ndforge.reference.core.tensor import Tensor


def triples(a: Operand, b: Operand) -> Outcome:
    for name, x in ("a", a), ("b", b):
        if x.shape[-1:] != (3,):
            raise ValueError(f"{name} has shape {x.shape}; expected a last axis of size 3")
    if (dtype := result_type(a, b)) is BOOL:
        raise TypeError("a and b are bool; expected numbers")
    return Outcome([(broadcast_shapes(a.shape, b.shape), dtype)], dtype)


def drawn_triples(draw: Draw) -> Arguments:
    batch = draw.shape(0, 3)
    batch = (-(-batch[0] // 3), *batch[1:]) if batch else ()
    shapes = draw.random.sample([batch, draw.broadcastable(batch)], 2)
    return {"a": draw.array((*shapes[0], 3)), "b": draw.array((*shapes[1], 3))}


@op(triples, drawn_triples, NUMBERS, Libnd4j(adapt=alike_in("shape", "a b")))
def cross(z: Tensor, /, a: Tensor, b: Tensor) -> None:
    """z[..., i] = a[..., j] * b[..., k] - a[..., k] * b[..., j], for i, j, k in cyclic order

    NumPy: `np.cross(a, b)`
    PyTorch: `torch.linalg.cross(*torch.broadcast_tensors(a, b))`

    >>> nf.cross([1, 0, 0], [0, 1, 0])
    array([0, 0, 1])
    """
    for at in indices(z.shape[:-1]):
        u, v = ([x[source((*at, i), x.shape)] for i in range(3)] for x in (a, b))
        for i, j, k in (0, 1, 2), (1, 2, 0), (2, 0, 1):
            z[*at, i] = u[j] * v[k] - u[k] * v[j]
