"""A t-SNE of scikit-learn's 1,797 handwritten digits, on ndforge's ops.

    pip install matplotlib scikit-learn
    python examples/tsne.py

t-SNE (van der Maaten and Hinton, 2008) draws each image as a point in the plane. Images that look
alike attract each other, all points repel each other, and gradient descent finds the balance.
The settings are scikit-learn's defaults. The repulsion is summed over every pair of points, with no
Barnes-Hut tree, so the time grows with the square of their number.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from rich.console import Console
from rich.progress import track
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE, trustworthiness

import ndforge as nf

PERPLEXITY = 30  # roughly, how many neighbours each image attends to
NEIGHBOURS = 3 * PERPLEXITY
STEPS, EARLY_STEPS = 1000, 250
EARLY_EXAGGERATION = 12
BLOCK = 128  # rows of an all-pairs table to work on at once, so that they stay in cache


def blocks(count):
    return [slice(start, start + BLOCK) for start in range(0, count, BLOCK)]


def nearest_neighbours(images):
    """For each image, which others are nearest, and their squared distances from it."""
    squared_distances = np.concatenate(
        [
            nf.reduce_sqnorm(nf.subtract(images[block, None], images), axis=2)
            for block in blocks(len(images))
        ]
    )
    np.fill_diagonal(squared_distances, np.inf)
    neighbours = np.argpartition(squared_distances, NEIGHBOURS)[:, :NEIGHBOURS]
    return neighbours, np.take_along_axis(squared_distances, neighbours, axis=1)


def attention(squared_distances):
    """A Gaussian over each image's neighbours, whose width is bisected to give the perplexity."""
    log_sharpness = np.zeros((len(squared_distances), 1), np.float32)
    for stride in 16 * 0.5 ** np.arange(20):
        shares = nf.softmax(nf.multiply(squared_distances, -nf.exp(log_sharpness)), axis=1)
        surprises = -nf.log(nf.maximum(shares, 1e-30))
        entropy = nf.reduce_sum(nf.multiply(shares, surprises), axis=1, keepdims=True)
        log_sharpness += np.where(entropy > np.log(PERPLEXITY), stride, -stride)
    return shares


def affinities(images):
    """The sparse symmetric matrix P, which sums to 1, as (row_ptr, cols, values)."""
    neighbours, squared_distances = nearest_neighbours(images)
    row_ptr = np.arange(len(images) + 1) * NEIGHBOURS
    values = nf.divide(attention(squared_distances), len(images))
    return nf.barnes_symmetrized(row_ptr, neighbours.ravel(), values.ravel())


def repulsion(points):
    """For each point, the sum of q^2 (y_i - y_j) / z, where q = 1 / (1 + |y_i - y_j|^2)."""
    coordinates = points.T.copy()
    forces = np.zeros_like(coordinates)
    z = -len(points)  # the sum of q over all pairs, less each point's q of 1 with itself
    for block in blocks(len(points)):
        # A block meets itself and the later points, which feel equal and opposite forces.
        gaps = nf.subtract(coordinates[:, block, None], coordinates[:, None, block.start :])
        q = nf.divide(1, nf.add(1, nf.reduce_sqnorm(gaps, axis=0)))
        pushes = nf.multiply(gaps, nf.multiply(q, q), out=gaps)
        forces[:, block] += nf.reduce_sum(pushes, axis=2)
        forces[:, block.stop :] -= nf.reduce_sum(pushes[..., BLOCK:], axis=1)
        z += float(nf.reduce_sum(q)) + float(nf.reduce_sum(q[:, BLOCK:]))
    return nf.divide(forces.T, z)


def principal_components(images):
    """The images' two directions of most variance, shrunk to a speck: where the descent starts."""
    centred = nf.subtract(images, nf.reduce_mean(images, axis=0))
    left, strengths, _ = np.linalg.svd(centred, full_matrices=False)
    points = nf.multiply(left[:, :2], strengths[:2])
    return nf.multiply(points, 1e-4 / nf.reduce_stdev(points[:, 0]))


def tsne(images):
    row_ptr, cols, values = affinities(images)
    points = principal_components(images)
    step, gains = np.zeros_like(points), np.ones_like(points)
    learning_rate = max(len(images) / EARLY_EXAGGERATION / 4, 50)

    for count in track(range(STEPS), "ndforge", console=Console(stderr=True)):
        # A stronger attraction at first lets clusters gather and pass through each other.
        exaggeration, momentum = (EARLY_EXAGGERATION, 0.5) if count < EARLY_STEPS else (1, 0.8)
        attraction = nf.barnes_edge_forces(row_ptr, cols, values, points)
        grad = nf.multiply(4, nf.subtract(nf.multiply(exaggeration, attraction), repulsion(points)))
        gains = nf.barnes_gains(gains, grad, step)
        downhill = nf.multiply(-learning_rate, nf.multiply(gains, grad))
        step = nf.add(nf.multiply(momentum, step), downhill)
        points = nf.add(points, step)
    return points


def scikit_learn_tsne(images):
    with Console(stderr=True).status("scikit-learn"):
        return TSNE(perplexity=PERPLEXITY, max_iter=STEPS, random_state=0).fit_transform(images)


def draw(axes, title, points, digits):
    axes.scatter(*points.T, c=digits, cmap="tab10", s=6)
    for digit in np.unique(digits):
        centre = np.median(points[digits == digit], axis=0)
        axes.text(*centre, digit, size=16, weight="bold", ha="center", va="center")
    axes.set(title=title, xticks=[], yticks=[])
    axes.set_aspect("equal", "datalim")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=1797, help="how many digits to use")
    parser.add_argument("--picture", type=Path, default="tsne.png", help="where to save the map")
    options = parser.parse_args()

    images, digits = load_digits(return_X_y=True)
    if not NEIGHBOURS < options.count <= len(images):
        parser.error(f"--count is {options.count}; expected {NEIGHBOURS + 1} to {len(images)}")
    images, digits = images[: options.count].astype(np.float32), digits[: options.count]

    figure = Figure(figsize=(12, 6), layout="constrained")
    methods = {"ndforge": tsne, "scikit-learn": scikit_learn_tsne}
    for axes, (name, embed) in zip(figure.subplots(1, 2), methods.items(), strict=True):
        start = time.perf_counter()
        points = embed(images)
        seconds = time.perf_counter() - start
        # Trustworthiness is 1 if each point's neighbours in the map were its neighbours as images.
        summary = f"{name}: trustworthiness {trustworthiness(images, points):.4f}, {seconds:.1f} s"
        print(summary)
        draw(axes, summary, points, digits)
    figure.savefig(options.picture)
    print(f"Saved {options.picture}")


if __name__ == "__main__":
    main()
