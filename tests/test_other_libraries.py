"""ndforge among PyTorch, JAX, threadpoolctl, memory maps, processes, Dask and type checkers."""

import multiprocessing
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support import assert_same, centred, run_python, threads
from threadpoolctl import threadpool_info, threadpool_limits

import ndforge as nf
from ndforge.generated.index import DEFINITIONS
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.operand import as_array

SOURCE = Path(nf.__file__).parents[1]
FUNCTIONS = [nf.softmax, centred]


@pytest.mark.independent
class TestTensors:
    @pytest.mark.parametrize("dtype", ALL, ids=str)
    def test_pytorch_is_read_in_place(self, dtype):
        torch = pytest.importorskip("torch")
        tensor = torch.arange(12).reshape(3, 4).to(getattr(torch, dtype.name)).T[1:]
        assert as_array(tensor).ctypes.data == tensor.data_ptr()
        expected = np.arange(12).reshape(3, 4).astype(dtype.numpy).T[1:]
        assert_same(nf.reverse(tensor, 0), expected[::-1])
        assert_same(nf.fuse(lambda x: x[::-1])(tensor), expected[::-1])

    @pytest.mark.parametrize("dtype", ["float32", "bfloat16", "int32", "bool"])
    def test_jax_is_read_in_place(self, dtype):
        tensor = pytest.importorskip("jax.numpy").arange(5).astype(dtype)
        assert as_array(tensor).ctypes.data == tensor.unsafe_buffer_pointer()
        assert_same(nf.reverse(tensor, 0), np.asarray(tensor)[::-1])

    def test_a_pending_negation_counts(self):
        tensor = pytest.importorskip("torch").tensor([1 + 2j]).conj().imag
        assert tensor.is_neg()
        assert_same(nf.add(tensor, 0), np.float32([-2]))

    def test_what_cannot_be_read_is_named(self):
        torch = pytest.importorskip("torch")
        with pytest.raises(TypeError, match=r"exp: x: cannot read this Tensor.*detach"):
            nf.exp(torch.ones(2, dtype=torch.bfloat16, requires_grad=True))
        with pytest.raises(TypeError, match="exp: x: cannot read this Tensor"):
            nf.exp(torch.ones(2, dtype=torch.float8_e5m2))


def test_threadpoolctl_sees_and_limits_the_pool():
    with threads(5):
        (ours,) = [pool for pool in threadpool_info() if pool["user_api"] == "ndforge"]
        assert (ours["num_threads"], ours["version"]) == (5, nf.__version__)
        with threadpool_limits(2):
            assert nf.get_num_threads() == 2
        with threadpool_limits(1, user_api="blas"):
            assert nf.get_num_threads() == 5


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits mapped memory this way")
def test_memory_maps_are_not_loaded(tmp_path):
    """RLIMIT_DATA counts private memory, and not the pages of a file."""
    code = f"""
        import re, resource
        x = np.memmap("{tmp_path}/x", ">f4", "w+", shape=(4096, 4096))
        z = np.memmap("{tmp_path}/z", "f4", "w+", shape=x.shape)

        spread = nf.fuse(lambda a, b: ((a - b) * 4096).max())

        def work(x, z):
            nf.add(x.T, 2, out=z)
            nf.multiply(z, z, out=z)
            mean = nf.reduce_mean(z)
            return mean, nf.reduce_sum(nf.softmax(x, out=z)), spread(z, x)

        work(x[:512, :512], z[:512, :512])
        used = int(re.search(r"VmData:\\s*(\\d+)", open("/proc/self/status").read())[1]) << 10
        resource.setrlimit(resource.RLIMIT_DATA, (used + x.nbytes // 4, -1))
        print(*work(x, z))
        try:
            np.array(x)
        except MemoryError:
            print("and a copy does not fit")
    """
    assert run_python(code) == "4.0 4096.0 1.0\nand a copy does not fit"


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*fork")
def test_processes(method):
    blocks = list(np.random.default_rng(0).standard_normal((3, 300, 1000), np.float32))
    expected = [list(map(function, blocks)) for function in FUNCTIONS]  # starts the threads
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert_same([list(pool.map(function, blocks)) for function in FUNCTIONS], expected)


@pytest.mark.long
def test_a_dask_cluster_with_less_memory_than_the_array(tmp_path):
    code = f"""
        import dask.array as da
        from distributed import Client, LocalCluster

        rows = da.arange(1 << 18, dtype=np.float32, chunks=1 << 12)
        x = rows[:, None] % 7 + da.arange(1024, dtype=np.float32) / 1024
        scale = np.float32(2)
        scaled = nf.fuse(lambda x: x * scale - x.max(axis=1, keepdims=True))
        options = dict(host="127.0.0.1", dashboard_address=None, local_directory="{tmp_path}")
        options |= dict(n_workers=2, threads_per_worker=1, memory_limit=x.nbytes // 3)
        with LocalCluster(**options) as cluster, Client(cluster):
            shares = x.map_blocks(scaled).map_blocks(nf.softmax, axis=1)
            peaks = shares.map_blocks(nf.reduce_max, axis=1, drop_axis=1).compute()
        print(peaks.shape, peaks.dtype, (peaks == nf.softmax(2 * x[0].compute()).max()).all())
    """
    assert run_python(code) == "(262144,) float32 True"


def test_editors_complete_every_op():
    import jedi

    def script(line):
        project = jedi.Project(SOURCE.parent / "examples", added_sys_path=[str(SOURCE)])
        code = f"import ndforge as nf\n{line}"
        return jedi.Script(code, project=project, environment=jedi.InterpreterEnvironment())

    assert {completion.name for completion in script("nf.").complete()} >= DEFINITIONS.keys()
    (signature,) = script("nf.softmax(").get_signatures()
    assert [parameter.name for parameter in signature.params] == ["x", "axis", "out", "backend"]


def test_mypy_checks_calls(tmp_path, monkeypatch):
    from mypy import api

    lines = {
        "import ndforge as nf": None,
        "mean, variance = nf.moments(nf.softmax([1.0, 2.0]), axis=0)": None,
        "nf.pad(mean, [[1, 1]], mode='reflect').reshape(-1)": None,
        "nf.sofmax(mean)": "attr-defined",
        "nf.add(mean)": "call-arg",
        "nf.softmax(mean, dim=0)": "call-arg",
        "nf.softmax(mean, axis='rows')": "arg-type",
        "nf.pad(mean, [[1, 1]], mode='mirror')": "arg-type",
        "nf.softmax(mean).detach()": "attr-defined",
        "from ndforge.reference.core.operand import Array": None,
        "def scaled(x: Array, by: float = 2.0) -> Array: return x * by": None,
        "fused = nf.fuse(scaled)": None,
        "fused(fused(mean, by=3.0), out=mean) + fused(mean, backend='reference')": None,
        "fused(mean, by='three')": "call-overload",
        "fused(mean).detach()": "attr-defined",
    }
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MYPYPATH", str(SOURCE))
    printed, *_ = api.run(["--strict", "--follow-imports=silent", "-c", "\n".join(lines)])
    found = re.findall(r"^<string>:(\d+): error: .*\[([\w-]+)\]$", printed, re.MULTILINE)
    assert found == [(str(k), code) for k, code in enumerate(lines.values(), 1) if code], printed
