"""Embeds sentences with all-MiniLM-L6-v2, on ndforge's ops, and shows how alike they are.

    pip install huggingface_hub safetensors tokenizers
    python examples/minilm.py
    python examples/minilm.py "A first sentence." "A second one."

The model (sentence-transformers, Apache 2.0; a download of 91 MB) is a BERT of six layers. A
sentence's embedding is the mean of its tokens' final states, scaled to length 1, so that the dot
product of two embeddings is the cosine between them.
"""

import argparse

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

import ndforge as nf

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS, HEADS, EPSILON = 6, 12, 1e-12
MOST_TOKENS = 256  # a longer sentence is cut short, as the model's authors do

SENTENCES = [
    "The cat sleeps on the windowsill.",
    "A kitten is napping in the sun by the window.",
    "Interest rates rose again this quarter.",
    "The central bank has made borrowing more expensive.",
    "Knead the dough, and leave it to rise for an hour.",
    "How do I bake bread?",
]


def tokenise(sentences):
    """Token ids [sentence, token], padded to the longest, and which of them are not padding."""
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_truncation(MOST_TOKENS)
    tokenizer.enable_padding()
    encodings = tokenizer.encode_batch(sentences)
    ids = np.array([each.ids for each in encodings])
    return ids, np.array([each.attention_mask for each in encodings], bool)


class MiniLM:
    def __init__(self):
        self.weights = load_file(hf_hub_download(MODEL, "model.safetensors"))

    def parameters(self, name):
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def dense(self, name, x):
        return nf.xw_plus_b(x, *self.parameters(name), transpose_w=True)

    def add_and_normalise(self, name, x, y):
        return nf.layer_norm(nf.add(x, y), *self.parameters(f"{name}.LayerNorm"), epsilon=EPSILON)

    def attention(self, name, x, is_token):
        by_head = (*x.shape[:2], HEADS, -1)
        queries, keys, values = (
            self.dense(f"{name}.{part}", x).reshape(by_head).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        z = nf.dot_product_attention(queries, keys, values, mask=is_token[:, None, None])
        return z.swapaxes(1, 2).reshape(x.shape)

    def layer(self, name, x, is_token):
        heard = self.attention(f"{name}.attention.self", x, is_token)
        change = self.dense(f"{name}.attention.output.dense", heard)
        x = self.add_and_normalise(f"{name}.attention.output", x, change)
        hidden = nf.gelu(self.dense(f"{name}.intermediate.dense", x))
        change = self.dense(f"{name}.output.dense", hidden)
        return self.add_and_normalise(f"{name}.output", x, change)

    def __call__(self, ids, is_token):
        words, positions, kinds = (
            self.weights[f"embeddings.{part}_embeddings.weight"]
            for part in ("word", "position", "token_type")
        )
        places = nf.add(positions[: ids.shape[1]], kinds[0])
        x = self.add_and_normalise("embeddings", nf.gather(words, ids, axis=0), places)
        for number in range(LAYERS):
            x = self.layer(f"encoder.layer.{number}", x, is_token)
        # The sum points the same way as the mean.
        total = nf.reduce_sum(nf.multiply(x, is_token[..., None]), axis=1)
        return nf.divide(total, nf.reduce_norm2(total, axis=1, keepdims=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sentences", nargs="*", default=SENTENCES)
    sentences = parser.parse_args().sentences

    embeddings = MiniLM()(*tokenise(sentences))
    similarities = nf.matmul(embeddings, embeddings.T)
    print("  ", *(f"{number:5}" for number in range(1, len(sentences) + 1)))
    for number, (row, sentence) in enumerate(zip(similarities, sentences, strict=True), 1):
        print(f"{number:2}", *(f"{cosine:5.2f}" for cosine in row), "", sentence)


if __name__ == "__main__":
    main()
