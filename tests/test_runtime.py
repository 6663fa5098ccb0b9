"""The table of plans and the memory pool."""

import copy
import gc
import inspect
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

import numpy as np
import pytest
from numpy._core.multiarray import get_handler_name
from support import assert_same, run_python

import ndforge as nf
from ndforge.codegen.native.kernels import LOADED
from ndforge.codegen.native.runtime import spare_bytes
from ndforge.functions import Handler


@pytest.fixture
def plans_made(monkeypatch):
    made, plan = [], Handler.plan
    monkeypatch.setattr(Handler, "plan", lambda *args: made.append(args) or plan(*args))
    nf.release_memory()
    return made


def test_data_is_not_in_the_key(plans_made):
    for value in (1.5, -2.0, 1e30):
        assert nf.relu(np.zeros(3), value).tolist() == [max(value, 0)] * 3
    assert len(plans_made) == 1


def test_static_arguments_are_in_the_key_by_value(plans_made):
    x, axis = np.arange(4).reshape(2, 2), np.array([0])
    assert_same(nf.reduce_sum(x, axis), [2, 4])
    assert_same(nf.reduce_sum(x, axis.copy()), [2, 4])
    axis[0] = 1
    assert_same(nf.reduce_sum(x, axis), [1, 5])
    assert len(plans_made) == 2


def test_a_plan_does_not_hide_an_error():
    x, out = np.uint8([1]), np.empty(1, np.uint8)
    assert nf.add(x, 255, out) == 0
    with pytest.raises(ValueError, match="256, which uint8 cannot hold"):
        nf.add(x, 256, out)
    out.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        nf.add(x, 255, out)


def test_a_new_shape_compiles_nothing_and_old_plans_make_way():
    x = np.ones(20_000)
    nf.reduce_sum(x), nf.divide_bp(x, x, x)
    kernels = len(LOADED)
    assert all(nf.reduce_sum(x[:n]) == n for n in range(x.size))
    assert nf.divide_bp(x, 1.0, x)[1] == -x.size
    assert len(LOADED) == kernels


def test_calls_leak_no_references():
    x, out = np.ones(5), np.ones(5)
    before = sys.getrefcount(x), sys.getrefcount(out)
    for _ in range(50):
        nf.add(x, [1.0], out), nf.add(out[::-1], x, out), nf.moments(x)
        with pytest.raises(ValueError, match="broadcast"):
            nf.add(x, [1, 2], out)
    assert (sys.getrefcount(x), sys.getrefcount(out)) == before


def test_functions_look_like_functions():
    assert str(inspect.signature(nf.add)) == "(x, y, out=None, backend=None, *, dtype=None)"
    assert nf.add.__doc__.startswith("z = x + y")
    assert pickle.loads(pickle.dumps(nf.add)) is copy.deepcopy(nf.add) is nf.add


def test_the_backend_is_local_to_the_thread(plans_made):
    with nf.use_backend("reference"), ThreadPoolExecutor(1) as other:
        assert nf.add(1, 2) == 3
        assert not plans_made
        assert other.submit(nf.add, 1, 2).result() == 3
        assert len(plans_made) == 1


def test_import_loads_no_op_and_nothing_slow():
    loaded = run_python("import sys; print(*sys.modules)").split()
    slow = (
        "ndforge.reference.broadcast",
        "ndforge.codegen.recipes",
        "jinja2",
        "gmpy2",
        "ml_dtypes",
    )
    assert not [name for name in loaded if name.startswith(slow)]


# Memory


def test_the_pool_has_a_cap_and_can_be_emptied():
    mebibyte, byte = 1 << 20, np.uint8(1)
    nf.release_memory()
    nf.add(np.broadcast_to(byte, 256 * mebibyte), 1)
    assert spare_bytes() < mebibyte
    results = [nf.add(np.broadcast_to(byte, 100 * mebibyte), 1) for _ in range(3)]
    results.clear()
    assert 100 * mebibyte < spare_bytes() <= 256 * mebibyte
    nf.release_memory()
    assert spare_bytes() == 0


def test_pooled_results_are_ordinary_aligned_arrays():
    x = np.arange(100_000.0)
    first, second = nf.add(x, 1), nf.add(x, 2)
    assert first.ctypes.data % 64 == 0
    assert first.flags.owndata
    first.resize(150_000, refcheck=False)
    assert_same(first, np.r_[x + 1, np.zeros(50_000)])
    assert_same(second, x + 2)


def test_an_impossible_result_is_refused():
    x = np.broadcast_to(1.0, (2**25, 1))
    with pytest.raises(MemoryError):
        nf.add(x, x.T)


def test_finalisers_see_the_callers_context_and_allocator():
    setting, seen, usual = ContextVar("setting", default="lost"), set(), gc.get_threshold()
    setting.set("kept")
    x = np.ones(1 << 15, np.float32).view(nf.NDArray)
    assert get_handler_name(x + x) == "ndforge"
    gc.callbacks.append(lambda *_: seen.add((setting.get(), get_handler_name())))
    gc.set_threshold(1)
    try:
        [(x + x, []) for _ in range(20)]
    finally:
        gc.set_threshold(*usual)
        gc.callbacks.pop()
    assert seen == {("kept", get_handler_name())}
    assert gc.isenabled()
