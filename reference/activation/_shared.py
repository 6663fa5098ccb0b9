"""How libnd4j calls the gradients of the activations."""

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j


def one_grad_for_all(arguments: Arguments) -> None:
    if arguments["grad"].ndim == 0:
        arguments["grad"] = np.broadcast_to(arguments["grad"], arguments["x"].shape)


GRADIENT = Libnd4j(adapt=one_grad_for_all, dtypes_of="x")
