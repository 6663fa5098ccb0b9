"""What the gradients of the activations share: drawn cases, and libnd4j's convention."""

from collections.abc import Callable

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw


def with_grad(forward: Callable[[Draw], Arguments]) -> Callable[[Draw], Arguments]:
    """The forward op's arguments, and a `grad` shaped like `x`."""

    def draw_with_grad(draw: Draw) -> Arguments:
        arguments = forward(draw)
        return arguments | {"grad": draw.array(arguments["x"].shape)}

    return draw_with_grad


def one_grad_for_all(arguments: Arguments) -> None:
    if arguments["grad"].ndim == 0:
        arguments["grad"] = np.broadcast_to(arguments["grad"], arguments["x"].shape)


GRADIENT = Libnd4j(adapt=one_grad_for_all, dtypes_of="x")
