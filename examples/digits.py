"""Trains an LSTM to read scikit-learn's handwritten digits, on ndforge's ops.

    pip install scikit-learn
    python examples/digits.py

The LSTM reads an 8 x 8 image one row at a time, and a dense layer turns its last output into a
score for each digit. There is no autograd: each op's gradient is another op, called in reverse
order. A fifth of the 1,797 images are held out, and are looked at only when training is over.
"""

import argparse
import time

import numpy as np
from sklearn.datasets import load_digits

import ndforge as nf

PIXELS, UNITS, DIGITS = 8, 64, 10
EPOCHS, BATCH, LEARNING_RATE = 30, 32, 0.02


class Reader:
    def __init__(self, seed):
        shapes = [(PIXELS, 4 * UNITS), (UNITS, 4 * UNITS), 4 * UNITS, (UNITS, DIGITS), DIGITS]
        limit = UNITS**-0.5
        self.weights = [
            nf.randomuniform(shape, -limit, limit, dtype="float32", seed=len(shapes) * seed + k)
            for k, shape in enumerate(shapes)
        ]
        self.lstm, self.dense = self.weights[:3], self.weights[3:]

    def forward(self, images):
        """The LSTM's last output, and the scores of the digits."""
        _, h_last, _ = nf.lstm_layer(images, *self.lstm, data_format="BTI")
        return h_last, nf.xw_plus_b(h_last, *self.dense)

    def loss_and_gradients(self, images, labels):
        """Of the loss summed over the batch, with a gradient for each of `weights`."""
        h_last, scores = self.forward(images)
        losses = nf.sparse_softmax_cross_entropy_loss_with_logits(scores, labels)
        grad_scores = nf.sparse_softmax_cross_entropy_loss_with_logits_grad(scores, labels)
        grad_h_last, *of_dense = nf.xw_plus_b_bp(h_last, *self.dense, grad_scores)
        _, *of_lstm = nf.lstm_layer_bp(
            images, *self.lstm, grad_h_last=grad_h_last, data_format="BTI"
        )
        return nf.reduce_sum(losses), of_lstm + of_dense

    def accuracy(self, images, labels):
        _, scores = self.forward(images)
        return float(nf.reduce_mean(nf.equals(nf.argmax(scores, axis=1), labels)))


def train(reader, images, labels, seed):
    """Adam, at a rate that falls steadily to 0. Yields the mean loss of each epoch."""
    moments = [(np.zeros_like(w), np.zeros_like(w)) for w in reader.weights]
    step = 0
    for epoch in range(EPOCHS):
        order = nf.random_shuffle(np.arange(len(images)), seed=EPOCHS * seed + epoch)
        rate, losses = LEARNING_RATE * (1 - epoch / EPOCHS), []
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            loss, grads = reader.loss_and_gradients(images[batch], labels[batch])
            for weights, grad, (v, m) in zip(reader.weights, grads, moments, strict=True):
                update, _, _ = nf.adam_updater(grad, v, m, rate, iteration=step, out=(grad, v, m))
                nf.subtract(weights, update, out=weights)
            losses.append(loss)
            step += 1
        yield float(nf.reduce_sum(losses)) / len(images)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0, help="of the split, weights and batches")
    seed = parser.parse_args().seed

    digits = load_digits()
    images = nf.random_shuffle(nf.divide(np.float32(digits.images), 16), seed=seed)
    labels = nf.random_shuffle(digits.target, seed=seed)
    held_out = len(images) // 5

    reader, start = Reader(seed), time.perf_counter()
    for epoch, loss in enumerate(train(reader, images[held_out:], labels[held_out:], seed), 1):
        if epoch % 5 == 0:
            print(f"epoch {epoch:2}  loss {loss:.4f}  {time.perf_counter() - start:.1f} s")
    accuracy = reader.accuracy(images[:held_out], labels[:held_out])
    print(f"accuracy on {held_out} held-out images: {accuracy:.1%}")


if __name__ == "__main__":
    main()
