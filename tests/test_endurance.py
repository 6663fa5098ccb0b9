"""Long runs of calls: they leak nothing, and Ctrl-C stops them without harm."""

import ctypes
import os
import signal
import time
from random import Random

import numpy as np
import pytest
from support import SEED, output_of, run_python, start_python, wrapped_compiler

pytestmark = pytest.mark.long

CALLS = 500 * int(os.environ.get("NDFORGE_TEST_CALLS", 60))
LIMITS = 1 << 20, 1000, 1000
"""Bytes from malloc, objects and references, however many calls there are.

The bytes leave room for Python's table of interned strings to be resized.
"""

EVERY_WAY_OF_CALLING = """
    import contextlib, gc, itertools, os, sys
    data = np.ones(1 << 17, np.float32)
    centred = nf.fuse(lambda x: x - x.mean(axis=-1, keepdims=True))
    ways = [
        lambda x: nf.add(x, x[0]),
        lambda x: nf.add(x[:, ::-1], 1.5, out=np.empty_like(x)),
        lambda x: nf.add(x, [1.0]),
        lambda x: nf.add(x, x.ravel()[1:]),
        lambda x: nf.softmax(x, axis=0),
        lambda x: nf.reduce_sum(x, axis=np.array([1])),
        lambda x: nf.concat([x, x], 1),
        lambda x: nf.gather(x, np.array([len(x)])),
        lambda x: nf.unique(x.ravel()),
        lambda x: nf.matmul(x, x.T),
        lambda x: x.view(nf.NDArray) * 2,
        lambda x: nf.execute("reduce_sum", [x], i_args=[0]),
        centred,
    ]
    numbers = itertools.count()

    def call(count, ways=ways):
        for number in itertools.islice(numbers, count):
            rows, columns = 1 + number % 31, 1 + number % 1009
            x = data[: rows * (columns + number % 7)].reshape(rows, -1)[:, :columns]
            with contextlib.suppress(ValueError, IndexError):
                ways[number % len(ways)](x)
"""


@pytest.mark.skipif(not hasattr(ctypes.CDLL(None), "mallinfo2"), reason="asks glibc's allocator")
def test_calls_with_changing_shapes_leak_nothing():
    code = f"""{EVERY_WAY_OF_CALLING}
    import ctypes, functools
    class Heap(ctypes.Structure):
        _fields_ = [("sizes", ctypes.c_size_t * 10)]
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Heap

    def held():
        nf.release_memory()
        for each in gc.get_objects():
            if type(each) is functools._lru_cache_wrapper and each.cache_info().maxsize:
                each.cache_clear()  # it has a cap, but would take long to fill
        [np.empty(n // 16, np.uint8) for n in range(1 << 14)]  # NumPy keeps a few of each size
        gc.collect()
        watched = data, data.dtype, np.dtype("int64"), np.ndarray, nf.NDArray, None, 1.5
        *_, mapped, _, _, in_use, _, _ = mallinfo().sizes
        resident = int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGESIZE")
        objects = sys.getallocatedblocks(), *map(sys.getrefcount, watched)
        return np.array([resident, mapped + in_use, *objects])

    def print_growth(count, ways):
        before = held()
        call(count, ways)
        resident, in_use, blocks, *references = held() - before
        print(resident, in_use, blocks, max(references))

    call(5000)
    print_growth({CALLS}, ways)

    kept = []
    print_growth(30_000 // len(ways), [lambda x: kept.append((data, bytearray(1000)))])
    """
    growth, planted = np.loadtxt(run_python(code, timeout=None).splitlines())
    print(f"growth in resident bytes, allocated bytes, objects and references: {growth}")
    assert (growth < [32 << 20, *LIMITS]).all(), growth
    assert (planted[1:] > LIMITS).all(), planted


IN_A_TERMINAL = """
    import os, signal
    os.setpgrp()
    signal.signal(signal.SIGINT, signal.default_int_handler)
"""


def test_ctrl_c_stops_a_run_and_leaves_the_library_usable():
    code = f"""{IN_A_TERMINAL}{EVERY_WAY_OF_CALLING}
    large = np.ones((2048, 1024), np.float32)
    ways.append(lambda x: nf.softmax(large))
    call(100)
    for _ in range(20):
        with contextlib.suppress(KeyboardInterrupt):
            print("running", flush=True)
            call(10**6)
            sys.exit("Ctrl-C was lost")
    call(100)
    print(nf.reduce_sum(nf.softmax(large)), nf.matmul(large[:9], large.T).min())
    print(centred(large).any())
    """
    process, random = start_python(code), Random(SEED)
    for _ in range(20):
        assert process.stdout.readline() == "running\n", process.stderr.read()
        time.sleep(0.1 * random.random())
        process.send_signal(signal.SIGINT)
    assert output_of(process).split() == ["2048.0", "1024.0", "False"]


@pytest.mark.parametrize(
    "call",
    ["nf.add(x, x)", "nf.multiply_bp(x, x, x + x)[0]", "double(x)"],
    ids=["one kernel", "several", "fused"],
)
def test_ctrl_c_stops_a_compiler_and_leaves_nothing_behind(call, tmp_path):
    once, temporary = tmp_path / "once", tmp_path / "tmp"
    temporary.mkdir()
    interrupts = f"mkdir {once} 2>/dev/null && kill -INT 0 && exec sleep 1000"
    compiler = wrapped_compiler(tmp_path, f'[ "$1" = --version ] || {{ {interrupts}; }}')
    code = f"""{IN_A_TERMINAL}
    x, double = np.float32([1]), nf.fuse(lambda x: x + x)
    try:
        {call}
    except KeyboardInterrupt:
        print("stopped", {call})
    """
    places = {"NDFORGE_CACHE_DIR": tmp_path / "cache", "TMPDIR": temporary}
    assert run_python(code, CC=compiler, **places) == "stopped [2.]"
    assert [*temporary.iterdir(), *tmp_path.glob("cache/*.partial")] == []
