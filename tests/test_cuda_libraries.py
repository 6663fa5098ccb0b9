"""CuPy's, PyTorch's and JAX's device arrays, in and out. These need a real GPU."""

from importlib import import_module

import numpy as np
import pytest
from cuda_support import NEEDS_GPU, real_gpu  # noqa: F401
from support import assert_same

import ndforge as nf

pytestmark = [pytest.mark.usefixtures("real_gpu"), pytest.mark.filterwarnings("default")]

X = np.random.default_rng(0).standard_normal((300, 1000), np.float32)


def library(name):
    return import_module(name) if NEEDS_GPU else pytest.importorskip(name)


def test_torch():
    torch = library("torch")
    x = torch.from_numpy(X).cuda()
    z = nf.add(x.T, x[:, 0])
    assert torch.from_dlpack(z).data_ptr() == torch.as_tensor(z, device="cuda").data_ptr()
    assert torch.equal(torch.from_dlpack(z), x.T + x[:, 0])
    halves = x.bfloat16()
    assert torch.equal(torch.from_dlpack(nf.add(halves, halves)), halves + halves)
    assert nf.add(x, 1.0, out=x) is x
    assert_same(x.cpu().numpy(), X + 1)
    with pytest.raises(ValueError, match="on the host"):
        nf.add(x, x.cpu())
    with pytest.raises(TypeError, match="detach"):
        nf.add(x.requires_grad_(), 1)


def test_torch_calls_that_look_like_earlier_ones():
    torch = library("torch")
    x = torch.from_numpy(X).cuda()
    others = x[1:], x[:, 1:], x[:, :-1], x.T, x.int(), x.half(), torch._neg_view(x), x[0, 0]
    for _ in range(3):
        for y in (x, *others):
            assert torch.equal(torch.from_dlpack(nf.add(y, y)), y + y)
    with pytest.raises(TypeError, match="detach"):
        nf.add(x, x.clone().requires_grad_())
    assert_same(nf.add(x.cpu(), x.cpu()), X + X)


def test_torch_streams():
    torch = library("torch")
    x, side = torch.zeros(1 << 20, device="cuda"), torch.cuda.Stream()
    for _ in range(3):  # compiling would outlast the sleep, and a repeated call takes a shortcut
        nf.add(x, 1.0)
    torch.cuda.synchronize()
    with torch.cuda.stream(side):
        torch.cuda._sleep(200_000_000)
        z = nf.add(x.fill_(2), 1.0)
    assert bool((torch.from_dlpack(z) == 3).all())


def test_cupy():
    cupy = library("cupy")
    with cupy.cuda.Stream(non_blocking=True):
        x = cupy.asarray(X)
        z = nf.add(x[::-1, 1:], x[0, :-1])
        assert cupy.from_dlpack(z).data.ptr == cupy.asarray(z).data.ptr
        assert nf.add(x, 1.0, out=x) is x
        assert_same(x.get(), X + 1)
    assert_same(cupy.from_dlpack(z).get(), X[::-1, 1:] + X[0, :-1])


def test_jax():
    jax = library("jax")
    x = jax.device_put(X, jax.devices("gpu")[0]) * 2
    assert_same(np.asarray(jax.numpy.from_dlpack(nf.add(x, x[0]))), 2 * X + 2 * X[0])
    with pytest.raises(ValueError, match="read-only"):
        nf.add(x, x, out=x)


def test_one_call_with_all_three():
    torch, cupy, jax = map(library, ("torch", "cupy", "jax"))
    arrays = [torch.from_numpy(X).cuda(), cupy.asarray(X), jax.device_put(X)]
    assert_same(nf.concat(arrays).to_numpy(), np.concatenate([X] * 3))


def test_float32_products_keep_every_bit_of_their_factors():
    a = np.full((256, 256), 1 + 2.0**-20, np.float32)
    assert_same(nf.tensormmul(a, np.eye(256, dtype=np.float32), 1, backend="cuda"), a)


def test_more_than_2_to_the_31_elements():
    torch, count = library("torch"), (1 << 31) + 5
    x = torch.ones(count, dtype=torch.int8, device="cuda")
    assert nf.reduce_sum(nf.add(x, x)).to_numpy() == 2 * count
