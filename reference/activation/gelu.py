"""GELU: x times the chance that a standard normal variable is below x, or nearly so."""

from typing import Literal, TypeAlias

from ndforge.reference.activation.smooth import gated
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import erfc, exp, pi, quotient, sqrt
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.elementwise._shared import one_array, real_function

Form: TypeAlias = Literal["none", "tanh", "sigmoid"]


def array_and_form(draw: Draw) -> Arguments:
    return one_array(draw) | {"approximate": draw.choice("none", "none", "tanh", "sigmoid")}


def by_sigmoid(arguments: Arguments) -> None:
    arguments["approximate"] = "sigmoid"


def chance_below(x: Number, form: Form) -> Number:
    if form == "none":
        return erfc(-x / sqrt(2)) / 2
    if form == "sigmoid":
        return 1 / (1 + exp(-x * quotient(1702, 1000)))
    # (1 + tanh(u)) / 2, in a form that keeps its digits where tanh(u) is nearly -1.
    u = sqrt(2 / pi()) * (x + quotient(44715, 10**6) * x * x * x)
    return 1 / (1 + exp(-2 * u))


@op(real_function, array_and_form, FLOATS, Libnd4j(adapt=by_sigmoid), full_range=True)
def gelu(z: Tensor, /, x: Tensor, approximate: Form = "none") -> None:
    """z = x * (1 + erf(x / sqrt(2))) / 2, and 0 at minus infinity.

    `approximate="tanh"` is `precise_gelu`, and `approximate="sigmoid"` is x * sigmoid(1.702 * x).
    libnd4j's op, and so `execute`, is the sigmoid form.

    NumPy: `x * scipy.special.ndtr(x)`
    PyTorch: `F.gelu(x, approximate=approximate)` if `approximate != "sigmoid"`

    >>> nf.gelu([-1.0, 0.0, 2.0])
    array([-0.15865525,  0.        ,  1.95449974])
    >>> nf.gelu([-1.0, 0.0, 2.0], approximate="sigmoid")
    array([-0.15420423,  0.        ,  1.93565862])
    """
    for i in indices(x.shape):
        z[i] = gated(x[i], chance_below(x[i], approximate))


@op(real_function, one_array, FLOATS, full_range=True)
def precise_gelu(z: Tensor, /, x: Tensor) -> None:
    """z = x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))) / 2, and 0 at minus infinity.

    libnd4j cubes 0.044715 * x as a whole, by mistake. This is the published formula, in `execute`
    too. Despite the name, it approximates `gelu`.

    NumPy: `x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x)))`
    PyTorch: `F.gelu(x, approximate="tanh")`

    >>> nf.precise_gelu([-1.0, 0.0, 2.0])
    array([-0.15880801,  0.        ,  1.95459769])
    """
    for i in indices(x.shape):
        z[i] = gated(x[i], chance_below(x[i], "tanh"))
