"""Long runs of calls: they leak nothing, and Ctrl-C stops them without harm."""

import os
import signal
import sys
import time
from random import Random

import numpy as np
import pytest
from support import SEED, output_of, run_python, start_python, wrapped_compiler

pytestmark = pytest.mark.long

CALLS = 500 * int(os.environ.get("NDFORGE_TEST_CALLS", 60))

EVERY_WAY_OF_CALLING = """
    import contextlib, gc, itertools, sys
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
        lambda x: nf.execute("reduce_sum", [x], i_args=[0]),
        lambda x: x.view(nf.NDArray) * 2,
        centred,
    ]
    numbers = itertools.count()

    def call(count):
        for number in itertools.islice(numbers, count):
            rows, columns = 1 + number % 31, 1 + number % 1009
            x = data[: rows * (columns + number % 7)].reshape(rows, -1)[:, :columns]
            with contextlib.suppress(ValueError, IndexError):
                ways[number % len(ways)](x)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_calls_with_changing_shapes_leak_nothing():
    code = f"""{EVERY_WAY_OF_CALLING}
    def held():
        nf.release_memory()
        gc.collect()
        watched = data, data.dtype, np.dtype("int64"), np.ndarray, nf.NDArray, None, 1.5
        pages = int(open("/proc/self/statm").read().split()[1])
        return np.array([pages, sys.getallocatedblocks(), *map(sys.getrefcount, watched)])

    def print_growth(count):
        before = held()
        call(count)
        pages, blocks, *references = held() - before
        print(pages, blocks, max(references))

    call(70_000)  # fills every table that has a cap
    print_growth({CALLS})

    kept = []
    ways.append(lambda x: kept.append((data, bytearray(b"leak" * 1024))))
    print_growth(20_000)
    """
    growth, planted = np.loadtxt(run_python(code, timeout=None).splitlines())
    assert (growth < [512 + CALLS / 2000, 1000, 1000]).all(), growth
    assert (planted > [512 + 20_000 / 2000, 1000, 1000]).all(), planted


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
