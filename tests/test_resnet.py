"""examples/resnet.py, with the published weights."""

from importlib.resources import files

import numpy as np
import pytest
from support import assert_same

pytestmark = pytest.mark.independent


@pytest.fixture
def example():
    return pytest.importorskip("examples.resnet")


@pytest.fixture
def photographs(example):
    pytest.importorskip("sklearn")
    folder = files("sklearn") / "datasets/images"
    return [example.read_photograph(folder / name) for name in ("china.jpg", "flower.jpg")]


def test_logits_are_pytorchs(example, photographs):
    torch, timm = map(pytest.importorskip, ("torch", "timm"))
    theirs = timm.create_model(f"hf_hub:{example.MODEL}", pretrained=True).eval()
    images = np.stack([example.prepare(each) for each in photographs])
    with torch.no_grad():
        expected = theirs(torch.from_numpy(images).permute(0, 3, 1, 2)).numpy()
    np.testing.assert_allclose(example.ResNet18()(images), expected, 0, 1e-4, strict=True)

    settings = theirs.pretrained_cfg
    assert (settings["input_size"][-1], settings["crop_pct"]) == (example.SIZE, example.CROP)
    assert_same(np.float32([settings["mean"], settings["std"]]), [example.MEAN, example.DEVIATION])


def test_it_names_a_flower(example, photographs, tmp_path, monkeypatch, capsys):
    example.Image.fromarray(photographs[1]).save(path := tmp_path / "flower.png")
    monkeypatch.setattr("sys.argv", ["resnet.py", str(path)])
    example.main()
    assert "daisy" in capsys.readouterr().out


def test_files_as_people_save_them(example, photographs, tmp_path):
    upright = example.Image.fromarray(photographs[0])

    def reread(image, **options):
        image.save(tmp_path / "saved.png", **options)
        return example.read_photograph(tmp_path / "saved.png")

    exif = example.Image.Exif()
    exif[0x0112] = 6  # to be shown a quarter turn clockwise
    assert_same(reread(upright.rotate(90, expand=True), exif=exif), photographs[0])
    assert_same(reread(upright.convert("RGBA")), photographs[0])
    assert_same(reread(upright.convert("L")), np.dstack([upright.convert("L")] * 3))
    with pytest.raises(ValueError, match="more than 8 bits"):
        reread(upright.convert("L").convert("I;16"))


def test_a_file_that_is_no_photograph(example, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["resnet.py", __file__])
    with pytest.raises(SystemExit):
        example.main()
    assert "cannot identify image file" in capsys.readouterr().err
