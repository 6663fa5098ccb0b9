"""Times the model of examples/minilm.py beside eager PyTorch and ONNX Runtime.

    pip install -e ".[examples,peers]" transformers
    python -m benchmarks.minilm

Sizes are sentences x tokens, and the time is from token ids to embeddings. The ONNX model ends at
the tokens' states, so its time leaves out their mean.
"""

import sys

import numpy as np
from huggingface_hub import hf_hub_download

from benchmarks.models import main
from examples.minilm import MODEL, MiniLM
from ndforge.bench.graph import Finished
from ndforge.bench.lazy import F, torch
from ndforge.bench.workload import Form, Workload


def sentences(r, batch, tokens):
    """The first is full, and the others at least half so."""
    lengths = tokens - r.integers(batch, 1, high=tokens // 2 + 1)
    lengths[0] = tokens
    is_token = np.arange(tokens) < lengths
    return [(1000 + r.integers(batch, tokens, high=29000, dtype="int64")) * is_token, is_token]


def by_torch():
    from transformers import AutoModel

    model = AutoModel.from_pretrained(MODEL, add_pooling_layer=False).eval()

    @torch.inference_mode()
    def embed(ids, is_token):
        states = model(ids, is_token).last_hidden_state
        return F.normalize((states * is_token[..., None]).sum(1))

    return embed


def by_onnx_runtime():
    is_token = None

    def before(ids, given):
        nonlocal is_token
        is_token = given
        return [ids, is_token.astype(np.int64), np.zeros_like(ids)]

    def after(states):
        total = (states * is_token[..., None]).sum(1)
        return [total / np.linalg.norm(total, axis=1, keepdims=True)]

    def load(_):
        return Finished(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))

    return Form(load, before, after, is_factory=True)


FORMS = {
    "ndforge": Form(lambda _: MiniLM(), is_factory=True),
    "torch": Form(lambda _: by_torch(), is_factory=True),
    "onnxruntime": by_onnx_runtime(),
}
WORKLOADS = [
    Workload("model", "MiniLM {0}x{1}", sizes, sentences, FORMS)
    for sizes in [(1, 12), (1, 128), (32, 12), (32, 48)]
]

if __name__ == "__main__":
    sys.exit(main(__spec__.name))
