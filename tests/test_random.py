"""The random ops: their generator, seeds, distributions and libnd4j's forms."""

import os

import numpy as np
import pytest
from scipy import special
from support import assert_same, every_backend

import ndforge as nf
from ndforge.bench.agreement import difference
from ndforge.functions import Handler
from ndforge.reference.random._generator import philox

N = 400_000
UNLIKELY = 1e-5


def assert_counts(counts, probabilities, total):
    """Pearson's test. Importing scipy.stats would take longer than all the sampling."""
    expected = np.multiply(probabilities, total)
    assert counts.sum() == total
    assert special.chdtrc(len(counts) - 1, ((counts - expected) ** 2 / expected).sum()) > UNLIKELY


def assert_uniform(levels):
    """Levels are a sample put through its distribution function. Each tail has its own cells."""
    tail = np.array([0, 3e-5, 3e-4, 3e-3])
    edges = np.concatenate([tail, np.linspace(0.02, 0.98, 49), 1 - tail[::-1]])
    assert_counts(np.histogram(levels, edges)[0], np.diff(edges), len(levels))
    gaps = np.sort(levels) - (np.arange(len(levels)) + 0.5) / len(levels)
    assert special.kolmogorov(abs(gaps).max() * np.sqrt(len(levels))) > UNLIKELY
    assert abs(np.corrcoef(levels[1:], levels[:-1])[0, 1]) < 5 / np.sqrt(len(levels))


def assert_frequencies(values, probabilities):
    assert_counts(np.bincount(values, minlength=len(probabilities)), probabilities, len(values))


@pytest.mark.parametrize(
    ("counter", "key", "expected"),
    [
        ("00000000" * 4, "00000000" * 2, "6627e8d5 e169c58d bc57ac4c 9b00dbd8"),
        ("ffffffff" * 4, "ffffffff" * 2, "408f276d 41c83b0e a20bc7c6 6d5451fd"),
        (
            "243f6a88 85a308d3 13198a2e 03707344",
            "a4093822 299f31d0",
            "d16cfe09 94fdcceb 5001e420 24126ea1",
        ),
    ],
)
def test_the_known_answers_of_random123(counter, key, expected):
    def number(words):
        return sum(
            int(w) << 32 * k for k, w in enumerate(np.frombuffer(bytes.fromhex(words), ">u4"))
        )

    assert philox(number(counter), number(key)) == number(expected)


@every_backend
def test_the_full_range_of_uint32_is_the_generators_words(backend):
    words = nf.randomuniform(4, 0, 2**32, dtype="uint32", seed=0, backend=backend)
    assert words.tolist() == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]


class TestSeeds:
    @every_backend
    def test_without_one_every_call_differs(self, backend):
        assert len({nf.random_normal(2, backend=backend).tobytes() for _ in range(50)}) == 50

    def test_a_new_one_makes_no_new_plan(self, monkeypatch):
        nf.random_normal(3, seed=1)
        monkeypatch.setattr(Handler, "plan", None)
        seeds = [2**k - 1 for k in range(65)]
        assert len({nf.random_normal(3, seed=seed).tobytes() for seed in seeds}) == 65
        assert_same(nf.random_normal(3, seed=np.uint8(7)), nf.random_normal(3, seed=7))

    @pytest.mark.filterwarnings("ignore:.*fork")
    def test_a_forked_process_draws_other_values(self):
        nf.random_normal(2)
        reader, writer = os.pipe()
        if not (child := os.fork()):
            os._exit(os.write(writer, nf.random_normal(2).tobytes()) - 16)
        assert os.waitpid(child, 0)[1] == 0
        assert os.read(reader, 16) != nf.random_normal(2).tobytes()
        os.close(reader), os.close(writer)

    @pytest.mark.long
    def test_fuse_does_not_freeze_a_draw(self):
        noisy = nf.fuse(lambda x, s, seed=None: x + nf.random_normal(x.shape, 0, s, seed=seed))
        plain = nf.fuse(lambda x: x + nf.random_normal(3))
        ported = nf.fuse(lambda x: x + nf.execute("random_normal", [[3]], t_args=[0, 1])[0])
        x = np.zeros(3)
        results = [z for _ in range(4) for z in (noisy(x, 2.0), plain(x), ported(x))]
        assert len({z.tobytes() for z in results}) == 12
        for seed in (1, 2, 1):
            assert_same(noisy(x, 2.0, seed), nf.random_normal(3, 0, 2.0, seed=seed))
        with pytest.raises(TypeError, match=r"dropout .* cannot be fused"):
            nf.fuse(lambda x: nf.dropout(x))(x)

    def test_other_ops_and_neighbouring_seeds_are_independent(self):
        n = 20_000
        samples = [
            *(nf.randomuniform(n, dtype="f4", seed=seed) for seed in (5, 6, 5 + 2**32)),
            nf.random_exponential(n, dtype="f4", seed=5),
            abs(nf.random_normal(n, dtype="f4", seed=5)),
            nf.random_bernoulli(n, seed=5),
            nf.dropout(np.ones(n, np.float32), seed=5),
        ]
        assert abs(np.corrcoef(samples) - np.eye(len(samples))).max() < 5 / np.sqrt(n)


class TestDistributions:
    @pytest.mark.parametrize("dtype", ["float32", pytest.param("float64", marks=pytest.mark.long)])
    def test_continuous(self, dtype):
        assert_uniform((nf.randomuniform(N, -3, 5, dtype=dtype, seed=1).astype(float) + 3) / 8)
        z = nf.random_normal(N, 2, 3, dtype=dtype, seed=1).astype(float)
        assert_uniform(special.ndtr((z - 2) / 3))
        z = nf.random_exponential(N, 4, dtype=dtype, seed=1).astype(float)
        assert_uniform(-np.expm1(-4 * z))

    @pytest.mark.parametrize("alpha", [0.2, 0.999, 1, 2.5, 400, 1e8])
    def test_gamma(self, alpha):
        z = nf.random_gamma(N // 4, alpha, 4, dtype="float32", seed=2).astype(float) * 4
        assert_uniform(special.gammainc(alpha, z) if alpha < 1e6 else special.ndtr(z / 1e4 - 1e4))

    @pytest.mark.parametrize("alpha", [1e-2, 1e-4])
    def test_gamma_of_a_tiny_alpha(self, alpha):
        z = nf.random_gamma(N, alpha, 2.0**-100, dtype="float32", seed=3).astype(float) * 2.0**-100
        edges = [1e-60, 1e-30, 1e-10, 0.1]
        assert_frequencies(np.digitize(z, edges), np.diff([0, *special.gammainc(alpha, edges), 1]))

    def test_gamma_at_the_ends_of_its_range(self):
        alpha = np.float32([1e-45, 3e38])
        assert (nf.random_gamma((100, 2), alpha, seed=0) == [0, alpha[1]]).all()

    @pytest.mark.parametrize("lam", [1e-3, 1, 9.99, 10, 13.7, 1000, 1e18])
    def test_poisson(self, lam):
        z = nf.random_poisson(N, lam, seed=4)
        if lam > 1e6:
            assert_frequencies(z % 8, [1 / 8] * 8)
            assert_uniform(special.ndtr((z - int(lam)) / np.sqrt(lam)))
        else:  # each count is spread over its step of the distribution function
            counts, within = np.arange(z.max() + 1), np.random.default_rng(0).random(N)
            reached = special.pdtr(counts, lam)
            assert_uniform(reached[z] - within * np.diff(reached, prepend=0)[z])

    @pytest.mark.parametrize("dtype", ["uint32", pytest.param("uint64", marks=pytest.mark.long)])
    def test_integers_have_no_bias(self, dtype):
        """Without rejection, either the lowest third or the multiples of 3 would get a half."""
        third = (int(np.iinfo(dtype).max) + 1) // 4
        z = nf.randomuniform(N // 10, 0, 3 * third, dtype=dtype, seed=5)
        assert_frequencies((z // third * 3 + z % 3).astype(int), [1 / 9] * 9)

    @pytest.mark.long
    @pytest.mark.parametrize("high", [7, 3 << 30, 1 << 32])
    def test_integers_are_the_same_in_any_dtype(self, high):
        narrow, wide = (nf.randomuniform(999, 0, high, dtype=d, seed=5) for d in ("u4", "u8"))
        assert_same(narrow.astype("u8"), wide)

    @every_backend
    @pytest.mark.parametrize("dtype", ["float32", pytest.param("float16", marks=pytest.mark.long)])
    def test_rounding_never_reaches_high(self, dtype, backend):
        for low in np.array([1, -2, 0, -np.finfo(dtype).smallest_subnormal], dtype):
            high = np.nextafter(low, np.inf)
            assert (nf.randomuniform(40, low, high, dtype=dtype, backend=backend) == low).all()

    def test_bernoulli(self):
        z = nf.random_bernoulli((N, 4), [0, 1e-4, 0.3, 1], seed=6).sum(0)
        assert (z[0], z[3]) == (0, N)
        for k, p in (1, 1e-4), (2, 0.3):
            assert_counts(np.array([z[k], N - z[k]]), [p, 1 - p], N)

    @pytest.mark.long
    def test_multinomial(self):
        p = np.array([0, 0.2, 0, 1e-4, 0.8 - 1e-4, 0])
        with np.errstate(divide="ignore"):
            logits = np.float32([np.log(p) + 100, np.log(p[::-1])])
        z = nf.random_multinomial(logits, N, seed=7)
        for classes in (z[0], 5 - z[1]):
            assert p[classes].all()
            assert_frequencies(np.searchsorted([1, 3, 4], classes), p[p > 0])

    @pytest.mark.long
    def test_every_order_and_window_is_as_likely(self):
        x = np.arange(12, dtype=np.float32)
        orders = [nf.random_shuffle(x[:4], seed=seed).tobytes() for seed in range(6000)]
        assert_frequencies(np.unique(orders, return_inverse=True)[1], [1 / 24] * 24)
        starts = [nf.random_crop(x.reshape(3, 4), (2, 2), seed=seed)[0, 0] for seed in range(3000)]
        assert_frequencies(np.searchsorted([0, 1, 2, 4, 5, 6], starts), [1 / 6] * 6)


@every_backend
class TestDropout:
    x = np.float32(np.arange(1, 601).reshape(10, 6, 10))

    @pytest.mark.parametrize("noise_shape", [None, (10, 6, 1), (6, 10)])
    def test_gradients_have_its_mask(self, noise_shape, backend):
        same = {"p": 0.75, "noise_shape": noise_shape, "seed": 8, "backend": backend}
        z, zeros = nf.dropout(np.asfortranarray(self.x), **same), 0 * self.x
        kept = z != 0
        assert 0.1 < kept.mean() < 0.4
        assert (kept == kept[tuple(map(slice, (1, *(noise_shape or z.shape))[-3:]))]).all()
        assert_same(z, 4 * self.x * kept)
        assert_same(nf.dropout_bp(zeros, self.x, **same), z)
        assert_same(nf.alpha_dropout_bp(zeros, self.x, alpha=2, **same), z / 2)

    def test_none_and_all(self, backend):
        x = np.float32([1.5, np.inf, np.nan])
        assert_same(nf.dropout(x, 0, backend=backend), x)
        assert_same(nf.dropout(x, 1, backend=backend), np.zeros_like(x))

    def test_libnd4j_gives_the_probability_of_keeping(self, backend):
        def run(op, inputs, *t_args, **more):
            return nf.execute(op, inputs, t_args=t_args, i_args=[-1], backend=backend, **more)[0]

        x, z = self.x, nf.dropout(self.x, 0.75, seed=2**64 - 1)
        assert_same(run("dropout", [x], 0.25), z)
        assert_same(run("dropout", [x, x.shape], 0.75, b_args=[True]), z)
        assert_same(run("dropout_bp", [x, x], 0.25), z)
        assert_same(run("alpha_dropout_bp", [x, x], 0.25, 4, 7, 9), z)


@pytest.mark.parametrize(
    ("op", "inputs", "lists", "shape", "dtype", "low", "high"),
    [
        ("randomuniform", [[9, 9]], {}, (9, 9), "float32", 1e30, 4e38),
        ("randomuniform", [[90]], {"t_args": [2, 3]}, (90,), "float32", 2, 3),
        ("randomuniform", [[90]], {"t_args": [-2.0, 3.0], "i_args": [9]}, (90,), "int32", -2, 2),
        ("randomuniform", [[90.0], 2, 4], {"i_args": [6, 1]}, (90,), "float64", 2, 4),
        ("randomnormal", [[9, 2]], {"t_args": [50, 1]}, (9, 2), "float32", 40, 60),
        ("random_bernoulli", [[5]], {"t_args": [1]}, (5,), "float32", 1, 1),
        ("random_exponential", [[5]], {"t_args": [1e3]}, (5,), "float32", 0, 0.03),
        ("random_gamma", [[4], [[1e4]] * 2, [1e4] * 3], {}, (4, 2, 3), "float64", 0.9, 1.1),
        ("random_poisson", [[4], [1e4] * 2], {"d_args": ["int32"]}, (4, 2), "int32", 9e3, 11e3),
        ("random_poisson", [[4], np.float16(0)], {}, (4,), "float16", 0, 0),
        ("random_multinomial", [[[0.0], [99.0]], 3], {"i_args": [1, 9]}, (3, 1), "int32", 1, 1),
        ("random_multinomial", [[[0.0, 99.0]], 3], {"i_args": [0]}, (1, 3), "int64", 1, 1),
        ("random_multinomial", [[[0.0, 99.0]], 3], {}, (1, 3), "int64", 1, 1),
        ("random_crop", [np.ones((4, 4)), [2, 3]], {"i_args": [0]}, (2, 3), "float64", 1, 1),
    ],
)
def test_libnd4j_forms(op, inputs, lists, shape, dtype, low, high):
    (z,) = nf.execute(op, inputs, **lists, backend="reference")
    assert (z.shape, z.dtype) == (shape, dtype)
    assert low <= float(z.min()) <= float(z.max()) <= high


@every_backend
@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("random_normal(3, seed=-1)", r"seed: expected an integer from 0 to 2\*\*64 - 1, got -1"),
        ("random_normal(3, seed=2**64)", "seed: expected an integer from 0"),
        ("random_normal(3, seed=1.0)", "seed: expected an integer, got 1.0"),
        ("random_normal(3, 0, [1, -1, 1])", r"stdev\[1\] is -1.0; expected 0 or more"),
        ("random_normal(3, [0, 1])", r"mean has shape \(2,\)"),
        ("randomuniform(3, 2, 1, dtype='f4')", "high is 1.0; expected no less than low"),
        ("randomuniform(3, 0, np.inf, dtype='f4')", "high is inf; expected a finite number"),
        ("randomuniform(3, 2, 2, dtype='uint32')", "high is 2; expected more than low"),
        ("randomuniform(3, -1, 2, dtype='uint32')", "low is -1; expected at least 0"),
        ("randomuniform(3, 0, 2**32 + 1, dtype='uint32')", "expected at most 4294967296"),
        ("randomuniform(3, 0, 2.5, dtype='uint32')", "high is float64; expected an integer"),
        ("random_bernoulli(3, np.nan)", "p is nan; expected a probability"),
        ("random_exponential(3, 0, dtype='f4')", "rate is 0.0; expected a finite number above 0"),
        ("random_gamma(3, np.float32('nan'))", "alpha is nan"),
        ("random_gamma(3, np.float32(1), -1)", "beta is -1.0"),
        ("random_poisson(3, np.inf)", "lam is inf; expected 0 to 9e"),
        ("random_multinomial(np.float32([0, 'nan']), 3)", r"logits\[1\] is nan"),
        ("random_multinomial(np.float32(['-inf']), 3)", "a finite number somewhere along axis 0"),
        ("random_crop([1, 2], 3)", r"shape is \(3,\); expected a size within"),
        ("dropout(np.ones(3, 'f4'), 1.5)", "p is 1.5; expected a probability"),
        ("execute('dropout', [[1.0]], t_args=[0], i_args=[1])", "that keeps some elements"),
        ("dropout([1, 2, 3], noise_shape=2)", r"noise_shape is \(2,\)"),
        ("dropout_bp([1, 2, 3], [1, 2, 3], seed=None)", "the seed that the forward op was given"),
    ],
)
def test_bad_input(call, message, backend):
    nf.random_normal(3, seed=1)  # a plan for good seeds must not serve bad ones
    with pytest.raises((TypeError, ValueError), match=message), nf.use_backend(backend):
        eval(f"nf.{call}")


def test_the_benchmark_compares_samples_by_their_moments():
    ours, theirs = np.random.default_rng(0).normal(size=(2, 10_000))
    assert difference([ours], [theirs], is_random=True) is None
    assert "has a mean of" in difference([ours], [theirs + 0.2], is_random=True)
    assert "has a mean square of" in difference([ours], [theirs * 1.2], is_random=True)
