"""Times the model of examples/resnet.py beside eager PyTorch and ONNX Runtime.

    pip install -e ".[examples,peers]" onnxscript timm
    python -m benchmarks.resnet

The time is from prepared images to logits. PyTorch runs timm's model in both memory formats, as
it comes and with each batch norm folded into its convolution, and the fastest counts. ONNX Runtime
runs PyTorch's export.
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


def by_torch(before, is_folded):
    def load(_):
        model = timms_model()
        if is_folded:
            model = import_module("torch.fx.experimental.optimization").fuse(model)
        if before is channels_last:
            model = model.to(memory_format=torch.channels_last)
        return torch.inference_mode()(model)

    return Form(load, before, is_factory=True)


def exported(images):
    example = torch.zeros(len(images), 3, SIZE, SIZE)
    program = torch.onnx.export(timms_model(), (example,), dynamo=True, verbose=False)
    return Finished(program.model_proto.SerializeToString())


FORMS = {
    "ndforge": Form(lambda _: ResNet18(), is_factory=True),
    "torch": [
        by_torch(before, is_folded)
        for before in (channels_first, channels_last)
        for is_folded in (False, True)
    ],
    "onnxruntime": Form(exported, channels_first, is_factory=True),
}
WORKLOADS = [
    Workload("model", "ResNet-18 {0}", (batch,), lambda r, n: [r.normal(n, SIZE, SIZE, 3)], FORMS)
    for batch in (1, 32)
]

if __name__ == "__main__":
    sys.exit(main(__spec__.name))
