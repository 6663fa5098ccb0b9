"""Standardises and summarises scikit-learn's handwritten digits, on ndforge and on NumPy."""

import timeit

import numpy as np
from sklearn.datasets import load_digits

import ndforge as nf

EPSILON = 1e-6  # some pixels are blank in every image, and so have no spread


def standardise(x):
    mean, variance = nf.moments(x, axis=0)
    return nf.divide(nf.subtract(x, mean), nf.sqrt(nf.add(variance, EPSILON)))


def standardise_in_numpy(x):
    return (x - x.mean(axis=0)) / np.sqrt(x.var(axis=0) + EPSILON)


def softmax_in_numpy(x):
    e = np.exp(x - x.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


# What to call it, the op, its axis, and the same in NumPy.
SUMMARIES = [
    ("spread of each pixel", "reduce_stdev", 0, lambda z: z.std(axis=0)),
    ("distance from the mean", "reduce_norm2", 1, lambda z: np.linalg.norm(z, axis=1)),
    ("most unusual pixel", "argmax", 1, lambda z: z.argmax(axis=1)),
    ("weight of each pixel", "softmax", 1, softmax_in_numpy),
]


def microseconds(function, *arguments):
    return min(timeit.repeat(lambda: function(*arguments), number=20, repeat=10)) / 20 * 1e6


def report(label, ours, numpys):
    print(f"{label:24}{ours:12.1f}{numpys:12.1f}{numpys / ours:9.1f}x  agrees", flush=True)


def main(images=None):
    digits = load_digits()
    x = digits.data[:images].astype(np.float32)
    print(f"{len(x)} handwritten digits of {x.shape[1]} pixels")
    print("Each row is checked against the reference loops, which takes about ten seconds.\n")
    print(f"{'':24}{'ndforge, us':>12}{'NumPy, us':>12}{'speed-up':>10}  reference", flush=True)

    z = standardise(x)
    with nf.use_backend("reference"):
        by_reference = standardise(x)
    np.testing.assert_allclose(z, by_reference, rtol=1e-5, atol=1e-5)
    report("standardise", microseconds(standardise, x), microseconds(standardise_in_numpy, x))

    for label, op, axis, in_numpy in SUMMARIES:
        function = getattr(nf, op)
        nf.testing.assert_matches(function(z, axis), op, z, axis)  # within its derived bounds
        report(label, microseconds(function, z, axis), microseconds(in_numpy, z))

    distance = nf.reduce_norm2(z, axis=1)
    oddest = nf.argmax(distance)
    print(f"\nThe oddest image is number {oddest}, a {digits.target[oddest]}: ", end="")
    print(f"{distance[oddest]:.1f} from the mean, where {nf.reduce_mean(distance):.1f} is usual.")


if __name__ == "__main__":
    main()
