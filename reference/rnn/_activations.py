"""The activations that a recurrent layer may choose from, each with its slope."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeAlias

from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.parameters import Kind, read_number
from ndforge.reference.core.scalar import exp, expm1, log1p, maximum, minimum, tanh, where
from ndforge.reference.core.tensor import Number


class Formula(NamedTuple):
    constants: tuple[str, ...]
    value: Callable[..., Number]
    slope: Callable[..., Number]


def _sigmoid(x: Number) -> Number:
    return 1 / (1 + exp(-x))


def _square(x: Number) -> Number:
    return x * x


# In the order of libnd4j's numbers for them.
FORMULAS = {
    "tanh": Formula((), tanh, lambda x: 1 - _square(tanh(x))),
    "relu": Formula((), lambda x: maximum(x, 0), lambda x: where(x > 0, 1, 0)),
    "sigmoid": Formula((), _sigmoid, lambda x: _sigmoid(x) * (1 - _sigmoid(x))),
    "affine": Formula(
        ("alpha", "beta"), lambda x, alpha, beta: alpha * x + beta, lambda x, alpha, beta: alpha
    ),
    "leaky_relu": Formula(
        ("alpha",),
        lambda x, alpha: where(x < 0, alpha * x, x),
        lambda x, alpha: where(x < 0, alpha, 1),
    ),
    "thresholded_relu": Formula(
        ("alpha",),
        lambda x, alpha: where(x <= alpha, 0, x),
        lambda x, alpha: where(x > alpha, 1, 0),
    ),
    "scaled_tanh": Formula(
        ("alpha", "beta"),
        lambda x, alpha, beta: alpha * tanh(beta * x),
        lambda x, alpha, beta: (1 - _square(tanh(beta * x))) * alpha * beta,
    ),
    "hard_sigmoid": Formula(
        (), lambda x: minimum(maximum(x / 5 + 0.5, 0), 1), lambda x: where(abs(x) < 2.5, 0.2, 0)
    ),
    "elu": Formula(
        ("alpha",),
        lambda x, alpha: where(x < 0, alpha * expm1(x), x),
        lambda x, alpha: where(x < 0, alpha * exp(x), 1),
    ),
    "softsign": Formula(
        (),
        lambda x: where(abs(x) == float("inf"), where(x < 0, -1, 1), x / (1 + abs(x))),
        lambda x: _square(1 / (1 + abs(x))),
    ),
    "softplus": Formula((), lambda x: maximum(x, 0) + log1p(exp(-abs(x))), _sigmoid),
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
