"""Classifies photographs with ResNet-18, on ndforge's ops.

    pip install huggingface_hub pillow safetensors scikit-learn
    python examples/resnet.py
    python examples/resnet.py cat.jpg street.png

The weights are timm's (Apache 2.0; a download of 47 MB), trained on the 1,000 classes of ImageNet.
The default photograph is scikit-learn's china.jpg, by danielbuechele (CC BY 2.0).
"""

import argparse
import json
from importlib.resources import files
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from PIL import Image, ImageOps
from safetensors.numpy import load_file

import ndforge as nf

MODEL = "timm/resnet18.a1_in1k"
CLASS_NAMES = "microsoft/resnet-18"  # its config.json names the same classes, and timm's does not

SIZE, CROP = 224, 0.95  # the model sees the middle of a photograph
MEAN, DEVIATION = np.float32([0.485, 0.456, 0.406]), np.float32([0.229, 0.224, 0.225])
EPSILON = 1e-5


def read_photograph(path):
    """Bytes [height, width, colour], the right way up."""
    with Image.open(path) as image:
        if image.mode[0] in "IF":  # Pillow would clip these to white
            raise ValueError("it has more than 8 bits a pixel of grey; save it with 8")
        return np.asarray(ImageOps.exif_transpose(image).convert("RGB"))


def prepare(photograph):
    """The model's input [SIZE, SIZE, colour]."""
    height, width, _ = photograph.shape
    side = round(CROP * min(height, width))
    top, left = (height - side) // 2, (width - side) // 2
    square = photograph[top : top + side, left : left + side]
    small = nf.image_resize(square, (SIZE, SIZE), "bicubic", antialias=True)
    return nf.divide(nf.subtract(nf.divide(small, 255), MEAN), DEVIATION)


class ResNet18:
    def __init__(self):
        self.weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
        convolutions = [name for name, w in self.weights.items() if w.ndim == 4]
        names = [name.removesuffix(".weight") for name in convolutions]
        self.layers = {name: self.with_batch_norm(name) for name in names}

    def with_batch_norm(self, name):
        """The kernel and bias that do a convolution and the normalisation after it in one step."""
        norm = name.replace("conv", "bn").replace("downsample.0", "downsample.1")
        gain, shift, mean, variance = (
            self.weights[f"{norm}.{part}"]
            for part in ("weight", "bias", "running_mean", "running_var")
        )
        scale = nf.divide(gain, nf.sqrt(nf.add(variance, EPSILON)))
        kernel = nf.transpose(self.weights[f"{name}.weight"], (2, 3, 1, 0))  # OIHW to HWIO
        return nf.multiply(kernel, scale), nf.subtract(shift, nf.multiply(mean, scale))

    def convolve(self, name, x, stride=1):
        kernel, bias = self.layers[name]
        padding = len(kernel) // 2
        return nf.conv2d(
            x, kernel, bias, stride, padding, data_format="NHWC", weights_format="HWIO"
        )

    def block(self, name, x, stride):
        y = self.convolve(f"{name}.conv1", x, stride)
        y = self.convolve(f"{name}.conv2", nf.relu(y, out=y))
        if stride > 1:
            x = self.convolve(f"{name}.downsample.0", x, stride)
        return nf.relu(nf.add(x, y, out=y), out=y)

    def __call__(self, images):
        """Logits [image, class] of prepared images [image, height, width, colour]."""
        x = self.convolve("conv1", images, stride=2)
        x = nf.relu(nf.maxpool2d(x, 3, stride=2, padding=1, data_format="NHWC"))
        for stage in (1, 2, 3, 4):
            x = self.block(f"layer{stage}.0", x, stride=1 if stage == 1 else 2)
            x = self.block(f"layer{stage}.1", x, stride=1)
        features = nf.reduce_mean(x, axis=(1, 2))
        w, bias = self.weights["fc.weight"], self.weights["fc.bias"]
        return nf.xw_plus_b(features, w, bias, transpose_w=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photographs", nargs="*", type=Path)
    paths = parser.parse_args().photographs or [files("sklearn") / "datasets/images/china.jpg"]
    images = []
    for path in paths:
        try:
            images.append(prepare(read_photograph(path)))
        except (OSError, ValueError, Image.DecompressionBombError) as error:
            parser.error(f"cannot read {path}: {error}")

    model = ResNet18()
    names = json.loads(Path(hf_hub_download(CLASS_NAMES, "config.json")).read_bytes())["id2label"]
    for path, image in zip(paths, images, strict=True):
        print(path.name)
        chances, classes = nf.top_k(nf.softmax(model(image[None])[0]), 5)
        for chance, number in zip(chances, classes, strict=True):
            print(f"{chance:7.1%}  {names[str(number)]}")


if __name__ == "__main__":
    main()
