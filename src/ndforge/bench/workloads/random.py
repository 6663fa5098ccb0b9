"""Random ops. Each library uses its own generator, so results agree only in distribution."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndforge.bench.inputs import Inputs, normal
from ndforge.bench.lazy import F, jax, nf, tf, torch
from ndforge.bench.workload import Form, Forms, K, M, Workload

f32 = np.float32


def _numpy(function: Callable[..., Any]) -> Form:
    return Form(function, before=lambda *inputs: [np.random.default_rng(0), *inputs])


def _jax(function: Callable[..., Any], seed_dtype: str = "int32") -> Form:
    """The seed is an argument, or the draw would be compiled away. A wide one enables float64."""
    return Form(
        lambda seed, *inputs: function(jax.random.key(seed), *inputs),
        before=lambda *inputs: [np.array(0, seed_dtype), *inputs],
    )


def _filled(function: Callable[..., Any], value: float, dtype: Any = f32) -> Form:
    """For a PyTorch sampler that takes a parameter for each element."""
    return Form(function, before=lambda n: [np.full(n, value, dtype)])


UNIFORM: Forms = {
    "ndforge": lambda n: nf.randomuniform(n, dtype=f32),
    "numpy": _numpy(lambda rng, n: rng.random(n, f32)),
    "torch": lambda n: torch.rand(n),
    "jax": _jax(lambda key, n: jax.random.uniform(key, (n,))),
    "tensorflow": lambda n: tf.random.uniform((n,)),
}

INTEGERS: Forms = {
    "ndforge": lambda n: nf.randomuniform(n, 0, 1000, dtype=np.int32),
    "numpy": _numpy(lambda rng, n: rng.integers(0, 1000, n, np.int32)),
    "torch": lambda n: torch.randint(1000, (n,), dtype=torch.int32),
    "jax": _jax(lambda key, n: jax.random.randint(key, (n,), 0, 1000)),
    "tensorflow": lambda n: tf.random.uniform((n,), 0, 1000, tf.int32),
}

NORMAL: Forms = {
    "ndforge": lambda n: nf.random_normal(n, dtype=f32),
    "numpy": _numpy(lambda rng, n: rng.standard_normal(n, f32)),
    "torch": lambda n: torch.randn(n),
    "jax": _jax(lambda key, n: jax.random.normal(key, (n,))),
    "tensorflow": lambda n: tf.random.normal((n,)),
}

EXPONENTIAL: Forms = {
    "ndforge": lambda n: nf.random_exponential(n),
    "numpy": _numpy(lambda rng, n: rng.standard_exponential(n)),
    "torch": lambda n: torch.empty(n, dtype=torch.float64).exponential_(),
    "jax": _jax(lambda key, n: jax.random.exponential(key, (n,)), "int64"),
    "tensorflow": lambda n: -tf.math.log1p(-tf.random.uniform((n,), dtype=tf.float64)),
}

GAMMA: Forms = {
    "ndforge": lambda n: nf.random_gamma(n, 2.5, dtype=f32),
    "numpy": _numpy(lambda rng, n: rng.standard_gamma(2.5, n, f32)),
    "torch": _filled(lambda alpha: torch._standard_gamma(alpha), 2.5),
    "jax": _jax(lambda key, n: jax.random.gamma(key, 2.5, (n,))),
    "tensorflow": lambda n: tf.random.gamma((n,), 2.5),
}

POISSON: Forms = {
    "ndforge": lambda lam: nf.random_poisson(lam.shape, lam),
    "numpy": _numpy(lambda rng, lam: rng.poisson(lam)),
    "torch": Form(lambda lam: torch.poisson(lam), after=lambda z: [z.astype(int)]),
    "jax": _jax(lambda key, lam: jax.random.poisson(key, lam)),
    "tensorflow": lambda lam: tf.random.poisson((), lam, tf.int64),
}

DROPOUT: Forms = {
    "ndforge": lambda x: nf.dropout(x, 0.1),
    "numpy": _numpy(lambda rng, x: x * (rng.random(x.shape, f32) >= 0.1) * (1 / 0.9)),
    "torch": lambda x: F.dropout(x, 0.1),
    "jax": _jax(lambda key, x: jax.random.bernoulli(key, 0.9, x.shape) * x / 0.9),
    "tensorflow": lambda x: tf.nn.dropout(x, 0.1),
}

SHUFFLE: Forms = {
    "ndforge": lambda x: nf.random_shuffle(x),
    "numpy": _numpy(lambda rng, x: rng.permutation(x)),
    "torch": lambda x: x.index_select(0, torch.randperm(len(x))),
    "jax": _jax(lambda key, x: jax.random.permutation(key, x)),
    "tensorflow": lambda x: tf.random.shuffle(x),
}


def _one_class_each(rng: np.random.Generator, logits: Any) -> Any:
    totals = np.exp(logits - logits.max(1, keepdims=True)).cumsum(1)
    return (totals > rng.random((len(logits), 1), f32) * totals[:, -1:]).argmax(1, keepdims=True)


MULTINOMIAL: Forms = {
    "ndforge": lambda logits: nf.random_multinomial(logits),
    "numpy": _numpy(_one_class_each),
    "torch": lambda logits: torch.multinomial(torch.softmax(logits, 1), 1, replacement=True),
    "jax": _jax(lambda key, logits: jax.random.categorical(key, logits)[:, None]),
    "tensorflow": lambda logits: tf.random.categorical(logits, 1),
}


def _row(
    title: str, sizes: tuple[int, ...], forms: Forms, inputs: Inputs | None = None
) -> Workload:
    inputs = inputs or (lambda r, n: [n])
    return Workload("random", title, sizes, inputs, forms, extra=True, is_random=True)


WORKLOADS = [
    *(_row("randomuniform {0}", (n,), UNIFORM) for n in (100, M)),
    *(_row("random_normal {0}", (n,), NORMAL) for n in (100, M)),
    _row("randomuniform int32 {0}", (M,), INTEGERS),
    _row("random_exponential float64 {0}", (M,), EXPONENTIAL),
    _row("random_gamma {0}", (50_000,), GAMMA),
    _row("random_poisson {0}", (50_000,), POISSON, lambda r, n: [r.uniform(n, low=0, high=100)]),
    *(
        _row("dropout {0}x{1}x384", (batch, 128), DROPOUT, lambda r, *s: [r.normal(*s, 384)])
        for batch in (1, 32)
    ),
    _row("random_shuffle {0}", (100 * K,), SHUFFLE, normal()),
    *(
        _row("random_multinomial {0}x{1}", (batch, 30522), MULTINOMIAL, normal())
        for batch in (1, 32)
    ),
]
