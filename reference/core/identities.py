"""Judging results by the equations that define them.

A bound carried through an elimination or an iteration soon says nothing, and many answers may be
right. Such an op states its *identities* instead, such as q @ r = x. A sound kernel misses each by
no more than some roundings of its terms: it has the exact answer to a problem very near the one
that was set.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ndforge.reference.core.operand import Array

if TYPE_CHECKING:
    from ndforge.reference.core.op import Call

_STORAGE_ROUNDINGS = 4  # of results that are narrower than the arithmetic, a few to each term


class Identity(NamedTuple):
    claim: str
    gap: Any
    """One side less the other, in float64."""
    size: Any = 0
    """The magnitude of the terms, broadcast to `gap`. With 0, the claim must hold exactly."""
    roundings: float = 0
    """How many roundings of that size are allowed."""


class Identities(NamedTuple):
    state: Callable[["Call", Sequence[Array]], Iterable[Identity]]
    """Given a call and its results."""
    ambiguous: str = ""
    """The outputs that may rightly differ from one library to the next, as a sign or basis does."""


class Miss(NamedTuple):
    share: float = 0
    """Of what is allowed, so over 1 is wrong."""
    message: str = ""


@np.errstate(all="ignore")
def worst_identity(call: "Call", results: Sequence[Array], eps: float = 0) -> Miss:
    """The identity that is missed by most. `eps` is any more relative error in the results."""
    assert call.op.identities
    dtype, worst = call.outcome.dtype, Miss()
    stored = eps + (0 if dtype is dtype.working else 2.0**-dtype.precision)
    for claim, gap, size, roundings in call.op.identities.state(call, results):
        relative = roundings * 2.0**-dtype.working.precision + _STORAGE_ROUNDINGS * stored
        gaps, allowed = np.broadcast_arrays(np.abs(gap, dtype=float), size * relative)
        shares = np.where(gaps == 0, 0, gaps / allowed)
        shares[np.isnan(shares)] = np.inf
        if shares.max(initial=0) > worst.share:
            k = shares.argmax()
            message = (
                f"{claim} is off by {gaps.flat[k]:.3g}; expected at most {allowed.flat[k]:.3g}"
            )
            worst = Miss(float(shares.flat[k]), message)
    return worst
