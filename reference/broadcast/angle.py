"""The angle of a point in the plane."""

from ndforge.reference.broadcast._shared import two_arrays
from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import atan2
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import real_function_of


def real_angle(y: Operand, x: Operand) -> Outcome:
    return real_function_of(y, x)


@op(real_angle, two_arrays, FLOATS, Libnd4j(keeps_legacy_empty=True, dtypes_of="y"))
def tf_atan2(z: Tensor, /, y: Tensor, x: Tensor) -> None:
    """z = the angle, from -pi to pi, between the x axis and the point (x, y). y comes first.

    The sign of a zero counts: (-1, 0) is at pi, and (-1, -0) at -pi.

    NumPy: `np.arctan2(y, x)`
    PyTorch: `torch.atan2(y, x)`

    >>> nf.tf_atan2([1.0, 0.0, -0.0], [1.0, -1.0, -1.0])
    array([ 0.78539816,  3.14159265, -3.14159265])
    """
    for i, j, k in broadcast(y, x, z):
        z[k] = atan2(y[i], x[j])
