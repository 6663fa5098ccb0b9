"""What the identities of the matrix ops are made of. They only judge, so they may use NumPy."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ndforge.reference.core.checks import converted
from ndforge.reference.core.identities import Identities, Identity
from ndforge.reference.core.op import Call, parameter_names
from ndforge.reference.core.operand import Array

Claims = Iterator[Identity]


def of_each_matrix(claims: Callable[..., Claims], ambiguous: str = "") -> Identities:
    """`claims` names arguments and outputs, and gets one matrix of each, in float64.

    It may also name `tiny`, the magnitude under which a result's rounding stops shrinking.
    """

    def state(call: Call, results: Sequence[Array]) -> Claims:
        op, dtype = call.op, call.outcome.dtype
        known: dict[str, Any] = call.arguments | {"tiny": 2.0**dtype.min_exponent}
        for name in op.data:
            known[name] = converted(known[name].data, call.dtype_of(name)).astype(float)
        present = [n for n, spec in zip(op.outputs, call.outcome.outputs, strict=True) if spec]
        outputs = {name: z.astype(float) for name, z in zip(present, results, strict=True)}
        if "b" in known and known["b"].ndim == 1:
            known["b"], outputs["x"] = known["b"][:, None], outputs["x"][..., None]
        batch = np.broadcast_shapes(*(known[name].shape[:-2] for name in op.tensors))
        inputs = {n: np.broadcast_to(known[n], batch + known[n].shape[-2:]) for n in op.tensors}
        for at in np.ndindex(batch):
            one = {name: x[at] for name, x in (inputs | outputs).items()}
            if not (_are_finite(one, inputs) or _are_finite(one, outputs)):
                continue  # NaN in, NaN out
            for claim in claims(*map((known | one).get, parameter_names(claims))):
                place = f", for matrix {list(at)}," if at else ""
                yield claim._replace(claim=claim.claim + place)

    return Identities(state, ambiguous)


def _are_finite(arrays: dict[str, Array], names: dict[str, Array]) -> bool:
    return all(np.isfinite(arrays[name]).all() for name in names)


def direct(a: Array) -> int:
    """The roundings allowed to a direct method."""
    return int(16 + max(a.shape))


def iterative(a: Array) -> int:
    return 8 * direct(a)


def peak(a: Array, axis: int | None = None) -> Any:
    return np.abs(a).max(axis, initial=0)


def length(a: Array, axis: int | None = None) -> Any:
    """The Euclidean norm, of all the elements or along an axis, which does not overflow."""
    return np.hypot.reduce(a, axis, initial=0)


def orthonormal(name: str, q: Array, roundings: int) -> Identity:
    return Identity(f"{name}.T @ {name} = I", q.T @ q - np.eye(q.shape[1]), 1, roundings)


def solves(a: Array, b: Array, x: Array, tiny: float) -> Identity:
    """Each right-hand side is held to its own scale."""
    size = peak(length(a, 1)) * (length(x, 0) + tiny)
    return Identity("a @ x = b", a @ x - b, size, direct(a))
