"""The CUDA backend, on a GPU or else emulated: an op of each family, its arrays and its errors."""

import ctypes
import gc
import pkgutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import cuda_emulator
import numpy as np
import pytest
from cuda_support import any_gpu, mock_driver  # noqa: F401
from drawn_cases import check_drawn
from support import assert_same, normal, run_python

import ndforge as nf
from ndforge.cli import main
from ndforge.codegen.cuda import families, nvrtc, planner, reductions
from ndforge.cuda import DeviceArray, to_device
from ndforge.cuda.arrays import empty, layout_of
from ndforge.cuda.driver import Stream, device_at
from ndforge.generate.device import device_kernels, runs_on_cuda
from ndforge.reference.core.dtypes import BFLOAT16, FLOAT32
from ndforge.registry import find

on_any_gpu = pytest.mark.usefixtures("any_gpu")
on_the_mock = pytest.mark.usefixtures("mock_driver")

RANDOM = np.random.default_rng(0)
X = RANDOM.standard_normal((6, 20), np.float32)


def counter(driver, name):
    return ctypes.c_size_t.in_dll(driver, name).value


USERS = {
    "adjust_hue": "triples",
    "barnes_edge_forces": "sparse_rows_sum",
    "barnes_symmetrized": "sparse_rows_merge",
    "col2im": "overlap_add",
    "concat": "parts",
    "conv2d_bp": "convolution",
    "crop_and_resize": "boxes",
    "cumprod_bp": "scan chain",
    "depthwise_conv2d": "stencil",
    "draw_bounding_boxes": "outlines",
    "dynamic_partition": "locate partition",
    "in_top_k": "gather tally",
    "listdiff": "sets flags compress",
    "lrn": "sliding",
    "lstm_layer": "product recurrence",
    "maxpool2d_bp": "window",
    "pad": "index_map",
    "random_multinomial": "shares",
    "random_normal": "draws",
    "random_shuffle": "swaps",
    "repeat": "ragged_repeat",
    "resize_bilinear": "resample",
    "resize_nearest_neighbor": "pick",
    "reverse_sequence": "ragged_reverse",
    "segment_prod_bp": "scan_by_key",
    "sequence_mask": "ragged_prefix",
    "unique_with_counts": "first_equal scatter",
}
"""A launcher reads its family's parameters by their places, so each has an op here that uses it."""


def test_every_launcher_has_a_user():
    launchers = {module.name for module in pkgutil.iter_modules(families.__path__)}
    assert launchers == {name for names in USERS.values() for name in names.split()}


@on_any_gpu
@pytest.mark.parametrize("name", ["add", "reduce_variance", *USERS])
def test_an_op_of_each_family(name, monkeypatch):
    used, launcher_of = set(), planner.launcher_of
    monkeypatch.setattr(planner, "launcher_of", lambda each: used.add(each) or launcher_of(each))
    nf.release_memory()  # and plans
    check_drawn("cuda", find(name), find(name).dtypes[0], cases=4)
    assert used >= set(USERS.get(name, "").split())


# Sizes that small drawn cases do not reach.
LARGER = {
    "odd rows": lambda: (nf.add, normal(37, 1001), normal(1001)),
    "a row held by several warps": lambda: (nf.softmax, normal(3, 1500)),
    "pieces of long columns": lambda: (nf.moments, normal(9000, 5), 0),
    "pieces done again": lambda: (nf.moments, normal(9000, 5) * np.float32(1e-30), 0),
    "tiles that turn": lambda: (nf.transpose, normal(2, 70, 130), (0, 2, 1)),
    "a scan in pieces": lambda: (nf.cumsum, normal(20_001)),
    "slabs of a product": lambda: (nf.tensormmul, normal(3, 700), normal(700, 2), 1),
    "a crowded row": lambda: (
        *(nf.scatter_add, normal(300, 2)),
        *(np.minimum(RANDOM.integers(1000, size=3000), 299), normal(3000, 2)),
    ),
}


@on_any_gpu
@pytest.mark.parametrize("case", LARGER)
def test_larger_cases_are_right_and_repeat(case):
    function, *arguments = LARGER[case]()
    first, again, expected = (function(*arguments, backend=b) for b in ("cuda", "cuda", "c"))
    assert_same(np.array(first), np.array(again))
    np.testing.assert_allclose(first, expected, rtol=1e-5, atol=1e-5 * np.abs(expected).max())


@on_any_gpu
def test_device_arrays_choose_the_backend():
    z = nf.add(to_device(X), to_device(X[0]))
    assert (type(z), z.shape, z.dtype) == (DeviceArray, X.shape, X.dtype)
    assert_same(nf.add(z, [1.0] * 20).to_numpy(), X + X[0] + [1.0] * 20)
    assert_same(nf.add([1, 2], 3), np.array([4, 5]))
    with nf.use_backend("cuda"):
        assert_same(nf.add(X, X), X + X)
    with pytest.raises(TypeError, match="add: x: cannot read this DeviceArray"):
        nf.add(z, z, backend="c")
    with pytest.raises(TypeError, match="to_numpy"):
        np.asarray(z)


@on_any_gpu
def test_numbers_are_data_and_round_once():
    for dtype in (np.float32, BFLOAT16.numpy):
        zero = np.zeros(3, dtype)
        for number in (1.5, -0.0, 1e39, 1 + 2**-8 + 2**-40, 7):
            assert (
                nf.add(to_device(-zero), number).to_numpy().tobytes()
                == nf.add(-zero, number).tobytes()
            )
    small = to_device(np.int8([1]))
    assert nf.add(small, -128).to_numpy() == [-127]
    with pytest.raises(ValueError, match="128, which int8 cannot hold"):
        nf.add(small, 128)


@on_any_gpu
def test_out_may_overlap_an_input():
    x = to_device(X)
    assert nf.add(x, x, out=x) is x
    assert nf.reverse(x, 1, out=x) is x
    assert_same(x.to_numpy(), (X + X)[:, ::-1])
    with pytest.raises(ValueError, match="share memory"):
        nf.moments(to_device(X), 0, out=(same := to_device(X[0]), same))


@on_any_gpu
def test_bad_data_is_named_and_leaves_out_alone():
    out = to_device(X[:2])
    with pytest.raises(IndexError) as on_cpu:
        nf.gather(X, [0, 6])
    with pytest.raises(IndexError) as on_gpu:
        nf.gather(to_device(X), to_device([0, 6]), out=out)
    assert str(on_gpu.value) == str(on_cpu.value)
    assert_same(out.to_numpy(), X[:2])


@on_any_gpu
def test_an_op_without_a_kernel_says_so():
    assert runs_on_cuda(find("lstm_layer_bp"))
    assert not runs_on_cuda(find("top_k"))
    with pytest.raises(NotImplementedError, match="top_k: there is no CUDA kernel"):
        nf.top_k(to_device(X), 2)


def test_the_cuda_that_generate_shows_is_what_gets_compiled(any_gpu, monkeypatch):  # noqa: F811
    compiled, build = [], nvrtc.build
    monkeypatch.setattr(nvrtc, "build", lambda *given: compiled.append(given[0]) or build(*given))
    monkeypatch.setattr(device_at(0), "_modules", {})
    nf.release_memory()
    nf.add(X, X, backend="cuda")
    assert compiled == [kernel.source() for kernel in device_kernels(find("add"), FLOAT32)]


@on_any_gpu
def test_threads_share_a_plan():
    x = to_device(X)
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda k: nf.add(x, float(k)).to_numpy(), range(100))
    assert_same(np.array(list(results)), np.array([X + k for k in range(100)]))


class ByDLPack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


class ByInterface:
    def __init__(self, array):
        self.array, self.__cuda_array_interface__ = array, array.__cuda_array_interface__


@on_any_gpu
@pytest.mark.parametrize("protocol", [ByDLPack, ByInterface])
def test_arrays_pass_through_each_protocol(protocol):
    for x in (X, X.T, X[::-1, ::2], X[:0], X[0, 0, ...]):
        assert_same(nf.add(protocol(to_device(x)), 1.0).to_numpy(), np.asarray(x + 1))


@on_any_gpu
def test_dlpack_keeps_bfloat16_and_its_memory():
    x = X.astype(BFLOAT16.numpy)
    capsule = to_device(x).__dlpack__()
    gc.collect()
    to_device(-x)  # would take the same block
    shared = SimpleNamespace(__dlpack__=lambda stream: capsule, __dlpack_device__=lambda: (2, 0))
    assert_same(nf.add(shared, 0).to_numpy(), x)
    with pytest.raises(ValueError, match="read-only"):
        nf.add(to_device(x), 0, out=shared)
    assert_same(np.from_dlpack(to_device(X), device="cpu"), X)


@on_any_gpu
def test_host_and_device_arrays_do_not_mix():
    for arguments in ({"y": X}, {"y": 1, "out": X.copy()}):
        with pytest.raises(ValueError, match="add: got arrays on GPU 0 and on the host"):
            nf.add(to_device(X), **arguments)


@on_the_mock
def test_a_second_gpu():
    assert nf.add(to_device(X, 1), 1).__dlpack_device__() == (2, 1)
    with pytest.raises(ValueError, match="add: got arrays on GPU 0 and on GPU 1"):
        nf.add(to_device(X), to_device(X, 1))


def test_running_out_of_memory(mock_driver):  # noqa: F811
    column, row = to_device(np.ones((1 << 14, 1), "f4")), to_device(np.ones(1 << 14, "f4"))
    with pytest.raises(MemoryError, match="add: cannot allocate 1,073,741,824 bytes on GPU 0"):
        nf.add(column, row)
    assert_same(nf.add(row, row).to_numpy(), np.full(1 << 14, 2, "f4"))
    held = counter(mock_driver, "bytes_in_use")
    del column, row
    gc.collect()
    nf.release_memory()
    assert counter(mock_driver, "bytes_in_use") <= held - 3 * (1 << 16)


def test_a_known_call_is_one_launch_and_no_wait(mock_driver):  # noqa: F811
    x, names = to_device(X), ("launches", "synchronizations", "bytes_in_use")
    nf.clipbynorm(x, 2.0, 1)
    before = [counter(mock_driver, name) for name in names]
    nf.clipbynorm(x, 2.0, 1)
    assert [counter(mock_driver, name) for name in names] == [before[0] + 1, *before[1:]]
    for _ in range(2):
        with pytest.raises(ValueError, match="clip"):
            nf.clipbynorm(x, -2.0, 1)


def last_waits(driver, count):
    """(the stream that waited, the one that it waited for)"""
    noted, end = (ctypes.c_ssize_t * 2 * 16).in_dll(driver, "waits"), counter(driver, "wait_count")
    return [tuple(noted[k % 16]) for k in range(end - count, end)]


def test_work_goes_on_the_callers_stream(mock_driver, monkeypatch):  # noqa: F811
    cuda = SimpleNamespace(get_current_stream=lambda device: SimpleNamespace(ptr=0x7000))
    monkeypatch.setitem(sys.modules, "cupy", SimpleNamespace(cuda=cuda))
    x = to_device(X)
    theirs = type("ndarray", (ByDLPack,), {"__module__": "cupy"})(x)
    theirs.shape, theirs.strides, theirs.dtype = x.shape, x.strides, x.dtype
    theirs.data, theirs.device = SimpleNamespace(ptr=x.address), SimpleNamespace(id=0)

    z = nf.add(x, theirs)
    assert counter(mock_driver, "last_stream") == 0x7000
    assert last_waits(mock_driver, 2) == [(0x7000, 1), (1, 0x7000)]
    z.__dlpack__(stream=0x9000)
    assert last_waits(mock_driver, 1) == [(0x9000, 0x7000)]
    assert_same(z.to_numpy(), X + X)


def test_memory_that_another_stream_saw_is_not_reused_at_once(mock_driver):  # noqa: F811
    layout, stream = layout_of((12345,), None, BFLOAT16), Stream(device_at(0), 0x8000)
    with stream.device.entered():
        empty(layout, stream).__dlpack__(stream=0x9000)
        before = counter(mock_driver, "synchronizations")
        empty(layout, stream)
    assert counter(mock_driver, "synchronizations") == before + 1


@on_the_mock
def test_info_shows_the_gpu(capsys):
    assert main(["info"]) == 0
    assert "Emulated GPU (sm_90, 1 GiB)" in capsys.readouterr().out


@pytest.mark.skipif(bool(cuda_emulator.obstacle()), reason="needs cuda-bindings, and no driver")
@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ("sys.modules['cuda'] = None", 'in a clone, run: pip install ".[cuda]"'),
        ("pass", "needs NVIDIA's driver, but libcuda.so.1 could not be loaded"),
        ("import cuda_emulator; cuda_emulator.install()", "found no GPU"),
    ],
)
def test_what_is_missing_is_named(setup, message):
    code = f"""
        import sys
        sys.path.append({str(Path(__file__).parent)!r})
        {setup}
        try:
            nf.add([1], 2, backend="cuda")
        except nf.cuda.CudaError as error:
            print(error)
        """
    assert message in run_python(code, EMULATE_NO_GPU=1)


@on_any_gpu
def test_random_ops_take_any_seed_or_a_fresh_one():
    def integers(**more):
        return nf.randomuniform(99, 0, 3 << 30, dtype="int64", **more)

    for seed in (0, 2**64 - 1):
        assert np.array_equal(integers(seed=seed, backend="cuda"), integers(seed=seed))
    assert len({integers(backend="cuda").tobytes() for _ in range(3)}) == 3
    with pytest.raises(ValueError, match="high is 0; expected more than low"):
        nf.randomuniform(99, 0, 0, dtype="int64", backend="cuda")


@on_any_gpu
def test_repeated_calls_see_new_data_and_still_refuse_bad_data():
    x = np.arange(12, dtype=np.float32).reshape(3, 4)
    for step in range(4):
        on_gpu, row = nf.cuda.to_device(x + step), nf.cuda.to_device(np.array([step % 3]))
        assert_same(nf.add(on_gpu, step / 2).to_numpy(), x + step * 1.5)
        assert_same(
            nf.concat([on_gpu, on_gpu], step % 2).to_numpy(), np.concat([x + step] * 2, step % 2)
        )
        assert_same(nf.gather(on_gpu, row).to_numpy(), x[[step % 3]] + step)
    with pytest.raises(IndexError, match="gather"):
        nf.gather(on_gpu, nf.cuda.to_device(np.array([3])))


@on_any_gpu
@pytest.mark.parametrize(
    ("name", "shape", "axis"),
    [("softmax", (5, 1013), 1), ("reduce_variance", (3, 4128), 1), ("moments", (9001, 37), 0)],
)
def test_a_kernel_for_one_shape_of_block_gives_the_same_bits(name, shape, axis, monkeypatch):
    x, results = normal(*shape), []
    for threshold in (x.size + 1, 0):
        monkeypatch.setattr(reductions, "_WORTH_A_KERNEL", threshold)
        nf.release_memory()  # and plans
        results.append(np.array(getattr(nf, name)(x, axis=axis, backend="cuda")))
    assert_same(*results)
