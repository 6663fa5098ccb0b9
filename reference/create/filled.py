"""One value, in the shape of another array."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, DType
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor


def like(x: Operand, dtype: DType | None) -> Outcome:
    return Outcome([(x.shape, dtype or x.dtype)], x.dtype)


def model(draw: Draw) -> Arguments:
    dtype = draw.choice(*ALL).name if draw.chance(0.3) else None
    return {"x": draw.array(draw.shape()), "dtype": dtype}


@op(like, model, ALL, Libnd4j(synonyms="zeroslike zeros_like", d_args="dtype?"))
def zeros_as(z: Tensor, /, x: Tensor, dtype: DType | None = None) -> None:
    """z = 0, in the shape of x, and in its dtype unless `dtype` is given

    NumPy: `np.zeros_like(x)`
    PyTorch: `torch.zeros_like(x)`

    >>> nf.zeros_as([1.5, np.nan])
    array([0., 0.])
    """
    for i in indices(x.shape):
        z[i] = 0


@op(like, model, ALL, Libnd4j(d_args="dtype?"))
def ones_as(z: Tensor, /, x: Tensor, dtype: DType | None = None) -> None:
    """z = 1, in the shape of x, and in its dtype unless `dtype` is given

    NumPy: `np.ones_like(x)`
    PyTorch: `torch.ones_like(x)`

    >>> nf.ones_as([1.5, np.nan], "int8")
    array([1, 1], dtype=int8)
    """
    for i in indices(x.shape):
        z[i] = 1
