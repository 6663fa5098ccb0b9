"""Times the model of examples/resnet.py beside eager PyTorch and ONNX Runtime.

    pip install -e ".[examples,peers]" onnxscript timm
    python -m benchmarks.resnet

The time is from prepared images to logits. PyTorch runs timm's model in the faster of its memory
formats, and ONNX Runtime runs its export. The example and ONNX Runtime fold each batch norm into
its convolution; in the rows marked "folded", so does PyTorch.
"""

import sys
from importlib import import_module

import numpy as np

from benchmarks.models import main
from examples.resnet import MODEL, SIZE, ResNet18
from ndforge.bench.graph import Finished
from ndforge.bench.lazy import torch
from ndforge.bench.workload import Form, Workload


def timms_model():
    return import_module("timm").create_model(f"hf_hub:{MODEL}", pretrained=True).eval()


def channels_first(images):
    return [np.ascontiguousarray(images.transpose(0, 3, 1, 2))]


def channels_last(images):
    return [images.transpose(0, 3, 1, 2)]


def by_torch(is_folded):
    def form(before, memory_format):
        def load(_):
            model = timms_model()
            if is_folded:
                model = import_module("torch.fx.experimental.optimization").fuse(model)
            return torch.inference_mode()(model.to(memory_format=getattr(torch, memory_format)))

        return Form(load, before, is_factory=True)

    return [form(channels_first, "contiguous_format"), form(channels_last, "channels_last")]


def exported(images):
    example = torch.zeros(len(images), 3, SIZE, SIZE)
    program = torch.onnx.export(timms_model(), (example,), dynamo=True, verbose=False)
    return Finished(program.model_proto.SerializeToString())


def prepared(r, batch):
    return [r.normal(batch, SIZE, SIZE, 3)]


OURS = {"ndforge": Form(lambda _: ResNet18(), is_factory=True)}
ONNX = Form(exported, channels_first, is_factory=True)
PEERS = {
    "ResNet-18 batch {0}": {"torch": by_torch(is_folded=False), "onnxruntime": ONNX},
    "ResNet-18 batch {0}, folded": {"torch": by_torch(is_folded=True)},
}
WORKLOADS = [
    Workload("model", title, (batch,), prepared, OURS | peers)
    for title, peers in PEERS.items()
    for batch in (1, 32)
]

if __name__ == "__main__":
    sys.exit(main(__spec__.name))
