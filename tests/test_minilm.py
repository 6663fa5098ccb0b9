"""examples/minilm.py, with the published weights."""

import numpy as np
import pytest

pytestmark = pytest.mark.independent


@pytest.fixture
def example():
    return pytest.importorskip("examples.minilm")


def test_embeddings_are_pytorchs(example):
    torch, transformers = map(pytest.importorskip, ("torch", "transformers"))
    too_long = " ".join(example.SENTENCES * 6)
    sentences = [*example.SENTENCES, "", "Ünïcödé, 漢字 and 🙂", too_long]
    tokens = transformers.AutoTokenizer.from_pretrained(example.MODEL)(
        sentences, padding=True, truncation=True, max_length=256, return_tensors="pt"
    )
    with torch.no_grad():
        states = transformers.AutoModel.from_pretrained(example.MODEL)(**tokens).last_hidden_state
    mask = tokens["attention_mask"][..., None]
    expected = torch.nn.functional.normalize((states * mask).sum(1) / mask.sum(1)).numpy()

    model = example.MiniLM()
    together, alone = (model(*example.tokenise(batch)) for batch in (sentences, sentences[:1]))
    np.testing.assert_allclose(together, expected, rtol=0, atol=1e-4, strict=True)
    np.testing.assert_allclose(alone, expected[:1], rtol=0, atol=1e-4, strict=True)


def test_each_sentence_is_most_like_its_partner(example, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["minilm.py"])
    example.main()
    table = np.float32([line.split()[1:7] for line in capsys.readouterr().out.splitlines()[1:]])
    assert (table.diagonal() == 1).all()
    assert (table - np.eye(6)).argmax(1).tolist() == [1, 0, 3, 2, 5, 4]
