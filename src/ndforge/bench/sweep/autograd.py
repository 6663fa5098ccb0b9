"""PyTorch's peer for a gradient op: the backward pass of the forward op's stated call."""

from functools import cached_property
from typing import Any

from ndforge.bench.lazy import torch
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.op import REQUIRED, Op
from ndforge.testing.equivalents import Equivalent
from ndforge.testing.pairing import forward_of


class Backward(Equivalent):
    """False unless the op takes the forward op's arguments and gives their gradients."""

    def __init__(self, op: Op) -> None:
        super().__init__(op, "PyTorch")
        forward = forward_of(op)
        self.call, self.defaults = "", {}
        if forward and {z.removeprefix("grad_") for z in op.outputs} <= set(op.tensors):
            others = [p for p in forward.parameters.values() if p.name not in op.parameters]
            self.defaults = {p.name: p.default for p in others}
            incoming = set(op.tensors) - set(forward.tensors)
            if incoming <= {"grad"} and all(p.default is not REQUIRED for p in others):
                stated = Equivalent(forward, "PyTorch", also_if=self.condition)
                self.call, self.condition = stated.call, stated.condition

    @cached_property
    def modules(self) -> dict[str, Any]:
        return super().modules | self.defaults

    def holds_for(self, arguments: Arguments) -> bool:
        return super().holds_for(self.defaults | arguments)

    def after_forward(self, names: dict[str, Any]) -> str:
        """Runs the forward pass on the tensors in `names`. Gives the source of the backward one."""
        varied = [names[output.removeprefix("grad_")] for output in self.op.outputs]
        members = [x for each in varied for x in (each if isinstance(each, list) else [each])]
        names["varied_"] = [x.requires_grad_() for x in members if isinstance(x, torch.Tensor)]
        z = eval(self.call, names.copy())
        z = names["result_"] = z[0] if isinstance(z, tuple) else z
        given = names.get("grad")
        if given is None:  # a loss, whose gradient is that of its sum
            given = torch.ones_like(z)
        is_whole = given.numel() == z.numel()
        names["incoming_"] = given.reshape(z.shape) if is_whole else given.expand(z.shape)
        return "torch.autograd.grad(result_, varied_, incoming_, True, materialize_grads=True)"
