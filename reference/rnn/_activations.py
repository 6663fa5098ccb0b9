"""The activations that a recurrent layer may choose from, each with its slope."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeAlias

from ndforge.reference.activation.pointwise import relu_gradient, sigmoid_of
from ndforge.reference.activation.rectifiers import lrelu_gradient, lrelu_of, thresholdedrelu_of
from ndforge.reference.activation.smooth import elu_of, elu_slope, softplus_of
from ndforge.reference.activation.squashing import (
    hardsigmoid_gradient,
    hardsigmoid_of,
    softsign_gradient,
    softsign_of,
)
from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.parameters import Kind, read_number
from ndforge.reference.core.scalar import maximum, tanh
from ndforge.reference.core.tensor import Number


class Formula(NamedTuple):
    constants: tuple[str, ...]
    value: Callable[..., Number]
    slope: Callable[..., Number]


def _square(x: Number) -> Number:
    return x * x


# In the order of libnd4j's numbers for them.
FORMULAS = {
    "tanh": Formula((), tanh, lambda x: 1 - _square(tanh(x))),
    "relu": Formula((), lambda x: maximum(x, 0), relu_gradient),
    "sigmoid": Formula((), sigmoid_of, lambda x: sigmoid_of(x) * (1 - sigmoid_of(x))),
    "affine": Formula(
        ("alpha", "beta"), lambda x, alpha, beta: alpha * x + beta, lambda x, alpha, beta: alpha
    ),
    "leaky_relu": Formula(("alpha",), lrelu_of, lrelu_gradient),
    "thresholded_relu": Formula(("alpha",), thresholdedrelu_of, relu_gradient),
    "scaled_tanh": Formula(
        ("alpha", "beta"),
        lambda x, alpha, beta: alpha * tanh(beta * x),
        lambda x, alpha, beta: (1 - _square(tanh(beta * x))) * alpha * beta,
    ),
    "hard_sigmoid": Formula((), hardsigmoid_of, hardsigmoid_gradient),
    "elu": Formula(("alpha",), elu_of, elu_slope),
    "softsign": Formula((), softsign_of, softsign_gradient),
    "softplus": Formula((), softplus_of, sigmoid_of),
}


class Chosen(NamedTuple):
    """An activation with its constants."""

    name: str
    constants: tuple[float, ...]

    def __call__(self, x: Number) -> Number:
        return FORMULAS[self.name].value(x, *self.constants)

    def slope(self, x: Number) -> Number:
        return FORMULAS[self.name].slope(x, *self.constants)


def read_activation(value: Any) -> Chosen:
    name, *constants = value if isinstance(value, tuple | list) and value else [value]
    if not isinstance(name, str) or name not in FORMULAS:
        hint = suggestion(str(name), FORMULAS)
        raise ValueError(f"expected one of {', '.join(FORMULAS)}, got {name!r}{hint}")
    needed = FORMULAS[name].constants
    if len(constants) != len(needed):
        expected = f"({name!r}, {', '.join(needed)})" if needed else repr(name)
        raise ValueError(f"expected {expected}, got {value!r}")
    return Chosen(name, tuple(float(read_number(constant)) for constant in constants))


Activation: TypeAlias = Annotated[Any, Kind(read_activation, "str | Sequence[str | float]")]
"""A name, or a name and its constants, such as ("leaky_relu", 0.1). The loops get a `Chosen`."""
