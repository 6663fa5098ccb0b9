"""The CTC loss and its gradient, from logits, on a batch the size of a speech model's."""

from typing import Any

import numpy as np

from ndforge.bench.inputs import Random
from ndforge.bench.lazy import nf, torch
from ndforge.bench.workload import Form, Forms, extra


def utterances(r: Random, batch: int, time: int, classes: int) -> list[Any]:
    """A label for every five frames."""
    classes, count = max(classes, 2), time // 5 + 1
    labels = 1 + r.integers(batch, count, high=classes - 1, dtype="int64")
    return [r.normal(batch, time, classes), labels, np.full(batch, time), np.full(batch, count)]


def time_first(x: Any, *rest: Any) -> list[Any]:
    return [np.ascontiguousarray(x.swapaxes(0, 1)), *rest]


def torch_loss(logits: Any, *rest: Any) -> Any:
    return torch.nn.functional.ctc_loss(logits.log_softmax(2), *rest, reduction="none")


def torch_gradient(logits: Any, *rest: Any) -> Any:
    leaf = logits.detach().requires_grad_()
    return torch.autograd.grad(torch_loss(leaf, *rest).sum(), leaf)[0]


NO_PEER: Forms = {"numpy": None, "onnxruntime": None}

LOSS: Forms = NO_PEER | {
    "ndforge": lambda *arrays: nf.ctc_loss(*arrays),
    "torch": Form(torch_loss, before=time_first),
}

GRADIENT: Forms = NO_PEER | {
    "ndforge": lambda *arrays: nf.ctc_loss_grad(*arrays),
    "torch": Form(torch_gradient, before=time_first, after=time_first),
}

WORKLOADS = [
    extra("nn", "ctc_loss {0}x{1}x{2}", (32, 400, 32), utterances, LOSS),
    extra("nn", "ctc_loss_grad {0}x{1}x{2}", (32, 400, 32), utterances, GRADIENT, slack=100),
]
