"""Comparisons of two single numbers, which libnd4j's graphs branch on.

Each input has one element, in any shape, and the result is a 0-d bool. They are exact, as the
broadcast comparisons are; libnd4j rounds both numbers to float32 first.
"""

from ndforge.reference.broadcast.comparison import comparison
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor


def one_verdict(x: Operand, y: Operand) -> Outcome:
    for name, side in (("x", x), ("y", y)):
        if side.size != 1:
            raise ValueError(f"{name} has shape {side.shape}; expected one element")
    return comparison(x, y)._replace(outputs=[((), BOOL)])


def two_numbers(draw: Draw) -> Arguments:
    x, y = (draw.array(draw.choice((), (), (1,), (1, 1))) for _ in range(2))
    return {"x": x, "y": x.copy() if draw.chance(0.3) else y}


@op(one_verdict, two_numbers, ALL, Libnd4j(synonyms="Equals"))
def eq_scalar(flag: Tensor, /, x: Tensor, y: Tensor) -> None:
    """flag = (x == y), for arrays of one element.

    NumPy: `np.equal(x, y).reshape(())`
    PyTorch: `torch.eq(x, y).reshape(())`

    >>> nf.eq_scalar([2.0], 2)
    array(True)
    """
    flag[()] = x.flat[0] == y.flat[0]


@op(one_verdict, two_numbers, ALL, Libnd4j(synonyms="NotEquals notequals"))
def neq_scalar(flag: Tensor, /, x: Tensor, y: Tensor) -> None:
    """flag = (x != y), for arrays of one element.

    NumPy: `np.not_equal(x, y).reshape(())`
    PyTorch: `torch.ne(x, y).reshape(())`

    >>> nf.neq_scalar([2.0], 2)
    array(False)
    """
    flag[()] = x.flat[0] != y.flat[0]


@op(one_verdict, two_numbers, ALL)
def gt_scalar(flag: Tensor, /, x: Tensor, y: Tensor) -> None:
    """flag = (x > y), for arrays of one element.

    NumPy: `np.greater(x, y).reshape(())`
    PyTorch: `torch.gt(x, y).reshape(())`

    >>> nf.gt_scalar([2.0], 2)
    array(False)
    """
    flag[()] = x.flat[0] > y.flat[0]


@op(one_verdict, two_numbers, ALL, Libnd4j(synonyms="GreaterOrEquals greaterOrEquals"))
def gte_scalar(flag: Tensor, /, x: Tensor, y: Tensor) -> None:
    """flag = (x >= y), for arrays of one element.

    NumPy: `np.greater_equal(x, y).reshape(())`
    PyTorch: `torch.ge(x, y).reshape(())`

    >>> nf.gte_scalar([2.0], 2)
    array(True)
    """
    flag[()] = x.flat[0] >= y.flat[0]


@op(one_verdict, two_numbers, ALL)
def lt_scalar(flag: Tensor, /, x: Tensor, y: Tensor) -> None:
    """flag = (x < y), for arrays of one element.

    NumPy: `np.less(x, y).reshape(())`
    PyTorch: `torch.lt(x, y).reshape(())`

    >>> nf.lt_scalar([2.0], 2)
    array(False)
    """
    flag[()] = x.flat[0] < y.flat[0]


@op(one_verdict, two_numbers, ALL, Libnd4j(synonyms="LessOrEquals lessorequals"))
def lte_scalar(flag: Tensor, /, x: Tensor, y: Tensor) -> None:
    """flag = (x <= y), for arrays of one element.

    NumPy: `np.less_equal(x, y).reshape(())`
    PyTorch: `torch.le(x, y).reshape(())`

    >>> nf.lte_scalar([2.0], 2)
    array(True)
    """
    flag[()] = x.flat[0] <= y.flat[0]
